"""A TableSheet goes in; its bands come out: a head that each page repeats, a row for each row, and the note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import ceil

from armybuilder.printing.paper.drawing.bands import Band, head_band, line_height, text_band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, Look, Rect
from armybuilder.printing.paper.sheets.event_plans import TableColumn, TableSheet
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Style, styled
from armybuilder.printing.paper.text.wrapping import fitted
from catalog.artwork.colours import mix

_FRACTION = re.compile(r"[.,]\d{1,2}\s?%?$")  # three figures after a comma are thousands
_PADDING_PER_PT = 0.17  # in millimetres, at each side of a cell
_LEAST_SHRUNK = 0.8  # a long text is set smaller before it takes a second line
_LONGEST_WORD_MM = 50  # that a column widens for, so as not to break it
_LABEL_SIZES, _LEAST_LABEL_SHARE = (10, 9, 8, 7, 6, 5.5), 0.6  # of the size of the cells' type
_WRAPPING_SHARE = 0.1  # of the rows, which may take a second line so that the rest are in larger type


@dataclass(frozen=True)
class _Column:
    """A column in one size of type."""

    plan: TableColumn
    cells: tuple[str, ...]
    pt: float
    label_pt: float = 0

    @property
    def style(self) -> Style:
        return Style(self.pt, BOLD if self.plan.is_bold else REGULAR)

    @property
    def padding(self) -> float:
        return self.pt * _PADDING_PER_PT

    def fraction_width(self, cell: str) -> float:
        fraction = _FRACTION.search(cell) if self.plan.is_number else None
        return self.style.width_of(fraction[0]) if fraction else 0

    def widest_fraction(self) -> float:
        return max(map(self.fraction_width, self.cells), default=0)

    def need(self, wrapping_share: float = 0) -> float:
        """The width at which all but that share of its cells keep to one line. A number never wraps."""
        wholes = sorted(self.style.width_of(cell) - self.fraction_width(cell) for cell in self.cells) or [0]
        wrapping = 0 if self.plan.is_number else ceil((len(wholes) - 1) * wrapping_share)
        words = (self.style.width_of(word) * _LEAST_SHRUNK for cell in self.cells for word in cell.split())
        longest_word = min(_LONGEST_WORD_MM, max(words, default=0))
        cells = max(wholes[-1 - wrapping] + self.widest_fraction(), longest_word)
        return max(cells + 2 * self.padding + 0.1, self.label_need(self.label_pt))

    def label_need(self, label_pt: float) -> float:
        return max(map(Style(label_pt, BOLD).width_of, self.plan.name.split()), default=0) + 2 * self.padding + 0.1


def _columns(sheet: TableSheet, pt: float, room: float) -> list[_Column]:
    """Long labels over short figures are set smaller, so that the figures need not be."""
    columns = [_Column(plan, tuple(row[place] for row in sheet.rows), pt) for place, plan in enumerate(sheet.columns)]
    needs = [(column, column.need(_WRAPPING_SHARE)) for column in columns]
    sizes = [size for size in _LABEL_SIZES if pt * _LEAST_LABEL_SHARE <= size < pt]
    fitting = (size for size in sizes if sum(max(need, each.label_need(size)) for each, need in needs) <= room)
    label_pt = next(fitting, max(LEAST_PT, sizes[-1]))
    return [replace(column, label_pt=label_pt) for column in columns]


def fits_across(sheet: TableSheet, look: Look, pt: float) -> bool:
    return sum(column.need(_WRAPPING_SHARE) for column in _columns(sheet, pt, look.room)) <= look.room


def _widths(columns: Sequence[_Column], room: float) -> list[float]:
    """Numbers are served first, then what most texts need, then the longest. Texts share what is over."""
    texts = [place for place, column in enumerate(columns) if not column.plan.is_number]
    numbers = [place for place in range(len(columns)) if place not in texts]
    widths = [0.0] * len(columns)

    def widen(places: Sequence[int], wrapping_share: float, within: float) -> None:
        lacking = {place: max(0, columns[place].need(wrapping_share) - widths[place]) for place in places}
        for served, place in enumerate(sorted(places, key=lacking.__getitem__)):
            widths[place] += min(lacking[place], (within - sum(widths)) / (len(places) - served))

    widen(numbers, 0, room * 0.8 if texts else room)
    widen(texts, _WRAPPING_SHARE, room)
    widen(texts, 0, room)
    over = room - sum(widths)
    for place in texts or numbers:
        widths[place] += over / len(texts or numbers)
    return widths


def table_bands(sheet: TableSheet, look: Look, pt: float) -> list[Band]:
    columns = _columns(sheet, pt, look.room)
    widths = _widths(columns, look.room)
    # Each column's left edge and its room, inside the padding.
    places = [
        (x + column.padding, width - 2 * column.padding)
        for column, x, width in zip(columns, accumulate(widths, initial=0.0), widths, strict=False)
    ]
    head = _head(columns, places, look)
    rows = [Band(head=head) for _ in sheet.rows]
    gap = pt * (0.06 if look.is_close else 0.1)
    for column, (x, room) in zip(columns, places, strict=True):
        widest = column.widest_fraction()
        for band, cell in zip(rows, column.cells, strict=True):
            indent = min(widest - column.fraction_width(cell), room / 2)
            span = fitted((cell or "\xa0", column.style), room - indent, max(LEAST_PT, pt * _LEAST_SHRUNK))
            band.write([span], x, gap, room - indent, _alignment(column), pitch=line_height(pt))
    for number, band in enumerate(rows):
        band.rule_off(look.room, gap, weight=0.1)
        if number % 2 and not look.ink_saver:
            band.marks.insert(0, Rect(0, 0, look.room, band.height, mix(look.pale, "#ffffff", 0.55)))
    note = [Band(height=2), text_band([styled(sheet.note, look.text_pt, REGULAR, GREY)], look)] if sheet.note else []
    return [head, *rows, *note]


def _alignment(column: _Column) -> str:
    return "right" if column.plan.is_number else "left"


def _head(columns: Sequence[_Column], places: Sequence[tuple[float, float]], look: Look) -> Band:
    cells = [
        (styled(column.plan.name, column.label_pt, BOLD, look.deep), x, room, _alignment(column))
        for column, (x, room) in zip(columns, places, strict=True)
    ]
    return head_band(cells, look, 0)
