"""What a roster has and what it owns go in; out come the differences, each with the ways in which it can be entered."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.books import Books, Holding
from armybuilder.campaigns.ledger.effects import ITSELF, STASH, Amounts, Move, negated, share_of, summed
from armybuilder.campaigns.ledger.stock import Goods, Stock, StockLine
from armybuilder.campaigns.ledger.terms import Terms
from catalog.rules.presentation import plain_name

# How a difference is entered.
BUY, TAKE, PASS, COLLECT, NOTE = "buy", "take", "pass", "collect", "note"
REFUND, STORE, SELL, LOSE, DISMISS, DIE = "refund", "store", "sell", "lose", "dismiss", "die"
_WITH_THE_UNIT = (kinds.MODEL, kinds.EXTRA, kinds.TALLY, kinds.FREE, kinds.PART)


@dataclass(frozen=True)
class Row:
    """One difference. The first of its `moves` is the thing itself, and any others come or go with it.

    The first of its `ways` is the usual one. `source` is where it can be had from with nothing to pay.
    """

    moves: tuple[Move, ...]
    ways: tuple[str, ...]
    source: Move | None = None

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def count(self) -> int:
        return abs(self.move.count)

    @property
    def id(self) -> str:
        """It differs once the row does, so that a choice made on an old page is not taken for another."""
        move = self.move
        return f"{zlib.crc32(repr((move.line, move.account, move.count, self.ways, self.source)).encode()):x}"

    @property
    def price(self) -> Amounts:
        """Today's, for what has come. For what has gone, what was paid."""
        total = summed(*(move.paid for move in self.moves))
        return total if self.move.count > 0 else negated(total)

    def funds(self, way: str, terms: Terms, price: Amounts | None = None) -> Amounts:
        """What entering it in that way does to the treasury. With no `price`, the usual one."""
        if way == BUY:
            return negated(self.price if price is None else price)
        if way == SELL:
            return terms.resale_of(self.price) if price is None else price
        if way == COLLECT:
            return {terms.resource_called(self.move.name) or kinds.FUNDS: Decimal(self.count)}
        return self.price if way == REFUND else {}


@dataclass(frozen=True)
class Basket:
    """`lines` are all that the roster's choices have. While it `is_founding`, whatever goes is paid back."""

    stock: Stock
    books: Books
    lines: Collection[int]
    is_founding: bool

    def rows(self, *, pairs: bool = True) -> list[Row]:
        """With `pairs`, gear that has left one line and come to another was passed on."""
        arrivals = [row for line in self.stock.values() for row in self._arrivals(line)]
        departures = list(self._departures())
        if pairs:
            arrivals = [part for row in arrivals for part in _supplied(row, departures, (PASS,))]
        spare = self._spare_gear(departures)
        arrivals = [part for row in arrivals for part in self._from_the_stash(row, spare)]
        return [*departures, *arrivals]

    def _is_stash(self, line: int) -> bool:
        return line == STASH or (line in self.stock and self.stock[line].is_stash)

    def _arrivals(self, line: StockLine) -> Iterator[Row]:
        held = self.books.on(line.unit.line)
        counts = ((each, each.count - _count_in(held, each.account)) for each in line.goods.values())
        moves = [goods.more(count) for goods, count in counts if count > 0]
        for bundle in _bundles(moves, is_whole_line=ITSELF not in held):
            kind = bundle[0].kind
            is_bought = kind in (kinds.UNIT, kinds.MODEL) or any(move.paid for move in bundle)
            yield Row(bundle, (COLLECT if kind == kinds.INCOME else BUY if is_bought else NOTE,))

    def _departures(self) -> Iterator[Row]:
        """A line that this revision lacks has not left."""
        for line, held in self.books.held.items():
            if line == STASH or (line in self.lines and line not in self.stock):
                continue
            goods = self.stock[line].goods if line in self.stock else {}
            counts = ((each, each.count - _count_in(goods, each.account)) for each in held.values())
            moves = [holding.less(count) for holding, count in counts if count > 0]
            for bundle in _bundles(moves, is_whole_line=line not in self.stock):
                yield Row(bundle, self._ways_to_go(bundle))

    def _ways_to_go(self, bundle: tuple[Move, ...]) -> tuple[str, ...]:
        move, paid = bundle[0], negated(summed(*(each.paid for each in bundle)))
        if any(amount < 0 for amount in paid.values()):  # a discount
            return (REFUND,)
        ways: tuple[str, ...]
        if move.kind == kinds.GEAR:
            ways = (LOSE, SELL) if self._is_stash(move.line) else (STORE, SELL, LOSE)
        elif move.kind in (kinds.UNIT, kinds.MODEL):
            ways = DISMISS, DIE, SELL
        elif move.kind == kinds.EXTRA and paid:
            ways = LOSE, SELL
        else:
            return (NOTE,)
        return (REFUND, *ways) if self.is_founding else ways

    def _spare_gear(self, departures: list[Row]) -> list[Row]:
        """All that is in the stash, and is not leaving it already."""
        leaving = {(row.move.line, row.move.account) for row in departures}
        held = (each for line in self.books.held if self._is_stash(line) for each in self.books.on(line).values())
        gear = (each for each in held if each.kind == kinds.GEAR and (each.line, each.account) not in leaving)
        return [Row((each.less(each.count),), ()) for each in gear if self._is_at_hand(each)]

    def _is_at_hand(self, held: Holding) -> bool:
        return held.line == STASH or _count_in(self.stock[held.line].goods, held.account) >= held.count

    def _from_the_stash(self, row: Row, spare: list[Row]) -> list[Row]:
        return [row] if row.source or self._is_stash(row.move.line) else _supplied(row, spare, (TAKE, BUY))


def _count_in(things: Mapping[str, Holding] | Mapping[str, Goods], account: str) -> int:
    return things[account].count if account in things else 0


def _bundles(moves: list[Move], *, is_whole_line: bool) -> list[tuple[Move, ...]]:
    """A unit comes and goes with its models and what it has for nothing. A part goes with what stands before it."""
    bundles: list[tuple[Move, ...]] = []
    for move in sorted(moves, key=lambda move: move.account != ITSELF):
        is_leaving = move.count < 0 and move.kind != kinds.GEAR
        if bundles and is_whole_line and (move.kind in _WITH_THE_UNIT or is_leaving):
            place = -1 if move.kind == kinds.PART else 0
            bundles[place] += (move,)
        elif bundles and move.kind == kinds.PART:
            bundles[-1] += (move,)
        else:
            bundles.append((move,))
    return bundles


def _split(row: Row, count: int) -> tuple[Row, Row | None]:
    """That many of its thing, and the rest. Its parts stay with the first."""
    if count == row.count:
        return row, None
    move, sign = row.move, 1 if row.move.count > 0 else -1
    first = replace(move, count=sign * count, paid=share_of(move.paid, count, row.count))
    rest = replace(move, count=move.count - first.count, paid=summed(move.paid, negated(first.paid)))
    return replace(row, moves=(first, *row.moves[1:])), replace(row, moves=(rest,))


def _supplied(row: Row, sources: list[Row], ways: tuple[str, ...]) -> list[Row]:
    """The row, with as much of it as `sources` can give set apart. What they give is taken out of that list."""
    found: list[Row] = []
    rest: Row | None = row
    for source in list(sources):
        if rest and _is_same_gear(rest.move, source.move):
            count = min(rest.count, source.count)
            (supplied, rest), (given, left) = _split(rest, count), _split(source, count)
            found.append(Row((*supplied.moves, *given.moves[1:]), ways, given.move))
            sources[sources.index(source) : sources.index(source) + 1] = [left] if left else []
    return [*found, rest] if rest else found


def _is_same_gear(one: Move, other: Move) -> bool:
    return one.kind == other.kind == kinds.GEAR and plain_name(one.name) == plain_name(other.name)
