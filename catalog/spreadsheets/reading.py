"""A spreadsheet as people save it goes in; for each sheet, a header and numbered rows of text come out."""

import csv
import difflib
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO, StringIO
from itertools import chain, islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from catalog.content.schema import TABLES
from catalog.rules.errors import MAX_SPREADSHEET_ROWS, MAX_UPLOAD_BYTES, InputError
from catalog.rules.names import fold, spellings
from catalog.spreadsheets.card_headings import is_of_cards
from catalog.spreadsheets.cells import GARBLED_MARK, Spread, Unreadable, cell_text, ungarbled
from catalog.spreadsheets.layout import GUIDE, fields_by_title, unguarded
from catalog.spreadsheets.open_document import rows_in, sheets_in
from catalog.spreadsheets.sheets import PAGES
from catalog.text import clean_text, decode_with_guess, open_zip, refuse_large

_ZIP, _OLD_WORKBOOK = b"PK\x03", b"\xd0\xcf\x11\xe0"
_HEADER_WITHIN = 50
_MOST_COLUMNS = 200
_MOST_MERGED = 100_000
_NO_HEADER = "No header row was found. It needs a Name or Key column, as in the file that export gives."
_BROKEN_WORKBOOK = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, OSError, SyntaxError, IndexError)
_MERGED_RANGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z0-9:$]+)")

_TABLES = {fold(title): table for table, page in PAGES.items() for title in (page.title, *page.other_titles)}

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    table: str
    where: str
    header: Line
    rows: list[Line]
    remarks: tuple[str, ...] = ()
    is_csv: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_WORKBOOK))


def read_sheets(data: bytes) -> list[Sheet]:
    refuse_large(len(data))
    if data.startswith(_OLD_WORKBOOK):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as .xlsx or .csv.")
    return _read_workbook(data) if data.startswith(_ZIP) else [_read_csv(data)]


def _score(cells: list[str], table: str) -> int:
    names = {fold(cell) for cell in cells[:_MOST_COLUMNS]}
    titles = {"setting": "name", "settings": "name", "value": "value"} if table == "game" else fields_by_title(table)
    fields = {titles[name] for name in names if name in titles}
    is_header = fields if table in ("limit", "effect") else fields & {"name", "key"}
    return len(fields) * _MOST_COLUMNS + len(names) if is_header else 0


def _no_header(table: str) -> str:
    needs = {"game": "Setting and Value", "limit": "Counting, At least and At most", "effect": "Change, Stat and Value"}
    return f"No header row was found. It needs the columns {needs[table]}." if table in needs else _NO_HEADER


def _table_of(title: str) -> str | None:
    return _TABLES.get(fold(title)) or next((_TABLES[each] for each in spellings(fold(title)) if each in _TABLES), None)


def _slips_in(title: str) -> list[str]:
    close = [_TABLES[each] for each in difflib.get_close_matches(fold(title), _TABLES, 1, 0.8)]
    return [
        f"If the {title} sheet holds {PAGES[t].title.lower()}, rename it {PAGES[t].title}."
        for t in close
        if t != "unit"
    ]


def _refuse_many(rows: int) -> None:
    if rows > MAX_SPREADSHEET_ROWS:
        raise InputError(f"A spreadsheet holds at most {MAX_SPREADSHEET_ROWS:,} rows, and this has more.")


def _table_by_headings(top: list[Line]) -> str:
    """A CSV file, or a sheet whose title does not say, holds units or reference cards."""
    header = max((cells for _, cells in top), key=_score_untitled, default=[])
    return "referencecard" if _score(header, "referencecard") and is_of_cards(header) else "unit"


def _score_untitled(cells: list[str]) -> int:
    as_cards = _score(cells, "referencecard")
    return max(_score(cells, "unit"), as_cards if as_cards and is_of_cards(cells) else 0)


def _sheet(table: str | None, where: str, lines: Iterable[Line]) -> Sheet | None:
    filled = (line for line in lines if any(line[1]))
    top = list(islice(filled, _HEADER_WITHIN))
    table = table or _table_by_headings(top)
    header = max(top, key=lambda line: _score(line[1], table), default=None)
    if header is None or not _score(header[1], table):
        return None
    rows = [line for line in (*top, *islice(filled, MAX_SPREADSHEET_ROWS + 1)) if line[0] > header[0]]
    _refuse_many(len(rows))
    headings = ["" if isinstance(cell, Spread) else cell for cell in header[1]]
    kept, remarks = [], []
    for number, cells in (line for line in rows if line[1] != header[1]):
        cells = ["" if isinstance(cell, Spread) and not headings[index] else cell for index, cell in enumerate(cells)]
        title, *others = [cell for cell in cells if cell] or [""]
        if others and all(isinstance(cell, Spread) for cell in others):
            remarks.append(f"Passed over {where}row {number}, “{title[:40]}”, which is merged like a heading.")
        else:
            kept.append((number, cells))
    return Sheet(table, where, (header[0], headings), kept, tuple(remarks))


def _csv_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        is_remark = bool(cells) and cells[0].startswith("# ") and not any(cells[1:])
        yield number, [] if is_remark else [unguarded(clean_text(cell)) for cell in cells[:_MOST_COLUMNS]]


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    try:
        return bool(list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)))
    except csv.Error:
        return False


def _refuse_open_quote(text: str, delimiter: str, width: int, *, has_prose: bool) -> None:
    """A stray quote swallows what follows it, up to the next quote or the end of the file.

    A line of prose, such as "On a 1, 2, or 3, it fails", may look like a row, so there only the quotes can tell.
    """

    def is_row(line: str) -> bool:
        cells = [cell.strip(' "') for cell in line.split(delimiter)]
        return len(cells) >= width > 1 and any(cell.isdecimal() for cell in cells)

    lines, start = [*text.split("\n"), ""], 0
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        first, *swallowed = lines[start : reader.line_num]
        start = reader.line_num
        is_unclosed = bool(swallowed) and start == len(lines)
        if has_prose:
            is_stray = bool(swallowed) and not _is_well_quoted([first, *swallowed], delimiter)
        else:
            is_stray = first.count(delimiter) + 1 >= width and any(map(is_row, swallowed))
        if is_unclosed or is_stray:
            column = next(index for index, cell in enumerate(cells, 1) if "\n" in cell)
            opening = cells[column - 1].partition("\n")[0][:40]
            raise InputError(
                f"Row {number}, column {get_column_letter(min(column, _MOST_COLUMNS))}: the quote before “{opening}” "
                "is not closed on its row, so it swallows the rows below. Close it or remove it."
            )


def _read_csv(data: bytes) -> Sheet:
    def best_header(delimiter: str) -> int:
        return max((_score_untitled(cells) for _, cells in islice(_csv_lines(text, delimiter), 500)), default=0)

    csv.field_size_limit(MAX_UPLOAD_BYTES)
    text, guess = decode_with_guess(data)
    text = ungarbled(text) if GARBLED_MARK in text[:1000] else text
    text = re.sub(r"\A\"?sep=.\"?\n", "", text)
    delimiter = max(",;\t|", key=best_header)
    sheet = _sheet(None, "", _csv_lines(text, delimiter))
    width, has_prose = (sum(map(bool, sheet.header[1])), sheet.table == "referencecard") if sheet else (0, False)
    _refuse_open_quote(text, delimiter, width, has_prose=has_prose)
    if sheet is None:
        raise InputError(_NO_HEADER)
    remark = f"This file was read as {guess}, which is a guess. If any letters look wrong, save it as CSV UTF-8."
    return replace(sheet, remarks=(remark,) if guess else (), is_csv=True)


def _merged_ranges(archive: zipfile.ZipFile, page: Any) -> dict[tuple[int, int], CellRange]:
    """By the row and column of their first cell. openpyxl lists them only if it holds the whole sheet in memory."""
    found = _MERGED_RANGE.findall(archive.read(page._worksheet_path))
    if len(found) > _MOST_MERGED:
        raise InputError(f"{page.title} sheet: a sheet holds at most {_MOST_MERGED:,} merged cells. Unmerge them.")
    return {(area.min_row, area.min_col): area for area in (CellRange(ref.decode()) for ref in found)}


def _xlsx_lines(results: Any, written: Any) -> Iterator[Line]:
    """Some programs state a wrong size for a sheet, so it is not trusted."""
    results.reset_dimensions()
    written.reset_dimensions()
    is_garbled = False
    for number, (values, cells) in enumerate(zip(results.iter_rows(), written.iter_rows(), strict=True), 1):
        if number > 2**20:
            raise ValueError("rows past the last that a sheet can have")
        if number <= _HEADER_WITHIN:
            is_garbled |= any(GARBLED_MARK in str(value.value) for value in values)
        pairs = islice(zip(values, cells, strict=True), _MOST_COLUMNS)
        yield number, [cell_text(value, cell, is_garbled=is_garbled) for value, cell in pairs]


def _unmerged(lines: Iterable[Line], merged: dict[tuple[int, int], CellRange]) -> Iterator[Line]:
    covered: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    for number, texts in (line for line in lines if any(line[1])):
        for index, text in enumerate(texts):
            if area := merged.get((number, index + 1)):
                beside = text if isinstance(text, Unreadable) else Spread(text)
                covered.update(dict.fromkeys(range(index, min(area.max_col, _MOST_COLUMNS)), (area.max_row, beside)))
                covered[index] = area.max_row, text
        texts += [""] * (_MOST_COLUMNS - len(texts))
        for index, (last_row, text) in covered.items():
            if number <= last_row:
                texts[index] = text
        yield number, texts


def _is_read(title: str, *, is_visible: bool) -> bool:
    return bool(_table_of(title)) or (is_visible and fold(title) != fold(GUIDE))


def _pages(data: bytes) -> Iterator[tuple[str, Iterator[Line]]]:
    archive = open_zip(data)
    if "xl/workbook.xml" in archive.namelist():
        results, written = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
        for page in results.worksheets:
            if _is_read(page.title, is_visible=page.sheet_state == "visible"):
                yield page.title, _unmerged(_xlsx_lines(page, written[page.title]), _merged_ranges(archive, page))
    elif "content.xml" in archive.namelist():
        for title, is_visible, element in sheets_in(archive.read("content.xml")):
            merged: dict[tuple[int, int], CellRange] = {}
            if _is_read(title, is_visible=is_visible):
                yield title, _unmerged(rows_in(element, _MOST_COLUMNS, merged), merged)
    else:
        raise InputError("This is a zipped file, but not an .xlsx workbook. Save it as .xlsx, .ods or .csv.")


def _read_workbook(data: bytes) -> list[Sheet]:
    sheets, slips = list[Sheet](), list[str]()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
            for title, lines in _pages(data):
                named, opening = _table_of(title), list(islice(lines, 1))
                slips += [] if named else _slips_in(title)
                if sheet := _sheet(named, f"{title} sheet, ", chain(opening, lines)):
                    sheets.append(sheet)
                    _refuse_many(sum(len(each.rows) for each in sheets if each.table == sheet.table))
                elif named and opening:
                    raise InputError(f"{title} sheet: {_no_header(named)}")
    except (*_BROKEN_WORKBOOK, RecursionError) as error:
        raise InputError("This workbook is damaged. Open it, and save it again as .xlsx.") from error
    if not sheets:
        raise InputError(_NO_HEADER, *slips)
    first, *others = sorted(sheets, key=lambda sheet: list(TABLES).index(sheet.table))  # each names only earlier ones
    return [replace(first, remarks=(*slips, *first.remarks)), *others]
