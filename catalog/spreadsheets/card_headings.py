"""The headings that people give a table of reference cards, and telling such a table from one of units."""

import re
from collections.abc import Iterable

from catalog.rules.names import fold

NAMES = ("card", "card name", "title", "stratagem", "stratagem name", "spell", "spell name", "objective", "power")
# A bare number under one of these takes the word with it.
COSTS = {
    **dict.fromkeys(("cp", "cp cost", "cost cp", "command points"), "{} CP"),
    **dict.fromkeys(("vp", "victory points"), "{} VP"),
    **dict.fromkeys(("points", "pts"), "{} pts"),
    **dict.fromkeys(("mana", "mana cost"), "{} mana"),
    "casting value": "Casting value {}",
    "difficulty": "Difficulty {}",
}
# Where a row fills in several of these, the first is taken.
KINDS = ("phase", "kind", "type", "category", "school")
CONDITIONS = ("detachment", "lore", "subfaction", "unit", "keyword", "faction", "army")
TEXTS = ("description", "rule", "rules", "rules text", "card text")
# Each of these is a paragraph, under its heading.
LABELS = (
    *("when", "timing", "trigger", "turn", "declare", "target", "targets", "range", "duration", "effect", "effects"),
    *("restriction", "restrictions", "condition", "scoring", "reward"),
)

_ONLY_OF_CARDS = ("only with", "kind or phase")
_PROSE = ("text", "effect", "effects", "scoring", *TEXTS)
_SELDOM_OF_UNITS = ("cp", "cp cost", "command points", "phase", "detachment", "when", "casting value", *NAMES[3:])
_ONLY_OF_UNITS = ("equipment", "abilities", "figures", "cost per figure", "option groups")
_ALL = ("name", "key", "cost", "text", *NAMES, *COSTS, *KINDS, *CONDITIONS, *TEXTS, *LABELS)


def bare(heading: str) -> str:
    """Folded, less any remark in brackets."""
    return fold(re.sub(r"\s*\(.*\)$", "", heading))


def is_of_cards(header: Iterable[str]) -> bool:
    """Units have no prose to speak of, and cards have no stats."""
    headings = {bare(heading) for heading in header if heading}

    def has_any(titles: Iterable[str]) -> bool:
        return not headings.isdisjoint(map(fold, titles))

    if has_any(_ONLY_OF_UNITS):
        return False
    has_no_stats = headings <= set(map(fold, _ALL))
    return has_any(_ONLY_OF_CARDS) or (has_any(_PROSE) and (has_no_stats or has_any(_SELDOM_OF_UNITS)))
