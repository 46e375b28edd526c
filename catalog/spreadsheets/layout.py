"""The sheets of a workbook and their headings. A CSV file is the first sheet by itself."""

import re

from catalog.content.schema import columns_for
from catalog.rules.compile import Content

SHEETS = {"unit": "Units", "equipment": "Equipment", "ability": "Abilities"}
LINKS = {"keywords": "keyword", "equipment": "equipment", "abilities": "ability"}
_AROUND_STATS = {
    "unit": (("name", "faction", "cost"), (*LINKS, "key")),
    "equipment": (("name",), ("text", "key")),
    "ability": (("name",), ("text", "key")),
}
_FORMULA_START = re.compile(r"'*[=+\-@]")


def own_fields(table: str) -> tuple[str, ...]:
    before, after = _AROUND_STATS[table]
    return (*before, *after)


def headings(table: str, content: Content) -> dict[str, str]:
    """Each heading by what it holds: a field's name, or `stat:` and a column's key."""
    before, after = ({name: name.capitalize() for name in names} for names in _AROUND_STATS[table])
    columns = columns_for(table, content) if table != "ability" else []
    return {**before, **{f"stat:{column['key']}": column["name"] for column in columns}, **after}


def guarded(text: str) -> str:
    """In CSV, an apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text
