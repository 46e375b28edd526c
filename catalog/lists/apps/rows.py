"""A pasted text goes in; its rows come out, each less its decoration and with its price. No game is needed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from catalog.lists.apps import words
from catalog.lists.apps.words import app_words
from catalog.lists.text_layout import lines_of
from catalog.rules.errors import InputError
from catalog.rules.numbers import ZERO, read_amount, read_limit

_EMPHASIS = re.compile(r"\\(?P<escaped>[-*.#+\[\]()|>_`\\])|\*\*|__|`+|^(?:> ?)+")
_RULE = re.compile(r"[\W_]*")
_HEADING = re.compile(
    r"(?:#+ ?)?([+=]+|--+) ?(?P<framed>.*?\w.*?) ?\1(?P<after> ?[(\[][^()\[\]]*[)\]])?|#+ (?P<hashed>.+)"
)
_BULLET = re.compile(r"(?:[•◦·‣▪●○■□∙⦁▫➤]|[-*–—](?!\d+\b(?! ?[x×]))|[+.](?= )| )+")
_TAG = re.compile(r"[^\W\d]{1,10}\d{1,3}: ")  # `Char1: `, by which a header points at a unit

_AMOUNT = r"\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d{1,9}(?:[.,]\d\d?)?"
_POINTS = r"(?:pts?|points?)\b\.?"
# A bracket may hold several currencies, as in `[5 PL, 95pts]`. Squad sizes and counts are no prices.
_OTHER = r"(?!models?\b|figures?\b|x\b)[^\W\d]{1,20}"
_PRICES = (
    re.compile(
        rf"[(\[] ?(?:-?\d+ ?{_OTHER}, )*(?P<plus>\+)?(?P<amount>{_AMOUNT})"
        rf"(?: ?(?:{_POINTS})? ?/ ?(?P<limit>{_AMOUNT}))?"
        rf" ?(?P<unit>{_POINTS}|{_OTHER})?(?:, -?\d+ ?{_OTHER})* ?[)\]](?P<after> {_POINTS})?",
        re.IGNORECASE,
    ),
    re.compile(
        rf"(?<![\w(/,.])(?P<plus>\+)?(?P<amount>{_AMOUNT})(?: ?/ ?(?P<limit>{_AMOUNT}))? ?(?P<unit>{_POINTS})$",
        re.IGNORECASE,
    ),
    re.compile(rf"^(?P<amount>{_AMOUNT}) ?/ ?(?P<limit>{_AMOUNT})(?: ?(?P<unit>{_OTHER}))?$", re.IGNORECASE),
)
_PRICE_FIRST = re.compile(r"(\d{1,6}) [-–—] (.+)")
_LONGEST_LABEL = 40
GAME, FACTION = "Game", "Faction"  # labels that leave no doubt
MOST_LINES, MOST_CHARACTERS = 5_000, 200_000


@dataclass(frozen=True)
class Price:
    amount: Decimal
    limit: Decimal | None = None  # as in `1990/2000 pts`
    is_extra: bool = False  # `+15 pts`, which only an option has
    is_marked: bool = False  # with a word such as "pts", and so surely a price


@dataclass(frozen=True)
class Row:
    """`head` and `tail` are the text before and after its first price. With none, it is all head."""

    number: int
    text: str
    head: str
    tail: str = ""
    price: Price | None = None
    bullet: str = ""
    is_framed: bool = False  # as `++ Core ++` and `## Core` are
    stands_apart: bool = False  # nothing is on the line above
    tag: str = ""

    @property
    def label(self) -> tuple[str, str]:
        """The kind of the app's own word before a colon, if it is one, and what follows."""
        label, colon, value = self.text.partition(":")
        kind = app_words().kind_of_label(label) if colon and len(label) < _LONGEST_LABEL else ""
        return kind, value.strip()

    def value_of(self, label: str) -> str:
        """What follows just that label, if it has it."""
        own, colon, value = self.text.partition(":")
        return value.strip() if colon and own.casefold() == label.casefold() else ""

    @property
    def kind(self) -> str:
        """What it is as a whole, if it is an app's own line."""
        kind_of = app_words().kind_of_line
        by_head = kind_of(self.head.removesuffix(":"))
        return by_head if by_head in (words.HEADING, words.GROUP) else kind_of(self.text)


def is_too_long(text: str) -> bool:
    return len(text) > MOST_CHARACTERS or text.count("\n") >= MOST_LINES


def rows_of(text: str) -> list[Row]:
    rows: list[Row] = []
    for line in lines_of(text):
        plain = _EMPHASIS.sub(r"\g<escaped>", line.text).strip()
        if not _RULE.fullmatch(plain):
            rows.append(_row(line.number, plain, stands_apart=not rows or rows[-1].number < line.number - 1))
    return rows


def _row(number: int, text: str, *, stands_apart: bool) -> Row:
    heading = _HEADING.fullmatch(text) if len(text) < 300 else None
    bullet = ""
    if heading:
        text = heading["hashed"] or heading["framed"] + (heading["after"] or "")
    elif found := _BULLET.match(text):
        bullet, text = found[0].strip(), text[found.end() :]
    tag = _TAG.match(text)
    text = text[tag.end() :] if tag else text
    head, price, tail = _split_at_price(text)
    return Row(number, text, head, tail, price, bullet, bool(heading), stands_apart, tag[0] if tag else "")


def _split_at_price(text: str) -> tuple[str, Price | None, str]:
    if first := _PRICE_FIRST.fullmatch(text):
        return first[2], Price(Decimal(first[1])), ""
    quoted = [found.span() for found in re.finditer(r'"[^"]*"|“[^“”]*”', text)]
    for pattern in _PRICES:
        for found in pattern.finditer(text):
            amount = amount_in(found["amount"])
            if amount is None or any(start < found.start() < end for start, end in quoted):
                continue
            parts = found.groupdict()
            is_marked = bool(parts["unit"] or parts.get("after") or parts["limit"])
            price = Price(amount, amount_in(parts["limit"] or ""), bool(parts.get("plus")), is_marked)
            return text[: found.start()].rstrip(" -–—:,|="), price, text[found.end() :].lstrip(" -–—:,|")
    return text, None, ""


def amount_in(text: str) -> Decimal | None:
    """`1,500` is fifteen hundred."""
    if text and not text.strip("0.,"):
        return ZERO
    for read in (read_limit, read_amount) if text else ():
        with suppress(InputError):
            return read(text)
    return None


def our_signature_in(rows: Sequence[Row]) -> Row | None:
    """`Exported with Army Builder (Salt Marsh)`."""
    start = app_words().written.signature + " ("
    return next((row for row in rows if row.text.startswith(start) and row.text.endswith(")")), None)


def is_signed(rows: list[Row]) -> bool:
    """Whether an app has put its name to it."""
    is_an_apps = any(row.kind == words.SIGNATURE and not row.text.startswith("http") for row in rows[-6:])
    return is_an_apps or bool(our_signature_in(rows))


def looks_exported(rows: list[Row]) -> bool:
    """Whether it is signed by an app, or has prices as an app gives them."""
    priced = [row for row in rows if row.price]
    if any(row.text.lower().startswith("format:") for row in rows):  # which only our own text has
        return False
    if is_signed(rows) or any(row.is_framed for row in priced):
        return True
    is_marked = any(row.price and row.price.is_marked for row in priced)
    has_parts = any(row.tail for row in priced) or any(row.bullet and not row.price for row in rows)
    return bool(priced) and (is_marked or len(priced) > 2) and (has_parts or len(priced) > 2)
