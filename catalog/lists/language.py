"""A list is written and read in English, whatever the language of the page that it goes through."""

from collections.abc import Callable
from decimal import Decimal

from catalog.lists.refusals import NOT_A_NUMBER
from catalog.rules.errors import InputError
from catalog.rules.translating import in_english


def as_in_english(read: Callable[[str, str], Decimal], text: str, currency: str = "") -> Decimal:
    """A field takes its reader's own word for points, and a list must not. A refusal is in the reader's language."""
    read(text, currency)
    try:
        with in_english():
            return read(text, currency)
    except InputError:
        raise InputError(NOT_A_NUMBER(text=text)) from None
