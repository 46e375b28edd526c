"""Styled text goes in; strips come out: slices of a column, one line high, with each piece of text in its place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

from armybuilder.printing.paper.cards.blocks import LABEL_PT, gap_at, leading_at
from armybuilder.printing.paper.fonts import is_usual
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, Style
from armybuilder.printing.paper.text.wrapping import wrapped

ROOMY_MM = 75  # a narrower column is that of a small card
BULLETS = "■▪•●"
_SHORT_PARAGRAPH, _SHORT_ROW = 3, 7  # lines
_FRAME_MM = 0.6  # above and below a label's text
_BULLET = re.compile(rf"(?<!\S)([{BULLETS}]) ")
# Not those that French puts beside its marks, or that part a number's thousands.
_ANY_SPACE = re.compile(r"(?!(?<=«)[\xa0\u202f]|[\xa0\u202f][:;!?»%]|(?<=\d)[\xa0\u202f]\d)[^\S\n]+")
_WORD = re.compile("[^ ]+ ?| ")


LABEL = Style(LABEL_PT, BOLD, "accent")
ASIDE = Style(LABEL_PT, colour="aside")


class Run(NamedTuple):
    """Text in one style. `middle` is how far down the middle of its line is."""

    text: str
    style: Style
    x: float
    middle: float


class Patch(NamedTuple):
    """What lies behind text: a "cell", a "badge", a heading's "band", a "hairline", or a "changed" frame."""

    kind: str
    x: float
    y: float
    width: float
    height: float


class Bond(IntEnum):
    """How firmly a strip holds to the next, where a column might end between them."""

    NONE = 0
    LOOSE = 1
    FIRM = 2


@dataclass(frozen=True)
class Strip:
    """`head` is repeated above it if it starts a column."""

    height: float
    runs: tuple[Run, ...] = ()
    patches: tuple[Patch, ...] = ()
    bond: Bond = Bond.NONE
    head: "Strip | None" = None


class TextColumn(NamedTuple):
    spans: Sequence[Span]
    x: float
    width: float
    is_centred: bool = False


def broken(spans: Iterable[Span], room: float) -> list[list[Run]]:
    """The runs of each line. A card has no room for empty ones."""
    return [list(_runs(line)) for line in wrapped(_tidied(spans), room) if line]


def _tidied(spans: Iterable[Span]) -> Iterator[Span]:
    """Data has unbreakable spaces by accident. Only a bullet, which is small and never ends a line, is given one."""
    for text, style in spans:
        if text.isascii():
            yield text, style
            continue
        for place, part in enumerate(_BULLET.split(_ANY_SPACE.sub(" ", text))):
            yield (f"{part}\xa0", LABEL._replace(face=REGULAR)) if place % 2 else (part, style)


def _runs(line: Sequence[Span]) -> Iterator[Run]:
    """Words of unusual characters make runs of their own, since only those need laying out."""
    x = 0.0
    for text, style in line:
        for _, words in groupby([text] if is_usual(text) else _WORD.findall(text), key=is_usual):
            yield (run := Run("".join(words), style, x, 0))
            x += style.width_of(run.text)


def placed(line: Sequence[Run], column: TextColumn, middle: float) -> list[Run]:
    left = column.x
    if column.is_centred and line:
        left += (column.width - line[-1].x - line[-1].style.width_of(line[-1].text)) / 2
    return [Run(run.text, run.style, left + run.x, middle) for run in line]


def side_by_side(columns: Sequence[TextColumn], pt: float, gap: float) -> list[Strip]:
    """A strip for each line of the longest column, or one for all of a short row.

    `pt` is the card's body size, and `gap` follows the last line.
    """
    cells = [broken(column.spans, column.width) for column in columns]
    rows = list(zip_longest(*cells, fillvalue=()))
    heights = [max(run.style.pt for line in row for run in line) * leading_at(pt) for row in rows]
    if len(columns) > 1 and 0 < len(rows) <= _SHORT_ROW:
        # Each cell's text then stands together in the PDF, for whoever searches or copies it.
        middles = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
        lines = (
            (line, at, y)
            for cell, at in zip(cells, columns, strict=True)
            for line, y in zip(cell, middles, strict=False)
        )
        return [Strip(sum(heights) + gap, tuple(run for line in lines for run in placed(*line)))]
    strips = []
    for number, (row, height) in enumerate(zip(rows, heights, strict=True), 1):
        runs = tuple(run for line, at in zip(row, columns, strict=True) for run in placed(line, at, height / 2))
        if number == len(rows):
            strips.append(Strip(height + gap, runs))
        else:
            leaves_one_line = number in (1, len(rows) - 1) or len(rows) <= _SHORT_PARAGRAPH
            strips.append(Strip(height, runs, bond=Bond.FIRM if leaves_one_line else Bond.LOOSE))
    return strips


def paragraph(spans: Sequence[Span], pt: float, room: float, *, indent: float = 0) -> list[Strip]:
    return side_by_side([TextColumn(spans, indent, room - indent)], pt, gap_at(pt))


def band(columns: Sequence[TextColumn], pt: float, room: float) -> list[Strip]:
    """A heading, or the heads of a table's columns."""
    strips = []
    lines = side_by_side(columns, pt, 0.3)
    for line in lines:
        patches = [Patch("band", 0, 0, room, line.height)]
        if line is lines[-1]:
            patches.append(Patch("underline", 0, line.height, room, 0.2))
        runs = tuple(run._replace(middle=run.middle + 0.15) for run in line.runs)
        strips.append(
            Strip(line.height + (0.2 + gap_at(pt) / 2) * (line is lines[-1]), runs, tuple(patches), Bond.FIRM)
        )
    return strips


def as_one_piece(column: TextColumn, pt: float, padding: float) -> tuple[tuple[Run, ...], float]:
    """All its lines' runs for a single strip, and their height with `padding` above and below."""
    runs, y = list[Run](), padding
    for line in side_by_side([column], pt, 0):
        runs += (run._replace(middle=y + run.middle) for run in line.runs)
        y += line.height
    return tuple(runs), y + padding


def framed(text: str, pt: float, room: float) -> list[Strip]:
    """The label of a unit with house rules. It is one strip, so that its frame stays whole."""
    runs, height = as_one_piece(TextColumn([(text, Style(LABEL_PT, BOLD))], 1, room - 2), pt, _FRAME_MM)
    frame = Patch("changed", 0, 0.1, room, height - 0.2)
    return [Strip(height + gap_at(pt), runs, (frame,))]


def heading(text: str, pt: float, room: float) -> list[Strip]:
    return band([TextColumn([(text, LABEL)], 0.4, room - 0.4)], pt, room)


def leading_on(strips: Sequence[Strip], *, gap: float = 0, bond: Bond = Bond.FIRM) -> list[Strip]:
    """Bound to what follows, and `gap` nearer to it."""
    return [*strips[:-1], *(replace(last, height=last.height - gap, bond=bond) for last in strips[-1:])]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)
