"""A spreadsheet as people save it goes in; for each sheet, a header and numbered rows of text come out."""

import csv
import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from catalog.rules.errors import MAX_SPREADSHEET_ROWS, MAX_UPLOAD_BYTES, InputError
from catalog.rules.names import fold
from catalog.rules.numbers import show
from catalog.spreadsheets.layout import SHEETS, own_fields, unguarded
from catalog.text import clean_text, decode, open_zip, refuse_large

_HEADER_WITHIN = 50
_MOST_COLUMNS = 200
_NO_HEADER = "No header row was found. It needs a Name or Key column, as in the file that export gives."
_BROKEN_WORKBOOK = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, OSError, SyntaxError, IndexError)


class Unreadable(str):
    """A cell whose meaning we will not guess. The text says why."""


Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    table: str
    where: str
    header: Line
    rows: list[Line]


def read_sheets(data: bytes) -> list[Sheet]:
    refuse_large(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as .xlsx or .csv.")
    return _read_workbook(data) if data.startswith(b"PK\x03") else [_read_csv(decode(data))]


def _score(cells: list[str], table: str) -> int:
    names = {fold(cell) for cell in cells[:_MOST_COLUMNS]}
    return len(names & set(own_fields(table))) * _MOST_COLUMNS + len(names) if names & {"name", "key", "unit"} else 0


def _refuse_many(rows: int) -> None:
    if rows > MAX_SPREADSHEET_ROWS:
        raise InputError(f"A spreadsheet holds at most {MAX_SPREADSHEET_ROWS:,} rows, and this has more.")


def _sheet(table: str, where: str, lines: Iterable[Line]) -> Sheet | None:
    filled = list(islice((line for line in lines if any(line[1])), MAX_SPREADSHEET_ROWS + _HEADER_WITHIN + 1))
    header = max(filled[:_HEADER_WITHIN], key=lambda line: _score(line[1], table), default=None)
    if header is None or not _score(header[1], table):
        return None
    rows = [line for line in filled if line[0] > header[0]]
    _refuse_many(len(rows))
    return Sheet(table, where, header, [line for line in rows if line[1] != header[1]])


def _csv_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        is_remark = bool(cells) and cells[0].startswith("# ") and not any(cells[1:])
        yield number, [] if is_remark else [unguarded(clean_text(cell)) for cell in cells[:_MOST_COLUMNS]]


def _read_csv(text: str) -> Sheet:
    def best_header(delimiter: str) -> int:
        return max((_score(cells, "unit") for _, cells in islice(_csv_lines(text, delimiter), 500)), default=0)

    csv.field_size_limit(MAX_UPLOAD_BYTES)
    text = re.sub(r"\A\"?sep=.\"?\n", "", text).rstrip("\x1a")
    sheet = _sheet("unit", "", _csv_lines(text, max(",;\t|", key=best_header)))
    if sheet is None:
        raise InputError(_NO_HEADER)
    return sheet


def _cell_text(value: Any, written: Any) -> str:
    if value is None and written.data_type == "f":
        return Unreadable("this formula has no saved result. Open the workbook and save it, or type the value.")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable("the spreadsheet turned this into a date or time. Format the cell as text and retype it.")
    if isinstance(value, str) and written.data_type in "ef" and re.fullmatch(r"#[A-Z/0]+[!?]?", value):
        return Unreadable(f"this cell holds the error {value}.")
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(f"{value:.12g}")
        return f"{show(number * 100)}%" if "%" in written.number_format else show(number)
    return clean_text("" if value is None else str(value))


def _workbook_lines(results: Any, written: Any) -> Iterator[Line]:
    """Some programs state a wrong size for a sheet, so it is not trusted."""
    results.reset_dimensions()
    written.reset_dimensions()
    for number, (values, cells) in enumerate(
        zip(results.iter_rows(values_only=True), written.iter_rows(), strict=True), 1
    ):
        if number > 2**20:
            raise ValueError("rows past the last that a sheet can have")
        texts = [_cell_text(value, cell) for value, cell in islice(zip(values, cells, strict=True), _MOST_COLUMNS)]
        yield number, texts + [""] * (_MOST_COLUMNS - len(texts)) if any(texts) else []


def _read_workbook(data: bytes) -> list[Sheet]:
    if "xl/workbook.xml" not in open_zip(data).namelist():
        raise InputError("This is a zipped file, but not an .xlsx workbook. Save it as .xlsx or .csv.")
    tables, sheets = {"weapons": "equipment"} | {fold(title): table for table, title in SHEETS.items()}, list[Sheet]()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            results, written = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
            for page in results.worksheets:
                named = tables.get(fold(page.title))
                if not named and page.sheet_state != "visible":
                    continue
                if sheet := _sheet(
                    named or "unit", f"{page.title} sheet, ", _workbook_lines(page, written[page.title])
                ):
                    sheets.append(sheet)
                    _refuse_many(sum(len(each.rows) for each in sheets if each.table == sheet.table))
                elif named and any(any(row) for row in islice(page.iter_rows(values_only=True), _HEADER_WITHIN)):
                    raise InputError(f"{page.title} sheet: {_NO_HEADER}")
    except _BROKEN_WORKBOOK as error:
        raise InputError("This workbook is damaged. Open it, and save it again as .xlsx.") from error
    if not sheets:
        raise InputError(_NO_HEADER)
    return sorted(sheets, key=lambda sheet: sheet.table == "unit")  # units name what the other sheets add
