"""Paragraphs and tables that were read from Markdown go in; their spans, and the widths of their columns, come out."""

from armybuilder.printing.paper.text.spans import BOLD, Span, Style
from catalog.rules import markup

CELL_GAP_MM = 1.5


def emphasised(text: markup.Paragraph, style: Style) -> list[Span]:
    return [
        (run.text, style._replace(face=BOLD if run.bold else style.face, italic=run.italic, small_caps=run.small_caps))
        for run in text.runs
    ]


def column_widths(table: markup.Table, style: Style, room: float) -> list[float]:
    """Each column holds its longest word, and the rest is shared by need. None if the words do not fit."""
    columns = list(zip(*filter(None, (table.head, *table.rows)), strict=True))
    words = ([word for cell in column for word in cell.text.split()] for column in columns)
    least = [max(map(style.width_of, each), default=0) + CELL_GAP_MM + 0.2 for each in words]
    wanted = [max(style.width_of(cell.text) for cell in column) + CELL_GAP_MM + 0.3 for column in columns]
    spare = room - sum(least)
    if spare < 0:
        return []
    # Short columns are served first, so that they do not wrap for the sake of a long one.
    widths = list(least)
    by_need = sorted(range(len(columns)), key=lambda place: wanted[place] - least[place])
    for served, place in enumerate(by_need):
        more = min(wanted[place] - least[place], spare / (len(columns) - served))
        widths[place] += more
        spare -= more
    return widths
