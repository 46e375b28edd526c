"""Where entries are made: a roster's draft and its ledger, changed together before either is written."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.basket import Basket, Row
from armybuilder.campaigns.ledger.books import books_of, with_numbers
from armybuilder.campaigns.ledger.effects import STASH, Amounts, Effects, Move, negated, summed
from armybuilder.campaigns.ledger.options import change_picks, rows_called
from armybuilder.campaigns.ledger.stock import Stock, StockLine, take_stock
from armybuilder.campaigns.ledger.terms import Terms
from armybuilder.campaigns.ledger.wording import told
from armybuilder.rosters.edits import RosterDraft
from catalog.rules.choices import Choices, selection_to_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.messages import Message, english
from catalog.rules.presentation import plain_name
from catalog.rules.protocol import Look
from catalog.rules.sentences import SENTENCES

Seen = dict[str, dict[str, Any]]  # by line: its title and its choices, as they were when the ledger last saw them


@dataclass(frozen=True)
class Decision:
    """With no `way`, or with no `price`, the usual one."""

    way: str = ""
    price: Amounts | None = None


@dataclass
class Desk:
    draft: RosterDraft
    terms: Terms
    history: dict[int, Effects]
    seen: Seen = field(default_factory=dict)
    is_founding: bool = False

    def __post_init__(self) -> None:
        self.books = books_of(self.history)
        self.made: dict[int, Message] = {}  # the sentences of the new entries, by number
        self._looked: tuple[Choices, Look] | None = None

    @property
    def look(self) -> Look:
        if self._looked is None or self._looked[0] is not self.draft.choices:
            self._looked = self.draft.choices, self.draft.rules.look(self.draft.choices)
        return self._looked[1]

    @property
    def stock(self) -> Stock:
        return take_stock(self.look, self.terms, self.books)

    def line(self, line: int) -> StockLine:
        if found := self.stock.get(line):
            return found
        raise Conflict(str(say.NO_LONGER_THERE()))

    def basket(self, *, pairs: bool = True) -> list[Row]:
        lines = {each.line for each in self.draft.choices.selections}
        return Basket(self.stock, self.books, lines, self.is_founding).rows(pairs=pairs)

    def who(self, line: int) -> str:
        """Nothing for the stash. Units with no name of their own are told apart by their numbers on cards."""
        force = self.look.force
        if (unit := force.unit_on(line)) is None:
            return str(self.seen.get(str(line), {}).get("title", ""))
        if not unit.is_unit:
            return "" if self.terms.is_stash(unit.name) else unit.title
        name = unit.nickname or unit.name
        if Counter(each.nickname or each.name for each in force.units)[name] == 1:
            return name
        numbers = with_numbers(self.books.numbers, (each.line for each in force.units if each.is_unit))
        return say.NAMESAKE(name=name, number=numbers[line])

    def told(self, row: Row, way: str) -> Message:
        unit = self.look.force.unit_on(row.move.line)
        return told(row, way, self.who, is_on_a_unit=unit is None or unit.is_unit)

    def note_lines(self) -> None:
        """So that a line which leaves can still be named, and brought back."""
        for chosen in self.draft.choices.selections:
            old = self.seen.get(str(chosen.line))
            now = {"title": self.who(chosen.line), "selection": selection_to_json(chosen)}
            if old and chosen.nickname not in ("", old["selection"].get("nickname")) and self.books.on(chosen.line):
                self.post(say.RENAMED(old=old["title"], new=chosen.nickname), Effects())
            self.seen[str(chosen.line)] = now

    def post(self, message: Message, effects: Effects) -> int:
        number = max(self.history, default=0) + 1
        self.history[number], self.made[number] = effects, message
        if effects.reverses:
            self.books = books_of(self.history)
        else:
            self.books.enter(number, effects)
        return number

    def amend(self, number: int, message: Message, **more: Any) -> None:
        """An entry that has just been made."""
        self.history[number], self.made[number] = replace(self.history[number], **more), message
        self.books = books_of(self.history)

    def settle_all(self, decisions: Mapping[str, Decision]) -> None:
        for row in self.basket():
            self.settle(row, decisions.get(row.id, Decision()))

    @contextmanager
    def settling(self, decide: Callable[[Row], Decision] | None = None, *, pairs: bool = True) -> Iterator[None]:
        """Enters whatever the block changes in the roster. What was waiting before stays in the basket."""
        waiting = {row.id for row in self.basket(pairs=pairs)}
        yield
        self.draft.finish()
        for row in self.basket(pairs=pairs):
            if row.id not in waiting:
                self.settle(row, decide(row) if decide else Decision())

    @contextmanager
    def departing(self, way: str, *, keeps_gear: bool) -> Iterator[None]:
        """The block takes models out. They and their gear make one entry, so that one reversal brings all back."""
        waiting = {row.id for row in self.basket(pairs=False)}
        yield
        self.draft.finish()
        rows = [row for row in self.basket(pairs=False) if row.id not in waiting and row.move.count < 0]
        gone = next((row for row in rows if way in row.ways), None)
        if gone is None:  # it had not been paid for
            return
        message, moves = told(gone, way, self.who), list[Move]()
        for row in rows:
            is_kept = keeps_gear and way_of.STORE in row.ways
            moves += self.moves_for(row, way_of.STORE if is_kept else way_of.LOSE, {})
        if keeps_gear and any(way_of.STORE in row.ways for row in rows):
            message = SENTENCES(first=message, rest=say.GEAR_KEPT())
        self.post(message, Effects(moves=tuple(moves), dead=self._dead_in(gone, way)))

    def settle(self, row: Row, decision: Decision) -> None:
        way = decision.way if decision.way in row.ways else row.ways[0]
        message, funds = self.told(row, way), row.funds(way, self.terms, decision.price)
        moves = self.moves_for(row, way, funds)
        self.post(message, Effects(summed(funds), moves, dead=self._dead_in(row, way), lifts=self._mark_of(row)))

    def _mark_of(self, row: Row) -> int:
        """An option that is taken off takes with it the change of a stat that was added to it."""
        marks = self.books.marks_on(row.move.line) if row.move.count < 0 else {}
        own = (number for number, mark in marks.items() if mark.is_of_an_option and mark.name == row.move.name)
        return max(own, default=0)

    def _dead_in(self, row: Row, way: str) -> str:
        return english(self.who(row.move.line)) if way == way_of.DIE and row.move.kind == kinds.UNIT else ""

    def moves_for(self, row: Row, way: str, funds: Amounts) -> tuple[Move, ...]:
        """Where the data has a line for the stash, this also changes that."""
        move, *others = row.moves
        if way == way_of.BUY:  # the first move bears all that was paid
            unpaid = (replace(each, paid={}) if each.kind != kinds.MODEL else each for each in others)
            return _at_price(move, tuple(unpaid), negated(funds))
        if way in (way_of.TAKE, way_of.PASS) and row.source:
            if way == way_of.TAKE and row.source.line != STASH:
                change_picks(self.draft, row.source.line, row.source.name, -row.count)
            return replace(move, paid=negated(row.source.paid)), *others, row.source
        if way == way_of.COLLECT:
            change_picks(self.draft, move.line, move.name, -row.count)
            return ()
        if way == way_of.STORE:
            return *row.moves, *self.into_the_stash(move.name, row.count, negated(move.paid))
        return row.moves

    def into_the_stash(self, name: str, count: int, paid: Amounts) -> tuple[Move, ...]:
        """Onto the data's line for it, if that can hold just this."""
        for stash in (each for each in self.stock.values() if each.is_stash):
            before = self.draft.choices
            with suppress(InputError):
                if moves := self._onto(stash, name, count, paid):
                    return moves
            self.draft.choices = before
        return (Move(STASH, plain_name(name), name, count, kinds.GEAR, paid=paid),)

    def _onto(self, stash: StockLine, name: str, count: int, paid: Amounts) -> tuple[Move, ...]:
        line, findings = stash.unit.line, len(self.look.force.findings)
        if not rows_called(self.look, line, name):
            return ()
        change_picks(self.draft, line, name, count)
        now = self.line(line)
        gained = [(each, each.count - stash.count_of(each.name)) for each in now.goods.values() if each.account]
        moves = [replace(goods.more(more), paid={}) for goods, more in gained if more]
        gear = [move for move in moves if move.kind != kinds.PART]
        is_just_that = [(move.kind, move.count) for move in gear] == [(kinds.GEAR, count)]
        if not is_just_that or len(self.look.force.findings) > findings:
            return ()
        return tuple(replace(move, paid=paid) if move.kind == kinds.GEAR else move for move in moves)


def _at_price(move: Move, others: tuple[Move, ...], price: Amounts) -> tuple[Move, ...]:
    """Its models keep their usual prices as far as `price` goes, so that one who leaves takes a fair share."""
    rest = summed(price, *(negated(each.paid) for each in others))
    if any(amount < 0 for amount in rest.values()) and others:
        bearer = next((each for each in others if each.paid), move)
        return tuple(replace(each, paid=summed(price) if each is bearer else {}) for each in (move, *others))
    return replace(move, paid=rest), *others
