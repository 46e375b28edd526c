"""A look at a roster goes in; what each line has comes out, under the accounts that its ledger knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.books import Books, Holding
from armybuilder.campaigns.ledger.effects import CARRIED, ITSELF, READY, Amounts, Mark, Move, share_of, summed
from armybuilder.campaigns.ledger.terms import Terms
from catalog.rules.campaign_terms import ADVANCE, CAPTURED, INJURY, RECOVERING
from catalog.rules.force import ForceUnit
from catalog.rules.items import Item
from catalog.rules.presentation import plain_name
from catalog.rules.protocol import Look

_TOLD_BY_NAME = (ADVANCE, INJURY, RECOVERING, CAPTURED)
PAID_FOR = (kinds.UNIT, kinds.MODEL, kinds.GEAR, kinds.EXTRA)


@dataclass(frozen=True)
class Goods:
    """All that a line has of one thing, and the `price` of all of it today."""

    line: int
    account: str
    name: str
    key: str
    kind: str
    count: int
    price: Amounts
    bearers: int = 1  # how many of `count` one pick stands for

    @property
    def is_carried(self) -> bool:
        return self.account.startswith(CARRIED)

    def more(self, count: int) -> Move:
        return Move(
            self.line, self.account, self.name, count, self.kind, self.key, share_of(self.price, count, self.count)
        )


@dataclass(frozen=True)
class StockLine:
    unit: ForceUnit
    is_stash: bool
    goods: Mapping[str, Goods]  # by account
    sums: Mapping[str, int]  # of the tallies that add up a currency

    def of_kind(self, kind: str) -> list[Goods]:
        return [each for each in self.goods.values() if each.kind == kind]

    def called(self, name: str) -> Goods | None:
        picks = (each for each in self.goods.values() if each.account != ITSELF and not each.is_carried)
        return next((each for each in picks if plain_name(each.name) == plain_name(name)), None)

    def count_of(self, name: str) -> int:
        return found.count if (found := self.called(name)) else 0

    def tally(self, name: str, books: Books) -> int:
        """It is kept in the data's option where the unit has one, and else in the ledger."""
        return self.sums.get(name, self.count_of(name)) + books.tallies[self.unit.line, name]

    def marks(self, books: Books) -> dict[int, Mark]:
        """By their entries' numbers. One that only adds to an option counts for as long as the unit has that."""
        room, found = Counter({goods.name: goods.count for goods in self.goods.values()}), {}
        for number, mark in books.marks_on(self.unit.line).items():
            room[mark.name] -= mark.is_of_an_option
            if not mark.is_of_an_option or room[mark.name] >= 0:
                found[number] = mark
        return found

    def state(self, books: Books) -> str:
        by_option = (state for state in (CAPTURED, RECOVERING) if self.of_kind(state))
        return next(by_option, books.states.get(self.unit.line, READY))


Stock = Mapping[int, StockLine]


def take_stock(look: Look, terms: Terms, books: Books) -> Stock:
    lines = {}
    for unit in (each for each in look.force.units if each.line):
        is_stash = not unit.is_unit and terms.is_stash(unit.name)
        items, held = look.items(unit.line), books.on(unit.line)
        goods = (*_goods_in(items, unit, terms, held, is_stash=is_stash), *_carried(held))
        sums = {name: _sum_of(name, items) for name in terms.kept.tallies if terms.is_summed(name)}
        lines[unit.line] = StockLine(unit, is_stash, _by_account(goods), sums)
    return lines


def _sum_of(currency: str, items: Iterable[Item]) -> int:
    return int(sum(cost for item in items for name, cost in item.costs if plain_name(name) == plain_name(currency)))


def _carried(held: Mapping[str, Holding]) -> Iterator[Goods]:
    """Only the ledger knows of gear that the data does not offer."""
    for each in held.values():
        if each.account.startswith(CARRIED):
            yield Goods(each.line, each.account, each.name, "", each.kind, each.count, {})


def _goods_in(
    items: tuple[Item, ...], unit: ForceUnit, terms: Terms, held: Mapping[str, Holding], *, is_stash: bool
) -> Iterator[Goods]:
    """An item is known by its key or else by its name, so an update may change either."""
    line, (own, *picks) = unit.line, items
    yield Goods(
        line, ITSELF, own.name, own.key, kinds.UNIT if unit.is_unit else kinds.EXTRA, own.count, terms.price_of(own)
    )
    by_key = {key: each for each in held.values() if each.account != ITSELF for key in each.keys}
    kind_by_key: dict[str, str] = {}
    for item in picks:
        known = by_key.get(item.key) or held.get(plain_name(item.name) or item.key)
        if item.is_lost:
            if known:  # it stays owned, for a revision that has it again
                yield Goods(line, known.account, known.name, item.key, known.kind, known.count, {})
            continue
        kind = _kind_of(item, kind_by_key.get(item.within, ""), terms, unit, is_stash=is_stash)
        if (
            kind == kinds.FREE and known and known.kind in (kinds.GEAR, kinds.EXTRA)
        ):  # it was bought, whatever it costs now
            kind = known.kind
        kind_by_key[item.key], bearers = kind, item.bearers if kind == kinds.GEAR else 1
        account = known.account if known else plain_name(item.name) or item.key
        price = terms.price_of(item) if kind in PAID_FOR else {}
        yield Goods(line, account, item.name, item.key, kind, item.count * bearers, price, bearers)


def _kind_of(item: Item, carriers_kind: str, terms: Terms, unit: ForceUnit, *, is_stash: bool) -> str:
    if not unit.is_unit and terms.resource_called(item.name) is not None:
        return kinds.INCOME
    if terms.tally_called(item.name):
        return kinds.TALLY
    if carriers_kind in _TOLD_BY_NAME:
        return kinds.PART
    if (use := terms.use_of(item.name, item.groups)) in _TOLD_BY_NAME:
        return use
    if item.is_model:
        return kinds.MODEL
    if terms.price_of(item):
        return kinds.GEAR if unit.is_unit or is_stash else kinds.EXTRA
    return kinds.PART if carriers_kind in (kinds.GEAR, kinds.FREE, kinds.PART) else kinds.FREE


def _by_account(goods: Iterable[Goods]) -> dict[str, Goods]:
    """A pick that is only part of its namesake, as a gun is of the offer of it, is no second gun."""
    found: dict[str, Goods] = {}
    for each in goods:
        old = found.get(each.account)
        if old is None or (old.kind != each.kind and each.kind in PAID_FOR):
            found[each.account] = each
        elif old.kind == each.kind:
            found[each.account] = replace(old, count=old.count + each.count, price=summed(old.price, each.price))
    return found
