"""The lines of a typed list for a community game go in; its Choices come out. No file is opened without a faction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from catalog.engines.community import refusals as refuse
from catalog.engines.community import sentences as say
from catalog.engines.community.lists.building import CORRECTED_LINE, FORCE_LINE, JOINS_LINE, LIMIT_LINE, as_new
from catalog.engines.community.lists.names import number_in_name, plain
from catalog.engines.community.lists.squads import TypedUnit
from catalog.engines.community.lists.typed_forces import TypedForces
from catalog.engines.community.lists.typed_units import TypedUnits
from catalog.engines.community.lists.vocabulary import PlaceNames
from catalog.engines.community.nodes import Node
from catalog.engines.community.rules import CommunityRules
from catalog.lists import sentences as shared
from catalog.lists.doubts import offering
from catalog.lists.grammar import bullet_of, without_bullet
from catalog.lists.items import Item
from catalog.lists.language import as_in_english
from catalog.lists.line_reading import ItemReader
from catalog.lists.outcomes import LineReport
from catalog.lists.parsing import parse_line, refuse_too_long
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import InputError
from catalog.rules.game_parts import Faction
from catalog.rules.line_changes import read_correction
from catalog.rules.names import NameIndex, closest, fold
from catalog.rules.numbers import read_limit
from catalog.rules.protocol import Ids


class CommunityLineReader(ItemReader):
    def __init__(self, rules: CommunityRules) -> None:
        super().__init__()
        self._rules = rules
        self._typed: list[TypedUnit] = []
        self._units_read = 0  # copies that stand apart count each
        self._above: TypedUnit | None = None  # the unit that the next line may be about, if it was read
        self._joins: list[tuple[TypedUnit, str, LineReport]] = []
        self._limits: dict[str, Decimal | None] = {}

    @property
    def units_read(self) -> int:
        return self._units_read

    @cached_property
    def _forces(self) -> TypedForces:
        return TypedForces(self._rules, self.faction, self.limit)

    @cached_property
    def _units(self) -> TypedUnits:
        return TypedUnits(self._forces.building, plain(self._rules.currency))

    def _names(self) -> PlaceNames:
        return PlaceNames(self._forces.building, [self._forces.current])

    def _take(self, text: str, report: LineReport) -> None:
        refuse_too_long(text)
        bare = without_bullet(text)
        if force := FORCE_LINE.fullmatch(bare):
            depth = force[1].lower().count("sub")
            bare = f"{('sub' * depth + 'force').capitalize()}: {self._forces.take(depth, force[2])}"
        elif limit := LIMIT_LINE.fullmatch(bare):
            self._take_limit(limit[1], limit[2].strip())
        elif (joins := JOINS_LINE.fullmatch(bare)) and self._typed:
            self._joins.append((self._unit_above(), joins[1].strip(), report))
        elif (corrected := CORRECTED_LINE.fullmatch(bare)) and self._typed:
            self._take_correction(corrected[1].lower(), corrected[2].lower())
        else:
            self._take_line_of_units(text, report)
            return
        report.read_as.append(bare)

    def take_summary(
        self, text: str, nickname: str, note: str, *, lists_every_option: bool, report: LineReport | None = None
    ) -> None:
        raise InputError(refuse.ONLY_A_SUMMARY(game=self._rules.title))

    def _unit_above(self) -> TypedUnit:
        if self._above is None:
            raise InputError(shared.UNIT_ABOVE_UNREAD())
        return self._above

    def _take_correction(self, name: str, text: str) -> None:
        value, has_usual, usual = text.partition(" instead of ")
        if not has_usual:
            raise InputError(say.HOW_TO_CORRECT(example=f"Corrected {name}: 5 instead of 10"))
        correction = read_correction(name, value.strip(), usual.strip())
        for node in self._unit_above().nodes:
            node.changes = node.changes.corrected({name: correction})

    def _take_limit(self, currency: str, amount: str) -> None:
        currencies = self._forces.building.tree.book.currencies
        known = [Faction(key=key, name=each.name.strip()) for key, each in currencies.items()]
        found = NameIndex(known).find(currency, "currency")
        self._limits[found.key] = None if fold(amount) == "none" else as_in_english(read_limit, amount, found.name)

    def _take_line_of_units(self, text: str, report: LineReport) -> None:
        above, bullet, names = self._above, bullet_of(text), self._names()
        if report.is_lenient:
            self._above = None
        ways = parse_line(text, names, plain(self._rules.currency))
        if above and bullet not in ("", above.bullet) and above.nodes[0].parent is self._forces.current:
            self._above = above
            if self._units.take_below(above, text, ways[0], names, report):
                return
        if report.is_lenient:
            self._above = None
        self._take_first_that_reads(ways, text, bullet, report)

    def _take_units(self, units: Sequence[Item], bullet: str, report: LineReport) -> None:
        force, names = self._forces.current, self._names()
        typed = self._units.take(force, units, names, report)
        for unit in typed:
            unit.place, unit.bullet = self.units_read, bullet
            self._typed.append(unit)
            self._units_read += len(unit.nodes)
        if report.read_as:
            self._forces.settle()
        if not units[-1].is_dropped:
            self._above = typed[-1] if typed and units[-1].known else None

    def resembles_a_unit(self, text: str) -> bool:
        return bool(FORCE_LINE.match(text)) or super().resembles_a_unit(text)

    def finish(self, headers: Choices, *, names_units: bool) -> Choices:
        building = self._forces.building
        self._forces.open_usual()
        building.drop_unnamed_purchases()
        self._units.options.settle()
        for unit in self._typed:
            unit.settle_size(building)
        for unit, name, report in self._joins:
            with report.doubting():
                unit.nodes[-1].joins = self._joined(name).id
        limits = {**building.usual_limits(), **self._limits}
        usual = limits.pop(building.tree.book.main_currency, None)
        further = tuple((key, limit) for key, limit in limits.items() if limit)
        headers = replace(headers, faction=self._forces.faction, limit=headers.limit or usual, limits=further)
        typed = as_new(headers, building.editor.choices())
        return self._with_what_follows(typed)

    def compare_prices(self, finished: Choices) -> None:
        is_priced = any(unit.price is not None or unit.closing_price for unit in self._typed)
        totals = {unit.line: unit.total for unit in self._rules.evaluate(finished).units} if is_priced else {}
        for unit in self._typed:
            found = unit.compared(totals, self._rules.currency)
            unit.report.remarks += [*unit.remarks, *found.remarks]
            unit.report.repricings += found.repricings

    def _with_what_follows(self, typed: Choices) -> Choices:
        """The builder adds by itself what some choices bring. A list loses nothing by that, and gains no dear line."""
        settled = as_new(typed, self._rules.settle(typed, Ids()))
        if settled == typed or _picks(typed.selections) - _picks(settled.selections):
            return typed
        lines = {each.line for each in typed.selections}
        if any(unit.cost for unit in self._rules.evaluate(settled).units if unit.line and unit.line not in lines):
            return typed
        return min((typed, settled), key=lambda each: len(self._rules.evaluate(each).findings))

    def _joined(self, text: str) -> Node:
        name, number = number_in_name(text)
        lines = [node for unit in self._typed for node in unit.nodes]
        found = [line for line in lines if fold(plain(line.option.name)) == fold(name)][max(0, number - 1) :]
        if not found:
            nearest = closest(name, (plain(line.option.name) for line in lines))
            raise offering(shared.NOTHING_TO_JOIN(name=text[:100]), text, nearest)
        return found[0]


def _picks(selections: tuple[Selection, ...], above: str = "") -> Counter[str]:
    """How many there are of each pick, by the way to it."""
    counts = Counter[str]()
    for each in selections:
        path = f"{above or each.line}/{each.key}"
        counts[path] += each.count
        counts.update(_picks(each.options, path))
    return counts
