"""A datasheet's strips go in; pages come out, of one column or of two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from armybuilder.printing.paper.datasheets.strips import Bond, Patch, Run, Strip, height_of

GUTTER_MM = 4.0
# What it is worth, in height, not to end the left column at such a place.
_PENALTIES_MM = {Bond.NONE: 5.0, Bond.LOOSE: 12.0, Bond.FIRM: 60.0}
_AMONG_FIGURES_MM = 18.0
_AFTER_A_BREAK_MM = 0.6  # a line in the middle of a rule has no gap of its own


@dataclass(frozen=True)
class SetPage:
    """In millimetres from the top left of the card's body. `ends` says how far down each column goes."""

    runs: tuple[Run, ...]
    patches: tuple[Patch, ...]
    ends: tuple[float, ...]


@dataclass(frozen=True)
class Frame:
    """`art` is kept clear at the first page's top right, and `boxes` at the foot of the last one's shorter column."""

    columns: int
    column_width: float
    depth: float
    art: float = 0
    boxes: float = 0

    def with_boxes(self, ends: Sequence[float]) -> float:
        return max(min(ends) + self.boxes, *ends)


def pages_of(figures: Sequence[Strip], prose: Sequence[Strip], frame: Frame) -> Iterator[SetPage]:
    """Figures on the left and prose on the right, but for what is needed to even them out."""
    rest, boundary, art = [*figures, *prose], len(figures), frame.art
    while True:
        if frame.columns == 2 and (cut := _evenest_cut(rest, boundary, frame, art)) is not None:
            yield _page([rest[:cut], _headed(rest[cut:])], frame, art)
            return
        columns = []
        for depth in (frame.depth, frame.depth - art)[: frame.columns]:
            cut = _fullest_cut(rest, depth)
            columns.append(rest[:cut])
            rest, boundary = _headed(rest[cut:]), 0
        yield _page(columns, frame, art)
        if not rest:
            return
        art = 0


def _headed(strips: list[Strip]) -> list[Strip]:
    return [strips[0].head, *strips] if strips and strips[0].head else strips


def _fullest_cut(strips: Sequence[Strip], depth: float) -> int:
    """At least two, so that a repeated head is never all that a column holds."""
    costs: dict[int, float] = {}
    for cut, used in enumerate(accumulate(strip.height for strip in strips), 1):
        if used > depth:
            return min(costs, key=costs.__getitem__, default=2)
        if cut > 1:
            costs[cut] = _PENALTIES_MM[strips[cut - 1].bond] - used
    return len(strips)


def _evenest_cut(strips: list[Strip], boundary: int, frame: Frame, art: float) -> int | None:
    """None if two columns cannot hold them."""
    total = height_of(strips)
    costs: dict[int, float] = {}
    if total > 2 * frame.depth:
        return None
    for cut, left in enumerate(accumulate(strip.height for strip in strips), 1):
        is_end = cut == len(strips)
        repeated = None if is_end else strips[cut].head
        right = art + total - left + (repeated.height if repeated else 0)
        if max(left, right) <= frame.depth:
            penalty = 0 if cut == boundary else _PENALTIES_MM[Bond.NONE if is_end else strips[cut - 1].bond]
            height = frame.with_boxes((left, right))
            overrun = _PENALTIES_MM[Bond.FIRM] * (height > frame.depth)
            costs[cut] = height + penalty + overrun + _AMONG_FIGURES_MM * (cut < boundary)
    return min(reversed(costs), key=costs.__getitem__, default=None)


def _page(columns: Sequence[Sequence[Strip]], frame: Frame, art: float) -> SetPage:
    runs: list[Run] = []
    patches: list[Patch] = []
    ends = []
    for place, strips in enumerate(columns):
        x, y = place * (frame.column_width + GUTTER_MM), art if place else 0
        for strip in strips:
            runs += (Run(run.text, run.style, x + run.x, y + run.middle) for run in strip.runs)
            patches += (patch._replace(x=x + patch.x, y=y + patch.y) for patch in strip.patches)
            y += strip.height
        ends.append(min(y + _AFTER_A_BREAK_MM, frame.depth) if strips and strips[-1].bond else y)
    return SetPage(tuple(runs), tuple(patches), tuple(ends))
