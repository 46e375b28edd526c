"""Finding things by a name as somebody typed it, and putting names into sentences."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from rapidfuzz import fuzz, process

from catalog.rules.errors import UnknownName
from catalog.rules.messages import pgettext_lazy
from catalog.rules.sentences import any_of, in_turn


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def other_names(self) -> tuple[str, ...]: ...


T = TypeVar("T", bound=Named)
_DROPPED_FROM_ASCII = re.compile(r"[^a-z0-9+]+")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT_WORDS = {"a": 1, "an": 1, **{word: count for count, word in enumerate(_NUMBER_WORDS, 1)}}

_DID_YOU_MEAN = pgettext_lazy("names.did-you-mean", "Did you mean %(names)s?")
_CHOOSE_FROM = pgettext_lazy("names.choose-from", "Choose from %(names)s.")
_NONE_TO_CHOOSE = pgettext_lazy("names.none", "There are none to choose from.")
# A whole sentence for each kind of thing, since its article and gender change the rest.
_THERE_IS_NO = {
    "currency": pgettext_lazy("names.no-currency", "There is no currency called “%(name)s”."),
    "faction": pgettext_lazy("names.no-faction", "There is no faction called “%(name)s”."),
    "game": pgettext_lazy("names.no-game", "There is no game called “%(name)s”."),
    "kind of force": pgettext_lazy("names.no-kind-of-force", "There is no kind of force called “%(name)s”."),
    "option": pgettext_lazy("names.no-option", "There is no option called “%(name)s”."),
    "scenario": pgettext_lazy("names.no-scenario", "There is no scenario called “%(name)s”."),
    "unit": pgettext_lazy("names.no-unit", "There is no unit called “%(name)s”."),
}
# Translators: “what” is a kind of thing, such as “option of Pikeman”.
_THERE_IS_NO_OTHER = pgettext_lazy("names.no-other", "There is no %(what)s called “%(name)s”.")


def fold(text: str) -> str:
    """Drop case, Latin accents, spacing and punctuation. A plus sign stays, since it tells upgrades apart."""
    if text.isascii():  # as nearly every name is, and this way is many times quicker
        return _DROPPED_FROM_ASCII.sub("", text.lower()) or text.strip()
    kept: list[str] = []
    for char in unicodedata.normalize("NFKD", text.casefold()):
        is_mark = unicodedata.category(char).startswith("M")
        if char.isalnum() or char == "+" or (is_mark and kept and not kept[-1].isascii()):
            kept.append(char)
    return "".join(kept) or text.strip()


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by, with Álvaro among the As."""
    return fold(name), name.casefold()


def spellings(folded: str) -> list[str]:
    """A folded name, then what its singular or plural could be."""
    endings = [("s", ""), ("es", ""), ("ies", "y"), ("ae", "a"), ("i", "us"), ("men", "man"), ("", "s")]
    return [folded, *(folded.removesuffix(end) + other for end, other in endings if folded.endswith(end))]


def most_alike(folded: str, known: Collection[str], least: int, limit: int = 1) -> list[str]:
    """Of folded names, those that are at least `least` in 100 alike, the likest first."""
    return [name for name, _, _ in process.extract(folded, known, scorer=fuzz.ratio, limit=limit, score_cutoff=least)]


def closest(name: str, names: Iterable[str]) -> list[str]:
    """Up to three that may have been meant. Among many, some are always the closest."""
    return _closest(name, {fold(known): known for known in names})


def _closest(name: str, by_fold: Mapping[str, str]) -> list[str]:
    typed = fold(name[:200])
    close = most_alike(typed, by_fold.keys(), 60, limit=3)
    close += [known for known in by_fold if len(typed) > 2 and typed in known and known not in close][:3]
    if not close and len(by_fold) > 12:
        close = most_alike(typed, by_fold.keys(), 0, limit=3)
    return [by_fold[known] for known in close[:3]]


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest names, or all of them when there are few."""
    by_fold = {fold(each): each for each in names}
    return _offer(_closest(name, by_fold), by_fold.values())


def _offer(close: Sequence[str], known: Collection[str]) -> str:
    if close:
        return _DID_YOU_MEAN(names=any_of(close))
    return _CHOOSE_FROM(names=any_of(list(known))) if known else _NONE_TO_CHOOSE()


def listed(names: Sequence[str], joiner: str = "and") -> str:
    """In English, for authors and administrators. What players read is joined by `all_of` or `any_of`."""
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def lead_in(name: str) -> str:
    """A rule's name as it stands before its text."""
    return name if name.endswith(("!", "?", ":", ".")) else f"{name}:"


def times(count: int, name: str) -> str:
    return name if count == 1 else f"{count}× {name}"


def split_list(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(";") if part.strip())


class NameIndex(Generic[T]):
    """Things by name: a thing's own name wins over other spellings, and those over a singular or plural."""

    def __init__(self, things: Iterable[T]) -> None:
        self.things = tuple(things)
        self._by_name: dict[str, list[T]] = {}
        self._by_other_name: dict[str, list[T]] = {}
        for thing in self.things:
            self._by_name.setdefault(fold(thing.name), []).append(thing)
            for other in {fold(other) for other in thing.other_names}:
                self._by_other_name.setdefault(other, []).append(thing)

    def matches(self, name: str) -> list[T]:
        for spelling in spellings(fold(name)):
            if found := self._by_name.get(spelling) or self._by_other_name.get(spelling):
                return found
        return []

    def unknown(self, name: str, what: str) -> UnknownName:
        shown = name if len(name) <= 100 else name[:100] + "…"
        names = {folded: things[-1].name for folded, things in self._by_name.items()}
        close = _closest(name, names)
        cause = _THERE_IS_NO[what](name=shown) if what in _THERE_IS_NO else _THERE_IS_NO_OTHER(what=what, name=shown)
        return UnknownName(in_turn(cause, _offer(close, names.values())), name, tuple(close), cause if close else "")

    def find(self, name: str, what: str) -> T:
        if found := self.matches(name):
            return found[0]
        raise self.unknown(name, what)
