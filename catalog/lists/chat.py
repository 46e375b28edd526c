"""The few signs by which a line that cannot be read is told to be part of a list, and not talk around it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from catalog.lists.grammar import HAS_OPTIONS, names_in, pieces_of, without_bullet
from catalog.lists.items import MISTYPED, Item, Spellings, Vocabulary
from catalog.rules.names import COUNT_WORDS, fold, spellings

_LONGEST_CHAT_LINE = 1_000
_LONGEST_NAME = 5  # in words
_MOST_COUNTS = 12  # that are looked at in one line
_GREETING = r"hey|hi|hiya|hello|howdy|yo|(?:good )?(?:morning|afternoon|evening)"
_COURTESY = re.compile(rf"\W*(?:{_GREETING}|thanks|thank you|thx|cheers)\b", re.IGNORECASE)
_LEAD_IN = re.compile(rf"^(?:{_GREETING}|ok|okay|so|right|well)\b[^\d,!.:]{{0,30}}(?:[,!.]+| [-–—]) |: ", re.IGNORECASE)
_SHORT_ITEM = re.compile(r"(?:[-*•] |#?\d+[.)]? )(?:\S+ ?){1,3}(?<![?!:.])|(?:\S+ ){1,3}(?:[-–] \d+|\(\d+\))")
_TIMES = re.compile(r"^\W*\d+ ?[x×] ?[^\W\d]|\w [x×] ?\d+\b", re.IGNORECASE)

# Our own notes have a space after their hash.
_NUMBER_TAG = re.compile(r'"[^"]*"|“[^”]*”|(?P<tag>#\d{1,4}\b)|#.*')
_NUMBERED_AGAIN = re.compile(r"[,;][^#]*#\d")
_NUMBERED_NAMES = re.compile(r"(?:[,;] ?[^\W\d][^#,;]*#\d+)+")
_GOES_ON = re.compile(r" ?[:(\[]| with | w/| [x×] ?\d", re.IGNORECASE)
_LISTS = re.compile(r" ?[,;&+/]| and | plus ", re.IGNORECASE)
_AROUND_OPTIONS = re.compile(r"^(?: ?[:(\[]| with | w/)|[)\]]$", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    """A count and then a unit's name, or nearly. `place` is how many words come before it."""

    place: int
    count: int
    name: str


def mentions_in(line: str, known: Spellings) -> Iterator[Mention]:
    """As in `I'll take 3 pikemen`. “A” counts only where the name ends a phrase: `a pikeman list` is talk."""
    words = without_bullet(line[:_LONGEST_CHAT_LINE]).split()
    for place, count, is_figure in islice(_counts_among(words), _MOST_COUNTS):
        ends = [place + 1 + length for length in range(_LONGEST_NAME, 0, -1) if place + length < len(words)]
        if count == 1 and not is_figure:
            ends = [end for end in ends if not words[end - 1][-1].isalnum() or words[end : end + 1] in ([], ["and"])]
        typed = [each for end in ends for each in spellings(fold("".join(words[place + 1 : end])))]
        names = (known.like(each, least) for least in (100, MISTYPED) for each in typed)
        if name := next(filter(None, names), ""):
            yield Mention(place, count, name)


def _counts_among(words: Sequence[str]) -> Iterator[tuple[int, int, bool]]:
    """Each one's place and value, and whether it is in figures. A large number in mid-line is points or a year."""
    for place, word in enumerate(words):
        figures = re.fullmatch(r"(\d{1,2})[x×]?" if place else r"(\d{1,9})", word, re.IGNORECASE)
        if count := int(figures[1]) if figures else COUNT_WORDS.get(word.lower(), 0):
            yield place, count, bool(figures)


def has_a_count(line: str) -> bool:
    return bool(_TIMES.search(HAS_OPTIONS.split(line[:200])[0]))


def resembles_a_unit(line: str, names: Vocabulary) -> bool:
    """Whether, before any colon, it has a count such as `2x`, or has nearly the name of a unit or counts one."""
    head = line[:_LONGEST_CHAT_LINE].partition(":")[0]
    if has_a_count(line) or any(mentions_in(head, names.spellings)):
        return True
    pieces = {piece for each in (head[:200], HAS_OPTIONS.split(head[:200])[0]) for piece in pieces_of(each)}
    typed = {name for piece in pieces for name in names_in(piece)}
    # “Hello” is nearly some unit's name, in one game or another.
    return any(names.name_for(name) or (names.spellings.like(name) and not _is_courtesy(name)) for name in typed)


def _is_courtesy(words: str) -> bool:
    return bool(_COURTESY.fullmatch(words.rstrip("!?. ")))


def names_a_unit(line: str, names: Vocabulary) -> bool:
    """Whether it starts with one of the game's units, even if the rest cannot be read."""
    heads = (line.partition(":")[0], HAS_OPTIONS.split(line)[0])
    return any(names.name_for(name) for head in heads for name in names_in(head))


def sounds_like_talk(line: str) -> bool:
    """An exclamation, a question, a greeting or thanks, with no count or bullet before it."""
    is_listed = without_bullet(line) != line or line[:1].isdecimal()
    return not is_listed and (line.endswith(("!", "?")) or bool(_COURTESY.match(line)))


def looks_like_an_item(line: str) -> bool:
    """A few words with a bullet or a number."""
    return bool(_SHORT_ITEM.fullmatch(line[:80]))


def lead_ins(line: str) -> Iterator[tuple[str, str]]:
    """Each way to part `Sam: my list: 3 pikemen` or `hi all, 3 pikemen` into a lead-in and the rest."""
    return ((line[: found.end()].strip(), line[found.end() :]) for found in _LEAD_IN.finditer(line[:200]))


def without_numbering(line: str, is_like_a_unit: Callable[[str], bool]) -> str:
    """`Pikeman #1, Pikeman #2` less its numbers, or "" if no option or unit follows one, and it starts a note."""
    text = without_bullet(line) if len(line) <= _LONGEST_CHAT_LINE else ""
    first = next((found for found in _NUMBER_TAG.finditer(text) if found["tag"]), None)
    if not first:
        return ""
    rest = _NUMBER_TAG.sub(lambda found: "" if found["tag"] else found[0], text[first.end() :])
    is_numbering = _GOES_ON.match(rest) or is_like_a_unit(rest) or _NUMBERED_AGAIN.match(text, first.end())
    return text[: first.start()].rstrip() + rest if is_numbering else ""


def is_note_like_options(note: str) -> bool:
    """As `1: Bazooka` is, which is a note only because the unit has no such option."""
    rest = note.lstrip("0123456789")
    return rest != note and bool(_GOES_ON.match(rest))


def is_mistyped_note(unit: Item, names: Vocabulary) -> bool:
    """Whether its note, which starts with a number, lists what was probably meant as options or further units."""
    rest = unit.note.lstrip("0123456789")
    if _NUMBERED_NAMES.fullmatch(rest):
        return True
    meant = [names.within(unit.name), *([names] if _LISTS.match(rest) else [])]
    typed = [name for piece in pieces_of(_AROUND_OPTIONS.sub("", rest)) for name in names_in(piece)]
    return any(each.spellings.like(name) for each in meant for name in typed)
