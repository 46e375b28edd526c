"""A unit's content as the blocks of a card, each of which knows its height. Figures match static/print/cards.css."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext

from armybuilder.printing.paper.fonts import MM_PER_PT, lines, width
from armybuilder.printing.paper.text.spans import BOLD, Style
from armybuilder.printing.paper.text.wrapping import wrapped
from catalog.rules.force import Profile, Stat, Track
from catalog.rules.names import lead_in

LABEL_PT = 7
WIDE_MM = 150
LINE_MM = 1.16 * MM_PER_PT  # for each point of type
_LABEL_HEIGHT = LABEL_PT * LINE_MM
_NARROW_MM = 70
CELL_GAP = 0.5
LINE_NAME = Style(LABEL_PT + 0.5, BOLD)  # of a stat line
NAME_GAP, _WIDEST_NAME = 1.0, 24.0
_CELL_PADDING = 0.9
_ROOMY_CELL = 13
_FIGURE_PT = (17, 15, 13, 12, 10, 9, 8, 7)
_FIGURE = re.compile(r"\W?[A-Za-z]?\d")
Column = tuple[str, int]  # its name, and how many before it have that name


@dataclass(frozen=True)
class Cell:
    stat: Stat
    width: float
    pt: float
    label: str = ""  # the name, broken into lines

    @property
    def label_lines(self) -> int:
        return self.label.count("\n") + 1


@dataclass(frozen=True)
class StatBar:
    cells: tuple[Cell, ...]
    pt: float
    gap: float
    label_lines: int = 1  # with two, an icon stands over each label that takes one
    caption: str = ""
    caption_height: float = 0  # where it stands above the cells
    front: float = 0  # the room that it has where it stands before them
    kind = "stats"

    @property
    def has_changes(self) -> bool:
        return any(cell.stat.usual for cell in self.cells)

    @property
    def cell_height(self) -> float:
        return round((LABEL_PT * (self.label_lines + self.has_changes) + self.pt) * MM_PER_PT + 1.2, 2)

    @property
    def height(self) -> float:
        return self.cell_height + self.caption_height + self.gap


@dataclass(frozen=True)
class Row:
    """A line of a weapon table. With no name, its cells start at the left edge."""

    name: str
    name_width: float
    cells: tuple[Cell, ...]
    height: float
    is_head: bool = False
    is_last: bool = False
    kind = "row"


@dataclass(frozen=True)
class Text:
    lead: str
    text: str
    height: float
    pt: float
    style: str = ""
    kind = "text"


@dataclass(frozen=True)
class Boxes:
    track: Track
    box_width: float
    height: float
    kind = "track"


@dataclass(frozen=True)
class Columns:
    """Two runs of blocks side by side, on a wide card. `above_right` is kept clear for a picture."""

    left: tuple["Block", ...]
    right: tuple["Block", ...]
    left_width: float
    above_right: float = 0
    kind = "columns"

    @property
    def height(self) -> float:
        return max(height_of(self.left), self.above_right + height_of(self.right))


Block = StatBar | Row | Text | Boxes | Columns


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def gap_at(pt: float) -> float:
    """The smallest type is the last resort before a second card, so it closes up too."""
    return 0.9 if pt > LABEL_PT else 0.45


def leading_at(pt: float) -> float:
    return LINE_MM if pt > LABEL_PT else 1.08 * MM_PER_PT


def text_block(lead: str, text: str, pt: float, room: float, style: str = "") -> Text:
    """`pt` is the card's body size. Some styles are always in small type."""
    text = "\n".join(filter(str.strip, text.splitlines()))
    size = LABEL_PT if style in ("callout", "heading", "under", "house") else pt
    inset = {"callout": 1.6, "under": 2, "house": 2.2}.get(style, 0)
    padding = {"callout": 0.6, "heading": 0.5, "house": 1.2}.get(style, 0)
    height = lines(text, size, room - inset, lead=lead) * size * leading_at(pt) + padding + gap_at(pt)
    return Text(lead, text, height, size, style)


def is_long(stat: Stat, room: float = 0) -> bool:
    """Whether a value is prose, which no column should hold."""
    letters = len(stat.value) + len(stat.usual) * stat.is_changed
    return letters > (40 if room >= WIDE_MM else 16) or len(stat.name) > 32 or "\n" in stat.value


def is_dash(stat: Stat) -> bool:
    """One that says nothing. Where a house rule has taken a value away, that must be said."""
    return stat.value == "-" and not stat.is_changed


def spelled_out(stat: Stat) -> str:
    if not stat.usual:
        return stat.value
    return gettext("%(value)s (usually %(usual)s)") % {"value": stat.value, "usual": stat.usual}


def formerly(usual: str) -> str:
    # Translators: beside a stat or a price that has been changed, in a small cell. Keep it short.
    return gettext("was %(usual)s") % {"usual": usual}


def as_text(stats: Iterable[Stat], *, labelled: bool = True) -> str:
    return "\n".join((f"{stat.name}: " if labelled else "") + spelled_out(stat) for stat in stats if stat.value)


def label_lines(name: str) -> list[str]:
    """As two lines of like length, where it has two words."""
    words = name.split()
    cuts = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(cuts, key=lambda pair: max(map(len, pair)), default=[name])


def _needs(stat: Stat) -> float:
    label = max(width(line, LABEL_PT, bold=True) for line in label_lines(stat.name))
    was = width(formerly(stat.usual), LABEL_PT) if stat.usual else 0
    figure = width(stat.value, 12 if len(stat.value) <= 3 else 9, bold=True)
    return max(label, figure + 0.4, was) + _CELL_PADDING


def in_rows(widths: Sequence[float], room: float) -> list[range]:
    """Split columns into as few rows as fit, and as evenly as they go."""
    rows: list[range] = []
    target = sum(widths) / ceil(sum(widths) / room)
    start, used = 0, 0.0
    for index, each in enumerate(widths):
        if index > start and (used + each > room or used >= target):
            rows.append(range(start, index))
            start, used = index, 0.0
        used += each
    return [*rows, range(start, len(widths))]


def spread(widths: Sequence[float], room: float) -> list[float]:
    """Fill the room, widening the narrowest first so that columns come out as equal as they can."""
    if sum(widths) > room:
        return [round(each * room / sum(widths) - 0.01, 2) for each in widths]
    level = room / len(widths)
    for _ in widths:
        narrow = [each for each in widths if each <= level] or [min(widths)]
        level = (room - sum(widths) + sum(narrow)) / len(narrow)
    return [round(max(each, level) - 0.01, 2) for each in widths]


def _cell(stat: Stat, wide: float, figure_pt: float) -> Cell:
    room = wide - _CELL_PADDING
    pt = next((pt for pt in _FIGURE_PT if pt <= figure_pt and width(stat.value, pt, bold=True) <= room - 0.4), LABEL_PT)
    label = stat.name if width(stat.name, LABEL_PT, bold=True) <= room else "\n".join(label_lines(stat.name))
    return Cell(stat, round(wide, 2), pt, label)


def name_room(names: Sequence[str], spare: float) -> float:
    """What the names take in front of their stat lines, or 0 if they must stand above them."""
    room = min(max(map(LINE_NAME.width_of, names)) + 0.1, _WIDEST_NAME, spare - NAME_GAP)
    longest_word = max((LINE_NAME.width_of(word) for name in names for word in name.split()), default=0)
    if 0 < longest_word <= room and all(len(wrapped([(name, LINE_NAME)], room)) <= 3 for name in names):
        return room + NAME_GAP
    return 0


def _in_cells(profile: Profile, room: float) -> list[Stat]:
    return [stat for stat in profile.stats if stat.value and not is_long(stat) and _needs(stat) <= room]


def spare_beside(profile: Profile, room: float) -> float:
    """What its cells leave of one row."""
    return room + CELL_GAP - sum(_needs(stat) + CELL_GAP for stat in _in_cells(profile, room)) - 0.01


def stat_blocks(profile: Profile, pt: float, room: float, caption: str = "", front: float = 0) -> Iterator[Block]:
    """A unit's own stats in even cells. Their size goes by the cell and not by the values, so a deck's are alike."""
    short, across = _in_cells(profile, room), room - front
    widths = [_needs(stat) + CELL_GAP for stat in short]
    rows = in_rows(widths, across + CELL_GAP) if short else []
    figure_pt = 13 if across < _ROOMY_CELL * max(map(len, rows), default=1) else 17
    for row in rows:
        spreads = spread([widths[n] for n in row], across + CELL_GAP)
        cells = tuple(_cell(short[n], wide - CELL_GAP, figure_pt) for n, wide in zip(row, spreads, strict=True))
        deepest = 2 if any(cell.label_lines > 1 or cell.stat.icon for cell in cells) else 1
        name = caption if row is rows[0] else ""
        above = _LABEL_HEIGHT + 0.2 if name and not front else 0
        yield StatBar(cells, figure_pt, gap_at(pt) + 0.3, deepest, name, above, front)
    if caption and not short:
        yield text_block(caption, "", pt, room, "name")
    for stat in profile.stats:
        if stat.value and stat not in short:
            yield text_block(f"{stat.name}:", spelled_out(stat), pt, room)


def is_prose(profiles: Sequence[Profile]) -> bool:
    values = [stat for profile in profiles for stat in profile.stats if stat.value]
    return sum(map(is_long, values)) * 2 >= len(values)


def table_blocks(
    heading: str, profiles: Sequence[Profile], pt: float, room: float, peers: Sequence[Profile] = ()
) -> Iterator[Block]:
    """Short values go in columns, and long ones beneath their row. Columns that overrun make a second table.

    `peers` are the rows of other tables with as many columns. They are measured too, so that the tables line up.
    """
    own_rows = [by_column(profile) for profile in profiles]
    rows = [*own_rows, *(dict(zip(own_rows[0], peer.stats, strict=True)) for peer in peers)]
    measured = [*profiles, *peers]
    columns = list(dict.fromkeys(column for row in own_rows for column, stat in row.items() if stat.value))
    short = [column for column in columns if not any(column in row and is_long(row[column], room) for row in rows)]
    if not short or (len(short) < len(columns) and len(short) * 2 <= len(columns)) or is_prose(profiles):
        yield from _prose_blocks(heading, profiles, pt, room, labelled=len(columns) > 1)
        return
    if len(columns) == len(profiles) == 1 and pt == LABEL_PT and not rows[0][columns[0]].usual:
        yield text_block(profiles[0].name, as_text(profiles[0].stats), pt, room)
        return
    # On a small card, columns of words go beneath their rows every time, so that a deck's tables look alike.
    if room < _NARROW_MM and len(columns) > 3:
        short = [c for c in short if any(_FIGURE.match(row[c].value) for row in rows if c in row)] or short
    needs = {column: max(_column_needs(row[column], pt) for row in rows if column in row) for column in short}
    # Wordy columns go beneath their rows if that lets each name stand beside its figures.
    wordy = [c for c in short if any(re.search("[a-z]{4}", row[c].value) for row in rows if c in row)]
    figures = [column for column in short if column not in wordy]
    if figures and not _fit_beside(measured, pt, room - sum(needs.values())):
        short = figures if _fit_beside(measured, pt, room - sum(needs[column] for column in figures)) else short
    widths = [needs[column] for column in short]
    parts = in_rows(widths, room)
    for part in parts:
        shown, needed = [short[n] for n in part], [widths[n] for n in part]
        name_width = room - sum(needed)
        beside = _fit_beside(measured, pt, name_width)
        if beside:
            longest = max(width(name, pt, bold=True) for each in measured for name in (each.heading, each.name))
            needed = spread(needed, min(max(sum(needed), room - longest - 3), sum(needed) * 2.2))
        else:
            yield text_block(heading, "", pt, room, "heading")
            needed = spread(needed, room)
        name_width = round(room - sum(needed) - 0.05, 2) if beside else 0
        labels = tuple(Cell(Stat("", column[0]), wide, LABEL_PT) for column, wide in zip(shown, needed, strict=True))
        yield Row(
            heading if beside else "", name_width, labels, LABEL_PT * leading_at(pt) + 0.5 + gap_at(pt), is_head=True
        )
        for profile, row in zip(profiles, own_rows, strict=True):
            stats = (row.get(column) or Stat("", "") for column in shown)
            cells = tuple(Cell(stat, wide, pt) for stat, wide in zip(stats, needed, strict=True))
            name_lines = lines(profile.name, pt, name_width, bold=True) if beside else 1
            if not beside:
                yield text_block(profile.name, "", pt, room, "name")
            height = name_lines * pt * leading_at(pt) + gap_at(pt)
            yield Row(profile.name if beside else "", name_width, cells, height, is_last=row is own_rows[-1])
            if part is parts[-1] and (
                rest := as_text(stat for column, stat in row.items() if column not in short and not is_dash(stat))
            ):
                yield text_block("", rest.replace("\n", " · ") if len(rest) < 70 else rest, pt, room, "under")


def _prose_blocks(heading: str, profiles: Sequence[Profile], pt: float, room: float, labelled: bool) -> Iterator[Text]:
    if heading:
        yield text_block(heading, "", pt, room, "heading")
    for profile in profiles:
        # The name of a sole column, such as "Description", says nothing about a sentence. It does about a figure.
        is_sentence = not labelled and all(len(stat.value.split()) > 2 for stat in profile.stats if stat.value)
        yield text_block(lead_in(profile.name), as_text(profile.stats, labelled=not is_sentence), pt, room)


def _fit_beside(profiles: Sequence[Profile], pt: float, room: float) -> bool:
    names = (name for profile in profiles for name in (profile.heading, profile.name))
    return room >= 12 and all(_name_fits(name, pt, room) for name in names)


def _name_fits(name: str, pt: float, room: float) -> bool:
    return lines(name, pt, room, bold=True) <= 2 and all(width(word, pt, bold=True) < room for word in name.split())


def _column_needs(stat: Stat, pt: float) -> float:
    was = width(f" {formerly(stat.usual)}", LABEL_PT) + 1.4 if stat.usual else 0
    return max(width(stat.name, LABEL_PT, bold=True), width(stat.value, pt, bold=True) + was) + 1.4


def by_column(profile: Profile) -> dict[Column, Stat]:
    """A file may give two columns one name, so the second is told by a number."""
    row: dict[Column, Stat] = {}
    for stat in profile.stats:
        row[stat.name, sum(name == stat.name for name, _ in row)] = stat
    return row


def by_kind(profiles: Iterable[Profile]) -> list[list[Profile]]:
    tables: dict[str, list[Profile]] = {}
    for profile in profiles:
        tables.setdefault(profile.kind, []).append(profile)
    return list(tables.values())
