"""The fields of a list's JSON, checked. Its numbers arrive as text, as they were written."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from catalog.lists import refusals as refuse
from catalog.lists.apps.sentences import ON_LINE
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.rules.numbers import with_thousands
from catalog.rules.sentences import DEEP_SELECTIONS, TOO_MANY_MODELS
from catalog.text import clean_line, clean_text

Item = Mapping[str, Any]
_T = TypeVar("_T")
_IN_ITEM = {
    "unit": refuse.IN_UNIT,
    "option": refuse.IN_OPTION,
    "force": refuse.IN_FORCE,
    "limit": refuse.IN_LIMIT,
    "pack": refuse.IN_PACK,
    "house unit": refuse.IN_HOUSE_UNIT,
    "line": ON_LINE,
}


def text_in(data: Item, name: str) -> str:
    value = data.get(name)
    if value is not None and not isinstance(value, str):
        raise InputError(refuse.NOT_TEXT(field=name))
    return clean_text(value or "") if name == "notes" else clean_line(value or "")


def whole_in(item: Item, name: str, default: int, most: int = MAX_MODELS) -> int:
    text = (text_in(item, name) or str(default)).removesuffix(".0")
    if not (text.isdecimal() and len(text) < 12 and min(1, default) <= int(text) <= most):
        raise InputError(refuse.NOT_WHOLE(field=name, most=with_thousands(most), text=text[:20]))
    return int(text)


def checked_names(nickname: str, note: str) -> tuple[str, str]:
    if len(nickname) > MAX_NAME_LENGTH or len(note) > MAX_NOTE_LENGTH:
        raise InputError(refuse.LONG_NAMES(nickname=MAX_NAME_LENGTH, note=with_thousands(MAX_NOTE_LENGTH)))
    return nickname, note


def names_in(item: Item) -> tuple[str, str]:
    return checked_names(text_in(item, "nickname"), text_in(item, "note"))


def read_each(items: Any, what: str, depth: int, read: Callable[[Item], _T]) -> list[_T]:
    """A refusal says which item it is about."""
    if depth > MAX_NESTING:
        raise InputError(DEEP_SELECTIONS(most=MAX_NESTING))
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(refuse.NOT_LISTS() if what in ("unit", "option") else refuse.NOT_A_LIST(field=f"{what}s"))
    if len(items) > 2 * MAX_MODELS:
        raise InputError(TOO_MANY_MODELS(most=with_thousands(MAX_MODELS)))
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(read(item))
        except InputError as error:
            raise InputError(_IN_ITEM[what](number=number, problem=str(error))) from error
    return found
