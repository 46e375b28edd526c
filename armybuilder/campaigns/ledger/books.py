"""A ledger's entries go in; what they sum to comes out. Nothing here is ever stored."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count as count_from

from armybuilder.campaigns.ledger.effects import UNIT, Amounts, Effects, Mark, Move, share_of, summed

History = Mapping[int, Effects]  # by each entry's number, in order


@dataclass(frozen=True)
class Holding:
    """What the roster owns of one thing on one line. `keys` are those that it has had in the game's data."""

    line: int
    account: str
    name: str
    kind: str
    count: int = 0
    paid: Amounts = field(default_factory=dict)
    keys: frozenset[str] = frozenset()

    def less(self, count: int) -> Move:
        """Where they were bought at several prices, each takes the mean."""
        return Move(self.line, self.account, self.name, -count, self.kind, paid=share_of(self.paid, -count, self.count))


@dataclass
class Books:
    funds: Amounts = field(default_factory=dict)
    held: dict[int, dict[str, Holding]] = field(default_factory=dict)  # by line and account
    tallies: Counter[tuple[int, str]] = field(default_factory=Counter)
    states: dict[int, str] = field(default_factory=dict)
    marks: dict[int, Mark] = field(default_factory=dict)  # by the number of the entry that gave each
    dead: list[str] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)  # each unit's, by line
    first_unsound: int = 0  # the number of an entry that takes away what was not there

    def on(self, line: int) -> Mapping[str, Holding]:
        return self.held.get(line, {})

    def marks_on(self, line: int) -> dict[int, Mark]:
        return {number: mark for number, mark in self.marks.items() if mark.line == line}

    def enter(self, number: int, effects: Effects) -> None:
        self.funds = summed(self.funds, effects.funds)
        for move in effects.moves:
            self._check(number, self._move(move) >= 0)
        if effects.tally:
            line, name, more = effects.tally
            self.tallies[line, name] += more
            self._check(number, self.tallies[line, name] >= 0)
        if effects.state:
            self.states.update([effects.state])
        if effects.mark:
            self.marks[number] = effects.mark
        if effects.dead:
            self.dead.append(effects.dead)
        if effects.lifts:
            self._check(number, self.marks.pop(effects.lifts, None) is not None)

    def _check(self, number: int, is_sound: bool) -> None:
        if not (is_sound or self.first_unsound):
            self.first_unsound = number

    def _move(self, move: Move) -> int:
        """Returns how many are left."""
        held = self.held.setdefault(move.line, {})
        old = held.pop(move.account, Holding(move.line, move.account, move.name, move.kind))
        count, keys = old.count + move.count, old.keys | {move.key} - {""}
        if count > 0:
            held[move.account] = replace(old, count=count, paid=summed(old.paid, move.paid), keys=keys)
        if move.kind == UNIT:
            self.numbers = with_numbers(self.numbers, [move.line])
            if count <= 0:
                del self.numbers[move.line]
        return count


def with_numbers(numbers: Mapping[int, int], lines: Iterable[int]) -> dict[int, int]:
    """A new unit takes the lowest number that is free, so that no other's card or token goes out of date."""
    found = dict(numbers)
    free = (number for number in count_from(1) if number not in numbers.values())
    return found | {line: next(free) for line in lines if line not in found}


def reversed_in(history: History) -> set[int]:
    return {effects.reverses for effects in history.values() if effects.reverses}


def books_of(history: History) -> Books:
    """An entry that a later one reverses counts as never made, but for its funds, which the later one pays back."""
    books, struck = Books(), reversed_in(history)
    for number, effects in history.items():
        books.enter(number, Effects(effects.funds) if number in struck else effects)
    return books
