"""What stands around a name on a typed line: what is quoted, a note, a squad's size and a price."""

import re
from contextlib import suppress
from decimal import Decimal

from catalog.lists.grammar import SQUAD_SIZE
from catalog.lists.items import StatedPrice
from catalog.rules.errors import InputError
from catalog.rules.numbers import read_amount, read_limit

_DOUBLE = r'#(?P<note>.*)|"(?P<straight>(?:[^"]|"")*)"|“(?P<curly>[^“”]*)”'
_OTHER = r"""[“„«](?P<foreign>[^“”»]*)[”“»"]|(?<= )['‘](?P<single>[^'’]+)['’](?!\w)"""
_DOUBLE_QUOTES, _ANY_QUOTES = re.compile(_DOUBLE), re.compile(f"{_DOUBLE}|{_OTHER}")
# While a line is parsed, each quoted text is stood in for by one character of this private range.
_FIRST_MARK, _MARK = 0xF0000, re.compile("[\U000f0000-\U000ffffd]")

_SIZE = re.compile(rf"[(\[] ?{SQUAD_SIZE} ?(?:[)\]]|(?P<goes_on>[,;]))", re.IGNORECASE)
_NUMBER = r"\d{1,9}(?:[.,]\d\d?)?"
_BARE_PRICE = re.compile(rf"(?<=.)(?: ?[(\[] ?({_NUMBER}) ?[)\]]| ?[-–—=@] ?({_NUMBER}))$")


class Quoted:
    """A line with its note and its quoted texts set aside, so that no sign in those is taken for notation.

    Double quotes always count. Others count if `any_quotes`, since a name may have them too.
    """

    def __init__(self, line: str, *, any_quotes: bool = True) -> None:
        self.note = ""
        self._texts: list[str] = []
        pattern = _ANY_QUOTES if any_quotes else _DOUBLE_QUOTES
        self.rest = pattern.sub(self._set_aside, _MARK.sub("", line)).strip()

    def _set_aside(self, found: re.Match[str]) -> str:
        text = found[found.lastgroup or 0].strip()
        if found.lastgroup == "note":
            self.note = text
            return ""
        self._texts.append(text.replace('""', '"') if found.lastgroup == "straight" else text)
        return chr(_FIRST_MARK + len(self._texts) - 1)

    def words_in(self, part: str) -> str:
        """A part of `rest`, less what is quoted, and less the stars that make it bold."""
        return " ".join(_MARK.sub(" ", part).replace("**", "").split())

    def names_in(self, part: str) -> tuple[str, str]:
        """The first quoted text in a part of `rest` is a nickname, and a second one is a note."""
        nickname, note, *_ = [*(self._texts[ord(mark) - _FIRST_MARK] for mark in _MARK.findall(part)), "", ""]
        return nickname, note


def cut_size(text: str) -> tuple[str, int | None]:
    """`Squad (10 models, 90 pts)` leaves `Squad (90 pts)`."""
    found = _SIZE.search(text)
    if not found:
        return text, None
    kept = found[0][0] if found["goes_on"] else " "
    return " ".join(text.replace(found[0], kept, 1).split()), int(found[1])


def cut_price(text: str, currency: str) -> tuple[str, StatedPrice | None]:
    """One that ends the text, and has a word such as `pts`."""
    words = "|".join(["pts?", "points?", "p", re.escape(currency or "pt") + "?"])
    amount = rf"(-?\d[\d.,]{{0,12}}) ?(?:{words})\.?( each)?"
    found = re.search(rf"(?:[(\[] ?{amount} ?[)\]]|(?:^|(?: ?[-–—=,])? ){amount})$", text, re.IGNORECASE)
    if not found:
        return text, None
    price = StatedPrice(_amount_in(found[1] or found[3]), is_each=bool(found[2] or found[4]))
    return text[: found.start()].strip(), price


def cut_bare_price(text: str) -> tuple[str, StatedPrice | None]:
    found = _BARE_PRICE.search(text)
    return (text[: found.start()], bare_price(found[1] or found[2])) if found else (text, None)


def bare_price(text: str) -> StatedPrice | None:
    """Where the text is only a number."""
    return StatedPrice(Decimal(text.replace(",", ".")), is_bare=True) if re.fullmatch(_NUMBER, text) else None


def _amount_in(text: str) -> Decimal | None:
    """`1,500` is fifteen hundred, as in a limit."""
    for read in (read_amount, read_limit):
        with suppress(InputError):
            return read(text)
    return None
