"""One field's value as the text of a cell, and back from what people type."""

import re
from typing import Any

from django.db import models

from catalog.content.values import read_stat, read_value
from catalog.models.stored import AnyField, fields_of, plain
from catalog.rules.errors import InputError
from catalog.rules.names import fold, nearest
from catalog.rules.numbers import as_number, read_amount, show
from catalog.rules.rows import Row
from catalog.spreadsheets.cells import Formatted, refuse_mangled

_YES = ("yes", "y", "x", "true", "1", "on", "✓", "✔", "☑")
_NO = ("no", "n", "false", "0", "off", "-", "–", "☐")
_NO_BOUND = ("any", "anynumber", "unlimited", "nolimit", "-", "–", "∞")
_RANGE = re.compile(r"(?:(\d+)(?: ?(?:-|–|—|to|\.\.+) ?(\d+)|( ?\+| or more))?|up to (\d+))(?: figures?| models?)?")
_FIGURE = re.compile(r"[+\-−]?(?:[0-9]+(?:[.,][0-9]+)?|[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?)")


def when_blank(field: AnyField) -> Any:
    return None if field.null else plain(field, field.get_default())


def choices_of(field: AnyField) -> dict[Any, str]:
    if isinstance(field, models.BooleanField):
        return {True: "yes", False: "no"}
    return {value: str(label) for value, label in field.flatchoices}


def write_plain(field: AnyField, value: Any) -> str:
    return "" if value is None else choices_of(field).get(value, str(value))


def read_plain(field: AnyField, text: str, currency: str = "") -> Any:
    """A blank cell is the field's default, or nothing where it may be empty."""
    if not text:
        return when_blank(field) if field.has_default() or field.blank else read_value(field, "")
    if isinstance(field, models.BooleanField):
        if fold(text) not in (*_YES, *_NO):
            raise InputError(f"write yes or no, not “{text[:80]}”.")
        return fold(text) in _YES
    if field.choices:
        return _choice(text, choices_of(field))
    if isinstance(field, models.DecimalField | models.IntegerField):
        if field.null and fold(text) in _NO_BOUND:
            return None
        if field.name == "default_count" and fold(text) in (*_YES, *_NO):
            return int(fold(text) in _YES)
        return read_value(field, number_in(text, currency))
    if field.name == "colour" and not text.startswith("#"):
        text = f"#{text}"
    return read_value(field, text)


def number_in(text: str, currency: str = "") -> str:
    return show(read_amount(text.number if isinstance(text, Formatted) else text.strip("$€£ ") or text, currency))


def _choice(text: str, choices: dict[Any, str]) -> Any:
    for value, label in choices.items():
        if fold(text) in (fold(value), fold(label)):
            return value
    raise InputError(f"“{text[:80]}” is not one of the choices. {nearest(text, choices.values())}")


def write_figures(unit: Row) -> str:
    least, most = unit["least_size"], unit["most_size"]
    if least == most:
        return "" if least == 1 else str(least)
    return f"{least} to {most}" if most else f"{least} or more"


def read_figures(text: str) -> Row:
    match = _RANGE.fullmatch("1+" if fold(text) in ("any", "anynumber") else " ".join(text.lower().split()) or "1")
    if not match:
        raise InputError(f"“{text[:80]}” is not a number of figures. Write 5, 1 to 5, or 3 or more.")
    least, most = match[1] or "1", None if match[3] else match[2] or match[4] or match[1]
    fields = fields_of("unit")
    return {"least_size": read_value(fields["least_size"], least), "most_size": read_value(fields["most_size"], most)}


def stat_from(text: str, old: str, suffix: str, *, is_csv: bool) -> str:
    """A number is read however it was saved, and one that has not changed keeps its spelling, such as +2."""
    value = read_stat(text)
    if value == old:
        return old
    if is_csv:
        refuse_mangled(value)
    figure = re.sub("[”″]", '"', value).removesuffix(suffix).strip() if suffix else value
    if not _FIGURE.fullmatch(figure):
        return value
    number = read_amount(figure)
    return old if number == as_number(old) and figure[0] != "+" else "+" * (figure[0] == "+") + show(number)
