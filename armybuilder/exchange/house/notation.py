"""The small parts of the `House rules:` block of a list's text. Its keywords stay English, as the format's do.

    Weapon: Great club | Melee Weapons | A = 4 | S = 7

A backslash keeps a `|` or an `=` from parting anything, and `\\n` is a line break.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext

from catalog.lists.grammar import number_in_name
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import fold

HEADING = "House rules:"
FORMAT_SUFFIX = " with house rules"  # so that a release which would drop them refuses the list
COUNTED = re.compile(r"(\d{1,9}) ?[x×] (.+)", re.IGNORECASE)


def escaped(text: str, signs: str = "|=") -> str:
    return re.sub(rf"([\\{signs}])", r"\\\1", text).replace("\n", "\\n")


def unescaped(text: str) -> str:
    return re.sub(r"\\([\\|=n])", lambda found: "\n" if found[1] == "n" else found[1], text).strip()


def cut(text: str, sign: str) -> list[str]:
    """At each such sign that has no backslash. The parts are still escaped."""
    places = [found.start() for found in re.finditer(rf"\\.|[{sign}]", text) if found[0] == sign]
    return [text[start + 1 : end] for start, end in zip([-1, *places], [*places, len(text)], strict=True)]


def row(name: str, table: str, cells: Iterable[tuple[str, str]]) -> str:
    pairs = (f"{escaped(column)} = {escaped(value)}".strip() for column, value in cells)
    return " ".join(" | ".join([escaped(name), escaped(table), *pairs]).split())


def row_in(text: str) -> tuple[str, str | None, list[tuple[str, str]]]:
    """Its name, its table if it names one, and its cells."""
    name, *parts = cut(text, "|")
    table = unescaped(parts.pop(0)) if parts and len(cut(parts[0], "=")) == 1 else None
    pairs = [cut(part, "=") for part in parts]
    if any(len(pair) != 2 for pair in pairs) or len(cut(name, "=")) > 1:
        raise InputError(gettext("Write a name and then its stats, as in “Pike | Range = 2 | Damage = 1”."))
    return unescaped(name), table, [(unescaped(column), unescaped(value)) for column, value in pairs]


def references(units: Sequence[ForceUnit]) -> dict[int, str]:
    """By line. `units` are in the list's order, and the second of a name is `Pikeman (no. 2)`."""
    seen: Counter[str] = Counter()
    names = {}
    for unit in units:
        seen[fold(unit.name)] += 1
        number = seen[fold(unit.name)]
        is_plain = number == 1 and not number_in_name(unit.name)[1]
        names[unit.line] = unit.name if is_plain else f"{unit.name} (no. {number})"
    return names
