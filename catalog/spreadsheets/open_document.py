"""An .ods file's content goes in; each sheet's cells come out as the text that an .xlsx workbook would give."""

import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from openpyxl.worksheet.cell_range import CellRange

from catalog.rules.numbers import show
from catalog.spreadsheets.cells import NO_RESULT, TURNED_INTO_DATE, Formatted, Unreadable
from catalog.text import clean_text

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def sheets_in(content: bytes) -> Iterator[tuple[str, bool, Element]]:
    """Each sheet's title, whether it is visible, and its element."""
    root = fromstring(content)
    styles = root.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    hidden = {style.get(f"{_STYLE}name") for style in styles}
    for sheet in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        yield sheet.get(f"{_TABLE}name", ""), sheet.get(f"{_TABLE}style-name") not in hidden, sheet


def rows_in(sheet: Element, width: int, merged: dict[tuple[int, int], CellRange]) -> Iterator[tuple[int, list[str]]]:
    """Only rows that hold something, `width` cells at most. A merged cell is put in `merged` as it is met."""
    number = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        texts: list[str] = []
        for cell in row:
            column, across, down = len(texts) + 1, _count(cell, "columns-spanned"), _count(cell, "rows-spanned")
            if across > 1 or down > 1:
                merged[number, column] = CellRange(None, column, number, column + across - 1, number + down - 1)
            texts += [_cell_text(cell)] * min(_count(cell, "columns-repeated"), width - len(texts))
        repeats = _count(row, "rows-repeated")
        if any(texts):
            yield from ((each, list(texts)) for each in range(number, number + repeats))
        number += repeats


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))


def _words(element: Element) -> str:
    inner = ((_BLANKS.get(child.tag, "") * _spaces(child) or _words(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _spaces(element: Element) -> int:
    return min(int(element.get(f"{_TEXT}c", "1")), 8)


def _cell_text(cell: Element) -> str:
    kind, paragraphs = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    text = clean_text("\n".join(map(_words, paragraphs)))
    if cell.get(f"{_CALC}value-type") == "error":
        return Unreadable(f"this cell holds the error {text}.")
    if kind in ("date", "time"):
        return Unreadable(TURNED_INTO_DATE)
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", text).capitalize()
    if kind not in ("float", "percentage", "currency"):
        return Unreadable(NO_RESULT) if cell.get(f"{_TABLE}formula") and not (kind or paragraphs) else text
    number = Decimal(f"{float(cell.attrib[f'{_OFFICE}value']):.12g}")
    if kind == "percentage":
        text = f"{show(number * 100)}%"
    elif re.fullmatch(r"[-−]?[\d.,\s]*|#+", text):  # a format that only rounds or groups digits hides nothing
        text = show(number)
    formatted = Formatted(text)
    formatted.number = show(number)
    return formatted
