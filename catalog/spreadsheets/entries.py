"""A sheet goes in; its rows come out with each cell under the field that its heading stands for."""

import difflib
from collections.abc import Iterator

from openpyxl.utils import get_column_letter

from catalog.content.schema import columns_for
from catalog.engines.authored.ruleset import UNIQUE_KEYWORD
from catalog.rules.errors import InputError
from catalog.rules.names import fold, nearest
from catalog.spreadsheets.card_headings import bare as bare_heading
from catalog.spreadsheets.cells import Unreadable
from catalog.spreadsheets.draft import ContentDraft, SheetRow
from catalog.spreadsheets.layout import fields_by_title, headings, is_example, workbook_headings
from catalog.spreadsheets.reading import Sheet

_NOT_OF_A_CARD = "a card has a name, a cost, a kind or phase, text and what it is only with."


def entries_of(sheet: Sheet, draft: ContentDraft) -> Iterator[SheetRow]:
    columns = _columns(sheet, draft)
    labels = workbook_headings(sheet.table, draft.content) | dict(columns.values())
    for number, cells in sheet.rows:
        place = f"{sheet.where}row {number}"
        if stray := next((index + 1 for index, cell in enumerate(cells) if cell and index not in columns), 0):
            advice = "Give the column a heading, or put quotes round a value that holds the separator."
            draft.refuse(
                f"{place}, column {get_column_letter(stray)}: “{cells[stray - 1][:40]}” is under no heading. {advice}"
            )
            continue
        given = {name: cells[index] for index, (name, _) in columns.items() if name and index < len(cells)}
        if is_example(cells) and not given.get("key"):
            continue
        entry = SheetRow(place, given, labels)
        for name in [name for name, text in given.items() if isinstance(text, Unreadable)]:
            with draft.reading(entry, name):
                raise InputError(given.pop(name))
        if entry.is_sound or all(name in given for name, _ in columns.values() if name in ("name", "key")):
            yield entry


def _columns(sheet: Sheet, draft: ContentDraft) -> dict[int, tuple[str, str]]:
    """What each column holds, and its heading. A game with no stat columns yet takes them from the sheet."""
    known = workbook_headings(sheet.table, draft.content)
    by_title = fields_by_title(sheet.table) | _other_titles(known, draft)
    by_title |= {fold(title): name for name, title in known.items()}
    takes_new = sheet.table in ("unit", "equipment") and not columns_for(sheet.table, draft.content)
    columns: dict[int, tuple[str, str]] = {}
    for index, heading in enumerate(sheet.header[1]):
        if not heading:
            continue
        bare = bare_heading(heading)
        name = by_title.get(fold(heading)) or by_title.get(bare)
        try:
            if not name and takes_new:
                name = f"stat:{draft.new_named('column', heading, for_weapons=sheet.table == 'equipment')['key']}"
                by_title[fold(heading)] = name
            if not name:
                _refuse_slip(heading, sheet.table, known, draft)
                why = _NOT_OF_A_CARD if sheet.table == "referencecard" else _why_unknown(bare, draft)
                draft.remark(f"Passed over {sheet.where}column {heading[:80]}: {why}")
            elif any(name == taken for taken, _ in columns.values()):
                raise InputError("this column is there twice. Keep one.")
        except InputError as error:
            draft.refuse(f"{sheet.where}row {sheet.header[0]}, column {heading}: {error}")
            name = None
        columns[index] = name or "", heading
    return columns


def _other_titles(known: dict[str, str], draft: ContentDraft) -> dict[str, str]:
    titles = {fold(draft.currency): "cost"} if draft.currency and "cost" in known else {}
    for column in draft.content["column"]:
        if (name := f"weapon:{column['key']}") in known:
            titles[fold(f"weapon {column['name']}")] = name
    return titles


def _refuse_slip(heading: str, table: str, known: dict[str, str], draft: ContentDraft) -> None:
    """A limit or an effect would mean something else without one of its columns, so none is passed over."""
    typed, is_rule = fold(heading[:80]), table in ("limit", "effect")
    if is_rule and typed in ("note", "notes", "comment", "comments"):
        return
    chief = headings(table, draft.content) if table in ("unit", "equipment", "ability") else known
    is_near_chief = difflib.get_close_matches(typed, [fold(title) for title in chief.values()], cutoff=0.7)
    if is_rule or is_near_chief or difflib.get_close_matches(typed, [fold(t) for t in known.values()], cutoff=0.8):
        raise InputError(f"this game has no such column. {nearest(heading, known.values())}")


def _why_unknown(heading: str, draft: ContentDraft) -> str:
    if columns := draft.names.called("column", heading):
        return f"it is a stat of {'weapons, on the Equipment sheet' if columns[0]['for_weapons'] else 'units'}."
    if heading == UNIQUE_KEYWORD or draft.names.called("keyword", heading):
        return "it is a keyword, so write it in the Keywords column."
    return "this game has no such stat."
