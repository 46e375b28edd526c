"""Lines as people write them in a chat, where one may hold several units, or none."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from catalog.engines.authored.notation import names_in, read_line, shield_names, without_bullet
from catalog.engines.authored.ruleset import Ruleset
from catalog.rules.choices import Selection
from catalog.rules.errors import InputError
from catalog.rules.names import COUNT_WORDS, fold, spellings

_LONGEST = 1_000
_LONGEST_NAME = 5  # in words
# What is quoted, bracketed or a note is matched too, so that a separator inside it is not.
_SEPARATOR = re.compile(
    r'"[^"]*"|“[^”]*”|\([^()]*\)|\[[^\[\]]*\]|(?<=.)#.*|'
    r"(?P<between>[,;](?!\d+\b[^ x×])(?: and\b)?| (?:and|plus|[&+/]) )",
    re.IGNORECASE,
)
_HAS_OPTIONS = re.compile(r":| with | w/", re.IGNORECASE)
_TIMES = re.compile(r"^\W*\d+ ?[x×] ?[^\W\d]|\w [x×] ?\d+\b", re.IGNORECASE)

# Our own notes have a space after their hash.
_NUMBER_TAG = re.compile(r'"[^"]*"|“[^”]*”|(?P<tag>#\d{1,4}\b)|#.*')
_NUMBERED_AGAIN = re.compile(r"[,;][^#]*#\d")
_GOES_ON = re.compile(r" ?[:(\[]| with | w/| [x×] ?\d", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"(?:[,;] ?[^\W\d][^#,;]*#\d+)+")
_LISTS = re.compile(r" ?[,;&+/]| and | plus ", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?: ?[:(\[]| with | w/)|[)\]]$", re.IGNORECASE)


def read_units(ruleset: Ruleset, line: str, faction: str = "") -> list[Selection]:
    """`3 marines, 1 ghost`. What can be an option of the unit before it is one."""
    unnumbered = "#" in line and without_numbering(shield_names(ruleset, line), partial(resembles_a_unit, ruleset))
    if not unnumbered:
        return _read_units(ruleset, line, faction)
    try:
        return _read_units(ruleset, unnumbered, faction)
    except InputError:
        # No option or unit followed the number after all, as in `Pikeman #1: holds the gate`.
        noted = _read_units(ruleset, line, faction)
        if _is_mistyped(ruleset, noted[-1]):
            raise
        return noted


def _is_mistyped(ruleset: Ruleset, unit: Selection) -> bool:
    """Whether its note, which starts with a number, lists what was probably meant as options or further units."""
    rest = unit.note.lstrip("0123456789")
    if _NUMBERED_NAME.fullmatch(rest):
        return True
    meant = [*ruleset.pickable[unit.key].options.values(), *(ruleset.pickable.values() if _LISTS.match(rest) else ())]
    known = [fold(entry.name) for entry in meant]
    pieces = pieces_of(_LEAD_IN.sub("", rest))
    return any(difflib.get_close_matches(fold(name), known, 1, 0.8) for piece in pieces for name in names_in(piece))


def is_note_like_options(note: str) -> bool:
    """As `1: Bazooka` is, which was read as a note only because the unit has no such option."""
    rest = note.lstrip("0123456789")
    return rest != note and bool(_GOES_ON.match(rest))


def _read_units(ruleset: Ruleset, line: str, faction: str) -> list[Selection]:
    try:
        return [read_line(ruleset, line, faction)]
    except InputError:
        pieces = list(pieces_of(shield_names(ruleset, line))) if len(line) <= _LONGEST else []
        if len(pieces) < 2:
            raise
    texts = pieces[:1]
    for piece in pieces[1:]:
        joined = f"{texts[-1]}, {piece}"
        if _HAS_OPTIONS.search(texts[-1]) and (_reads(ruleset, joined, faction) or not names_a_unit(ruleset, piece)):
            texts[-1] = joined
        else:
            texts.append(piece)
    return [read_line(ruleset, text, faction) for text in texts]


def resembles_a_unit(ruleset: Ruleset, line: str) -> bool:
    """Whether a line that cannot be read was probably meant as a unit, and is not just talk."""
    head = _HAS_OPTIONS.split(line[:200])[0]
    known = [fold(entry.name) for entry in ruleset.pickable.values()]
    if has_a_count(line) or counts_one_of(known, line):
        return True
    names = (name for piece in pieces_of(head) for name in names_in(piece))
    return any(ruleset.names.matches(name) or difflib.get_close_matches(fold(name), known, 1, 0.8) for name in names)


def counts_one_of(known: Sequence[str], line: str) -> bool:
    """Whether it starts with a count and then nearly one of these folded names, whatever words follow."""
    count, *words = without_bullet(line[:200]).split() or [""]
    if not count.isdecimal() and COUNT_WORDS.get(count.lower(), 1) < 2:
        return False
    starts = (fold("".join(words[:length])) for length in range(1, min(len(words), _LONGEST_NAME) + 1))
    return any(difflib.get_close_matches(each, known, 1, 0.8) for start in starts for each in spellings(start))


def without_numbering(line: str, is_like_a_unit: Callable[[str], bool]) -> str:
    """`Pikeman #1, Pikeman #2` less its numbers, or "" if no option or unit follows one, and it starts a note."""
    text = without_bullet(line) if len(line) <= _LONGEST else ""
    first = next((found for found in _NUMBER_TAG.finditer(text) if found["tag"]), None)
    if not first:
        return ""
    rest = _NUMBER_TAG.sub(lambda found: "" if found["tag"] else found[0], text[first.end() :])
    is_numbering = _GOES_ON.match(rest) or is_like_a_unit(rest) or _NUMBERED_AGAIN.match(text, first.end())
    return text[: first.start()].rstrip() + rest if is_numbering else ""


def has_a_count(line: str) -> bool:
    return bool(_TIMES.search(_HAS_OPTIONS.split(line[:200])[0]))


def pieces_of(line: str) -> Iterator[str]:
    cuts = [found.span() for found in _SEPARATOR.finditer(line) if found["between"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line)]
    return filter(None, (line[start:end].strip() for start, end in zip(starts, ends, strict=True)))


def names_a_unit(ruleset: Ruleset, piece: str) -> bool:
    return any(map(ruleset.names.matches, names_in(_HAS_OPTIONS.split(piece)[0])))


def _reads(ruleset: Ruleset, text: str, faction: str) -> bool:
    try:
        read_line(ruleset, text, faction)
    except InputError:
        return False
    return True
