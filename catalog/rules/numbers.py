"""Decimals as players read and type them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from catalog.rules.errors import MAX_POINTS, InputError
from catalog.rules.translating import gettext

ZERO = Decimal(0)
CENT = Decimal("0.01")
_FIRST_GROUPED = 10_000
_TYPED = re.compile(r"([+-]?(?:\d[\d., ]*|[.,]\d+))\s*([^\W\d_][^\d]*)?")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.\s])\d{3}(?:\1\d{3})*")
_separators: Callable[[], tuple[str, str]] | None = None


def show(value: Decimal | int) -> str:
    """13.00 reads as 13, and 2.50 as 2.5."""
    return f"{Decimal(value).normalize() + 0:f}"


def use_separators(separators: Callable[[], tuple[str, str]]) -> None:
    """It gives the reader's signs for thousands and for decimals. Until there is one, all is English."""
    global _separators
    _separators = separators


def grouped_in_english(value: Decimal | int) -> str:
    plain = Decimal(show(value))
    return f"{plain:,f}" if abs(plain) >= _FIRST_GROUPED else f"{plain:f}"


def grouped(value: Decimal | int) -> str:
    """In the reader's language, where `show` is for files and fields: 2000, but 1,150,000."""
    return localised(grouped_in_english(value))


def with_thousands(count: int) -> str:
    """As `grouped`, from a thousand up. For the limits that a refusal states."""
    return localised(f"{count:,}")


def for_a_field(value: Decimal | int) -> str:
    """With the reader's decimal sign, and no other, so that it reads back the same."""
    return localised(show(value))


def ungrouped(typed: str) -> str:
    """Where the reader writes 2,5, a typed `1.500` or `1 500` can only be 1500. Any other text stays as it is."""
    has_decimal_comma = _separators is not None and _separators()[1] == ","
    found = _IN_THOUSANDS.match(typed) if has_decimal_comma else None
    if found is None or typed[found.end() :][:1].isdigit():
        return typed
    return found[0].replace(found[1], "") + typed[found.end() :]


def localised(english: str) -> str:
    """A number as English writes it, with the reader's signs."""
    if _separators is None or english.isdecimal():
        return english
    thousands, decimals = _separators()
    return english.translate({ord(","): thousands, ord("."): decimals})


def percentage(english: str) -> str:
    # Translators: a percentage, such as 12.5%.
    return gettext("%(number)s%%") % {"number": localised(english)}


def price(value: Decimal, currency: str) -> str:
    return f"{grouped(value)} {currency}".strip()


def to_cents(value: Decimal) -> Decimal:
    return value.quantize(CENT, ROUND_HALF_UP)


def as_json(value: Decimal | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value == value.to_integral_value() else float(value)


def as_number(text: str) -> Decimal | None:
    """A stat's value as a number, or None where it is text such as D10."""
    return Decimal(text) if re.fullmatch(r"[+-]?\d{1,15}(\.\d+)?", text, re.ASCII) else None


def read_amount(text: str, currency: str = "") -> Decimal:
    """Read `13`, `13.0`, `13,5` or `13 pts`. `1,500` could be two numbers, so it is refused."""
    return _read(text, currency, three_decimals=True)


def _read(text: str, currency: str, *, three_decimals: bool) -> Decimal:
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
    if re.fullmatch(r"[+-]?\d{1,9}(\.\d{1,9})?[eE][+-]?0?\d", typed, re.ASCII):
        return Decimal(typed)
    match = _TYPED.fullmatch(typed)
    if not match or (match[2] and not _is_a_currency(match[2], currency)):
        raise _not_a_number(text)
    digits = match[1].strip()
    if three_decimals and re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", digits):
        whole = re.sub(r"[.,]", "", digits)
        refusal = gettext("“%(text)s” is ambiguous: write %(number)s, or use at most two decimals.")
        raise InputError(refusal % {"text": text, "number": whole})
    in_groups = re.fullmatch(r"([+-]?[1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
    if in_groups:
        digits = in_groups[1].replace(in_groups[2], "") + "." + (in_groups[3] or "0")
    value = as_number(re.sub(r"^\.", "0.", digits.replace(",", ".")).rstrip("."))
    if value is None:
        raise _not_a_number(text)
    return value


def _is_a_currency(word: str, currency: str) -> bool:
    # Translators: all that a player may type after a number of points, with spaces between. They are never shown.
    own = gettext("point points pt pts").lower().split()
    known = {each.rstrip(".").removesuffix("s") for each in ("", "p", "pt", "point", currency.lower(), *own)}
    return word.lower().rstrip(".").removesuffix("s") in known


def _not_a_number(text: str) -> InputError:
    return InputError(gettext("“%(text)s” is not a number.") % {"text": text})


def read_money(text: str, currency: str = "") -> Decimal:
    """As `read_amount`, where `1,500` can only be fifteen hundred."""
    return _read(text, currency, three_decimals=False)


def read_limit(text: str, currency: str = "") -> Decimal:
    """A limit has two decimals at most, so `1,500` and `1.500` can only be fifteen hundred."""
    limit = _read(text, currency, three_decimals=False)
    if not 0 < limit <= MAX_POINTS or limit != to_cents(limit):
        refusal = gettext("A limit is above 0 and at most %(most)s, with two decimals at most, not “%(text)s”.")
        raise InputError(refusal % {"most": with_thousands(MAX_POINTS), "text": text})
    return to_cents(limit)
