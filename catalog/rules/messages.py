"""What people read, as a code with values: made in English, kept as JSON, and put into a language when it is shown.

`pgettext_lazy` and `npgettext_lazy` are our own, with no Django in them. They bear the names that `makemessages`
looks for, and a message's code is its context there.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeAlias

from catalog.rules.numbers import grouped, grouped_in_english, show
from catalog.rules.translating import foreign_translator

# A text may be a Message. A Decimal is an amount, shown with its thousands grouped. A tuple is shown with commas.
Value: TypeAlias = "str | int | Decimal | tuple[Value, ...]"

_BLANK = re.compile(r"%\((\w+)\)s")
_CODES = "messages"  # the key under which a stored record has its messages
TEMPLATES: dict[str, MessageTemplate] = {}


@dataclass(frozen=True)
class MessageTemplate:
    """Call it with its values to make a Message. With a `plural`, the value `count` picks the form."""

    code: str
    singular: str
    plural: str = ""

    @cached_property
    def blanks(self) -> frozenset[str]:
        return frozenset(_BLANK.findall(self.singular + self.plural)) | ({"count"} if self.plural else set())

    @cached_property
    def closing_blank(self) -> str:
        """The one that ends it, if any."""
        return next((blank for blank in self.blanks if self.singular.endswith(f"%({blank})s")), "")

    def __call__(self, **values: Value) -> Message:
        return Message(self, values)


def pgettext_lazy(code: str, template: str) -> MessageTemplate:
    return npgettext_lazy(code, template, "")


def npgettext_lazy(code: str, singular: str, plural: str) -> MessageTemplate:
    template = MessageTemplate(code, singular, plural)
    if TEMPLATES.setdefault(code, template) != template:
        raise ValueError(f"Two messages have the code {code}.")
    return template


class Message(str):
    """To a program it is its English, as released. `str()`, an f-string or a page gives it in the reader's language."""

    template: MessageTemplate
    values: Mapping[str, Value]

    def __new__(cls, template: MessageTemplate, values: Mapping[str, Value]) -> Message:
        form = template.plural if template.plural and _count_in(values) != 1 else template.singular
        message = str.__new__(cls, _filled(form, values, english) if values else form % ())
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.values)

    def __str__(self) -> str:
        if (translator := foreign_translator()) is None:
            return english(self)
        template = self.template
        if template.plural:
            form = translator.npgettext(template.code, template.singular, template.plural, _count_in(self.values))
        else:
            form = translator.pgettext(template.code, template.singular)
        try:
            return _filled(form, self.values, str)
        except (KeyError, TypeError, ValueError):  # a translation with a mistyped blank
            return english(self)

    @property
    def code(self) -> str:
        return self.template.code


# A text as it is, and a Message in English: for a list or a file, which reads the same whoever asked for it.
english: Callable[[str], str] = str.__str__


def _count_in(values: Mapping[str, Any]) -> int:
    """Plural rules take whole numbers, so a fraction counts as several."""
    count = values["count"]
    return int(count) if count == int(count) else 2


def _filled(form: str, values: Mapping[str, Value], word: Callable[[str], str]) -> str:
    shown = {}
    for name, value in values.items():  # a tap makes dozens of messages, and most values are texts
        shown[name] = word(value) if isinstance(value, str) else _shown(value, word)
    return form % shown


def _shown(value: Value, word: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return word(value)
    if isinstance(value, tuple):
        return ", ".join([_shown(each, word) for each in value])
    if isinstance(value, Decimal):
        return grouped_in_english(value) if word is english else grouped(value)
    return str(value)


def to_json(value: Value) -> Any:
    if isinstance(value, Message):
        return {"code": value.code, "values": {name: to_json(each) for name, each in value.values.items()}}
    if isinstance(value, tuple | list):
        return [to_json(each) for each in value]
    return {"amount": show(value)} if isinstance(value, Decimal) else value


def from_json(data: Any, stored_english: str) -> str:
    """The Message, or else the English that was stored beside it: its code may have gone, or its blanks changed."""
    with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        if data and isinstance(message := _value_from(data), Message):
            return message
    return stored_english


def _value_from(data: Any) -> Value:
    if isinstance(data, str | int):
        return data
    if isinstance(data, list):
        return tuple(map(_value_from, data))
    if "amount" in data:
        return Decimal(data["amount"])
    template = TEMPLATES[data["code"]]
    if data["values"].keys() != template.blanks:
        raise ValueError(f"The blanks of {template.code} have changed.")
    return Message(template, {name: _value_from(each) for name, each in data["values"].items()})


def with_codes(record: dict[str, Any], *names: str) -> dict[str, Any]:
    """A record to store as JSON, which keeps only the English of a Message. `names` hold messages, or lists of them."""
    return {**record, _CODES: {name: to_json(record[name]) for name in names}}


def with_messages(record: dict[str, Any]) -> dict[str, Any]:
    """A stored record, ready to show. One from before there were codes stays as it is."""
    found = dict(record)
    for name, data in record.get(_CODES, {}).items():
        stored = record[name]
        found[name] = list(map(from_json, data, stored)) if isinstance(stored, list) else from_json(data, stored)
    return found
