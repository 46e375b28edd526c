"""A row's text and a vocabulary go in; the names that it mentions come out, each with its count.

Names hold commas, brackets, "and" and "with", so a text is cut at all of those. The longest run that is a name wins.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from catalog.lists.apps.vocabulary import Vocabulary, key_of
from catalog.lists.apps.words import app_words

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3})|[;:|()\[\]{}]| [-–—+&] |\band\b|\bwith\b|\bw/", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(\d{1,7}) ?[x×] (.+)|(\d{1,7})[x×]? ?(\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?) \(?[x×] ?(\d{1,7})", re.IGNORECASE)
_COUNT_ALONE = re.compile(r"(\d{1,4})[x×]?", re.IGNORECASE)
_LOADOUT_FOLLOWS = re.compile(r" (?:with\b|w/)", re.IGNORECASE)
_AMOUNT = re.compile(r"\+?-?[\d.,/ ]+ ?(?:pts?|points?)?|points?|pts?", re.IGNORECASE)
_WITHIN_A_NAME = re.compile(r" (?:and|with|w/|&) ?", re.IGNORECASE)
_MOST_PIECES_IN_A_NAME = 8
Guess = Callable[[str], str]


@dataclass(frozen=True)
class Mention:
    """With no `key`, its words name nothing, unless it `starts_a_loadout`, as `5 with` does."""

    key: str
    words: str
    count: int | None = None
    end: int = 0
    is_loose: bool = False
    is_bracketed: bool = False
    starts_a_loadout: bool = False


@dataclass(frozen=True)
class _Piece:
    start: int
    end: int
    depth: int


def _pieces(text: str) -> list[_Piece]:
    pieces, start, depth = [], 0, 0
    for end, after, sign in [*((*found.span(), found[0]) for found in _SEPARATOR.finditer(text)), (len(text), 0, "")]:
        words = text[start:end]
        if any(map(str.isalnum, words)):
            pieces.append(_Piece(start + len(words) - len(words.lstrip()), start + len(words.rstrip()), depth))
        depth = max(0, depth + (sign in ("(", "[", "{")) - (sign in (")", "]", "}")))
        start = after
    return pieces


def _readings(words: str) -> Iterator[tuple[str, int | None]]:
    """The whole first, since a name may start with a figure."""
    yield words, None
    if found := _COUNT_FIRST.fullmatch(words):
        yield found[2] or found[4], int(found[1] or found[3])
    elif found := _COUNT_LAST.fullmatch(words):
        yield found[1], int(found[2])


def uncounted(words: str) -> tuple[str, int | None]:
    return list(_readings(words))[-1]


def mentions_in(text: str, vocabulary: Vocabulary, guess: Guess | None = None) -> Iterator[Mention]:
    """`guess` gives a key for one piece that is no name, nor a letter away from one. Without it, nothing is loose."""
    unknown: Mention | None = None
    for mention in _each_mention(text, vocabulary, guess):
        is_unknown = not (mention.key or mention.starts_a_loadout)
        start = mention.end - len(mention.words)
        if unknown and is_unknown and _WITHIN_A_NAME.fullmatch(text, unknown.end, start):
            words = unknown.words + text[unknown.end : mention.end]
            unknown = replace(unknown, words=words, end=mention.end)
            continue
        yield from filter(None, [unknown, None if is_unknown else mention])
        unknown = mention if is_unknown else None
    if unknown:
        yield unknown


def _each_mention(text: str, vocabulary: Vocabulary, guess: Guess | None) -> Iterator[Mention]:
    pieces, at = _pieces(text), 0
    while at < len(pieces):
        piece = pieces[at]
        words = text[piece.start : piece.end]
        if piece.depth and words[0] in "+0123456789" and _is_no_name(words):
            at += 1
            continue
        mention, length = _longest(text, pieces[at : at + _MOST_PIECES_IN_A_NAME], vocabulary, is_loose=False)
        count = _COUNT_ALONE.fullmatch(words)
        if not mention and count and _LOADOUT_FOLLOWS.match(text, piece.end):
            mention = Mention("", words, int(count[1]), piece.end, starts_a_loadout=True)
        if not mention and not _is_no_name(words):
            if guess:
                mention, length = _longest(text, pieces[at : at + _MOST_PIECES_IN_A_NAME], vocabulary, is_loose=True)
            name, number = uncounted(words)
            key = guess(name) if guess and not mention else ""
            mention = mention or Mention(key, name, number, piece.end, bool(key), piece.depth > 0)
        if mention:
            yield mention
        at += length


def _is_no_name(words: str) -> bool:
    return bool(_AMOUNT.fullmatch(words) or app_words().is_filler(words))


def _longest(text: str, pieces: list[_Piece], vocabulary: Vocabulary, *, is_loose: bool) -> tuple[Mention | None, int]:
    """With how many of the pieces it takes."""
    for length in range(len(pieces), 0, -1):
        end = pieces[length - 1].end
        words = text[pieces[0].start : end]
        if words.count("(") + words.count("[") > words.count(")") + words.count("]") and text[end : end + 1] in ")]":
            words, end = text[pieces[0].start : end + 1], end + 1
        for name, count in [uncounted(words)] if is_loose else _readings(words):
            key = vocabulary.misspelt(name) if is_loose else key_of(name)
            if key in vocabulary:
                return Mention(key, name, count, end, is_loose, pieces[0].depth > 0), length
    return None, 1
