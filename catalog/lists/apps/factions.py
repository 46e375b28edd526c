"""A list's rows and a game's factions go in; those that its first rows name come out, the likeliest first."""

import re
from collections.abc import Mapping, Sequence

from catalog.lists.apps import words
from catalog.lists.apps.rows import FACTION, Row
from catalog.lists.apps.vocabulary import key_of, trimmed
from catalog.rules.game_parts import Faction
from catalog.rules.protocol import Rules

_ROWS_SEARCHED = 25
_CUTS = (re.compile(r"[|:()\[\]]| [-–—] "), re.compile(r"[|:()\[\],]| [-–—] "))


def pieces_of(row: Row) -> set[str]:
    return {key_of(piece) for cut in _CUTS for piece in cut.split(row.text[:300])} - {""}


def name_parts(faction: Faction) -> list[str]:
    """The keys of `North`, `Hill Clans` and `Herons`, for `North - Hill Clans - Herons`. The last tells it apart."""
    return [key_of(trimmed(part)) for part in faction.name.split(" - ")]


def names_it(row: Row, faction: Faction) -> bool:
    return not pieces_of(row).isdisjoint([name_parts(faction)[-1], *map(key_of, faction.other_names)])


def factions_named(rows: Sequence[Row], factions: Mapping[str, Faction]) -> list[Faction]:
    """One that has more of its name's parts named comes first, and then one that is named later, as a chapter is."""
    first_row: dict[str, int] = {}
    for place, row in reversed(list(enumerate(rows[:_ROWS_SEARCHED]))):
        first_row.update(dict.fromkeys(pieces_of(row), place))
    ranks = {}
    for faction in factions.values():
        parts = name_parts(faction)
        places = [first_row[key] for key in (parts[-1], *map(key_of, faction.other_names)) if key in first_row]
        if places:
            ranks[faction.key] = sum(part in first_row for part in parts), max(places), -len(faction.name)
    return [factions[key] for key in sorted(ranks, key=ranks.__getitem__, reverse=True)]


def factions_stated(rows: Sequence[Row], rules: Rules) -> list[Faction]:
    """Those that a `Faction:` row names in full. A game without forces may be played with none."""
    stated = {key_of(row.value_of(FACTION)) for row in rows[:_ROWS_SEARCHED]} - {""}
    factions = [faction for faction in rules.factions.values() if key_of(faction.name) in stated] if stated else []
    return factions or [Faction()] * (key_of(words.NONE) in stated and not rules.has_forces)
