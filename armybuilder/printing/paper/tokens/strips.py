"""Counters go in; strips of them come out, each as wide as a page, with small ones in the room beside large ones."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from armybuilder.printing.paper.sheets.plans import Counter
from armybuilder.printing.paper.tokens.fitting import FittedCounter, fit

WIDTH_MM = 186  # between the margins of the narrower paper
GAP_MM = 1.5

# By size, each with its place in the sheet's order.
_Waiting = dict[float, deque[tuple[int, FittedCounter]]]
_Spot = tuple[int, float, float, FittedCounter]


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
        x += size + GAP_MM


def _rows(waiting: _Waiting, x: float, y: float, width: float, height: float) -> Iterator[_Spot]:
    foot = y + height
    while size := _largest(waiting, min(width, foot - y)):
        yield from _row(waiting, x, y, width, size)
        y += size + GAP_MM


def rows_of(counters: Sequence[Counter]) -> Iterator[list[tuple[float, float, FittedCounter]]]:
    """Each token with its top left corner in its strip."""
    waiting: _Waiting = defaultdict(deque)
    for place, token in enumerate(map(fit, counters)):
        waiting[token.size].append((place, token))
    while height := _largest(waiting, WIDTH_MM):
        yield [(x, y, token) for _, x, y, token in sorted(_row(waiting, 0, 0, WIDTH_MM, height))]
