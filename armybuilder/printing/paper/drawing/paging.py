"""Bands go in; pages of them come out. A short band stays whole, and a tall one runs on under its table's head."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from armybuilder.printing.paper.drawing.bands import Band

_KEPT_WHOLE_MM = 90
_LEAST_START_MM = 16  # of a band that runs on
_TALLEST_REPEATED_MM = 40
_LINE_MM = 4


class Margins(NamedTuple):
    """Less than `stray` on a last page is not worth its paper."""

    top: float
    side: float
    bottom: float
    stray: float


@dataclass
class Page:
    """Each band with its left edge, from the margin, and its top. `end` is how far down the paper they reach."""

    end: float
    bands: list[tuple[float, float, Band]] = field(default_factory=list)


class _Pager:
    def __init__(self, start: float, height: float, margins: Margins, short_page: int) -> None:
        self.pages, self.height, self.margins, self.short_page = [Page(start)], height, margins, short_page

    @property
    def room(self) -> float:
        given_up = self.margins.stray if len(self.pages) == self.short_page else 0
        return self.height - self.margins.bottom - given_up - self.pages[-1].end

    def turn(self, head: Band | None) -> None:
        self.pages.append(Page(self.margins.top))
        if head and head.height <= _TALLEST_REPEATED_MM:
            self.put(head)

    def put(self, *side_by_side: Band, step: float = 0) -> None:
        page = self.pages[-1]
        page.bands += ((place * step, page.end, band) for place, band in enumerate(side_by_side))
        page.end += max(band.height for band in side_by_side)

    def run_on(self, band: Band) -> None:
        while band.marks and band.height > self.room and not band.is_whole:
            upper, band = band.split(self.room)
            self.put(upper)
            if band.marks:
                self.turn(band.head)
        self.put(band)

    def run_in_columns(self, band: Band) -> None:
        while band.marks:
            left, band = band.split(min(self.room, band.height / 2 + _LINE_MM))
            right, band = band.split(self.room)
            self.put(left, right, step=band.column_step)
            if band.marks:
                self.turn(None)


def _needed(bands: Sequence[Band], first: int) -> float:
    """For this band to start, with those that it stays with."""
    needed = 0.0
    for band in bands[first : first + 4]:
        if band.column_step or (band.height > _KEPT_WHOLE_MM and not band.is_whole):
            return needed + min(band.height, _LEAST_START_MM)
        needed += band.height
        if not band.stays_with_next:
            break
    return needed


def paged(bands: Sequence[Band], start: float, height: float, margins: Margins, short_page: int = 0) -> list[Page]:
    """`start` is how far down the first page they begin. The page numbered `short_page` ends early."""
    pager = _Pager(start, height, margins, short_page)
    for place, band in enumerate(bands):
        if _needed(bands, place) > pager.room and pager.pages[-1].end > margins.top:
            pager.turn(band.head)
        if band.column_step:
            pager.run_in_columns(band)
        else:
            pager.run_on(band)
    return pager.pages
