"""A unit's stat lines and badges go in; rows of large cells come out, each named in front, under one row of labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.paper.cards import blocks
from armybuilder.printing.paper.cards.blocks import CELL_GAP, LABEL_PT, LINE_NAME, NAME_GAP, Column, gap_at
from armybuilder.printing.paper.datasheets.prose import fact_spans, is_blank, name_of, was
from armybuilder.printing.paper.datasheets.strips import (
    LABEL,
    ROOMY_MM,
    Bond,
    Patch,
    Run,
    Strip,
    TextColumn,
    broken,
    leading_on,
    paragraph,
    placed,
)
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.text.spans import BOLD, Style
from catalog.rules import presentation as use
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.names import fold

_FIGURE_PT = (13, 12, 10, 9, 8, 7.5)
_WORD_PT = 10
_SHORT_FIGURE = 3  # letters
_FIGURE_MM, _LABEL_MM = 5.4, LABEL_PT * MM_PER_PT + 0.1
_PADDING_MM, _LEAST_FIGURE_MM = 1.0, 3.6
_WIDEST_CELL_MM = 14.0
_NAMED_FIGURE = re.compile(r"([^\W\d][^\d,\n]{3,22}) (\d{1,2}\+?)")  # such as "Medium Tank 9+"
_SORTING_LETTER = re.compile(r"^[A-Z]{1,2}: ")
_Row = dict[Column, Stat]


def is_text(stat: Stat) -> bool:
    """Whether it belongs under the cells, and not in one."""
    if stat.use in (use.TEXT, use.KEYWORDS) or (stat.usual and not stat.is_changed) or ", " in stat.value:
        return True
    return blocks.is_long(replace(stat, value="") if _NAMED_FIGURE.fullmatch(stat.value) else stat)


def widest_of(lines: Iterable[Profile]) -> tuple[Stat, ...]:
    """Of each column that has a value wider than a usual figure."""
    long = (stat for line in lines for stat in line.stats if len(stat.value) > _SHORT_FIGURE and not is_text(stat))
    by_width = sorted((Stat(stat.name, stat.value) for stat in long), key=lambda stat: _needs([stat]))
    return tuple({stat.name: stat for stat in by_width}.values())


def lone_name(unit: ForceUnit) -> str:
    """That of a unit's only stat line, where the unit's own name does not say it."""
    name = name_of(unit.profiles[0]) if len(unit.profiles) == 1 else ""
    return "" if fold(_SORTING_LETTER.sub("", name)) in fold(unit.name) else name


def stat_strips(unit: ForceUnit, widest: Sequence[Stat], pt: float, room: float) -> Iterator[Strip]:
    """A narrow card names a lone stat line among its details, so that all its deck's cells are in one place."""
    tables = blocks.by_kind(unit.profiles) or [[Profile(unit.name, ())]]
    first, badges = tables[0][0], tuple(replace(badge, use=use.BADGE) for badge in unit.badges)
    tables[0][0] = replace(first, stats=(*first.stats, *badges))
    is_named = len(unit.profiles) > 1 or (room >= ROOMY_MM and bool(lone_name(unit)))
    for table in tables:
        yield from _table(table, widest, pt, room, is_named=is_named)


def _table(
    lines: Sequence[Profile], widest: Sequence[Stat], pt: float, room: float, *, is_named: bool
) -> Iterator[Strip]:
    rows = [blocks.by_column(line) for line in lines]
    stats: dict[Column, list[Stat]] = {}
    for column, stat in (pair for row in rows for pair in row.items() if pair[1].value and pair[1].use != use.REMARK):
        stats.setdefault(column, []).append(stat)
    figures = {column: own for column, own in stats.items() if not any(map(is_text, own))}
    needs = {c: _needs([*own, *(stat for stat in widest if stat.name == c[0])]) for c, own in figures.items()}
    shown = sorted((c for c in needs if needs[c] <= room), key=lambda column: stats[column][0].use == use.BADGE)
    names = [name_of(line) if is_named else "" for line in lines]
    if shown:
        yield from _grid(names, rows, {column: needs[column] for column in shown}, pt, room)
    sharing: dict[tuple[Stat, ...], list[str]] = {}  # lines that have the same texts say them once
    for name, row in zip(names, rows, strict=True):
        own = (stat for column, stat in row.items() if column in stats and column not in shown and not is_blank(stat))
        sharing.setdefault(tuple(own), []).append(name)
    for texts, sharers in sharing.items():
        name = " / ".join(sharers)
        whose = [(f"{name} ", LABEL._replace(pt=pt))] if (texts and len(lines) > 1) or not shown else []
        yield from leading_on(paragraph(whose, pt, room), gap=gap_at(pt)) if texts else paragraph(whose, pt, room)
        for stat in texts:
            yield from paragraph(fact_spans([stat], Style(pt)), pt, room)


def _needs(stats: Sequence[Stat]) -> float:
    widths = [_LEAST_FIGURE_MM, *map(LABEL.width_of, [*blocks.label_lines(stats[0].name), *map(was, stats)])]
    for words, figure in (_words_and_figure(stat.value) for stat in stats):
        pt = _WORD_PT if len(figure) <= _SHORT_FIGURE else _FIGURE_PT[-1]
        widths += [LABEL.width_of(words), Style(pt, BOLD).width_of(figure)]
    return max(widths) + _PADDING_MM + CELL_GAP


def _grid(
    names: Sequence[str], rows: Sequence[_Row], needs: dict[Column, float], pt: float, room: float
) -> Iterator[Strip]:
    """Columns that overrun make a second grid."""
    columns, widths = list(needs), list(needs.values())
    front = blocks.name_room(names, room + CELL_GAP - sum(widths))
    for part in blocks.in_rows(widths, room + CELL_GAP):
        needed = [widths[place] for place in part]
        across = min(room + CELL_GAP - front, sum(max(each, _WIDEST_CELL_MM) for each in needed))
        cells = dict(zip((columns[place] for place in part), blocks.spread(needed, across), strict=True))
        badges = {column for row in rows for column, stat in row.items() if stat.use == use.BADGE}
        strips: list[Strip] = []
        for name, row in zip(names, rows, strict=True):
            if not front and (len(rows) > 1 or not part.start):
                strips += leading_on(paragraph([(name, LABEL)], pt, room), gap=gap_at(pt) - 0.1)
            strips.append(_line(name, front, row, cells, badges, has_labels=row is rows[0]))
        yield from leading_on(strips, gap=CELL_GAP - gap_at(pt), bond=Bond.NONE)


def _label(name: str, room: float) -> list[str]:
    return [name] if LABEL.width_of(name) <= room else blocks.label_lines(name)


def _line(
    name: str, front: float, row: _Row, cells: dict[Column, float], badges: set[Column], *, has_labels: bool
) -> Strip:
    """Down a cell stand its label, any words that name its figure, and the figure."""
    labels = {c: _label(c[0], wide - CELL_GAP - _PADDING_MM + 0.1) if has_labels else [] for c, wide in cells.items()}
    values = {column: _words_and_figure(row[column].value if column in row else "") for column in cells}
    labels_end = max(map(len, labels.values())) * _LABEL_MM + 0.4 * has_labels
    top = labels_end + (_LABEL_MM + 0.2) * any(words for words, _ in values.values())
    name_lines = broken([(name, LINE_NAME)], front - NAME_GAP + 0.05) if front else []
    name_height = len(name_lines) * _LABEL_MM
    height = max(top + _FIGURE_MM, name_height + 0.2)
    middle = (top + height) / 2 - 0.1
    name_top = min(middle - name_height / 2, height - name_height)
    runs: list[Run] = []
    for place, line in enumerate(name_lines):
        runs += placed(line, TextColumn((), 0, front), name_top + (place + 0.5) * _LABEL_MM)
    usual_middle = height + _LABEL_MM / 2 - 0.5
    height += _LABEL_MM * any(row[column].is_changed for column in cells if column in row)
    patches, x = [], front
    for column, wide in cells.items():
        cell, kind = TextColumn((), x, wide - CELL_GAP, is_centred=True), "badge" if column in badges else "cell"
        x += wide
        words, figure = values[column]
        if kind == "badge" and not (figure or has_labels):
            continue
        if column in row and row[column].is_changed:
            kind = "changed"
            runs += placed([Run(was(row[column]), Style(LABEL_PT), 0, 0)], cell, usual_middle)
        patches.append(Patch(kind, cell.x, 0, cell.width, height))
        for place, text in enumerate(labels[column], -len(labels[column])):
            label = Run(text, LABEL._replace(colour=f"{kind}_label"), 0, 0)
            runs += placed([label], cell, labels_end + (place + 0.55) * _LABEL_MM)
        if words:
            runs += placed([Run(words, LABEL._replace(colour=f"{kind}_figure"), 0, 0)], cell, top - 0.4 * _LABEL_MM)
        runs += placed([_figure(figure or "–", f"{kind}_figure", cell.width)], cell, middle)
    return Strip(height + CELL_GAP, tuple(runs), tuple(patches), Bond.FIRM)


def _words_and_figure(value: str) -> tuple[str, str]:
    named = _NAMED_FIGURE.fullmatch(value)
    return (named[1], named[2]) if named else ("", value)


def _figure(value: str, ink: str, room: float) -> Run:
    """As large as fits. A word is smaller than a number."""
    styles = [Style(pt, BOLD, ink) for pt in _FIGURE_PT if pt <= _WORD_PT or not re.search("[a-z]{3}", value)]
    fitting = (style for style in styles if style.width_of(value) <= room - _PADDING_MM + 0.05)
    return Run(value, next(fitting, styles[-1]), 0, 0)
