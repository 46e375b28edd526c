"""The stat lines of a record sheet: each figure with an empty cell beneath it, for the new one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from armybuilder.printing.paper.cards.blocks import spelled_out
from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, LINE_GREY, Look, Rect
from armybuilder.printing.paper.sheets.cells import in_one_line
from armybuilder.printing.paper.sheets.grids import Grid, grid_for, has_value
from armybuilder.printing.paper.sheets.record_plans import RecordRow
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, styled
from armybuilder.printing.paper.text.wrapping import fitted
from catalog.rules.force import Profile, Stat

_PT = 9.5
_NARROWEST_MM, _ROOMY_MM, _WIDEST_MM = 40.0, 66.0, 90.0
_CELL_MM = 6.6  # the least that a pencil likes


def _columns(row: RecordRow) -> tuple[str, ...]:
    return tuple(stat.name for line in row.lines[:1] for stat in line.stats)


def _as_it_is(line: Profile) -> Profile:
    """A changed figure is framed, but what it was stands beneath it, so that its column stays narrow."""
    return replace(line, stats=tuple(replace(stat, usual="", is_changed=False) for stat in line.stats))


def _wanted_width(grid: Grid) -> float:
    roomy = min(_WIDEST_MM, max(_ROOMY_MM, _CELL_MM * len(grid.keys)))
    return grid.widened(roomy - grid.width).width


def _figure(stat: Stat, room: float) -> Span:
    """One that fits a line is one word, so that it has one frame."""
    text, style = fitted(styled(stat.value, _PT, BOLD, is_framed=bool(stat.usual)), room)
    return text.replace(" ", "\xa0") if style.width_of(text) <= room else text, style


class StatTables:
    """A grid for each set of columns on the sheet. All are one width, so that the rows line up."""

    def __init__(self, rows: Sequence[RecordRow]) -> None:
        lines: dict[tuple[str, ...], list[Profile]] = {}
        for row in rows:
            lines.setdefault(_columns(row), []).extend(map(_as_it_is, row.lines))
        grids = {
            names: grid_for(own, _WIDEST_MM, _PT, keeps_empty=True, takes_words=True) for names, own in lines.items()
        }
        self.width = max([_NARROWEST_MM, *map(_wanted_width, grids.values())])
        self.grids = {names: self._stretched(grid) for names, grid in grids.items() if grid.keys}
        self.rows_with = Counter(names for names in map(_columns, rows) if names in self.grids)

    def _stretched(self, grid: Grid) -> Grid:
        more = (self.width - grid.width) / max(1, len(grid.widths))
        return replace(grid, widths=tuple(width + more for width in grid.widths))

    def blank_lines(self) -> tuple[Profile, ...]:
        """With the columns that most rows have."""
        return tuple(Profile("", tuple(Stat(name, "") for name in names)) for names, _ in self.rows_with.most_common(1))

    def width_for(self, row: RecordRow) -> float:
        return self.width if _columns(row) in self.grids else 0

    def texts_of(self, row: RecordRow, pt: float, look: Look) -> Iterator[Span]:
        """What has no cell, such as a list of skills. Each has a line of its own."""
        grid = self.grids.get(_columns(row))
        rest = (
            replace(stat, name=f"{stat.name} ({line.name})") if len(row.lines) > 1 else stat
            for line in row.lines
            for stat in (grid.rest_of(line) if grid else line.stats)
        )
        for stat in (*filter(has_value, rest), *row.badges):
            yield styled(f"{stat.name}\xa0 ", pt, BOLD, look.deep)
            yield styled(f"{spelled_out(in_one_line(stat))}\n", pt)

    def draw(self, row: RecordRow, look: Look, pitch: float) -> Band:
        band, grid = Band(), self.grids.get(_columns(row))
        if grid is None:
            return band
        for span, x, room, align in grid.labels(0, look.deep):
            band.write([span], x, 0.5, room, align)
        self._columns_down(band, grid, 0, band.height)
        for line in row.lines:
            if len(row.lines) > 1:
                band.rule_off(self.width, 0)
                band.write([styled(line.name, 7.5, BOLD, GREY)], 1, band.height + 0.2, self.width - 2)
            self._figures(band, grid, line, pitch)
        return band

    def _figures(self, band: Band, grid: Grid, line: Profile, pitch: float) -> None:
        band.rule_off(self.width, 0, weight=0.1)
        top = band.height
        cells = list(zip(grid.stats_of(line), accumulate(grid.widths, initial=0.0), grid.widths, strict=False))
        for stat, x, width in cells:
            if stat:
                band.write([_figure(stat, width - 0.4)], x + 0.2, top, width - 0.4, "center", pitch=pitch)
        under = band.height = max(band.height, top + pitch)
        for stat, x, width in cells:
            if stat and stat.usual:
                was = styled(f"({stat.usual})", LEAST_PT, REGULAR, GREY)
                band.write([was], x + 0.2, under - 0.6, width - 0.4, "center")
        band.rule_off(self.width, 0, weight=0.1)
        band.height += pitch
        self._columns_down(band, grid, top, band.height)

    def rule_down(self, band: Band, row: RecordRow, top: float) -> None:
        """The last empty cells reach as far down as the text beside them does."""
        if grid := self.grids.get(_columns(row)):
            self._columns_down(band, grid, top, band.height)

    @staticmethod
    def _columns_down(band: Band, grid: Grid, top: float, foot: float) -> None:
        band.add(*(Rect(x, top, 0.1, foot - top, LINE_GREY) for x in accumulate(grid.widths[:-1])))
