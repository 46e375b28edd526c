"""What became of each line of a pasted text, for the player to see and to settle."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum

from catalog.lists import sentences as say
from catalog.lists.items import StatedPrice
from catalog.rules.errors import InputError, UnknownName
from catalog.rules.names import times
from catalog.rules.numbers import to_cents


class Fate(Enum):
    READ = "read"
    LAYOUT = "layout"  # understood, and holds nothing that a roster keeps: a heading, a rule of dashes, a signature
    PASSED_OVER = "passed-over"  # not understood, and with no sign of being part of the list
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Doubt:
    """Why a line, or a part of it, was not read. With one of `nearest` in place of `words`, it may be."""

    problem: str
    words: str = ""  # as they stand in the line, or else differing only in case, spacing and punctuation
    nearest: tuple[str, ...] = ()


@dataclass(frozen=True)
class Repricing:
    """A price that a line states, where ours is another."""

    name: str
    stated: Decimal
    ours: Decimal


@dataclass(frozen=True)
class LineOutcome:
    """Lines count from 1. A doubtful one may have been read in part, and `read_as` then says how far."""

    number: int
    fate: Fate
    read_as: str = ""
    doubts: tuple[Doubt, ...] = ()
    repricings: tuple[Repricing, ...] = ()


@dataclass
class LineReport:
    """What a reader finds in one line, as it takes it and once the list is whole.

    Where it `is_lenient`, a part that cannot be read is noted here and the rest is kept. Otherwise that is raised.
    """

    number: int = 0
    is_lenient: bool = False
    read_as: list[str] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    repricings: list[Repricing] = field(default_factory=list)

    @contextmanager
    def doubting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.is_lenient:
                raise
            self.errors.append(error)

    def compare(self, name: str, count: int, price: StatedPrice, total: Decimal, last: Collection[Decimal]) -> None:
        """A price may be for all `count` copies or for one, or be among the `last` option's if it follows that."""
        each = to_cents(total / count)
        fitting = (to_cents(total), each, *(last if price.ends_options else ()))
        if price.amount is None or price.amount in fitting:
            return
        name, ours = (name, each) if price.is_each else (times(count, name), to_cents(total))
        self.repricings.append(Repricing(name, price.amount, ours))
        self.remarks.append(say.REPRICED(number=self.number, name=name, ours=ours, stated=price.amount))


def doubt_from(error: InputError) -> Doubt:
    if isinstance(error, UnknownName):
        return Doubt(error.cause, error.words, error.nearest)
    return Doubt(str(error))


class Reports(list[LineReport]):
    """Of a whole list. A line may have several."""

    def on(self, number: int) -> LineReport:
        """A new one, which is lenient."""
        self.append(LineReport(number, is_lenient=True))
        return self[-1]

    def outcomes(self, numbers: Iterable[int], passed_over: Collection[int]) -> tuple[LineOutcome, ...]:
        """One of `numbers` of which nothing is said is layout."""
        by_line: dict[int, list[LineReport]] = {number: [] for number in (*numbers, *passed_over)}
        for report in self:
            by_line.setdefault(report.number, []).append(report)
        return tuple(_outcome(number, by_line[number], number in passed_over) for number in sorted(by_line))


def _outcome(number: int, reports: Collection[LineReport], is_passed_over: bool) -> LineOutcome:
    read_as = ", ".join(text for report in reports for text in report.read_as)
    doubts = tuple(dict.fromkeys(doubt_from(error) for report in reports for error in report.errors))
    repricings = tuple(each for report in reports for each in report.repricings)
    unread = Fate.PASSED_OVER if is_passed_over else Fate.LAYOUT
    fate = Fate.DOUBTFUL if doubts else Fate.READ if read_as else unread
    return LineOutcome(number, fate, read_as, doubts, repricings)


def needs_asking(outcomes: Iterable[LineOutcome]) -> bool:
    """Whether any line was not understood."""
    return any(outcome.fate in (Fate.DOUBTFUL, Fate.PASSED_OVER) for outcome in outcomes)
