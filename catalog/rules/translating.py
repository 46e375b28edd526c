"""`gettext` for the engines, which import no Django. It gives the reader's language at once.

So it is for a text that is shown and forgotten, such as a refusal. One that is kept or stored is a `Message`.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol


class Translator(Protocol):
    def get_language(self) -> str | None: ...
    def override(self, language: str, /) -> AbstractContextManager[object]: ...
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def npgettext(self, context: str, singular: str, plural: str, number: int, /) -> str: ...


_translator: Translator | None = None


def use_translator(translator: Translator) -> None:
    """It must know the reader's language. Until there is one, all is English."""
    global _translator
    _translator = translator


def foreign_translator() -> Translator | None:
    """None while the reader's language is English."""
    return None if _translator is None or _translator.get_language() == "en" else _translator


def get_language() -> str:
    """For the key of whatever keeps a text."""
    return (_translator and _translator.get_language()) or "en"


@contextmanager
def in_english() -> Iterator[None]:
    """Also a decorator. Django's own `override` is one too, but shares what it must restore among threads."""
    with _translator.override("en") if _translator else nullcontext():
        yield


def gettext(message: str) -> str:
    return translator.gettext(message) if (translator := foreign_translator()) else message


def ngettext(singular: str, plural: str, number: int) -> str:
    if translator := foreign_translator():
        return translator.ngettext(singular, plural, number)
    return singular if number == 1 else plural
