"""A Job is in the language that is active as it is planned. These choose that language, and put Messages into it."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from operator import is_
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from armybuilder.hosting.languages import ENGLISH, language_called
from catalog.rules.messages import Message
from catalog.rules.translating import get_language

_T = TypeVar("_T")
_Arguments = ParamSpec("_Arguments")


def in_language_asked(
    view: Callable[Concatenate[HttpRequest, _Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, _Arguments], HttpResponse]:
    """For a view that prints: in the page's language, unless its address has `?language=de`."""

    @wraps(view)
    def printing(request: HttpRequest, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> HttpResponse:
        with translation.override(language_called(request.GET.get("language") or get_language())):
            return view(request, *arguments, **named)

    return printing


def in_words(data: _T) -> _T:
    """With each Message in it as plain text. To whatever joins, measures or wraps one, it would be its English."""
    return data if get_language() == ENGLISH else _in_words(data)


def _in_words(data: Any) -> Any:
    """What holds no Message is not copied."""
    if isinstance(data, str):
        return str(data) if isinstance(data, Message) else data
    if isinstance(data, tuple):
        items = tuple(map(_in_words, data))
        return data if all(map(is_, items, data)) else items
    if not is_dataclass(data):
        return data
    own = ((field.name, getattr(data, field.name)) for field in fields(data))
    changed = {name: said for name, value in own if value and (said := _in_words(value)) is not value}
    return replace(data, **changed) if changed else data  # type: ignore[type-var]
