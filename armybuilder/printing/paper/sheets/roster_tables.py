"""A RosterSheet goes in; its tables come out, with every width worked out, in millimetres."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from math import ceil

from django.utils.translation import gettext, pgettext

from armybuilder.printing.paper.box_runs import MM_PER_PX, BoxRun, box_runs_of
from armybuilder.printing.paper.cards.blocks import as_text, formerly, is_dash
from armybuilder.printing.paper.fonts import width
from armybuilder.printing.paper.sheets.cells import in_one_line
from armybuilder.printing.paper.sheets.plans import RosterRow, RosterSheet
from catalog.rules.figures import Figure
from catalog.rules.force import Detachment, Profile, Stat, Track
from catalog.rules.numbers import price
from catalog.rules.presentation import TEXT

_LABEL_PT, WEAPON_PT, STAT_PT = 7, 8.5, 10
_LEAST_NAME, _GOOD_COLUMN, _CELL_PADDING, _NAME_PADDING = 44.0, 14.0, 2.4, 6.0
_MOST_LINES_IN_A_CELL = 3
_STRIPS_ACROSS = 24
_STRIPS_INSET = 7  # they start after the unit's icon
_FEW_STRIPS = 24
_ONE_BOX = (Track("", (" ",)),)  # to tick when a model with nothing to count is lost

_Columns = tuple[str, ...]


@dataclass(frozen=True)
class TableColumn:
    place: int
    name: str
    width: float
    is_text: bool


@dataclass(frozen=True)
class TableLine:
    """A profile's cells, and as text what no column has room for."""

    name: str
    cells: tuple[tuple[Stat, bool], ...]
    rest: str


@dataclass(frozen=True)
class StatStrip:
    """The boxes of one model, or one box for each of several."""

    label: str
    tracks: tuple[tuple[str, tuple[BoxRun, ...]], ...]
    width: float
    note: str = ""


@dataclass(frozen=True)
class TableEntry:
    row: RosterRow
    own_line: TableLine | None
    other_lines: tuple[TableLine, ...]
    strips: tuple[StatStrip, ...]
    marks: tuple[Track, ...]

    @property
    def is_short(self) -> bool:
        return len(self.strips) + len(self.other_lines) <= _FEW_STRIPS and len(self.row.loadout) < 1000


@dataclass(frozen=True)
class Table:
    heading: str
    subtotal: str
    columns: tuple[TableColumn, ...]
    entries: tuple[TableEntry, ...] = ()
    lines: tuple[TableLine, ...] = ()


@dataclass(frozen=True)
class TableSection:
    """`settings` are the lines that are neither units nor paid for."""

    detachment: Detachment | None
    subtotal: str
    settings: tuple[RosterRow, ...]
    tables: tuple[Table, ...]


def price_width(sheet: RosterSheet) -> float:
    totals = [price(row.unit.total, sheet.force.currency) for row in sheet.rows if row.unit.total is not None]
    widest = max((width(text, STAT_PT, bold=True) for text in (*totals, _subtotal(sheet, sheet.rows))), default=0)
    return round(min(widest + 3, 36), 2)


def sections_of(sheet: RosterSheet, room: float) -> list[TableSection]:
    lines_of: dict[_Columns, list[Profile]] = {}
    for row in sheet.rows:
        lines_of.setdefault(_column_names(row), []).extend(row.profiles)
    columns = {names: _fit(lines, room - price_width(sheet), STAT_PT) for names, lines in lines_of.items()}
    grouped = [(detachment, rows) for detachment, rows in sheet.sections if detachment or rows]
    sections = []
    for place, (detachment, rows) in enumerate(grouped):
        settings = tuple(row for row in rows if _is_setting(row, sheet))
        tables = _tables(sheet, [row for row in rows if not _is_setting(row, sheet)], columns, room)
        sections.append(
            TableSection(detachment, _subtotal(sheet, _with_inner(grouped[place:])), settings, tuple(tables))
        )
    return sections


def armoury_of(sheet: RosterSheet, room: float) -> Iterator[Table]:
    for profiles in sheet.armoury:
        columns = _fit(profiles, room, WEAPON_PT)
        yield Table(profiles[0].heading, "", columns, lines=tuple(_line(profile, columns) for profile in profiles))


def _with_inner(sections: Sequence[tuple[Detachment | None, list[RosterRow]]]) -> list[RosterRow]:
    """The first one's rows, and those of the forces inside it."""
    (outer, rows), *later = sections
    for inner, more in later:
        if not outer or not inner or inner.depth <= outer.depth:
            break
        rows = rows + more
    return rows


def _is_setting(row: RosterRow, sheet: RosterSheet) -> bool:
    """A setting with more to say needs a row. An authored game has none, but its free options are set like them."""
    unit, force = row.unit, sheet.force
    is_free = force.is_setting(unit) if force.has_datasheets else not (unit.is_unit or unit.cost)
    return is_free and (force.has_datasheets or not unit.other_costs) and not (unit.note or row.weapons or row.details)


def _column_names(row: RosterRow) -> _Columns:
    return tuple(stat.name for stat in row.profiles[0].stats) if row.profiles else ()


def _subtotal(sheet: RosterSheet, rows: Iterable[RosterRow]) -> str:
    totals = [row.unit.total for row in rows if row.unit.total is not None]
    return price(sum(totals, Decimal(0)), sheet.force.currency) if totals and not sheet.is_catalog else ""


def _tables(
    sheet: RosterSheet, rows: Sequence[RosterRow], columns: Mapping[_Columns, tuple[TableColumn, ...]], room: float
) -> Iterator[Table]:
    """One for each heading, and under a heading one for each set of columns."""
    headings: dict[str, dict[_Columns, list[RosterRow]]] = {}
    for row in sorted(rows, key=lambda row: not row.unit.is_unit):
        heading = row.unit.role or (gettext("Units") if row.unit.is_unit else gettext("For the whole roster"))
        headings.setdefault(heading, {}).setdefault(_column_names(row), []).append(row)
    for heading, shapes in headings.items():
        subtotal = _subtotal(sheet, (row for alike in shapes.values() for row in alike))
        for names, alike in shapes.items():
            yield Table(heading, subtotal, columns[names], tuple(_entry(row, columns[names], room) for row in alike))
            heading = subtotal = ""


def _fit(profiles: Sequence[Profile], room: float, pt: float) -> tuple[TableColumn, ...]:
    """The columns that fit beside the names. The widest may wrap a little, or else goes beneath its rows as text."""
    needs: dict[int, float] = {}
    for profile in profiles:
        for place, stat in enumerate(profile.stats):
            if stat.value and stat.use != TEXT:
                needs[place] = max(needs.get(place, 0), _needs(stat, pt))
    longest_name = max((width(profile.name, WEAPON_PT, bold=True) for profile in profiles), default=0) + _NAME_PADDING
    room -= _LEAST_NAME
    while sum(needs.values()) > room:
        widest = max(needs, key=lambda place: needs[place])
        wanted = needs.pop(widest)
        left = room - sum(needs.values())
        if left >= max(2 * _GOOD_COLUMN, wanted / _MOST_LINES_IN_A_CELL):
            needs[widest] = left - 0.01
    # Names have what is spare before the columns do.
    spare = max(0, room - sum(needs.values()) - max(0, longest_name - _LEAST_NAME)) / max(1, len(needs))
    return tuple(
        TableColumn(place, profiles[0].stats[place].name, round(_widened(need, spare), 2), need > 2 * _GOOD_COLUMN)
        for place, need in sorted(needs.items())
    )


def _widened(need: float, spare: float) -> float:
    return max(need, min(need + spare, _GOOD_COLUMN))


def _needs(stat: Stat, pt: float) -> float:
    """A label may take two lines."""
    label = max((width(word, _LABEL_PT, bold=True) for word in stat.name.split()), default=0)
    label = max(label, width(stat.name, _LABEL_PT, bold=True) / (1 if len(stat.name) < 12 else 1.6))
    was = width(f" {formerly(stat.usual)}", _LABEL_PT) + 2.5 if stat.usual else 0
    return max(label, width(stat.value, pt, bold=True) + was) + _CELL_PADDING


def _line(profile: Profile, columns: Sequence[TableColumn]) -> TableLine:
    shown = {column.place for column in columns}
    others = (
        stat for place, stat in enumerate(profile.stats) if place not in shown and stat.value and not is_dash(stat)
    )
    rest = "\xa0· ".join(as_text([in_one_line(stat)]) for stat in others)
    return TableLine(profile.name, tuple((profile.stats[column.place], column.is_text) for column in columns), rest)


def _entry(row: RosterRow, columns: Sequence[TableColumn], room: float) -> TableEntry:
    lines = [_line(profile, columns) for profile in row.profiles]
    own = lines.pop(0) if row.leads_with_stats else None
    marks = dict.fromkeys(track for figure in row.figures for track in figure.tracks if track.marked)
    return TableEntry(row, own, tuple(lines), tuple(_strips(row, room - _STRIPS_INSET)), tuple(marks))


def _strips(row: RosterRow, room: float) -> Iterator[StatStrip]:
    for number, nickname, note in row.models:
        title = f"#{number} {nickname}".strip()
        if len(row.figures) > 1:
            parts = list(_members(row, number))
            parts = [(title, ()), *parts] if nickname else parts
        else:
            tracks = row.figures[0].tracks if row.figures else ()
            has_no_wounds = row.unit.is_unit and all(track.is_extra for track in tracks)
            parts = [(title, _ONE_BOX * has_no_wounds + tracks)]
        strips = [strip for label, tracks in parts for strip in _strips_of_one(label, tracks, room)]
        yield from (*strips[:-1], replace(strips[-1], note=note))


def _strips_of_one(label: str, tracks: Sequence[Track], room: float) -> list[StatStrip]:
    """One for all its tracks where they fit on a line, and else one for each."""
    whole = _strip(label, tracks, room)
    if len(tracks) <= 1 or whole.width < room - 1:
        return [whole]
    number = label.partition(" ")[0]
    return [_strip(number if place and track.is_extra else label, [track], room) for place, track in enumerate(tracks)]


def _members(row: RosterRow, number: int) -> Iterator[tuple[str, tuple[Track, ...]]]:
    """Numbered as on their tokens. Those that fall at one blow stand together, with one box each."""
    for falls_at_once, run in groupby(enumerate(row.figures, 1), key=lambda member: _falls_at_once(member[1])):
        if falls_at_once:
            boxes = tuple(str(member) for member, _ in run)
            yield f"#{number}", (Track(pgettext("the models of a unit", "Figures"), boxes),)
            continue
        named = row.unit.name
        for member, figure in run:
            yield f"#{number}.{member}" + (f" {figure.name}" if figure.name != named else ""), figure.tracks
            named = figure.name


def _falls_at_once(figure: Figure) -> bool:
    return sum(len(track.boxes) for track in figure.tracks) <= 1 and not any(track.is_extra for track in figure.tracks)


def _strip(label: str, tracks: Sequence[Track], room: float) -> StatStrip:
    """A whole number of steps wide, so that strips line up."""
    named = tuple((track.name, tuple(box_runs_of(track))) for track in tracks)
    needed = width(label, _LABEL_PT + 0.5, bold=True) + 1.5
    needed += sum(width(name, _LABEL_PT) + 1.5 + sum(run.width + 2 for run in runs) * MM_PER_PX for name, runs in named)
    step = room / _STRIPS_ACROSS
    return StatStrip(label, named, round(min(ceil(needed / step), _STRIPS_ACROSS) * step - 0.02, 2))
