"""Styled text goes in; strips come out: slices of a column, one line high, with each piece of text in its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, zip_longest
from typing import NamedTuple

from armybuilder.printing.paper.cards.blocks import LABEL_PT, gap_at, leading_at
from armybuilder.printing.paper.fonts import is_usual, width

ROOMY_MM = 75  # a narrower column is that of a small card
BULLETS = "■▪•●"
_SHORT_PARAGRAPH, _SHORT_ROW = 3, 7  # lines
_WIDER_EMOJI_MM = 0.07  # for each point of type


class Style(NamedTuple):
    """`ink` names a colour of the card's palette."""

    pt: float
    ink: str = "ink"
    bold: bool = False
    italic: bool = False
    small_caps: bool = False

    def width_of(self, text: str) -> float:
        wide = width(text, self.pt, bold=self.bold, small_caps=self.small_caps)
        if text.isascii():
            return wide
        return wide + sum(character > "\uffff" for character in text) * self.pt * _WIDER_EMOJI_MM


LABEL = Style(LABEL_PT, "accent", bold=True)
ASIDE = Style(LABEL_PT, "aside")
Span = tuple[str, Style]


class Run(NamedTuple):
    """Text in one style. `middle` is how far down the middle of its line is."""

    text: str
    style: Style
    x: float
    middle: float


class Patch(NamedTuple):
    """What lies behind text: a "cell", a "badge", the "band" of a heading, or a "hairline"."""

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


class _Lines:
    """Fills lines a word at a time."""

    def __init__(self, room: float) -> None:
        self.room, self.used = room, 0.0
        self.lines: list[list[Run]] = [[]]
        self.was_usual = True

    def end_line(self) -> None:
        if self.lines[-1]:
            self.lines.append([])
        self.used = 0

    def add_word(self, parts: Sequence[Span]) -> None:
        """A word may change style part way, as where a comma follows bold text."""
        widths = [style.width_of(text) for text, style in parts]
        space = parts[0][1].width_of(" ") if self.used else 0
        if self.used + space + sum(widths) > self.room:
            self.end_line()
        elif space:
            last = self.lines[-1][-1]
            self.lines[-1][-1] = Run(last.text + " ", last.style, last.x, 0)
            self.used += last.style.width_of(" ")
        for (text, style), wide in zip(parts, widths, strict=True):
            if self.used + wide <= self.room + 0.1:
                self._put(text, style, wide, is_usual(text))
            else:
                self._break_up(text, style)

    def _break_up(self, text: str, style: Style) -> None:
        usual = is_usual(text)
        for letter in text:
            wide = style.width_of(letter)
            if self.used + wide > self.room:
                self.end_line()
            self._put(letter, style, wide, usual)

    def _put(self, text: str, style: Style, wide: float, usual: bool) -> None:
        # Words of unusual characters make runs of their own, since only those need laying out.
        line = self.lines[-1]
        if line and line[-1].style == style and usual == self.was_usual:
            line[-1] = Run(line[-1].text + text, style, line[-1].x, 0)
        else:
            line.append(Run(text, style, self.used, 0))
        self.used += wide
        self.was_usual = usual


def _words(spans: Iterable[Span]) -> Iterator[list[Span]]:
    """An empty one is a line break."""
    word: list[Span] = []
    for text, style in spans:
        for number, line in enumerate(text.split("\n")):
            if word and (number or line[:1].isspace()):
                yield word
                word = []
            if number:
                yield []
            for place, piece in enumerate(line.split()):
                if place:
                    yield word
                    word = []
                word.append((piece, style))
            if word and line[-1:].isspace():
                yield word
                word = []
    if word:
        yield word


def broken(spans: Iterable[Span], room: float) -> list[list[Run]]:
    """The runs of each line. Only a word that is longer than a line is split."""
    filled = _Lines(room)
    bullet: list[Span] = []  # which never ends a line
    for word in _words(spans):
        if not bullet and len(word) == 1 and word[0][0] in BULLETS:
            bullet = [(word[0][0] + " ", Style(LABEL_PT, LABEL.ink))]
            continue
        if bullet or word:
            filled.add_word([*bullet, *word])
        if not word:
            filled.end_line()
        bullet = []
    if bullet:
        filled.add_word(bullet)
    return [line for line in filled.lines if line]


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


def heading(text: str, pt: float, room: float) -> list[Strip]:
    return band([TextColumn([(text, LABEL)], 0.4, room - 0.4)], pt, room)


def leading_on(strips: Sequence[Strip], *, gap: float = 0, bond: Bond = Bond.FIRM) -> list[Strip]:
    """Bound to what follows, and `gap` nearer to it."""
    return [*strips[:-1], *(replace(last, height=last.height - gap, bond=bond) for last in strips[-1:])]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)
