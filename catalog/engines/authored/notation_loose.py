"""Lines as people write them in a chat, where one may hold several units, or none."""

import difflib
import re
from functools import partial

from catalog.engines.authored.notation import read_line, shield_names
from catalog.engines.authored.ruleset import Ruleset
from catalog.lists.chat import (
    GOES_ON,
    HAS_OPTIONS,
    LONGEST_CHAT_LINE,
    counts_one_of,
    has_a_count,
    pieces_of,
    without_numbering,
)
from catalog.lists.grammar import names_in
from catalog.rules.choices import Selection
from catalog.rules.errors import InputError
from catalog.rules.names import fold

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
    return rest != note and bool(GOES_ON.match(rest))


def _read_units(ruleset: Ruleset, line: str, faction: str) -> list[Selection]:
    try:
        return [read_line(ruleset, line, faction)]
    except InputError:
        pieces = list(pieces_of(shield_names(ruleset, line))) if len(line) <= LONGEST_CHAT_LINE else []
        if len(pieces) < 2:
            raise
    texts = pieces[:1]
    for piece in pieces[1:]:
        joined = f"{texts[-1]}, {piece}"
        if HAS_OPTIONS.search(texts[-1]) and (_reads(ruleset, joined, faction) or not names_a_unit(ruleset, piece)):
            texts[-1] = joined
        else:
            texts.append(piece)
    return [read_line(ruleset, text, faction) for text in texts]


def resembles_a_unit(ruleset: Ruleset, line: str) -> bool:
    """Whether a line that cannot be read was probably meant as a unit, and is not just talk."""
    head = HAS_OPTIONS.split(line[:200])[0]
    known = [fold(entry.name) for entry in ruleset.pickable.values()]
    if has_a_count(line) or counts_one_of(known, line):
        return True
    names = (name for piece in pieces_of(head) for name in names_in(piece))
    return any(ruleset.names.matches(name) or difflib.get_close_matches(fold(name), known, 1, 0.8) for name in names)


def names_a_unit(ruleset: Ruleset, piece: str) -> bool:
    return any(map(ruleset.names.matches, names_in(HAS_OPTIONS.split(piece)[0])))


def _reads(ruleset: Ruleset, text: str, faction: str) -> bool:
    try:
        read_line(ruleset, text, faction)
    except InputError:
        return False
    return True
