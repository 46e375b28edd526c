"""Tokens as SVG, which they were printed from. They are now drawn directly."""

from collections.abc import Sequence
from dataclasses import dataclass

from armybuilder.printing.paper.drawing.marks import Shape
from armybuilder.printing.paper.sheets.plans import Counter
from armybuilder.printing.paper.tokens.faces import is_dark, shapes_of
from armybuilder.printing.paper.tokens.fitting import FittedCounter
from armybuilder.printing.paper.tokens.strips import WIDTH_MM, rows_of


@dataclass(frozen=True)
class Placed:
    x: float
    y: float
    token: FittedCounter
    is_dark: bool


@dataclass(frozen=True)
class Strip:
    height: float
    placed: tuple[Placed, ...]
    svg: str
    width = WIDTH_MM + 2

    @property
    def canvas_height(self) -> float:
        return round(self.height + 2, 2)


def _path(shape: Shape) -> str:
    place = f"translate({shape.x} {shape.y}) scale({shape.scale:.4f})"
    paint = f'fill="{shape.fill or "none"}" stroke="{shape.stroke or "none"}" stroke-width="{shape.weight}"'
    rule = "evenodd" if shape.is_even_odd else "nonzero"
    return f'<path transform="{place}" {paint} fill-rule="{rule}" d="{shape.path}"/>'


def face_svg(token: FittedCounter, *, ink_saver: bool) -> str:
    return "".join(map(_path, shapes_of(token, ink_saver=ink_saver)))


def strips_of(counters: Sequence[Counter], *, ink_saver: bool) -> list[Strip]:
    strips = []
    for row in rows_of(counters):
        placed = tuple(Placed(x, y, token, is_dark(token, ink_saver=ink_saver)) for x, y, token in row)
        faces = (f'<g transform="translate({x} {y})">{face_svg(token, ink_saver=ink_saver)}</g>' for x, y, token in row)
        strips.append(Strip(max(token.size for _, _, token in row), placed, "".join(faces)))
    return strips
