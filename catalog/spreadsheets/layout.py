"""The sheets of a workbook and their headings. A CSV file holds the chief columns of the Units sheet."""

import re

from catalog.content.diff import empty_content
from catalog.content.schema import columns_for
from catalog.models.stored import blank_row
from catalog.rules.names import fold
from catalog.rules.rows import Content, Row
from catalog.spreadsheets.sheets import PAGES, STATS

SHEETS = {table: page.title for table, page in PAGES.items()}
GUIDE = "Read me"
EXAMPLE = "e.g. "
NO_ITEM = "(none)"
LINKS = {"keywords": "keyword", "equipment": "equipment", "abilities": "ability"}
_AROUND_STATS = {
    "unit": (("name", "faction", "cost"), (*LINKS, "key")),
    "equipment": (("name",), ("text", "key")),
    "ability": (("name",), ("text", "key")),
}
_FORMULA_START = re.compile(r"'*[=+\-@]")


def blank_game(slug: str = "") -> Content:
    return empty_content() | {"game": [blank_row("game") | {"slug": slug}]}


def headings(table: str, content: Content) -> dict[str, str]:
    """Each heading by what it holds: a field's name, or `stat:` and a column's key."""
    before, after = ({name: name.capitalize() for name in names} for names in _AROUND_STATS[table])
    columns = columns_for(table, content) if table != "ability" else []
    return {**before, **{f"stat:{column['key']}": column["name"] for column in columns}, **after}


def workbook_headings(table: str, content: Content) -> dict[str, str]:
    """As `headings`, for every column of a sheet. An option's row may also hold a weapon's stats, as `weapon:`."""
    has_stats = any(heading.field == STATS for heading in PAGES[table].headings)
    stats = {f"stat:{column['key']}": column["name"] for column in columns_for(table, content) if has_stats}
    taken = {fold(title) for title in stats.values()}
    weapons = {}
    for column in columns_for("equipment", content) if table == "option" else ():
        is_taken = fold(column["name"]) in taken or fold(column["name"]) in fields_by_title(table)
        weapons[f"weapon:{column['key']}"] = f"Weapon {column['name']}" if is_taken else column["name"]
    found: dict[str, str] = {}
    for heading in PAGES[table].headings:
        if heading.field == STATS:
            found |= weapons | stats
        else:
            found[heading.field] = heading.title + " (not the stat)" * (fold(heading.title) in taken)
    return found


def fields_by_title(table: str) -> dict[str, str]:
    """By every folded heading that stands for one, stats aside."""
    own = [heading for heading in PAGES[table].headings if heading.field != STATS]
    titles = {fold(title): heading.field for heading in own for title in (heading.title, *heading.other_titles)}
    return titles | ({table: "name"} if table in ("unit", "option", "faction", "keyword") else {})


def is_example(cells: list[str]) -> bool:
    return next((cell for cell in cells if cell), "").lower().startswith(EXAMPLE)


def is_of_scenario(row: Row) -> bool:
    """An effect or token that belongs to a scenario, and so is in no workbook."""
    return "is_ruling" not in row and bool(row.get("scenario") or row.get("side"))


def guarded(text: str) -> str:
    """In CSV, an apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text
