"""New content from old: a unit duplicated, or one row put back as an earlier revision had it."""

from catalog.content.schema import ROW_TABLES, columns_for, fields_of, target_of, with_row
from catalog.models.base import new_key
from catalog.rules.compile import Content, Row
from catalog.rules.errors import MAX_NAME_LENGTH, InputError

# The rows that are edited on another row's page, and the field that ties them to it.
PARTS = {
    "unit": {"profile": "unit", "trackmark": "unit"},
    "scenario": {"side": "scenario", "mapfeature": "scenario", "effect": "scenario"},
    "optiongroup": {"option": "group"},
    "option": {"effect": "option"},
    "ability": {"effect": "ability"},
}


def find_row(content: Content, table: str, key: str) -> Row | None:
    return next((row for row in content[table] if row["key"] == key), None)


def parts_of(content: Content, table: str, key: str) -> list[tuple[str, Row]]:
    return [(part, row) for part, link in PARTS.get(table, {}).items() for row in content[part] if row[link] == key]


def keys_taken(content: Content, table: str) -> set[str]:
    return {
        row["key"]
        for each in (("unit", "option") if table in ("unit", "option") else (table,))
        for row in content[each]
    }


def with_duplicate(content: Content, key: str) -> tuple[Content, str]:
    """Returns the new unit's key too."""
    unit = find_row(content, "unit", key)
    assert unit
    stem, names = unit["name"][: MAX_NAME_LENGTH - 12].strip(), {row["name"].casefold() for row in content["unit"]}
    candidates = (f"{stem} (copy{f' {n}' if n > 1 else ''})" for n in range(1, len(names) + 2))
    name = next(name for name in candidates if name.casefold() not in names)
    copied = new_key(name, "unit", keys_taken(content, "unit"))
    content = with_row(content, "unit", {**unit, "key": copied, "name": name, "other_names": ""})
    for table, row in parts_of(content, "unit", key):
        content = with_row(
            content, table, {**row, "unit": copied, "key": new_key(row["name"], table, keys_taken(content, table))}
        )
    return content, copied


def with_unit_as_it_was(content: Content, old: Content, key: str) -> Content:
    """Whatever the unit needs that has since been deleted comes back with it; so do a deleted unit's limits."""
    unit = find_row(old, "unit", key)
    if unit is None:
        raise InputError("That revision does not have this unit.")
    wanted = [("unit", unit), *parts_of(old, "unit", key)]
    if not find_row(content, "unit", key):
        wanted += [("limit", limit) for limit in old["limit"] if key in (limit["unit"], limit["per_unit"])]
    content = {
        **content,
        **{part: [r for r in content[part] if r[link] != key] for part, link in PARTS["unit"].items()},
    }
    for table, row in wanted:
        content = _with_needs(content, old, table, row)
    return content


def _with_needs(content: Content, old: Content, table: str, row: Row) -> Content:
    content = with_row(content, table, row)
    needs = [("column", column["key"]) for column in columns_for(table, old) if column["key"] in row.get("stats", ())]
    for name, field in fields_of(table).items():
        if (target := target_of(field)) in ROW_TABLES:
            needs += [(target, key) for key in (row[name] if field.many_to_many else [row[name]]) if key]
    for target, key in needs:
        if not find_row(content, target, key) and (needed := find_row(old, target, key)):
            for part, part_row in [(target, needed), *parts_of(old, target, key)]:
                content = _with_needs(content, old, part, part_row)
    return content
