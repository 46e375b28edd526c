"""The sizes that a squad can have go in; the few that players usually take come out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

_MOST_OFFERED = 6
_MOST_PRICED = 30  # a wider range is a regiment's, which is priced by the model
_RANK, _LARGE_REGIMENT, _TIMES_THE_LEAST = 5, 30, 4


@dataclass(frozen=True)
class SquadSize:
    """`cost` is of one copy. It is had by setting the option at `path` to `count`, or with no path, its figures."""

    models: int
    cost: Decimal | None
    path: str = ""
    count: int = 0


def usual_sizes(sizes: Sequence[int], is_capped: bool, price_at: Callable[[int], Decimal | None]) -> list[int]:
    """Of `sizes`, which rise: the least, the most, and the largest at each price or else round numbers."""
    least = sizes[0]
    if is_capped and len(sizes) <= _MOST_PRICED:
        prices = {size: price_at(size) for size in sizes}
        tops = [size for size, larger in pairwise(sizes) if prices[size] != prices[larger]]
        usual = sorted({least, *tops, sizes[-1]})
        if len(usual) <= _MOST_OFFERED and (len(usual) < len(sizes) or len(sizes) <= _RANK):
            return usual
    if not is_capped:
        top = max(least * _TIMES_THE_LEAST, _LARGE_REGIMENT if least >= _RANK else _TIMES_THE_LEAST)
        sizes = [size for size in sizes if size <= top]
    stride = max(1, least) if least < _RANK else _RANK
    while len(usual := sorted({least, *(size for size in sizes if size % stride == 0), sizes[-1]})) > _MOST_OFFERED:
        stride = _RANK if stride == 1 else stride * 2
    return usual
