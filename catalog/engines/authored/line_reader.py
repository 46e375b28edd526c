"""The lines of a typed list for an authored game go in; its Choices come out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from catalog.engines.authored.evaluate import evaluate, terms_of
from catalog.engines.authored.resolving import Resolver
from catalog.engines.authored.ruleset import Ruleset
from catalog.engines.authored.vocabulary import EntryNames
from catalog.lists import sentences as say
from catalog.lists.doubts import understood
from catalog.lists.grammar import bullet_of
from catalog.lists.items import Item
from catalog.lists.json_fields import checked_names
from catalog.lists.line_reading import ItemReader, described, neither_unit_nor_model, option_as_unit
from catalog.lists.outcomes import LineReport
from catalog.lists.parsing import parse_line, parse_one
from catalog.rules.choices import Choices, Selection, numbered
from catalog.rules.numbers import ZERO


@dataclass
class _TypedLine:
    selection: Selection
    item: Item
    bullet: str
    report: LineReport


class AuthoredLineReader(ItemReader):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__()
        self._ruleset = ruleset
        self._lines: list[_TypedLine] = []
        self._above: _TypedLine | None = None  # the unit that a bullet would be below, if it was read

    @property
    def units_read(self) -> int:
        return len(self._lines)

    def _names(self) -> EntryNames:
        return EntryNames(self._ruleset, self.faction)

    def _take(self, text: str, report: LineReport) -> None:
        above, bullet = self._above, bullet_of(text)
        if report.is_lenient:
            self._above = None
        ways = parse_line(text, self._names(), self._ruleset.currency)
        is_below = above and bullet not in ("", above.bullet) and not any(unit.known for unit in ways[0])
        if above and is_below and self._take_models(text, above, report):
            self._above = above
        else:
            self._take_first_that_reads(ways, text, bullet, report)

    def take_summary(
        self, text: str, nickname: str, note: str, *, lists_every_option: bool, report: LineReport | None = None
    ) -> None:
        checked_names(nickname, note)
        names, currency = self._names(), self._ruleset.currency
        units = [parse_one(text, names, currency)] if lists_every_option else parse_line(text, names, currency)[0]
        named = [replace(each, nickname=nickname or each.nickname, note=note or each.note) for each in units]
        self._take_units(named, "", report or LineReport(), with_defaults=not lists_every_option)

    def _take_units(self, units: Sequence[Item], bullet: str, report: LineReport, with_defaults: bool = True) -> None:
        resolver, lines = Resolver(self._ruleset, self.faction, report, with_defaults), []
        for item in understood(units, self._names(), report):
            with report.doubting():
                lines.append(_TypedLine(resolver.unit(item), item, bullet, report))
        for line in lines:
            own = self._ruleset.pickable[line.selection.key].faction
            self.faction = self.faction or (own.key if own else "")
            report.read_as.append(described(line.item))
            _remark_on_nicknames(line.item, report, kept=line.selection.nickname)
        self._lines += lines
        self._above = lines[-1] if lines and lines[-1].item.typed == units[-1].typed else None

    def _take_models(self, text: str, above: _TypedLine, report: LineReport) -> bool:
        """A bullet below a unit, and unlike the unit's own, may count its models."""
        entry = self._ruleset.pickable[above.selection.key]
        names = EntryNames(self._ruleset, parent=entry)
        item = parse_one(text, names, self._ruleset.currency)
        if not item.known or item.is_dropped:
            models = [option.name for option in entry.options.values() if option.is_model]
            if models and not self.names_a_unit(text):
                self._above = above
                raise neither_unit_nor_model(item, entry.name, models, self._names())
            return False
        self._above = above
        if not names.called(item.name)[0].is_model:
            raise option_as_unit(item, entry.name)
        for model in understood([item], names, report):
            Resolver(self._ruleset, self.faction, report).options(entry, [model])  # for its doubts
            above.item = replace(above.item, options=(*above.item.options, model))
            resolver = Resolver(self._ruleset, self.faction, LineReport(is_lenient=True))
            above.selection = replace(above.selection, options=resolver.options(entry, above.item.options))
            report.read_as.append(described(model))
            _remark_on_nicknames(model, report)
        return True

    def finish(self, headers: Choices, *, names_units: bool) -> Choices:
        return with_units(self._ruleset, headers, [line.selection for line in self._lines] if names_units else None)

    def compare_prices(self, finished: Choices) -> None:
        if not self._ruleset.currency or not any(line.item.price for line in self._lines):
            return
        totals = {unit.line: unit.total or ZERO for unit in evaluate(self._ruleset, finished).units}
        for line, selection in zip(self._lines, finished.selections, strict=True):
            if price := line.item.price:
                name = self._ruleset.pickable[selection.key].name
                line.report.compare(name, selection.count, price, totals[selection.line], self._last_prices(line))

    def _last_prices(self, line: _TypedLine) -> list[Decimal]:
        """What the last option on a line may be said to cost: for one, for its count, or for every figure."""
        if not line.item.options:
            return []
        last, unit = line.item.options[-1], line.selection
        option = EntryNames(self._ruleset, parent=self._ruleset.pickable[unit.key]).called(last.name)[0]
        return [option.cost * times for times in (1, last.count, last.count * unit.size)]


def _remark_on_nicknames(item: Item, report: LineReport, kept: str = "") -> None:
    for each in item.walk():
        if each.nickname not in ("", kept):
            report.remarks.append(say.OPTION_NICKNAME(number=report.number, nickname=each.nickname))


def with_units(ruleset: Ruleset, choices: Choices, selections: list[Selection] | None) -> Choices:
    """None means that the list names no units, which stands for the scenario's set force if it has one."""
    chosen = terms_of(ruleset, choices).set_force if selections is None else selections
    factions = (ruleset.pickable[selection.key].faction for selection in chosen)
    first = next((faction.key for faction in factions if faction), "")
    return replace(choices, faction=choices.faction or first, selections=numbered(chosen))
