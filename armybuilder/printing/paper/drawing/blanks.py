"""What is left for a pencil on a drawn sheet: boxes to tick, frames and lines to write on."""

from collections.abc import Sequence
from typing import NamedTuple

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import GREY, LINE_GREY, WHITE, Rect, Shape
from armybuilder.printing.paper.text.spans import INK, Span, width_of
from armybuilder.printing.paper.text.wrapping import wrapped

_TICK = "M0.2 0.52L0.42 0.76L0.82 0.24"  # on a square of 1
_INSET_MM, _ROOM_TO_WRITE_MM = 1.5, 32


def tick_box(band: Band, x: float, y: float, side: float, *, is_ticked: bool = False) -> None:
    band.add(Rect(x, y, side, side, WHITE, GREY, 0.25))
    if is_ticked:
        band.add(Shape(_TICK, "", INK, 0.15, x, y, side, side))


def writing_line(band: Band, x: float, y: float, width: float) -> None:
    band.add(Rect(x, y - 0.1, width, 0.1, LINE_GREY))


class Lined(NamedTuple):
    """A ruled panel that starts with what is printed, and leaves the rest to write on."""

    spans: Sequence[Span]
    width: float

    @property
    def room(self) -> float:
        return self.width - 2 * _INSET_MM

    @property
    def lines_needed(self) -> int:
        lines = wrapped(self.spans, self.room)
        is_full = not lines or self.room - width_of(*lines[-1]) < _ROOM_TO_WRITE_MM
        return len(lines) + is_full


def draw_lined(band: Band, panels: Sequence[Lined], x: float, top: float, pitch: float, least_height: float) -> None:
    """Side by side, all as tall as the fullest."""
    height = max(least_height, pitch * max(panel.lines_needed for panel in panels))
    lines = int(height / pitch + 0.01)
    for panel in panels:
        if x:
            band.add(Rect(x, top, 0.2, height, GREY))
        for line in range(1, lines):
            writing_line(band, x + _INSET_MM, top + line * height / lines, panel.room)
        band.write(panel.spans, x + _INSET_MM, top, panel.room, pitch=height / lines)
        x += panel.width
    band.height = max(band.height, top + height)
