"""One value from a file, checked by its model field and put into the form that content uses."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from catalog.models.stored import AnyField, plain
from catalog.rules.choices import Selection, in_order, selection_to_json
from catalog.rules.errors import MAX_MODELS, MAX_NESTING, InputError
from catalog.rules.numbers import read_amount, show
from catalog.text import clean_line

MAX_STAT_LENGTH = 60
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_value(field: AnyField, raw: Any) -> Any:
    if field.name == "stats":
        return _stats(raw or {})
    if field.name == "set_force":
        return [selection_to_json(selection) for selection in _selections(raw or [], 1)]
    if isinstance(raw, dict | list):
        raise InputError("This takes a single value.")
    if field.null and raw in (None, "", "null", "~"):
        return None
    text = "" if raw is None else str(raw)
    if isinstance(field, models.BooleanField):
        if text.lower() not in _TRUTH:
            raise InputError(f"Write true or false, not “{text}”.")
        return _TRUTH[text.lower()]
    if field.is_relation:
        return text
    is_number = isinstance(field, models.DecimalField | models.IntegerField)
    value = show(read_amount(text)) if is_number else plain(field, text)
    try:
        if not value and not field.blank:
            raise ValidationError("This cannot be blank.")
        return plain(field, field.clean(value, None))
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error


def read_stat(text: str) -> str:
    value = clean_line(text)
    if len(value) > MAX_STAT_LENGTH:
        raise InputError(f"A stat holds at most {MAX_STAT_LENGTH} characters. Put longer text in an ability.")
    return value


def _stats(raw: Any) -> dict[str, str]:
    if not isinstance(raw, dict) or any(isinstance(value, dict | list) for value in raw.values()):
        raise InputError("Write stats as pairs of a column's key and a value.")
    return {str(key): stat for key, value in raw.items() if (stat := read_stat(str(value)))}


def _selections(raw: Any, depth: int) -> list[Selection]:
    shape = "A set force is a list of selections, each with a key and perhaps a count, size, nickname and options."
    if depth > MAX_NESTING or not isinstance(raw, list):
        raise InputError(shape)
    found = []
    for item in raw:
        known = {"key", "count", "size", "nickname", "note", "options"}
        if not isinstance(item, dict) or "key" not in item or item.keys() - known:
            raise InputError(shape)
        numbers = [str(item.get(name, 1)) for name in ("count", "size")]
        if not all(n.isdecimal() and len(n) < 5 and 1 <= int(n) <= MAX_MODELS for n in numbers):
            raise InputError(f"A count or size in a set force is from 1 to {MAX_MODELS:,}.")
        key, nickname, note = (clean_line(str(item.get(name, ""))) for name in ("key", "nickname", "note"))
        options = in_order(_selections(item.get("options", []), depth + 1))
        found.append(Selection(key, int(numbers[0]), int(numbers[1]), nickname, note, options))
    return found
