"""What a typed line is parsed into, and all that the parser asks of a game."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Protocol

from catalog.lists.grammar import SYNTAX, plain
from catalog.rules.errors import UnknownName
from catalog.rules.names import fold, most_alike

MISTYPED = 80  # how alike, in 100, words are to a name that they were probably meant as


@dataclass(frozen=True)
class StatedPrice:
    """`amount` is None if it is no number. A bare one, as in `Pikeman (3)`, may be a count instead.

    One that ends a unit's line, after its options, may be the last option's.
    """

    amount: Decimal | None
    is_each: bool = False
    is_bare: bool = False
    ends_options: bool = False


@dataclass(frozen=True)
class Item:
    """A unit or an option as it was typed. `known` is the game's own name for it, or "" if it has none there.

    `words` are its count and name, and `typed` is all that was said of it.
    """

    name: str
    count: int = 1
    known: str = ""
    words: str = ""
    typed: str = ""
    size: int | None = None
    price: StatedPrice | None = None
    nickname: str = ""
    note: str = ""
    is_dropped: bool = False
    options: tuple["Item", ...] = ()

    def walk(self) -> Iterator["Item"]:
        yield self
        for option in self.options:
            yield from option.walk()

    @property
    def is_understood(self) -> bool:
        return all(each.known for each in self.walk())

    @property
    def possible_count(self) -> Decimal | None:
        """Its price, where that is a bare number and no count is given."""
        price = self.price
        is_unclear = price and price.is_bare and not price.ends_options and self.name == self.words
        return price.amount if price and is_unclear else None


class Spellings:
    """The names that may stand in one place, as the game spells them. `inner` ones may follow on the same line."""

    def __init__(self, names: Iterable[str], inner: Iterable[str] = ()) -> None:
        self.names = tuple(dict.fromkeys(" ".join(name.split()) for name in names))
        self._inner = tuple(inner)

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}

    @cached_property
    def _punctuated(self) -> list[str]:
        names = (name for name in {*self.names, *self._inner} if SYNTAX.search(name) and fold(name) != name)
        return sorted(names, key=lambda name: (-len(name), name))

    def like(self, text: str, least: int = MISTYPED) -> str:
        """The name that the text probably stands for, or ""."""
        return next((self._by_fold[each] for each in most_alike(fold(text), self._by_fold.keys(), least)), "")

    def shield(self, text: str) -> str:
        """Lets a name such as `Kane, the Elder [Legends]` be typed with the signs that our notation uses."""
        lowered = text.lower()
        for name in (name for name in self._punctuated if name.lower() in lowered):
            typed = re.compile(re.escape(name), re.IGNORECASE)
            while (found := typed.search(text)) and not re.search(r'["“#]', text[: found.start()]):
                text = text[: found.start()] + plain(name) + text[found.end() :]
        return text


class Vocabulary(Protocol):
    """What may be named in one place: on a line of a roster, or among the options of something."""

    @property
    def spellings(self) -> Spellings: ...
    def name_for(self, text: str) -> str:
        """The game's own name for what the text names here, or "". The text has no count."""

    def within(self, name: str) -> "Vocabulary":
        """The options of something that is named here."""

    def unknown(self, name: str) -> UnknownName: ...
