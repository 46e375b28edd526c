"""One cell as text, and what a spreadsheet program may have done to it on the way."""

import datetime
import re
from decimal import Decimal
from typing import Any

from openpyxl.utils.escape import unescape

from catalog.rules.errors import InputError
from catalog.rules.numbers import show
from catalog.spreadsheets.layout import unguarded
from catalog.spreadsheets.number_formats import shown
from catalog.text import clean_text

# LibreOffice can open our CSV as Windows-1252. It then saves the byte-order mark as these letters.
GARBLED_MARK = "ï»¿"
TURNED_INTO_DATE = "the spreadsheet turned this into a date or time. Format the cell as text and retype it."
NO_RESULT = "this formula has no saved result. Open the workbook and save it, or type the value."
_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]|#N/A|#{3,}|Err:\d{3}")
_MONTH = (
    r"(?:jan(?:v|uary)?|feb(?:ruary)?|mar(?:s|ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|mrz|mär|mai|okt|dez|févr|avr|juin|juil|août|déc|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out|mrt|mei|maj"
    r"|sty|lut|kwi|cze|lip|sie|wrz|paź|lis|gru|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\.?"
)
# Range bands such as 6/12/18 are no dates, so a date in figures needs a whole year or a leading zero.
_DATE = re.compile(
    rf"""
    \d\d?[-./ ]\ ?{_MONTH}(?:[-./ ]\d{{2,4}})? | {_MONTH}[-./ ]\d{{1,4}}(?:,\ \d{{4}})?
    | (?: \d\d?[-./]\d\d?[-./](?:19|20)\d\d | (?:19|20)\d\d[-./]\d\d?[-./]\d\d? ) (?:[ T]\d\d?:.*)?
    | 0[1-9][-./]\d\d[-./]\d\d | \d\d[-./]0[1-9][-./]\d\d
    | \d\d?:\d\d:\d\d(?:\ [ap]m)? | \d\d?:\d\d\ [ap]m | 0\d:\d\d
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Unreadable(str):
    """A cell whose meaning we will not guess. The text says why."""


class Formatted(str):
    """A number as its cell shows it, such as `3+` or `$13.00`."""

    number: str


class Spread(str):
    """The text of a merged cell, in a column to the right of its own."""


def ungarbled(text: str) -> str:
    """Undo what opening our CSV as Windows-1252 did to its letters. Those typed since then stay."""

    def restore(run: re.Match[str]) -> str:
        try:
            return b"".join(map(_byte_of, run[0])).decode()
        except UnicodeError:
            return run[0]

    return re.sub(r"[^\x00-\x7f]+", restore, text)


def _byte_of(letter: str) -> bytes:
    """LibreOffice keeps the five bytes that Windows-1252 lacks at U+F100 and above."""
    return bytes([ord(letter) - 0xF100]) if "\uf180" <= letter <= "\uf19f" else letter.encode("cp1252")


def cell_text(result: Any, written: Any, *, is_garbled: bool) -> str:
    """`result` is a workbook's cell with its saved value, and `written` is the same cell with its formula."""
    value = result.value
    if value is None:
        if written.data_type == "f" and result.data_type == "n":  # an empty result is saved as text
            return Unreadable(NO_RESULT)
        return ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(TURNED_INTO_DATE)
    if result.data_type == "e" or (written.data_type == "f" and _ERROR.fullmatch(str(value))):
        return Unreadable(f"this cell holds the error {value}.")
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(f"{value:.12g}")
        formatted = Formatted(clean_text(shown(number, result.number_format)))
        formatted.number = show(number)
        return formatted
    text = clean_text(unescape(ungarbled(str(value)) if is_garbled else str(value)))
    # Our workbooks format their text as text. Any other may have been made from our CSV, apostrophes and all.
    return text if result.number_format == "@" else unguarded(text)


def refuse_mangled(text: str) -> None:
    """CSV does not say what a cell held, so a date or an error is known only by its look."""
    if _DATE.fullmatch(text):
        raise InputError(f"“{text}”: {TURNED_INTO_DATE}")
    if _ERROR.fullmatch(text):
        raise InputError(f"this cell holds the error {text}.")
