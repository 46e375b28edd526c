"""What can be told of a line from a chat without knowing its game."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence

from catalog.lists.grammar import without_bullet
from catalog.rules.names import COUNT_WORDS, fold, spellings

LONGEST_CHAT_LINE = 1_000
_LONGEST_NAME = 5  # in words
# What is quoted, bracketed or a note is matched too, so that a separator inside it is not.
_SEPARATOR = re.compile(
    r'"[^"]*"|“[^”]*”|\([^()]*\)|\[[^\[\]]*\]|(?<=.)#.*|'
    r"(?P<between>[,;](?!\d+\b[^ x×])(?: and\b)?| (?:and|plus|[&+/]) )",
    re.IGNORECASE,
)
HAS_OPTIONS = re.compile(r":| with | w/", re.IGNORECASE)
_TIMES = re.compile(r"^\W*\d+ ?[x×] ?[^\W\d]|\w [x×] ?\d+\b", re.IGNORECASE)
# Our own notes have a space after their hash.
_NUMBER_TAG = re.compile(r'"[^"]*"|“[^”]*”|(?P<tag>#\d{1,4}\b)|#.*')
_NUMBERED_AGAIN = re.compile(r"[,;][^#]*#\d")
GOES_ON = re.compile(r" ?[:(\[]| with | w/| [x×] ?\d", re.IGNORECASE)


def counts_one_of(known: Sequence[str], line: str) -> bool:
    """Whether it starts with a count and then nearly one of these folded names, whatever words follow."""
    count, *words = without_bullet(line[:200]).split() or [""]
    if not count.isdecimal() and COUNT_WORDS.get(count.lower(), 1) < 2:
        return False
    starts = (fold("".join(words[:length])) for length in range(1, min(len(words), _LONGEST_NAME) + 1))
    return any(difflib.get_close_matches(each, known, 1, 0.8) for start in starts for each in spellings(start))


def without_numbering(line: str, is_like_a_unit: Callable[[str], bool]) -> str:
    """`Pikeman #1, Pikeman #2` less its numbers, or "" if no option or unit follows one, and it starts a note."""
    text = without_bullet(line) if len(line) <= LONGEST_CHAT_LINE else ""
    first = next((found for found in _NUMBER_TAG.finditer(text) if found["tag"]), None)
    if not first:
        return ""
    rest = _NUMBER_TAG.sub(lambda found: "" if found["tag"] else found[0], text[first.end() :])
    is_numbering = GOES_ON.match(rest) or is_like_a_unit(rest) or _NUMBERED_AGAIN.match(text, first.end())
    return text[: first.start()].rstrip() + rest if is_numbering else ""


def has_a_count(line: str) -> bool:
    return bool(_TIMES.search(HAS_OPTIONS.split(line[:200])[0]))


def pieces_of(line: str) -> Iterator[str]:
    cuts = [found.span() for found in _SEPARATOR.finditer(line) if found["between"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line)]
    return filter(None, (line[start:end].strip() for start, end in zip(starts, ends, strict=True)))
