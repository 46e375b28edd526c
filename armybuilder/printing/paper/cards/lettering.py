"""A Face goes in; the single lines of its header and stats come out, each with its place.

Lines of the usual characters are written straight onto the card, which takes a fraction of the time of laying them out.
A card with any other has them laid out by WeasyPrint in the same places, since that finds fonts and shapes scripts.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.printing.paper.cards.blocks import CELL_GAP, LABEL_PT, LINE_NAME, NAME_GAP, Cell, StatBar, formerly
from armybuilder.printing.paper.cards.faces import BODY_TOP_MM, TEXT_INSET_MM, Face, Format, stat_bars
from armybuilder.printing.paper.cards.headers import EMBLEM_MM, TITLES_LEFT_MM
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.cards.themes import INK, Palette
from armybuilder.printing.paper.fonts import MM_PER_PT, is_usual, width
from armybuilder.printing.paper.text.spans import BOLD
from armybuilder.printing.paper.text.wrapping import wrapped

TYPEFACES = ("regular", "bold", "display")
TITLE = Box(TITLES_LEFT_MM, 3.2, 0, 5.8)
_SUBTITLE_MM = 3.0
_COST_INSET_MM = 3.3
_SMALL_MM = LABEL_PT * MM_PER_PT
_CELL_TOP_MM = 0.7


@dataclass(frozen=True)
class TextRun:
    """One line of text, half way down its box."""

    text: str
    box: Box
    pt: float
    typeface: str
    colour: str
    align: str = "left"
    is_slanted: bool = False


def header_runs(face: Face, fmt: Format, colours: Palette) -> list[TextRun]:
    header, across = face.header, fmt.width - TITLE.x - _COST_INSET_MM
    names = header.name.split("\n")
    step, indent = TITLE.height / len(names), EMBLEM_MM * bool(face.unit.icon)
    upper, lower = Box(TITLE.x, TITLE.y, across, TITLE.height), Box(TITLE.x, TITLE.bottom, across, _SUBTITLE_MM)
    runs = [
        TextRun(name, Box(TITLE.x, TITLE.y + place * step, across, step), header.name_pt, "display", colours.name)
        for place, name in enumerate(names)
    ]
    runs += [
        TextRun(
            header.subtitle, Box(lower.x + indent, lower.y, across, lower.height), LABEL_PT, "regular", colours.name
        ),
        TextRun(header.cost, upper, header.cost_pt, "display", colours.on_ground, "right"),
        TextRun(header.cost_note, lower, LABEL_PT, "regular", colours.on_ground, "right"),
    ]
    return [run for run in runs if run.text]


def stat_rows(face: Face) -> Iterator[tuple[StatBar, list[tuple[Cell, Box]]]]:
    y = BODY_TOP_MM
    for bar in stat_bars(face):
        x, cells = TEXT_INSET_MM + bar.front, []
        for cell in bar.cells:
            cells.append((cell, Box(x, y + bar.caption_height, cell.width, bar.cell_height)))
            x += cell.width + CELL_GAP
        yield bar, cells
        y += bar.height


def caption_box(bar: StatBar, cells: list[tuple[Cell, Box]]) -> Box:
    first, last = cells[0][1], cells[-1][1]
    if bar.front:
        return Box(first.x - bar.front, first.y, bar.front - NAME_GAP + 0.05, first.height)
    return Box(first.x, first.y - bar.caption_height, last.right - first.x, bar.caption_height)


def stat_runs(face: Face, colours: Palette) -> Iterator[TextRun]:
    for bar, cells in stat_rows(face):
        room = caption_box(bar, cells)
        names = wrapped([(bar.caption, LINE_NAME)], room.width + 0.1 * (not bar.front))
        for place, ((name, _),) in enumerate(names):
            top = room.centre[1] + (place - len(names) / 2) * _SMALL_MM
            yield TextRun(name, Box(room.x, top, room.width, _SMALL_MM), LINE_NAME.pt, BOLD, INK)
        for cell, box in cells:
            yield from _cell_runs(bar, cell, box, colours, is_plain=bool(cell.stat.usual) or face.is_blank)


def _cell_runs(bar: StatBar, cell: Cell, box: Box, colours: Palette, *, is_plain: bool) -> Iterator[TextRun]:
    label, figure = (INK, INK) if is_plain else (colours.cell_label, colours.cell_figure)
    lines = [(line, _SMALL_MM, float(LABEL_PT), "bold", label) for line in cell.label.split("\n")]
    lines.append((cell.stat.value, bar.pt * MM_PER_PT, cell.pt, "bold", figure))
    if cell.stat.usual:
        lines.append((formerly(cell.stat.usual), _SMALL_MM, LABEL_PT, "regular", label))
    y = box.y + _CELL_TOP_MM + (bar.label_lines - cell.label_lines) * _SMALL_MM
    for text, height, pt, typeface, colour in lines:
        yield TextRun(text, Box(box.x, y, box.width, height), pt, typeface, colour, "center")
        y += height


def is_written_directly(face: Face, fmt: Format, colours: Palette) -> bool:
    runs = (*header_runs(face, fmt, colours), *stat_runs(face, colours))
    are_labels_short = all(width(label, LABEL_PT, bold=True) <= fmt.room for label in face.labels)
    return are_labels_short and is_usual("".join([*(run.text for run in runs), *face.labels]))
