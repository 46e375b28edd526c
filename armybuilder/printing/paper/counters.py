"""Fitting a name and a number inside a round token."""

from dataclasses import dataclass

from armybuilder.printing.paper.fonts import MM_PER_PT, largest_fitting, lines
from armybuilder.printing.paper.job import Counter

_NAME_SIZES = (14, 12, 10, 9, 8, 7, 6, 5.5)


@dataclass(frozen=True)
class FittedCounter:
    counter: Counter
    size: float
    name_pt: float
    name_width: float
    name_top: float
    emblem_size: float
    number_pt: float


def fit(counter: Counter) -> FittedCounter:
    """The name has the middle band. One too long for it at the smallest type gets a larger token, never a cut."""
    size = float(counter.size_mm)
    while True:
        room, band = size * 0.8, size * 0.3
        sizes = (pt for pt in _NAME_SIZES if pt <= size / 2.7)
        fitting = (pt for pt in sizes if largest_fitting(counter.name, (pt, 0), room, int(band / _line(pt))))
        pt = next(fitting, _NAME_SIZES[-1])
        height = lines(counter.name, pt, room, bold=True) * _line(pt)
        if height <= band or size >= 180:
            top = round((size - height) / 2, 2)
            return FittedCounter(counter, size, pt, round(room, 2), top, min(size * 0.24, 12), min(size * 0.5, 20))
        size += 5


def _line(pt: float) -> float:
    return pt * MM_PER_PT * 1.02
