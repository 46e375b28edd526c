"""The game's Force and the house's units go in; the Force that pages and printouts read comes out.

Only the point limit is checked again. A finding says that the game's other rules have not counted what was added.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.house import sentences as say
from catalog.house.keys import is_house_key
from catalog.rules import sentences as shared
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.numbers import ZERO

_NAMES_TOLD = 6


def with_house_units(
    force: Force,
    changed: Mapping[int, ForceUnit],
    added: Sequence[ForceUnit],
    findings: Iterable[Finding],
    order: Mapping[int, int],
) -> Force:
    """`changed` are the game's own units, by line. `order` has each line's place among the player's choices."""
    units = [changed.get(unit.line, unit) if unit.line else unit for unit in force.units]
    for unit in added:
        units.insert(_place_for(unit, units, order), unit)
    more = _sum(units) - _sum(force.units)
    total = None if force.total is None else force.total + more
    repriced = [unit for unit in changed.values() if unit.cost != (force.unit_on(unit.line) or unit).cost]
    made = replace(
        force,
        units=tuple(units),
        total=total,
        costs=tuple((name, cost + more if name == force.currency else cost) for name, cost in force.costs),
        has_house_rules=any(unit.house_mark for unit in units),
    )
    not_counted = _what_is_not_counted(added, repriced, has_points=total is not None)
    found = [*_limit_checked(made), *_still_true(force, made), *findings, *not_counted]
    return replace(made, findings=tuple(sorted(found, key=lambda finding: finding.severity != "error")))


def _sum(units: Iterable[ForceUnit]) -> Decimal:
    return sum((unit.total or ZERO for unit in units), ZERO)


def _place_for(unit: ForceUnit, units: Sequence[ForceUnit], order: Mapping[int, int]) -> int:
    """In the player's order under its heading, or else after the last of its force."""
    lines = [(place, each) for place, each in enumerate(units, 1) if each.line and each.detachment == unit.detachment]
    alike = [place for place, each in lines if each.role == unit.role]
    later = (place - 1 for place in alike if order.get(units[place - 1].line, 0) > order[unit.line])
    return next(later, max(alike or [place for place, _ in lines], default=len(units)))


def _limit_checked(force: Force) -> Iterator[Finding]:
    if force.total is not None and force.limit is not None and force.total > force.limit:
        yield Finding("over-limit", shared.over_the_limit(force.total, force.limit, force.currency))


def _still_true(games: Force, made: Force) -> Iterator[Finding]:
    has_house_units = any(unit.is_unit and is_house_key(unit.key) for unit in made.units)
    for finding in games.findings:
        is_the_point_limit = finding.code == "over-limit" and finding.values.get("limit") == games.limit
        if not (is_the_point_limit or (finding.code == "empty" and has_house_units)):
            yield finding


def _what_is_not_counted(
    added: Sequence[ForceUnit], repriced: Sequence[ForceUnit], *, has_points: bool
) -> Iterator[Finding]:
    if names := _names(added):
        told = shared.all_of(names)
        message = say.NOT_COUNTED(count=len(names), names=told) if has_points else say.NOT_COUNTED_AT_ALL(names=told)
        yield Finding("house-rules", message, severity="warning")
    if names := _names(repriced):
        yield Finding("house-rules", say.REPRICED(names=shared.all_of(names)), severity="warning")


def _names(units: Sequence[ForceUnit]) -> list[str]:
    names = list(dict.fromkeys(unit.name for unit in units))
    return [*names[:_NAMES_TOLD], "…"] if len(names) > _NAMES_TOLD else names
