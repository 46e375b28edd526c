"""New content from old: a unit duplicated, or one row put back as an earlier revision had it."""

from collections.abc import Iterable

from catalog.content.deletion import Restorer, keys_taken, with_row_brought_back
from catalog.content.schema import with_row
from catalog.content.unit_rules import with_rules_copied
from catalog.models.base import new_key
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.rows import Content, Row

# The rows that are edited on another row's page, and the field that ties them to it.
PARTS = {
    "unit": {"profile": "unit", "trackmark": "unit"},
    "scenario": {"side": "scenario", "mapfeature": "scenario", "effect": "scenario"},
    "optiongroup": {"option": "group"},
    "option": {"effect": "option", "condition": "for_option"},
    "limit": {"condition": "for_limit"},
    "effect": {"condition": "for_effect"},
    "ability": {"effect": "ability"},
}


def find_row(content: Content, table: str, key: str) -> Row | None:
    return next((row for row in content[table] if row["key"] == key), None)


def parts_of(content: Content, table: str, key: str) -> list[tuple[str, Row]]:
    return [(part, row) for part, link in PARTS.get(table, {}).items() for row in content[part] if row[link] == key]


def name_of_copy(name: str, taken: Iterable[str]) -> str:
    stem, names = name[: MAX_NAME_LENGTH - 12].strip(), {each.casefold() for each in taken}
    candidates = (f"{stem} (copy{f' {n}' if n > 1 else ''})" for n in range(1, len(names) + 2))
    return next(each for each in candidates if each.casefold() not in names)


def with_duplicate(content: Content, key: str) -> tuple[Content, str]:
    """Returns the new unit's key too. The copy gets the limits and effects of the original."""
    unit = find_row(content, "unit", key)
    assert unit
    name = name_of_copy(unit["name"], (row["name"] for row in content["unit"]))
    copied = new_key(name, "unit", keys_taken(content, "unit"))
    content = with_row(content, "unit", {**unit, "key": copied, "name": name, "other_names": ""})
    for table, row in parts_of(content, "unit", key):
        content = with_row(
            content, table, {**row, "unit": copied, "key": new_key(row["name"], table, keys_taken(content, table))}
        )
    return with_rules_copied(content, key, copied), copied


def with_unit_as_it_was(content: Content, old: Content, key: str) -> Content:
    """Whatever the unit needs that has since been deleted comes back with it."""
    unit = find_row(old, "unit", key)
    if unit is None or not find_row(content, "unit", key):
        return with_row_brought_back(content, old, "unit", key)
    parts = {part: [row for row in content[part] if row[link] != key] for part, link in PARTS["unit"].items()}
    restorer = Restorer(content | parts, old)
    restorer.want(*restorer.lacking(("unit", key)), *((part, row["key"]) for part, row in parts_of(old, "unit", key)))
    return with_row(restorer.restored(), "unit", restorer.relinked("unit", unit))
