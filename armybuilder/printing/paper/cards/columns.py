"""A wide card's blocks go in; they come out in two columns."""

from collections.abc import Iterator, Sequence
from itertools import chain

from armybuilder.printing.paper.cards.blocks import Block, Columns, Row, StatBar, Text, height_of, text_block

_DEEPEST_UNBROKEN_MM = 50
_ESTIMATE_SLACK = 0.98
_WORTH_SAVING_MM = 12
_Run = tuple[Block, ...]


def side_by_side(figures: _Run, beside: _Run, under: _Run, left_width: float, art: float) -> Columns:
    """Prose that would run far below the figures is shared out. `beside` and `under` are it, in each width.

    What stands under the figures is its start, or a part with a heading of its own, so that it reads in order.
    """
    cuts = [cut for cut in range(1, len(beside)) if len(beside) == len(under) and _may_part(*beside[cut - 1 : cut + 1])]
    arrangements = [
        Columns(figures, beside, left_width, art),
        *(Columns((*figures, *under[cut:]), beside[:cut], left_width, art) for cut in cuts if _is_heading(beside[cut])),
        *(Columns((*figures, *under[:cut]), beside[cut:], left_width, art) for cut in cuts),
    ]
    least = min(columns.height for columns in arrangements)
    return next(columns for columns in arrangements if columns.height <= least + _WORTH_SAVING_MM)


def _is_heading(block: Block) -> bool:
    return isinstance(block, Text) and block.style == "heading"


def running_down(run: _Run, half: float, depth: float, art: float) -> Iterator[Block]:
    """A page at a time, so that it reads down one column and then the other. What no column holds runs across."""
    rest, depth = _kept_together(tuple(_in_paragraphs(run, half))), depth * _ESTIMATE_SLACK
    while rest:
        cuts = [(cut, cut + _filling(rest[cut:], depth - art)) for cut in range(1, _filling(rest, depth) + 1)]
        if not cuts:
            yield from rest.pop(0)
            continue
        furthest = max(end for _, end in cuts)
        fullest = [
            Columns(_joined(rest[:cut]), _joined(rest[cut:end]), half, art) for cut, end in cuts if end == furthest
        ]
        yield min(reversed(fullest), key=lambda columns: columns.height)
        rest, art = rest[furthest:], 0


def _joined(runs: Sequence[_Run]) -> _Run:
    return tuple(chain.from_iterable(runs))


def _filling(runs: Sequence[_Run], depth: float) -> int:
    """How many of the first fit in a column."""
    used = 0.0
    for count, run in enumerate(runs):
        used += height_of(run)
        if used > depth:
            return count
    return len(runs)


def _in_paragraphs(run: _Run, room: float) -> Iterator[Block]:
    """So that a long rule can carry on in the next column."""
    for block in run:
        if isinstance(block, Text) and block.height > _DEEPEST_UNBROKEN_MM and not block.style:
            for place, paragraph in enumerate(block.text.splitlines() or [""]):
                yield text_block("" if place else block.lead, paragraph, block.pt, room)
        else:
            yield block


def _may_part(before: Block, after: Block) -> bool:
    """Not a heading from its text, nor a table or a stat line within itself."""
    if isinstance(before, Text) and before.style in ("heading", "name"):
        return False
    if isinstance(after, Text):
        return after.style not in ("under", "name")
    return after.is_head if isinstance(after, Row) else not isinstance(after, StatBar)


def _kept_together(run: _Run) -> list[_Run]:
    runs: list[_Run] = []
    for block in run:
        if runs and not _may_part(runs[-1][-1], block):
            runs[-1] += (block,)
        else:
            runs.append((block,))
    return runs
