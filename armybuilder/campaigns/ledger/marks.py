"""A unit and its advances and injuries go in; the unit with its stats changed comes out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger.effects import Mark
from catalog.house.dressing import Dresser
from catalog.rules import presentation as use
from catalog.rules.campaign_terms import ADVANCE, INJURY
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.sentences import all_of

_NUMBER = re.compile(r"([+\-−]?)(\d{1,4})(\D.{0,14})?")  # as in 4, 3+, 6" and +1 Dice
_HEADINGS = {ADVANCE: say.ADVANCES, INJURY: say.INJURIES}


def changed(value: str, change: int) -> str | None:
    """None for a value that does not start with a number."""
    if not (found := _NUMBER.fullmatch(value.strip())):
        return None
    sign, digits, rest = found.groups("")
    number = int(digits) * (-1 if sign in ("-", "−") else 1) + change
    return f"{number:+}{rest}" if sign and number else f"{number}{rest}"


def _own_lines(unit: ForceUnit) -> list[Profile]:
    """A mount's or a crew's stat line is not the unit's own."""
    return [line for line in unit.profiles if line.use != use.PART] or list(unit.profiles[:1])


def changeable_stats(unit: ForceUnit) -> Iterator[Stat]:
    for stat in (*(stat for line in _own_lines(unit)[:1] for stat in line.stats), *unit.badges):
        is_a_figure = stat.use not in (use.TEXT, use.KEYWORDS, use.REMARK) and changed(stat.value, 0) is not None
        if is_a_figure and not stat.value.endswith("mm"):  # which is the size of a base
            yield stat


def value_in(unit: ForceUnit, column: str) -> str:
    return next((stat.value for stat in changeable_stats(unit) if stat.name == column), "")


def in_words(mark: Mark) -> str:
    """A step down may be a gain, so it shows the figures."""
    parts = []
    if mark.column:
        parts.append(say.STAT_CHANGE(column=mark.column, was=mark.was, now=changed(mark.was, mark.change) or ""))
    if mark.rating:
        parts.append(say.RATING_CHANGE(change=f"{mark.rating:+}"))
    if not parts:
        return mark.name
    return say.MARK_WITH_CHANGE(name=mark.name, change=tuple(parts)) if mark.name else all_of(parts)


def with_stats_changed(unit: ForceUnit, marks: Iterable[Mark]) -> ForceUnit:
    """Each mark is a step up or down from whatever the game gives, so it outlasts an update."""
    changes = Counter[str]()
    for mark in marks:
        changes[mark.column] += mark.change

    def stats(old: tuple[Stat, ...]) -> tuple[Stat, ...]:
        return tuple(_stat_changed(stat, changes[stat.name]) for stat in old)

    own = _own_lines(unit)
    profiles = tuple(replace(line, stats=stats(line.stats)) if line in own else line for line in unit.profiles)
    return replace(unit, profiles=profiles, badges=stats(unit.badges))


def with_marks(unit: ForceUnit, marks: Sequence[Mark], dresser: Dresser) -> ForceUnit:
    if not marks:
        return unit
    marked = replace(with_stats_changed(unit, marks), rules=(*_as_rules(marks), *unit.rules))
    return (
        replace(marked, tracks=dresser.tracks(marked)) if unit.tracks and marked.profiles != unit.profiles else marked
    )


def _stat_changed(stat: Stat, change: int) -> Stat:
    value = changed(stat.value, change) if change else None
    if value is None:
        return stat
    usual = stat.usual or stat.value
    return replace(stat, value=value, usual=usual if usual != value else "", marked="", is_changed=usual != value)


def _as_rules(marks: Sequence[Mark]) -> Iterator[Rule]:
    for kind, heading in _HEADINGS.items():
        if names := [in_words(mark) for mark in marks if mark.kind == kind and not mark.is_of_an_option]:
            yield Rule(str(heading()), str(all_of(names)), is_linked=False)
