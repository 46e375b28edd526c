"""Names as apps and data spell them differently: in another order, in the plural, shortened, or a letter off."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_WORD = re.compile(r"[^\W_]+\+?")
_APOSTROPHES = re.compile(r"['’‘`´ʼ]")
_TRIMMINGS = re.compile(r"^\d+\. | ?[(\[][^()\[\]]*[)\]]$")
_LOADOUT = re.compile(r" (?:w/|with |\()", re.IGNORECASE)
_PLURALS = (("ies", "y"), ("ves", "f"), ("men", "man"), ("sses", "ss"), ("ches", "ch"), ("oes", "o"), ("ss", "ss"))
_LENGTHS_THAT_ALLOW_A_SLIP = (6, 14)
_WORTH_OFFERING, _FAR_BEHIND = 55, 15  # how alike two names are, out of 100
_OFFERED = 3


def _singular(word: str) -> str:
    for ending, singular in _PLURALS:
        if word.endswith(ending):
            return word.removesuffix(ending) + singular
    return word.removesuffix("s").removesuffix("e") if len(word) > 3 else word


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation, plurals and the order of their words."""
    text = _APOSTROPHES.sub("", name.casefold()).replace("w/", "with ").replace("&", " and ")
    if not text.isascii():
        text = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(sorted(_singular(word) for word in _WORD.findall(text) if word != "the"))


def trimmed(name: str) -> str:
    """Less a number that sorts it, and a closing remark in brackets."""
    return _TRIMMINGS.sub("", name.strip()) or name


def without_loadout(name: str) -> str:
    """`Netter`, of `Netter w/ harpoon`."""
    return _LOADOUT.split(name, maxsplit=1)[0] or name


def _run_together(name: str) -> str:
    return "".join(_WORD.findall(_APOSTROPHES.sub("", name.casefold())))


class Vocabulary:
    """Names by their keys."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self.spellings = spellings

    @classmethod
    def of(cls, names: Iterable[str]) -> "Vocabulary":
        """Each by its whole name and, unless that is another's, by its trimmed one."""
        whole = {key_of(name): name for name in names}
        return cls({key_of(trimmed(name)): name for name in whole.values()} | whole)

    def __contains__(self, key: str) -> bool:
        return bool(key) and key in self.spellings

    @cached_property
    def _letters(self) -> dict[str, str]:
        return {key: _run_together(name) for key, name in self.spellings.items()}

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {key: key for key in self.spellings}

    @cached_property
    def _words(self) -> dict[str, frozenset[str]]:
        return {key: frozenset(key.split()) for key in self.spellings}

    def misspelt(self, text: str) -> str:
        """The key of a name that is a letter or two away, and has the same numbers in it."""
        key, letters = key_of(text), _run_together(text)
        slips = sum(len(letters) >= length for length in _LENGTHS_THAT_ALLOW_A_SLIP)
        for query, choices in ((letters, self._letters), (key, self._keys)):
            found = process.extractOne(query, choices, scorer=OSA.distance, score_cutoff=slips)
            if found and _numbers_in(found[2]) == _numbers_in(key):
                return str(found[2])
        return ""

    def lengthened(self, text: str, ignoring: Collection[str] = ()) -> list[str]:
        """The keys of the shortest names that have every word of the text, but for those that it is `ignoring`."""
        words = set(key_of(text).split()).difference(ignoring)
        holding = [key for key, own in self._words.items() if words and words <= own]
        shortest = min((len(self._words[key]) for key in holding), default=0)
        return [key for key in holding if len(self._words[key]) == shortest]

    def shortened(self, text: str) -> list[str]:
        """The keys of the longest names that leave out just one word of the text."""
        words = set(key_of(text).split())
        return [key for key, own in self._words.items() if own and own < words and len(words - own) == 1]

    def nearest(self, text: str) -> tuple[str, ...]:
        """None, rather than any that nobody could have meant."""
        names = list(dict.fromkeys(self.spellings.values()))
        found = process.extract(text[:200], names, scorer=_likeness, score_cutoff=_WORTH_OFFERING, limit=_OFFERED)
        return tuple(" ".join(name.split()) for name, score, _ in found if score >= found[0][1] - _FAR_BEHIND)


def _likeness(one: str, other: str, **_: object) -> float:
    """By their letters, and half as much by the words that they share."""
    one, other = one.casefold(), other.casefold()
    return (2 * fuzz.ratio(one, other) + fuzz.token_set_ratio(one, other)) / 3


def _numbers_in(key: str) -> list[str]:
    return re.findall(r"\d+", key)


def number_in(text: str) -> tuple[str, int]:
    """Which of several with one name is meant, from `Spearmen (no. 2)` or `Spearmen [2]`. Unless it says, the first."""
    found = re.fullmatch(r"(.+?) ?[(\[](?:no\. ?|#)?([1-9]\d{0,3})[)\]]", text, re.IGNORECASE)
    return (found[1], int(found[2])) if found else (text, 1)
