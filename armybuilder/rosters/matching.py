"""Two rosters' units go in; pairs come out, each of one unit as the first has it and as the second does.

The rosters need not be copies, or even of one revision or builder, so units are matched by what they are and carry.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from armybuilder.exchange.house.telling import house_facts
from catalog.house.keys import OWN_UNIT
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.names import fold

# Past this many ways to pair the lines of one unit, they are paired in their order.
_MOST_WEIGHED = 2_500


@dataclass(frozen=True)
class Pair:
    """One side is None for a unit that only the other roster has."""

    first: ForceUnit | None
    second: ForceUnit | None


def gear_of(picks: Iterable[Pick], *, by_carrier: bool = False, carrier: str = "") -> Counter[str]:
    """How many there are of each pick in one copy of a unit, however deep it lies."""
    gear: Counter[str] = Counter()
    for pick in picks:
        gear[f"{carrier}: {pick.name}" if by_carrier and carrier else pick.name] += pick.count
        for name, count in gear_of(pick.picks, by_carrier=by_carrier, carrier=pick.name).items():
            gear[name] += count * pick.count
    return gear


def _likeness(unit: ForceUnit) -> Hashable:
    gear = frozenset(gear_of(unit.picks, by_carrier=True).items())
    house = unit.house_mark, *house_facts(unit)
    return unit.figures, gear, unit.cost, unit.nickname, unit.note, unit.attached_to, unit.detachment, house


def _stacks(units: Iterable[ForceUnit]) -> dict[Hashable, ForceUnit]:
    """Three lines of one are the same as one line of three."""
    stacks: dict[Hashable, ForceUnit] = {}
    for unit in units:
        known = stacks.get(key := _likeness(unit))
        stacks[key] = replace(known, count=known.count + unit.count) if known else unit
    return stacks


def _closeness(first: ForceUnit, second: ForceUnit) -> tuple[bool, float, bool, int]:
    """A nickname settles it. Otherwise most gear in common wins, and then the line that a copy would have kept."""
    one, other = gear_of(first.picks), gear_of(second.picks)
    shared = (1 + (one & other).total()) / (1 + max(0, (one | other).total()))
    is_named_alike = bool(first.nickname) and first.nickname == second.nickname
    return is_named_alike, shared, first.line == second.line, -abs(first.figures - second.figures)


def _pairs_of_one_unit(firsts: list[ForceUnit], seconds: list[ForceUnit]) -> list[Pair]:
    ones, others = _stacks(firsts), _stacks(seconds)
    alike = {key: min(ones[key].count, others[key].count) for key in ones if key in others}
    spare_ones, spare_others = (
        {key: unit.count - alike.get(key, 0) for key, unit in stacks.items() if unit.count > alike.get(key, 0)}
        for stacks in (ones, others)
    )
    if len(spare_ones) * len(spare_others) > _MOST_WEIGHED:
        ways = list(zip(spare_ones, spare_others, strict=False))
    else:
        ways = list(product(spare_ones, spare_others))
        ways.sort(key=lambda way: _closeness(ones[way[0]], others[way[1]]), reverse=True)
    changed = []
    for one, other in ways:
        if count := min(spare_ones[one], spare_others[other]):
            spare_ones[one] -= count
            spare_others[other] -= count
            changed.append(Pair(replace(ones[one], count=count), replace(others[other], count=count)))
    # Spare copies of a unit that both have are shown with it, as three becoming five.
    kept = [
        Pair(
            replace(ones[key], count=count + spare_ones.pop(key, 0)),
            replace(others[key], count=count + spare_others.pop(key, 0)),
        )
        for key, count in alike.items()
    ]
    dropped = [Pair(replace(ones[key], count=count), None) for key, count in spare_ones.items() if count]
    added = [Pair(None, replace(others[key], count=count)) for key, count in spare_others.items() if count]
    return [*kept, *changed, *dropped, *added]


def match_units(firsts: Sequence[ForceUnit], seconds: Sequence[ForceUnit], *, by_key: bool) -> list[Pair]:
    """In the first roster's order. Within one game, `by_key` follows a unit that a later revision renamed."""
    groups: dict[str, tuple[list[ForceUnit], list[ForceUnit]]] = {}
    for unit in firsts:
        groups.setdefault(fold(unit.name), ([], []))[0].append(unit)
    earlier_names = {unit.key: unit.name for unit in firsts if by_key and unit.key not in ("", OWN_UNIT)}
    for unit in seconds:
        groups.setdefault(fold(earlier_names.get(unit.key, unit.name)), ([], []))[1].append(unit)
    return [pair for ones, others in groups.values() for pair in _pairs_of_one_unit(ones, others)]
