"""The small parts of a typed line: its bullet, a count, a qualifier, and what parts it from the next thing."""

import re
from collections.abc import Iterator

from catalog.lists import refusals as refuse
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
DROPPED = re.compile(r"(?:no|without) (.+)", re.IGNORECASE)
HAS_OPTIONS = re.compile(r":| with | w/", re.IGNORECASE)
QUALIFIED = re.compile(r"(.+?) ?\(([^()]+)\)")
SYNTAX = re.compile(r'[:,;#~\[\]"“”]')
_AFTER_A_NAME = re.compile(r""" ?[(\["“#]| ['‘«„]| [-–—=] | \d+(?: ?(?:p|pts?|points?))?$""")
_NUMBERED = re.compile(r"no\. ?(\d{1,4})", re.IGNORECASE)
# What is quoted, bracketed or a note is matched too, so that a separator inside it is not.
_SEPARATOR = re.compile(
    r'"[^"]*"|“[^”]*”|\([^()]*\)|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|(?<=.)#.*|'
    r"(?P<between>[,;](?!\d+\b[^ x×])(?: and\b)?| (?:and|plus|[&+/]) )",
    re.IGNORECASE,
)


def without_bullet(text: str) -> str:
    return BULLET.sub("", text) or text


def bullet_of(text: str) -> str:
    """Less its number, so that the lines of a numbered list have the same one."""
    return re.sub(r"[\d\s]", "", text.removesuffix(without_bullet(text)))


def names_in(text: str) -> Iterator[str]:
    """What the name on a line could be, less its bullet, its count and anything from a bracket or dash onwards."""
    text = BULLET.sub("", text.replace("**", ""))
    for each in (text, _AFTER_A_NAME.split(text)[0]):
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


def plain(name: str) -> str:
    """Less the signs that our notation uses, which matching ignores."""
    rounded = name.replace("[", "(").replace("]", ")")
    return " ".join(SYNTAX.sub(" ", rounded).split()) or "unnamed"


def number_in_name(text: str) -> tuple[str, int]:
    """`Pikeman (no. 2)` is the second of that name. With no such number, it is 0."""
    qualified = QUALIFIED.fullmatch(text)
    numbered = qualified and _NUMBERED.fullmatch(qualified[2])
    return (qualified[1], int(numbered[1])) if qualified and numbered else (text, 0)


def spans_of_pieces(line: str) -> Iterator[tuple[int, int]]:
    """Where each thing stands in `3 pikemen, 1 cannon and a cart`."""
    cuts = [found.span() for found in _SEPARATOR.finditer(line) if found["between"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line)]
    return ((start, end) for start, end in zip(starts, ends, strict=True) if line[start:end].strip())


def pieces_of(line: str) -> Iterator[str]:
    return (line[start:end].strip() for start, end in spans_of_pieces(line))


def bracketed(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets, round or square, opens and closes."""
    depth = start = 0
    for found in re.finditer(r"[()\[\]]", text):
        if found[0] in "([":
            start = start if depth else found.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, found.start()


def split_options(text: str) -> Iterator[tuple[str, str]]:
    """Each option with the text inside its brackets."""
    depth, head, inner = 0, "", ""
    for char in text + ",":
        depth -= char == "]"
        if depth < 0:
            raise InputError(refuse.NEVER_OPENED())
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
        raise InputError(refuse.NEVER_CLOSED())
