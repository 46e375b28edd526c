"""What became of each line of a pasted text, for the player to see and to settle."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

from catalog.rules.errors import InputError, UnknownName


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


def doubt_from(error: InputError) -> Doubt:
    if isinstance(error, UnknownName):
        return Doubt(error.cause, error.words, error.nearest)
    return Doubt(str(error))


def needs_asking(outcomes: Iterable[LineOutcome]) -> bool:
    """Whether any line was not understood."""
    return any(outcome.fate in (Fate.DOUBTFUL, Fate.PASSED_OVER) for outcome in outcomes)
