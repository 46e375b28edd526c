"""Which loaded game another builder's roster is for, and what differs once it is priced and checked by that game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.exchange import refusals as refuse
from armybuilder.exchange import sentences as say
from catalog.models import Game
from catalog.revisions import with_current
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.names import times
from catalog.rules.numbers import ZERO, grouped, price
from catalog.rules.sentences import amount_in

_NOTICEABLE = Decimal("0.01")


def loaded_game(system_id: str) -> Game | None:
    return with_current(Game.objects.public()).filter(system_id=system_id).first() if system_id else None


def game_to_rebuild_in(system_id: str, original: Force) -> Game:
    if game := loaded_game(system_id):
        return game
    if not system_id:
        raise InputError(refuse.NO_SYSTEM_ID())
    raise InputError(refuse.GAME_NOT_HERE(game=original.game_title, id=system_id))


def differences(original: Force, rebuilt: Force) -> Iterator[str]:
    """What no longer exists, and what was repriced. Alike units are taken together."""
    yield from (finding.message for finding in rebuilt.findings if finding.code == "unknown-choice")
    before, after = _prices(original.units, original), _prices(rebuilt.units, rebuilt)
    counts = Counter[str]()
    for unit in rebuilt.units:
        counts[unit.title] += unit.count
    kept = counts.keys() & {unit.title for unit in original.units}
    currencies = _shared_currencies(original, rebuilt)
    for title, currency in {**before, **after}:
        old, new = before.get((title, currency), ZERO), after.get((title, currency), ZERO)
        if title in kept and currency in currencies and abs(old - new) >= _NOTICEABLE:
            name = say.ALL_COPIES(name=title, number=counts[title]) if counts[title] > 1 else title
            yield _repriced(name, old, new, currency)
    yield from changed_totals(original, rebuilt)


def changed_totals(original: Force, rebuilt: Force) -> Iterator[str]:
    totals = dict(rebuilt.costs)
    for currency, old in original.costs:
        if abs(totals.get(currency, old) - old) >= _NOTICEABLE:
            yield say.OTHER_TOTAL(old=old, new=amount_in(totals[currency], currency))


def repricings(unit: ForceUnit, copy: ForceUnit, original: Force, rebuilt: Force) -> Iterator[str]:
    """Of one unit of the original, which became `copy`."""
    before = _prices([unit], original)
    after = _prices([replace(copy, count=unit.count)], rebuilt)
    for currency in sorted(_shared_currencies(original, rebuilt)):
        old, new = before.get((unit.title, currency), ZERO), after.get((copy.title, currency), ZERO)
        if abs(old - new) >= _NOTICEABLE:
            yield _repriced(times(unit.count, copy.title), old, new, currency)


def _repriced(name: str, old: Decimal, new: Decimal, currency: str) -> str:
    sentence = gettext("%(name)s was repriced: %(old)s → %(new)s.")
    return sentence % {"name": name, "old": grouped(old), "new": price(new, currency)}


def _shared_currencies(original: Force, rebuilt: Force) -> set[str]:
    return dict(original.costs).keys() & dict(rebuilt.costs).keys() or {original.currency} & {rebuilt.currency}


def _prices(units: Iterable[ForceUnit], force: Force) -> dict[tuple[str, str], Decimal]:
    """By a unit's title and a currency."""
    prices: dict[tuple[str, str], Decimal] = {}
    for unit in units:
        for currency, cost in {**dict(unit.other_costs), force.currency: unit.cost or ZERO}.items():
            prices[unit.title, currency] = prices.get((unit.title, currency), ZERO) + cost * unit.count
    return prices
