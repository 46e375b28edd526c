"""Changing the latest round by hand. A changed table is a new battle, so no report of the old one lands on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.utils.translation import gettext

from armybuilder.battles.locking import locked
from armybuilder.battles.models import Battle, Participant, Round, State
from armybuilder.battles.rounds import add_tables, refuse_if_changed
from catalog.rules.errors import Conflict, InputError


def swap(changed: Round, one: Participant, other: Participant, *, seen: str = "") -> None:
    """Each takes the other's place: a table, a bye, or none."""
    with _changing(changed, seen, one, other) as places:
        battles = [places[each.pk] for each in (one, other) if each.pk in places]
        if places.get(one.pk) == places.get(other.pk):
            raise InputError(gettext("Swapping those two would change nothing. Choose two from different tables."))
        instead = {one.pk: other.pk, other.pk: one.pk}
        tables = [(battle.table, [instead.get(pk, pk) for pk in _seated_at(battle)]) for battle in battles]
        _clear(battles)
        add_tables(changed, tables)


def seat(changed: Round, one: Participant, other: Participant | None, *, seen: str = "") -> None:
    """Puts two who have no table at the first free one. With no `other`, it gives a bye."""
    players = [one, other] if other else [one]
    with _changing(changed, seen, *players) as places:
        if one == other:
            raise InputError(gettext("Choose two different players."))
        for each in players:
            if each.pk in places and not places[each.pk].is_bye:
                raise Conflict(gettext("%(name)s has a table in this round already.") % {"name": each})
        _clear([places[each.pk] for each in players if each.pk in places])
        taken = {battle.table for battle in places.values()}
        table = next(number for number in count(1) if number not in taken) if other else None
        add_tables(changed, [(table, [each.pk for each in players])])


def unseat(changed: Round, one: Participant, *, seen: str = "") -> None:
    """Takes away their bye or their table, which leaves their opponent with none too."""
    with _changing(changed, seen, one) as places:
        _clear([places[one.pk]] if one.pk in places else [])


@contextmanager
def _changing(changed: Round, seen: str, *moved: Participant) -> Iterator[dict[int, Battle]]:
    """Gives each seated participant's battle, by its id."""
    with locked(changed.competition_id) as competition:
        refuse_if_changed(changed, seen)
        ids = {each.pk for each in moved}
        if competition.participants.filter(pk__in=ids).count() < len(ids):
            raise Conflict(gettext("Choose a player who is still here."))
        yield {pk: battle for battle in changed.battles.with_sides() for pk in _seated_at(battle)}


def _seated_at(battle: Battle) -> list[int]:
    return [side.participant_id for side in battle.all_sides if side.participant_id]


def _clear(battles: list[Battle]) -> None:
    for battle in battles:
        if not (battle.is_bye or battle.state == State.PAIRED):
            played = gettext("Table %(table)s has a result. Clear it first, and then move its players.")
            raise Conflict(played % {"table": battle.table})
    Battle.objects.filter(pk__in=[battle.pk for battle in battles]).delete()
