"""A number that a player types in place of tapping + and −.

It means "make it this many", whatever the count has become since the page was drawn. The one exception is a number
that would take away what the player has not seen.
"""

import unicodedata
from dataclasses import dataclass

from catalog.rules.errors import MAX_MODELS, Conflict, InputError
from catalog.rules.messages import pgettext_lazy
from catalog.rules.numbers import ungrouped

_LONGEST_QUOTED = 20
_MOST_DIGITS = 9

NOT_A_COUNT = pgettext_lazy("typed.not-a-count", "“%(typed)s” is not a count. Type a whole number, such as 10.")
TOO_LONG = pgettext_lazy("typed.too-long", "“%(typed)s” is far more than a roster can hold.")
OUT_OF_RANGE = pgettext_lazy("typed.out-of-range", "For %(name)s, type a number from %(least)s to %(most)s.")
RAISED_MEANWHILE = pgettext_lazy(
    "typed.raised-meanwhile",
    "%(name)s went up to %(now)s meanwhile, perhaps on another device. To make it %(wanted)s, type that again.",
)


@dataclass(frozen=True)
class TypedCount:
    """`seen` is the count that it was typed over, or None where it replaces any."""

    wanted: int
    seen: int | None = None

    def check(self, name: str, now: int, *, least: int = 0, most: int = MAX_MODELS) -> None:
        if not least <= self.wanted <= most:
            raise InputError(OUT_OF_RANGE(name=name, least=least, most=most))
        if self.seen is not None and now > max(self.seen, self.wanted):
            raise Conflict(RAISED_MEANWHILE(name=name, now=now, wanted=self.wanted))


def read_count(text: str) -> int:
    typed = unicodedata.normalize("NFKC", text).strip()
    quoted = typed if len(typed) <= _LONGEST_QUOTED else f"{typed[:_LONGEST_QUOTED]}…"
    typed = ungrouped(typed)
    if not typed.isdecimal():
        raise InputError(NOT_A_COUNT(typed=quoted))
    if len(typed) > _MOST_DIGITS:
        raise InputError(TOO_LONG(typed=quoted))
    return int(typed)
