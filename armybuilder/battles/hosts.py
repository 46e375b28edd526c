"""What the pages of battles ask of the event or the campaign that they stand under."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django.db.models import Model
from django.db.models.signals import post_delete, pre_delete

from armybuilder.battles.models import Battle, Competition, Participant
from armybuilder.rosters.access import Keeper


class Host(Protocol):
    """Whoever has its address may read its battles, rounds and standings."""

    competition: Competition
    title: str
    path: str  # of its own page, under which those of its battles stand
    most_sides: int
    takes_unpaired_battles: bool  # which players arrange for themselves, with outsiders too
    desk_template: str  # its own part of the organiser's panel, if it has one
    players_path: str  # of the page on which the organiser adds players, if it has one

    def is_run_by(self, keeper: Keeper) -> bool: ...
    def remarks(self, participants: Sequence[Participant]) -> Mapping[int, str]:
        """A few words beside each name, such as its faction, by pk. This opens no game's data."""

    def page_of(self, participant: Participant, keeper: Keeper) -> str:
        """The address of its list, or nothing if this keeper may not read it. It is asked for each row of a table."""

    def play_link(self, own: Participant, other: Participant | None) -> str:
        """The address that opens Play against that list, or nothing if `own` has no list."""

    def after_battle(self, battle: Battle, own: Participant) -> str:
        """The address at which its keeper still has something to enter for that battle, or nothing."""

    def why_not_back(self, participant: Participant) -> str:
        """Why one who has dropped out cannot return, or nothing. It is asked under the competition's lock."""


def delete_competition_with(host_model: type[Model]) -> None:
    """For a model with a `competition`, however its rows come to be deleted. Call it once, as the app starts."""
    pre_delete.connect(_keep_reports_out, host_model)
    post_delete.connect(_delete_competition, host_model)


def _keep_reports_out(instance: Any, **kwargs: Any) -> None:
    list(Competition.objects.select_for_update().filter(pk=instance.competition_id).values("pk"))


def _delete_competition(instance: Any, **kwargs: Any) -> None:
    Competition.objects.filter(pk=instance.competition_id).delete()
