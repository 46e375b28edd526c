"""The parts of a unit's line that every game writes alike: its bullet, count, size and options."""

import re
from collections.abc import Callable, Iterator

from catalog.rules.errors import InputError
from catalog.rules.names import COUNT_WORDS

MAX_LINE_LENGTH = 10_000
BULLET = re.compile(r"^(?:[-*+>](?!\d)|[•◦·‣▪●○■□–—]|(?:\d{1,4}[.)]|# ?\d{1,4}[.):]?)(?=\s)|\[[ xX]?\]|\s)+")
_COUNTS = (
    re.compile(r"(?P<count>-?\d+) ?[x×*х] (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>-?\d+) (?P<name>.+)"),
    re.compile(r"(?P<count>-?\d+) ?[x×*](?P<name>.+)", re.IGNORECASE),
    re.compile(r"[x×](?P<count>\d+) (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?\(?[x×*] ?(?P<count>\d+)\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) \(?(?P<count>\d+) ?[x×]\)?", re.IGNORECASE),
)
SQUAD_SIZE = r"(\d{1,9}) ?(?:figures?|figs?|models?)"


def without_bullet(text: str) -> str:
    return BULLET.sub("", text) or text


def names_in(text: str) -> Iterator[str]:
    """What the name on a line could be, less its bullet, its count and anything from a bracket or dash onwards."""
    text = BULLET.sub("", text)
    for each in (text, re.split(r' ?[(\["“#]| [-–—=] | \d+$', text)[0]):
        yield from (name for name, _ in readings_of(each.strip()))


def readings_of(text: str) -> Iterator[tuple[str, int]]:
    """The whole as a name first, since a name may start with a figure, then each way of giving a count."""
    yield text, 1
    for pattern in _COUNTS:
        if (match := pattern.fullmatch(text)) and len(match["count"]) < 100:
            yield match["name"], int(match["count"])
    word, _, name = text.partition(" ")
    if name and word.lower() in COUNT_WORDS:
        yield name, COUNT_WORDS[word.lower()]


def refuse_a_bare_number(text: str, is_known: Callable[[str], bool]) -> None:
    """`Pikeman 3` may be three of them, the third, or a price."""
    name, _, number = text.strip().rpartition(" ")
    if name and number.isdecimal() and is_known(name):
        raise InputError(f"the number in “{text[:100]}” is unclear. If it is how many, write “{number}x {name}”.")


def split_options(text: str) -> Iterator[tuple[str, str]]:
    """Each option with the text inside its brackets."""
    depth, head, inner = 0, "", ""
    for char in text + ",":
        depth -= char == "]"
        if depth < 0:
            raise InputError("a “]” has no “[” before it.")
        if depth:
            inner += char
        elif char in ",;":
            if head.strip() or inner:
                yield head.strip(), inner
            head = inner = ""
        elif char not in "[]":
            head += char
        depth += char == "["
    if depth:
        raise InputError("a “[” is never closed with “]”.")
