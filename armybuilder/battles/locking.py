"""Changes to one competition take turns."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext

from armybuilder.battles.models import MAX_BATTLES, Battle, Competition
from catalog.rules.errors import Conflict
from catalog.rules.numbers import with_thousands


@contextmanager
def locked(competition_id: int) -> Iterator[Competition]:
    """A transaction, with the competition as it is now."""
    with transaction.atomic():
        if not (now := Competition.objects.select_for_update(no_key=True).filter(pk=competition_id).first()):
            raise Conflict(gettext("The organiser has just deleted this, so nothing was recorded."))
        yield now


@contextmanager
def locked_battle(battle: Battle) -> Iterator[Battle]:
    """A transaction, with the battle as it is now."""
    with locked(battle.competition_id):
        yield as_it_is_now(battle)


def as_it_is_now(battle: Battle) -> Battle:
    if now := Battle.objects.with_sides().filter(pk=battle.pk).first():
        return now
    raise Conflict(gettext("The organiser has changed the pairings, so that battle is gone. Nothing was recorded."))


def refuse_if_full(competition: Competition, more: int = 1) -> None:
    if competition.battles.count() + more > MAX_BATTLES:
        full = gettext("An event or a campaign holds at most %(most)s battles, and this one has no room for more.")
        raise Conflict(full % {"most": with_thousands(MAX_BATTLES)})
