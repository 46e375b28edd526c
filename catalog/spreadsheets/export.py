"""A game's content goes in; a CSV file or a workbook comes out, in which no text is a formula."""

import csv
import re
from io import BytesIO, StringIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from catalog.content.sentences import Wording
from catalog.rules.compile import Content, Row
from catalog.rules.errors import InputError
from catalog.spreadsheets.layout import LINKS, SHEETS, guarded, headings

_WIDEST_COLUMN = 60


def export_units(content: Content, kind: str) -> bytes:
    if kind == "csv":
        text = StringIO()
        csv.writer(text).writerows([guarded(cell) for cell in row] for row in _grid("unit", content))
        return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark
    if kind != "xlsx":
        raise InputError("The file's name must end in .csv or .xlsx.")
    workbook, out = Workbook(), BytesIO()
    workbook.remove(workbook.worksheets[0])
    for table, title in SHEETS.items():
        _fill(workbook.create_sheet(title), _grid(table, content))
    workbook.save(out)
    return out.getvalue()


def _grid(table: str, content: Content) -> list[list[str]]:
    wording, columns = Wording(content), headings(table, content)
    return [list(columns.values()), *([_cell(row, name, wording) for name in columns] for row in content[table])]


def _cell(row: Row, name: str, wording: Wording) -> str:
    if name.startswith("stat:"):
        return str(row["stats"].get(name.removeprefix("stat:"), ""))
    if name in LINKS:
        return "; ".join(wording.name(LINKS[name], key) for key in row[name])
    if name == "faction":
        return wording.name("faction", row[name]) if row[name] else ""
    return "" if name == "cost" and not wording.currency else str(row[name])


def _fill(sheet: Worksheet, grid: list[list[str]]) -> None:
    for r, row in enumerate(grid, 1):
        for c, text in enumerate(row, 1):
            cell = sheet.cell(r, c)
            if r > 1 and re.fullmatch(r"(0|[1-9][0-9]{0,8})(\.[0-9]?[1-9])?", text):
                cell.value = float(text) if "." in text else int(text)
            elif text:
                cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # or it reads as a character's code
                cell.data_type, cell.number_format = "s", "@"
                cell.alignment = Alignment(wrap_text=len(text) > _WIDEST_COLUMN, vertical="top")
            if r == 1:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="DDE3EE")
    for c, column in enumerate(zip(*grid, strict=True), 1):
        widest = max(len(text) for text in column)
        sheet.column_dimensions[get_column_letter(c)].width = min(
            _WIDEST_COLUMN, max(6 if len(grid) > 1 else 20, widest + 2)
        )
    sheet.freeze_panes = "B2"
