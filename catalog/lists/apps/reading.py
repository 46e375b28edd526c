"""A list's rows, one game and one faction go in; a roster comes out, with each price that differs from ours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from catalog.lists.apps import sentences as say
from catalog.lists.apps.exact import with_exact_units
from catalog.lists.apps.factions import factions_named, factions_stated
from catalog.lists.apps.listed import ListBuilder, ListedArmy, ListedForce, ListedUnit
from catalog.lists.apps.mentions import mentions_in
from catalog.lists.apps.report import Report
from catalog.lists.apps.rows import Row
from catalog.lists.apps.stated import with_stated_lines, with_stated_terms
from catalog.lists.apps.vocabulary import Vocabulary
from catalog.lists.apps.walking import Walk
from catalog.lists.outcomes import Fate, LineOutcome
from catalog.lists.protocol import Exchange
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NOTE_LENGTH
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.numbers import ZERO, to_cents
from catalog.rules.protocol import Rules

FACTIONS_TRIED = 3  # of those that a list names, in each game
_ROWS_SAMPLED = 40


@dataclass(frozen=True)
class AppReading:
    """`choices` go on without whatever is doubtful."""

    choices: Choices
    outcomes: tuple[LineOutcome, ...]
    remarks: tuple[str, ...]
    units_read: int
    remarked: frozenset[int] = frozenset()  # the rows that have a remark on more than their price
    row_numbers: Mapping[int, int] = field(default_factory=dict)  # by the id of each line that a row asked for

    @property
    def doubtful(self) -> int:
        return sum(outcome.fate is Fate.DOUBTFUL for outcome in self.outcomes)

    @property
    def repriced(self) -> int:
        return sum(bool(outcome.repricings) for outcome in self.outcomes)


def unit_rows(rows: Sequence[Row]) -> list[Row]:
    """Enough of those that look like a unit's to tell a faction by."""
    plain = [row for row in rows if row.head and not (row.is_framed or row.label[0] or row.kind)]
    return ([row for row in plain if row.price] or [row for row in plain if not row.bullet])[:_ROWS_SAMPLED]


def units_known(rows: Sequence[Row], keys: Collection[str]) -> int:
    units = Vocabulary(dict.fromkeys(keys, ""))
    firsts = (next(mentions_in(row.head[:300], units), None) for row in rows)
    return sum(bool(first and first.key) for first in firsts)


def likeliest_faction(rows: Sequence[Row], rules: Rules, builder: ListBuilder) -> Faction:
    """Of a list whose game is known. Of factions that share their units, the parent has the shortest name."""
    named = factions_stated(rows, rules) or factions_named(rows, rules.factions)[:FACTIONS_TRIED]
    factions = named or sorted(rules.factions.values(), key=lambda faction: len(faction.name)) or [Faction()]
    if len(factions) == 1:
        return factions[0]
    sample = unit_rows(rows)
    return max(factions, key=lambda faction: units_known(sample, builder.unit_keys(faction.key)))


def read_as(
    rows: Sequence[Row], rules: Rules, builder: ListBuilder, faction: Faction, exchange: Exchange | None = None
) -> AppReading:
    """It takes an `exchange` to read the rows that are in our own notation."""
    walk = Walk(rules, builder, faction, rows)
    army, report = walk.army, walk.report
    notes = "\n".join(army.notes)[:MAX_NOTE_LENGTH]
    choices = replace(builder.build(army, report), name=army.name, notes=notes)
    choices = with_stated_terms(choices, army, rules, report)
    choices = with_stated_lines(choices, army, rules)
    if exchange:
        choices = with_exact_units(choices, army, exchange, report)
    force = rules.evaluate(choices)
    if joins := dict(walk.attachments.pairs(army.units, {unit.line: unit for unit in force.units}, report)):
        joined = (replace(each, joins=joins.get(each.line, 0)) for each in choices.selections)
        choices = replace(choices, selections=tuple(joined))
        force = rules.evaluate(choices)
    _compare_prices(army, force, report)
    read = sum(bool(unit.lines) and not unit.is_setting for unit in army.units)
    numbers = {line: unit.number for unit in army.units for line in unit.lines}
    return AppReading(choices, report.outcomes, tuple(report.remarks), read, report.remarked, numbers)


def _compare_prices(army: ListedArmy, force: Force, report: Report) -> None:
    if force.total is None:
        return
    units = {unit.line: unit for unit in force.units}
    is_total_same = army.total in (None, to_cents(force.total))
    stated = sum((entry.price or ZERO for entry in army.entries), ZERO)
    if army.total not in (None, stated) and army.total == stated + sum(unit.price_of_parts for unit in army.units):
        for listed in (unit for unit in army.units if unit.price_of_parts):
            listed.price = (listed.price or ZERO) + listed.price_of_parts
    difference = ZERO  # between ours and the list's, as far as its rows account for it
    for entry in army.entries:
        if isinstance(entry, ListedUnit):
            difference += _compare_unit(entry, units, report, is_total_same=is_total_same)
        else:
            difference += _compare_force(entry, report)
    if army.total is None or is_total_same:
        return
    named = {line for unit in army.units for line in unit.lines}
    for unit in (unit for unit in force.units if unit.line and unit.line not in named and unit.total):
        report.remark(army.total_number, say.UNLISTED(name=unit.title, ours=unit.total or ZERO))
        difference += unit.total or ZERO
    number, ours = army.total_number, to_cents(force.total)
    report.reprice(number, say.TOTAL(), army.total, ours, say.OTHER_TOTAL(number=number, ours=ours, stated=army.total))
    is_whole = all(outcome.fate is not Fate.DOUBTFUL for outcome in report.outcomes)
    if is_whole and ours - difference != army.total:
        report.remark(number, say.UNSUMMED(number=number, sum=ours - difference, stated=army.total))


def _compare_unit(
    listed: ListedUnit, units: Mapping[int, ForceUnit], report: Report, *, is_total_same: bool
) -> Decimal:
    made = [units[line] for line in listed.lines if line in units]
    ours, stated = to_cents(sum((unit.total or ZERO for unit in made), ZERO)), listed.price
    if not made or (stated is None and (is_total_same or ours == listed.price_of_parts)):
        return ZERO
    name, number = made[0].name, listed.number
    if stated is None:
        report.reprice(number, name, ZERO, ours, say.UNPRICED(number=number, name=name, ours=ours))
    elif ours == stated or (is_total_same and ours == stated + listed.price_of_parts):
        return ZERO
    else:
        report.reprice(number, name, stated, ours)
    return ours - (stated or ZERO)


def _compare_force(listed: ListedForce, report: Report) -> Decimal:
    if not listed.cost or listed.price in (None, listed.cost):
        return ZERO
    report.reprice(listed.number, listed.words, listed.price or ZERO, listed.cost)
    return listed.cost - (listed.price or ZERO)
