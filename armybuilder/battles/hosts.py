"""What the pages of battles ask of the event or the campaign that they stand under."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from armybuilder.battles.models import Battle, Competition, Participant
from armybuilder.rosters.access import Keeper


class Host(Protocol):
    competition: Competition
    title: str
    path: str  # of its own page, under which those of its battles stand
    most_sides: int
    takes_unpaired_battles: bool  # which players arrange for themselves, with outsiders too

    def is_run_by(self, keeper: Keeper) -> bool: ...
    def remarks(self, participants: Sequence[Participant]) -> Mapping[int, str]:
        """A few words beside each name, such as its faction, by pk. This opens no game's data."""

    def page_of(self, participant: Participant, keeper: Keeper) -> str:
        """The address of its list, or nothing if this keeper may not read it."""

    def play_link(self, own: Participant, other: Participant | None) -> str:
        """The address that opens Play against that list, or nothing if `own` has no list."""

    def after_battle(self, battle: Battle, own: Participant) -> str:
        """The address at which its keeper still has something to enter for that battle, or nothing."""
