"""What a campaign roster's record sheet holds, as plain data."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.force import Profile, Stat


@dataclass(frozen=True)
class Count:
    """So much of a resource, a tally or a thing in the stash."""

    name: str
    number: Decimal | int


@dataclass(frozen=True)
class RecordRow:
    """One individual, or with nothing in it a recruit's. `facts` are its models and cost."""

    number: str = ""
    name: str = ""
    kind: str = ""
    facts: str = ""
    lines: tuple[Profile, ...] = ()
    badges: tuple[Stat, ...] = ()
    gear: tuple[str, ...] = ()
    state: str = ""
    tallies: tuple[Count, ...] = ()
    advances: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()


@dataclass(frozen=True)
class RecordSheet:
    """`books` are the treasury and the other figures of the whole roster. `tracked` names a recruit's tallies."""

    title: str
    roster: str
    byline: str
    books: tuple[Count, ...]
    stash: tuple[str, ...]
    dead: tuple[str, ...]
    rows: tuple[RecordRow, ...]
    tracked: tuple[str, ...]
    extras: tuple[str, ...] = ()
