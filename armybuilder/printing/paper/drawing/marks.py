"""What a drawn sheet is made of. Each mark is placed in millimetres, from the top left of its band."""

from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.printing.paper.text.spans import Span

GREY, LINE_GREY, WHITE = "#4a515c", "#9aa1ab", "#ffffff"
LEAST_PT = 7.0


class Line(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    spans: tuple[Span, ...]
    align: str = "left"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    weight: float = 0.2


class Shape(NamedTuple):
    """An SVG path, whose origin is put at `x` and `y`."""

    path: str
    fill: str = ""
    stroke: str = ""
    weight: float = 0.25
    x: float = 0
    y: float = 0
    height: float = 0
    scale: float = 1
    is_even_odd: bool = False


class Image(NamedTuple):
    """One of the job's pictures, in a square."""

    x: float
    y: float
    height: float
    name: str


Mark = Line | Rect | Shape | Image


@dataclass(frozen=True)
class Look:
    """How one sheet is set. `room` is the width between its margins."""

    room: float
    theme: str
    deep: str
    pale: str
    ink_saver: bool = False
    is_close: bool = False  # to save a page

    @property
    def text_pt(self) -> float:
        return 8 if self.is_close else 9

    @property
    def small_pt(self) -> float:
        return 7.5 if self.is_close else 8

    @property
    def gap(self) -> float:
        return 0.3 if self.is_close else 0.7
