"""The fields of a list's JSON, checked. Its numbers arrive as text, as they were written."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.text import clean_line, clean_text

Item = Mapping[str, Any]
_T = TypeVar("_T")


def text_in(data: Item, name: str) -> str:
    value = data.get(name)
    if value is not None and not isinstance(value, str):
        raise InputError(f"“{name}” must be text or a number.")
    return clean_text(value or "") if name == "notes" else clean_line(value or "")


def whole_in(item: Item, name: str, default: int, most: int = MAX_MODELS) -> int:
    text = (text_in(item, name) or str(default)).removesuffix(".0")
    if not (text.isdecimal() and len(text) < 12 and min(1, default) <= int(text) <= most):
        raise InputError(f"“{name}” is a whole number from 1 to {most:,}, not “{text[:20]}”.")
    return int(text)


def checked_names(nickname: str, note: str) -> tuple[str, str]:
    if len(nickname) > MAX_NAME_LENGTH or len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"a nickname holds {MAX_NAME_LENGTH} characters at most, and a note {MAX_NOTE_LENGTH:,}.")
    return nickname, note


def names_in(item: Item) -> tuple[str, str]:
    return checked_names(text_in(item, "nickname"), text_in(item, "note"))


def read_each(items: Any, what: str, depth: int, read: Callable[[Item], _T]) -> list[_T]:
    """A refusal says which item it is about."""
    if depth > MAX_NESTING:
        raise InputError(f"A file nests at most {MAX_NESTING} selections deep.")
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        lists = "“units” and “options” must be lists" if what in ("unit", "option") else f"“{what}s” must be a list"
        raise InputError(f"{lists} of objects, each with a key or a name.")
    if len(items) > 2 * MAX_MODELS:
        raise InputError(f"A roster holds at most {MAX_MODELS:,} models.")
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(read(item))
        except InputError as error:
            raise InputError(f"{what} {number}: {error}") from error
    return found
