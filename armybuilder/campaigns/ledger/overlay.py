"""A look at a roster and its books go in; the look that pages, Play and printouts read comes out."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.as_hired import units_as_hired, with_usual_stats
from armybuilder.campaigns.ledger.basket import Basket
from armybuilder.campaigns.ledger.books import Books, with_numbers
from armybuilder.campaigns.ledger.effects import FUNDS, READY, Amounts, summed
from armybuilder.campaigns.ledger.marks import in_words, with_marks
from armybuilder.campaigns.ledger.stock import StockLine, take_stock
from armybuilder.campaigns.ledger.terms import Terms
from catalog.house.dressing import Dresser
from catalog.house.shapes import shape_of
from catalog.rules.campaign_terms import CAPTURED, RECOVERING
from catalog.rules.choices import Choices
from catalog.rules.force import Finding, Force, ForceUnit, Pick, Purse
from catalog.rules.items import Item
from catalog.rules.names import times
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import plain_name
from catalog.rules.protocol import ForceKind, ForceSection, Heading, Look, OpenUnit, Rules
from catalog.rules.sentences import amount_in
from catalog.rules.shown_options import OptionGroup
from catalog.rules.unit_search import Armoury, Found, Offer, Search

STATE_NAMES = {READY: say.READY, RECOVERING: say.RECOVERING, CAPTURED: say.CAPTURED, kinds.DEAD: say.DEAD}


class LedgerLook:
    """`plain` is the look at `choices` with no ledger. `address` is that of the roster's page in its campaign."""

    def __init__(
        self, plain: Look, rules: Rules, choices: Choices, terms: Terms, books: Books, is_founding: bool, address: str
    ) -> None:
        self._plain, self._rules, self._address, self._is_founding = plain, rules, address, is_founding
        self._choices = choices
        self.terms, self.books, self.stock = terms, books, take_stock(plain, terms, books)
        self.waiting = Basket(self.stock, books, {each.line for each in choices.selections}, is_founding).rows()

    @cached_property
    def funds(self) -> Amounts:
        """As they will be once all that waits is entered in the usual way."""
        return summed(self.books.funds, *(row.funds(row.ways[0], self.terms) for row in self.waiting))

    @cached_property
    def force(self) -> Force:
        plain, terms = self._plain.force, self.terms
        units = tuple(self._individual(unit) if unit.is_unit and unit.line else unit for unit in plain.units)
        others = dict.fromkeys((*terms.kept.resources, *(name for name in self.funds if name != FUNDS)))
        resources = tuple((name, self.funds.get(name, ZERO)) for name in others)
        funds, rating = self.funds.get(FUNDS, ZERO), self._rating(units)
        return replace(
            plain,
            units=units,
            purse=Purse(funds, terms.money, rating, resources, len(self.waiting), self._address),
            limit=None,
            scenario_limit=None,
            costs=tuple(cost for cost in plain.costs if cost[0] == plain.currency or not self._is_told(cost[0])),
            limits=tuple(limit for limit in plain.limits if not self._is_told(limit[0])),
            findings=(*self._shortfalls(), *self._games_findings()),
        )

    def _games_findings(self) -> list[Finding]:
        """Once it has fought, a roster that deaths have left short may still take the field."""
        findings = []
        for finding in self._plain.force.findings:
            is_short = finding.code == "too-few" and not finding.line and not self._is_founding
            if not self._is_of_a_limit(finding):
                findings.append(replace(finding, severity="warning") if is_short else finding)
        return sorted(findings, key=lambda finding: finding.severity != "error")

    def _is_told(self, currency: str) -> bool:
        """Whether the purse stands in for that currency's total."""
        is_the_rating = plain_name(currency) == plain_name(self.terms.kept.rating)
        return is_the_rating or self.terms.resource_called(currency) is not None

    def _is_of_a_limit(self, finding: Finding) -> bool:
        """The treasury takes the place of the limit on whatever it pays for, so income never makes a roster illegal."""
        plain = self._plain.force
        replaced = [plain.limit, *(limit for currency, limit in plain.limits if self._is_told(currency))]
        return finding.code == "over-limit" and finding.values.get("limit") in replaced

    def _shortfalls(self) -> Iterator[Finding]:
        for resource, amount in self.funds.items():
            if amount < 0:
                yield Finding("overdrawn", say.OVERDRAWN(amount=amount_in(-amount, self.terms.name_of(resource))))

    def _rating(self, units: Sequence[ForceUnit]) -> Decimal:
        """Of those who can take the field. Where nothing has a price, it counts their models."""
        plain, currency = self._plain.force, plain_name(self.terms.kept.rating)
        fielded = [u for u in units if not (u.sits_out or (u.line in self.stock and self.stock[u.line].is_stash))]
        marks = (mark for unit in fielded if unit.line for mark in self.stock[unit.line].marks(self.books).values())
        earned = sum((mark.rating for mark in marks), ZERO)
        if currency and currency != plain_name(plain.currency):
            costs = ((unit.count, name, cost) for unit in fielded for name, cost in unit.other_costs)
            return sum((count * cost for count, name, cost in costs if plain_name(name) == currency), earned)
        if plain.currency:
            return sum((unit.total or ZERO for unit in fielded), earned)
        return earned + sum(unit.count * unit.figures for unit in fielded)

    def _individual(self, unit: ForceUnit) -> ForceUnit:
        """Its tallies and state leave its card, which then changes only when the unit plays otherwise."""
        line = self.stock[unit.line]
        state, marks = line.state(self.books), list(line.marks(self.books).values())
        tallies = ((name, line.tally(name, self.books)) for name in self.terms.kept.tallies)
        record = (
            *([STATE_NAMES[state]()] if state != READY else []),
            *(say.TALLY(name=name, number=number) for name, number in tallies if number),
            *(in_words(mark) for mark in marks if not mark.is_of_an_option),
        )
        unit = replace(_as_on_its_card(unit, line), sits_out=state != READY, record=record)
        if hired := self._as_hired.get(unit.line):
            unit = with_usual_stats(unit, hired)
        return with_marks(replace(unit, number=self._numbers[unit.line]), marks, self._dresser)

    @cached_property
    def _as_hired(self) -> dict[int, ForceUnit]:
        return units_as_hired(self._rules, self._choices, self.stock)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return with_numbers(self.books.numbers, (line for line, each in self.stock.items() if each.unit.is_unit))

    def card_digests(self) -> dict[int, str]:
        """By line. Each is the same for as long as that unit plays the same, whatever its price."""
        digests = {}
        for line, stocked in self.stock.items():
            if (unit := _as_on_its_card(stocked.unit, stocked)).is_unit:
                card = unit.title, unit.note, unit.figures, unit.picks, unit.profiles, unit.weapons, unit.rules
                marks = list(stocked.marks(self.books).values())
                digests[line] = f"{zlib.crc32(repr((card, unit.badges, marks)).encode()):x}"
        return digests

    @cached_property
    def _dresser(self) -> Dresser:
        columns = self._rules.reference.columns if self._rules.reference else ()
        return Dresser(self._plain.force, columns, lambda: shape_of(self._plain.force.units, columns))

    def sections(self) -> tuple[ForceSection, ...]:
        return self._sections

    @cached_property
    def _sections(self) -> tuple[ForceSection, ...]:
        units = {unit.line: unit for unit in self.force.units}

        def shown(heading: Heading) -> Heading:
            lines = (replace(line, unit=units.get(line.unit.line, line.unit)) for line in heading.lines)
            return replace(heading, lines=tuple(lines))

        return tuple(replace(each, headings=tuple(map(shown, each.headings))) for each in self._plain.sections())

    def usual_force(self, wanted: int = 0) -> int:
        return self._plain.usual_force(wanted)

    def find(self, search: Search) -> Found:
        return self._plain.find(search)

    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]:
        return self._plain.offers(keys, force)

    def armoury(self, key: str, force: int = 0) -> Armoury:
        return self._plain.armoury(key, force)

    def extra_offers(self) -> tuple[Offer, ...]:
        return self._plain.extra_offers()

    def open_unit(self, line: int) -> OpenUnit:
        return self._plain.open_unit(line)

    def items(self, line: int) -> tuple[Item, ...]:
        return self._plain.items(line)

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        return self._plain.questions()

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        return self._plain.force_kinds(faction)


def _as_on_its_card(unit: ForceUnit, line: StockLine) -> ForceUnit:
    unit = _without_bookkeeping(unit, line)
    if not (carried := [goods for goods in line.goods.values() if goods.is_carried]):
        return unit
    names = tuple(times(goods.count, goods.name) for goods in carried)
    picks = (*unit.picks, *(Pick(goods.name, goods.count) for goods in carried))
    return replace(unit, picks=picks, bought=None if unit.bought is None else (*unit.bought, *names))


def _without_bookkeeping(unit: ForceUnit, line: StockLine) -> ForceUnit:
    kept = [goods for kind in (kinds.TALLY, RECOVERING, CAPTURED) for goods in line.of_kind(kind)]
    if not kept:
        return unit
    told = {text for goods in kept for text in (goods.name, times(goods.count, goods.name))}
    bought = None if unit.bought is None else tuple(text for text in unit.bought if text not in told)
    return replace(unit, picks=_without(unit.picks, told), bought=bought)


def _without(picks: Sequence[Pick], names: Collection[str]) -> tuple[Pick, ...]:
    return tuple(replace(pick, picks=_without(pick.picks, names)) for pick in picks if pick.name not in names)
