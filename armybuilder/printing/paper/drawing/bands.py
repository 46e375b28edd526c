"""A band is a strip of a sheet, such as one row of a table. Bands are drawn one by one, and then stacked on pages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from armybuilder.printing.paper.drawing.marks import LINE_GREY, Line, Look, Mark, Rect, Shape
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.text.spans import Span, largest_pt, styled
from armybuilder.printing.paper.text.wrapping import whole_words, wrapped
from catalog.artwork.icons import icon_path

LEADING = 1.19
_ICON_SIDE = 24
_EMPTY_LINE_PT = 4
_TALL_MM = 12  # a taller rectangle is a frame or a ground, which a page may end in


def line_height(pt: float, leading: float = LEADING) -> float:
    return pt * MM_PER_PT * leading


@dataclass
class Band:
    marks: list[Mark] = field(default_factory=list)
    height: float = 0
    head: Band | None = None  # of its table, which is repeated if it starts a page
    stays_with_next: bool = False
    is_whole: bool = False  # however tall it is
    column_step: float = 0  # where it runs in two columns, from the left of one to that of the other
    unbroken: list[tuple[float, float]] = field(default_factory=list)  # the top and foot of what is best not split

    def add(self, *marks: Mark) -> None:
        self.marks += marks
        self.height = max([self.height, *(mark.y + mark.height for mark in marks)])

    def write(
        self, spans: Iterable[Span], x: float, y: float, room: float, align: str = "left", *, pitch: float = 0
    ) -> float:
        """Answers with where the text ends. Its lines are `pitch` apart, or as far as their type needs."""
        for line in wrapped(spans, room):
            height = pitch or line_height(largest_pt(line) if line else _EMPTY_LINE_PT)
            if line:
                self.add(Line(x, y, room, height, tuple(line), align))
            y += height
        return y

    def label(self, span: Span, x: float, y: float, room: float, align: str = "left", *, pitch: float = 0) -> float:
        """As `write`, for a few words in a fixed box, which are set smaller sooner than broken."""
        return self.write([whole_words(span, room)], x, y, room, align, pitch=pitch)

    def put(self, other: Band, x: float, y: float) -> None:
        """Takes the marks of a band that was drawn apart, so that its height was known first."""
        self.add(*(mark._replace(x=x + mark.x, y=y + mark.y) for mark in other.marks))

    def icon(self, name: str, x: float, y: float, size: float, colour: str) -> None:
        if path := icon_path(name):
            self.add(Shape(path, colour, x=x, y=y, height=size, scale=size / _ICON_SIDE))

    def rule_off(self, room: float, gap: float, colour: str = LINE_GREY, weight: float = 0.15) -> None:
        self.add(Rect(0, self.height + gap, room, weight, colour))

    def split(self, at: float) -> tuple[Band, Band]:
        """What ends above `at`, and the rest."""
        at = next((top for top, foot in self.unbroken if 1 < top < at < foot), at)
        upper, lower = Band(), Band(head=self.head, column_step=self.column_step)
        later = [mark for mark in self.marks if mark.y + mark.height > at + 0.001]
        upper.add(*(mark for mark in self.marks if mark.y + mark.height <= at + 0.001))
        start = min((mark.y for mark in later if not _is_cut(mark, at)), default=at)
        for mark in later:
            if _is_cut(mark, at) and mark.y < start:
                upper.marks.insert(0, mark._replace(height=min(at, start) - mark.y))
                mark = mark._replace(y=start, height=max(0, mark.y + mark.height - start))
            lower.add(mark._replace(y=mark.y - start))
        lower.unbroken = [(top - start, foot - start) for top, foot in self.unbroken if foot > at]
        return upper, lower


def _is_cut(mark: Mark, at: float) -> bool:
    return isinstance(mark, Rect) and mark.height > _TALL_MM and mark.y < at


def head_band(cells: Sequence[tuple[Span, float, float, str]], look: Look, above: float = 1.4) -> Band:
    """The head of a table. Each cell is its text, its left edge, its width and its alignment."""
    cells = [(whole_words(span, room), x, room, align) for span, x, room, align in cells]
    heights = [len(wrapped([span], room)) * line_height(span[1].pt, 1.08) for span, _, room, _ in cells]
    height, band = max(heights, default=0) + 1.2, Band(stays_with_next=True)
    if look.ink_saver:
        band.add(Rect(0, above + height - 0.3, look.room, 0.3, look.deep))
    else:
        band.add(Rect(0, above, look.room, height, look.pale))
    for (span, x, room, align), own in zip(cells, heights, strict=True):
        band.write([span], x, above + (height - own) / 2, room, align, pitch=line_height(span[1].pt, 1.08))
    return band


def heading_band(text: str, look: Look, pt: float = 10, *, beside: str = "", weight: float = 0.3) -> Band:
    band, above, aside = Band(stays_with_next=True), 3.5 * look.gap, 46 * bool(beside)
    band.write([styled(beside, pt, look.theme, look.deep)], look.room - aside, above, aside - 1, "right")
    band.write([styled(text, pt, look.theme, look.deep)], 0, above, look.room - aside)
    band.rule_off(look.room, 0.2, look.deep, weight)
    band.height += look.gap
    return band


def text_band(spans: Iterable[Span], look: Look) -> Band:
    band = Band()
    band.height = band.write(spans, 1, 0, look.room - 2) + 1.5 * look.gap
    return band
