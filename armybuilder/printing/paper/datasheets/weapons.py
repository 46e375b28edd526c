"""A unit's weapons, or other profiles of figures, go in; tables come out, whose columns line up with each other's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.paper.cards import blocks
from armybuilder.printing.paper.cards.blocks import LABEL_PT, Column, gap_at, spelled_out
from armybuilder.printing.paper.datasheets import prose
from armybuilder.printing.paper.datasheets.strips import (
    ASIDE,
    LABEL,
    ROOMY_MM,
    Bond,
    Patch,
    Strip,
    TextColumn,
    band,
    broken,
    heading,
    leading_on,
    paragraph,
    side_by_side,
)
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, Style
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat

_PADDING_MM, _INDENT_MM, _FRAME_MM = 1.3, 1.5, 0.8
_GOOD_COLUMNS_MM, _LEAST_NAME_MM = (7.0, 6.0, 5.0, 4.5), 15.0
_WIDEST_SHARE, _NAME_SHARE = 0.25, 0.38  # of the room: the most for a column, and enough for the names
_LONGEST_CELL = 40  # letters
_CROWDED = 8  # columns
_SORTING_NUMBER = re.compile(r"\d+(\.\d+)*\.? (?=\D)")


def heading_of(profile: Profile) -> str:
    """Less any number that is only there to sort it."""
    number = _SORTING_NUMBER.match(profile.heading)
    return profile.heading[number.end() :] if number else profile.heading


def widest_rows(profiles: Sequence[Profile]) -> list[Profile]:
    """For each table of weapons that may leave its names no room, a row of its widest word and values."""
    rows = []
    for table in blocks.by_kind([each for each in profiles if each.use == use.WEAPON]):
        cells = (cell for row in table for cell in blocks.by_column(row).items() if _is_cell(cell[1]))
        widest = dict(sorted(cells, key=lambda cell: LABEL.width_of(cell[1].value)))
        if len(widest) >= _CROWDED:
            word = max((word for row in table for word in row.name.split()), key=LABEL.width_of, default="")
            stats = (Stat(stat.name, stat.value) for stat in map(widest.get, blocks.by_column(table[0])) if stat)
            rows.append(Profile(word, tuple(stats), table[0].kind))
    return rows


def table_strips(
    tables: Sequence[Sequence[Profile]], pt: float, room: float, widest: Sequence[Profile] = ()
) -> Iterator[Strip]:
    measured = [[*table, *(row for row in widest if row.kind == table[0].kind)] for table in tables]
    needs = [_needs(table, pt, room) for table in measured]
    for table, own in zip(tables, needs, strict=True):
        peers = [list(other.values()) for other in needs if _lines_up(own, other)]
        widths = dict(zip(own, map(max, zip(*peers, strict=True)), strict=False))
        names = [row.name for each, other in zip(measured, needs, strict=True) if _lines_up(own, other) for row in each]
        yield from _table(table, widths, names, pt, room)


def _lines_up(one: dict[Column, float], other: dict[Column, float]) -> bool:
    """Whether they have as many columns, most of them named alike."""
    return len(one) == len(other) and 2 * len(one.keys() & other.keys()) >= len(one)


def _is_cell(stat: Stat) -> bool:
    is_short = len(stat.value) <= _LONGEST_CELL and len(stat.name) <= _LONGEST_CELL
    is_short = is_short and not (stat.is_changed and blocks.is_long(stat))
    return is_short and stat.use not in (use.TEXT, use.KEYWORDS, use.REMARK)


def _needs(table: Sequence[Profile], pt: float, room: float) -> dict[Column, float]:
    """The width of each column of figures. A phrase may wrap, and a word may not."""
    columns: dict[Column, list[Stat]] = {}
    for row in table:
        for column, stat in blocks.by_column(row).items():
            columns.setdefault(column, []).append(stat)
    needs = {}
    for column, stats in columns.items():
        if any(stat.value for stat in stats) and all(map(_is_cell, stats)):
            values = [stat.value if stat.is_changed else spelled_out(stat) for stat in stats]
            whole = min(max(LABEL.width_of(column[0]), *map(Style(pt).width_of, values)), room * _WIDEST_SHARE)
            words = [Style(pt, BOLD).width_of(word) for value in values for word in value.split()]
            words += (Style(LABEL_PT).width_of(prose.was(stat)) + _FRAME_MM for stat in stats if stat.is_changed)
            needs[column] = max(whole, *words, *map(LABEL.width_of, column[0].split()), 0) + _PADDING_MM
    return {column: wide for column, wide in needs.items() if wide <= room}


def _table(
    rows: Sequence[Profile], needs: dict[Column, float], names: Sequence[str], pt: float, room: float
) -> Iterator[Strip]:
    """Names that have no room beside their figures stand above them. Columns that overrun make a second table."""
    title = heading_of(rows[0])
    if not needs:
        yield from heading(title, pt, room)
        yield from (strip for row in rows for strip in prose.ability_strips(row, pt, room))
        return
    columns, widths = list(needs), list(needs.values())
    words = (Style(pt, BOLD).width_of(word) for name in names for word in name.split())
    least_name = max(_LEAST_NAME_MM, max(words, default=0) + 0.5)
    is_beside = room - sum(widths) >= least_name
    roomier = ([max(wide, least) for wide in widths] for least in _GOOD_COLUMNS_MM)
    widths = next((each for each in roomier if room - sum(each) >= max(least_name, room * _NAME_SHARE)), widths)
    parts = blocks.in_rows(widths, room)
    for part in parts:
        needed = [widths[place] for place in part]
        needed = needed if is_beside else blocks.spread(needed, room)
        front = room - sum(needed) if is_beside else 0
        cells = {columns[place]: (front + sum(needed[:n]), needed[n]) for n, place in enumerate(part)}
        head = _head(title, front, cells, pt, room)
        yield from head
        for row in rows:
            strips = _row(row, front, cells, pt, room)
            if part is parts[-1]:
                strips = _with_texts(strips, row, columns, pt, room)
            if row is not rows[-1] and strips:
                hairline = Patch("hairline", 0, strips[-1].height - gap_at(pt) / 2, room, 0.1)
                strips[-1] = replace(strips[-1], patches=(*strips[-1].patches, hairline), bond=Bond.LOOSE)
            yield from (replace(strip, head=head[-1]) if len(head) <= 2 else strip for strip in strips)


def _head(title: str, front: float, cells: dict[Column, tuple[float, float]], pt: float, room: float) -> list[Strip]:
    labels = [TextColumn([(name, LABEL)], x, wide, is_centred=True) for (name, _), (x, wide) in cells.items()]
    if LABEL.width_of(title) + 0.4 <= front:
        return band([TextColumn([(title, LABEL)], 0.4, front), *labels], pt, room)
    above = leading_on(paragraph([(title, LABEL)], pt, room), gap=gap_at(pt))
    return [*above, *band(labels, pt, room)]


def _keywords(row: Profile) -> list[Span]:
    style = LABEL._replace(face=REGULAR)
    spans: list[Span] = []
    for stat in row.stats:
        if stat.use == use.KEYWORDS and not prose.is_blank(stat):
            spans += [(", " if spans else "[", style), *prose.spans_of(stat, style)]
    return [*spans, ("]", style)] if spans else []


def _with_keywords(name: list[Span], keywords: list[Span], room: float) -> list[Span]:
    """They start a line of their own, unless that makes one more."""
    run_on, apart = [*name, *keywords], [*name, ("\n", LABEL), *keywords]
    return apart if len(broken(apart, room)) <= len(broken(run_on, room)) else run_on


def _row(row: Profile, front: float, cells: dict[Column, tuple[float, float]], pt: float, room: float) -> list[Strip]:
    stats = blocks.by_column(row)
    figures, changed = [], []
    for column, (x, wide) in cells.items():
        spans = prose.spans_of(stats[column], Style(pt)) if column in stats else []
        if column in stats and stats[column].is_changed:
            spans = [(stats[column].value, Style(pt, BOLD)), (f"\n{prose.was(stats[column])}", Style(LABEL_PT))]
            changed.append((x, wide))
        figures.append(TextColumn(spans or [("–", Style(pt))], x, wide, is_centred=True))
    name = [(prose.name_of(row) + " ", Style(pt, BOLD))]
    if room >= ROOMY_MM:
        name = _with_keywords(name, _keywords(row), (front or room) - 0.3)
    if front:
        return _with_frames(side_by_side([TextColumn(name, 0, front - 0.3), *figures], pt, gap_at(pt)), changed, pt)
    beneath = _with_frames(side_by_side(figures, pt, gap_at(pt)), changed, pt)
    return [*leading_on(paragraph(name, pt, room), gap=gap_at(pt)), *beneath]


def _with_frames(strips: list[Strip], cells: Sequence[tuple[float, float]], pt: float) -> list[Strip]:
    """Round each cell that a house rule has changed."""
    if not cells:
        return strips
    first, *rest = strips
    frames = tuple(Patch("changed", x + 0.2, 0, wide - 0.4, first.height - gap_at(pt) + 0.4) for x, wide in cells)
    runs = tuple(run._replace(middle=run.middle + 0.2) for run in first.runs)
    return [replace(first, height=first.height + 0.6, runs=runs, patches=frames), *rest]


def _with_texts(strips: list[Strip], row: Profile, cells: Sequence[Column], pt: float, room: float) -> list[Strip]:
    """What is no figure stands under the row, as keywords do on a small card."""
    under = [paragraph(_keywords(row), pt, room, indent=_INDENT_MM)] if room < ROOMY_MM else []
    for column, stat in blocks.by_column(row).items():
        if column not in cells and stat.use not in (use.KEYWORDS, use.REMARK) and not prose.is_blank(stat):
            lead = [(f"{stat.name}: ", ASIDE._replace(face=BOLD))]
            under.append(prose.passage(lead, spelled_out(stat), stat.marked, ASIDE, room, _INDENT_MM))
    for more in filter(None, under):
        strips = [*leading_on(strips, gap=gap_at(pt) - 0.1), *more]
    return strips
