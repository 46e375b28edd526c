"""An event, as the pages of battles see it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from armybuilder.battles.models import Battle, Participant
from armybuilder.events import access, players
from armybuilder.events.models import Entry, Event
from armybuilder.rosters.access import Keeper


class EventHost:
    """It lasts for one request, and keeps what it has read."""

    most_sides = 2
    takes_unpaired_battles = False
    desk_template = "events/desk.html"

    def __init__(self, event: Event) -> None:
        self.event, self.competition = event, event.competition
        self.title, self.path = event.title, event.get_absolute_url()
        self.players_path = f"{self.path}players/"
        self._opponents: dict[Keeper, set[int]] = {}

    @cached_property
    def _entries(self) -> dict[int, Entry]:
        return {entry.participant_id: entry for entry in self.event.entries.only("event", "public_id", "participant")}

    @cached_property
    def _factions(self) -> dict[int, str]:
        return {pk: str(name or "") for pk, name in self.event.entries.values_list("participant", "outcome__faction")}

    def is_run_by(self, keeper: Keeper) -> bool:
        return keeper.owner_id == self.event.organiser_id

    def remarks(self, participants: Sequence[Participant]) -> Mapping[int, str]:
        """A faction is part of a list, so it is hidden while the lists are."""
        return self._factions if self.event.is_published else {}

    def page_of(self, participant: Participant, keeper: Keeper) -> str:
        if not (entry := self._entries.get(participant.pk)):
            return ""
        is_open_to_them = self.event.is_published or self.is_run_by(keeper) or participant.keeper == keeper
        return entry.get_absolute_url() if is_open_to_them or participant.pk in self._opponents_of(keeper) else ""

    def _opponents_of(self, keeper: Keeper) -> set[int]:
        if keeper not in self._opponents:
            self._opponents[keeper] = access.opponents_of(keeper, self.event)
        return self._opponents[keeper]

    def play_link(self, own: Participant, other: Participant | None) -> str:
        if not (entry := self._entries.get(own.pk)):
            return ""
        theirs = self._entries.get(other.pk) if other else None
        return f"{entry.get_absolute_url()}play/" + (f"#against={theirs.as_opponent}" if theirs else "")

    def after_battle(self, battle: Battle, own: Participant) -> str:
        return ""

    def why_not_back(self, participant: Participant) -> str:
        return players.why_full(self.event)


def find_host(token: str) -> EventHost | None:
    event = access.events().filter(token=token).first()
    return EventHost(event) if event else None
