"""Counters go in; strips of them come out, each as wide as a page, with small ones in the room beside large ones."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from armybuilder.printing.paper.sheets.plans import Counter
from armybuilder.printing.paper.tokens.faces import face_svg, is_dark
from armybuilder.printing.paper.tokens.fitting import FittedCounter, fit

_WIDTH_MM = 186  # between the margins of the narrower paper
_GAP_MM = 1.5

# By size, each with its place in the sheet's order.
_Waiting = dict[float, deque[tuple[int, FittedCounter]]]
_Spot = tuple[int, float, float, FittedCounter]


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
    width = _WIDTH_MM + 2

    @property
    def canvas_height(self) -> float:
        return round(self.height + 2, 2)


def _largest(waiting: _Waiting, room: float) -> float:
    return max((size for size, queue in waiting.items() if queue and size <= room + 0.01), default=0)


def _row(waiting: _Waiting, x: float, y: float, width: float, height: float) -> Iterator[_Spot]:
    """The largest that fit go along its top, and smaller ones into whatever is left beside them."""
    right = x + width
    while size := _largest(waiting, min(right - x, height)):
        if size < height:
            yield from _rows(waiting, x, y, right - x, height)
            return
        place, token = waiting[size].popleft()
        yield place, round(x, 2), round(y, 2), token
        x += size + _GAP_MM


def _rows(waiting: _Waiting, x: float, y: float, width: float, height: float) -> Iterator[_Spot]:
    foot = y + height
    while size := _largest(waiting, min(width, foot - y)):
        yield from _row(waiting, x, y, width, size)
        y += size + _GAP_MM


def strips_of(counters: Sequence[Counter], *, ink_saver: bool) -> list[Strip]:
    waiting: _Waiting = defaultdict(deque)
    for place, token in enumerate(map(fit, counters)):
        waiting[token.size].append((place, token))
    strips = []
    while height := _largest(waiting, _WIDTH_MM):
        spots = sorted(_row(waiting, 0, 0, _WIDTH_MM, height))
        placed = tuple(Placed(x, y, token, is_dark(token, ink_saver=ink_saver)) for _, x, y, token in spots)
        faces = (
            f'<g transform="translate({each.x} {each.y})">{face_svg(each.token, ink_saver=ink_saver)}</g>'
            for each in placed
        )
        strips.append(Strip(height, placed, "".join(faces)))
    return strips
