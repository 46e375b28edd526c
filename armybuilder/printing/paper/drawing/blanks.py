"""What is left for a pencil on a drawn sheet: boxes to tick, frames and lines to write on."""

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import GREY, LINE_GREY, WHITE, Rect, Shape
from armybuilder.printing.paper.text.spans import INK

_TICK = "M0.2 0.52L0.42 0.76L0.82 0.24"  # on a square of 1


def tick_box(band: Band, x: float, y: float, side: float, *, is_ticked: bool = False) -> None:
    band.add(Rect(x, y, side, side, WHITE, GREY, 0.25))
    if is_ticked:
        band.add(Shape(_TICK, "", INK, 0.15, x, y, side, side))


def writing_line(band: Band, x: float, y: float, width: float) -> None:
    band.add(Rect(x, y - 0.1, width, 0.1, LINE_GREY))
