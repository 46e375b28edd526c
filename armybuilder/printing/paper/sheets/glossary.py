"""A sheet's rules go in; a band of two columns comes out, with the data's emphasis and tables."""

from collections.abc import Iterable
from itertools import accumulate

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import LINE_GREY, Look, Rect
from armybuilder.printing.paper.sheets.cells import entry
from armybuilder.printing.paper.text.marked import CELL_GAP_MM, column_widths, emphasised
from armybuilder.printing.paper.text.spans import BOLD, Span, Style
from catalog.rules import markup
from catalog.rules.game_parts import Rule

_GUTTER_MM = 7
_ROW_GAP_MM = 0.3
_SHORT_TABLE_MM = 60  # such a one stays in one column


def glossary_band(rules: Iterable[Rule], pt: float, look: Look) -> Band:
    band, y = Band(column_step=(look.room + _GUTTER_MM) / 2), 0.0
    room = band.column_step - _GUTTER_MM
    for rule in rules:
        spans = entry(rule.name, " " * bool(rule.text), pt, look)
        for block in markup.blocks_of(rule.text, rule.marked):
            if isinstance(block, markup.Table):
                y = _table(band, block, band.write(spans, 0, y, room) + _ROW_GAP_MM, room, Style(pt), look)
                spans = []
            else:
                spans += [*_spans(block, Style(pt)), ("\n", Style(pt))]
        y = band.write(spans, 0, y, room) + 1.5 * look.gap
    return band


def _spans(text: markup.Paragraph, style: Style) -> list[Span]:
    """A sheet's alphabet has no small capitals."""
    return [(part, own._replace(small_caps=False)) for part, own in emphasised(text, style)]


def _table(band: Band, table: markup.Table, y: float, room: float, style: Style, look: Look) -> float:
    """Answers with where it ends."""
    widths = column_widths(table, style._replace(face=BOLD), room)
    if not widths:
        return band.write([(table.text, style)], 0, y, room)
    top = y
    for row in filter(None, (table.head, *table.rows)):
        own, line = (Style(style.pt, BOLD, look.deep), look.deep) if row is table.head else (style, LINE_GREY)
        cells = zip(row, accumulate(widths, initial=0.0), widths, strict=False)
        y = max(band.write(_spans(cell, own), x, y, wide - CELL_GAP_MM) for cell, x, wide in cells)
        band.add(Rect(0, y, sum(widths), 0.15, line))
        y += _ROW_GAP_MM
    if y - top <= _SHORT_TABLE_MM:
        band.unbroken.append((top, y))
    return y
