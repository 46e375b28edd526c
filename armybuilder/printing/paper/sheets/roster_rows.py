"""One table of a roster sheet goes in; its head and rows come out as bands."""

from collections.abc import Iterator

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import spelled_out
from armybuilder.printing.paper.cards.tallies import at_its_mark
from armybuilder.printing.paper.drawing.bands import Band, head_band, line_height
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, Look
from armybuilder.printing.paper.sheets import roster_boxes
from armybuilder.printing.paper.sheets.cells import dotted, entry, figure, labelled
from armybuilder.printing.paper.sheets.plans import RosterSheet
from armybuilder.printing.paper.sheets.roster_tables import STAT_PT, WEAPON_PT, Table, TableEntry, TableLine
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, Style, styled
from catalog.rules.house_marks import price_change
from catalog.rules.names import times
from catalog.rules.numbers import price
from catalog.rules.presentation import REGIMENTS

_NAME_PT, _PRICE_PT = 10.5, 9
_ICON_MM = 4.0
_LONGEST_HEADING = 200


def _head(table: Table, prices: float, look: Look) -> Band:
    x = _names_end(table, prices, look)
    heading = table.heading if len(table.heading) <= _LONGEST_HEADING else table.heading[:_LONGEST_HEADING] + "…"
    cells = [(styled(heading, 9, look.theme, look.deep), 1.0, x - 2, "left")]
    for column in table.columns:
        label = styled(column.name, LEAST_PT, BOLD, look.deep)
        cells.append((label, x + 1, column.width - 2, "left" if column.is_text else "center"))
        x += column.width
    if prices:
        cells.append((styled(table.subtotal, _PRICE_PT, BOLD, look.deep), x, prices - 1, "right"))
    return head_band(cells, look, 2 * look.gap)


def _names_end(table: Table, prices: float, look: Look) -> float:
    return look.room - prices - sum(column.width for column in table.columns)


def _cells(band: Band, line: TableLine, table: Table, x: float, y: float, like: Style) -> None:
    for (stat, is_text), column in zip(line.cells, table.columns, strict=True):
        spans = figure(stat, 8, REGULAR) if is_text else figure(stat, like.pt, like.face)
        band.write(spans, x + 1, y, column.width - 2, "left" if is_text else "center", pitch=line_height(like.pt))
        x += column.width


def weapon_table(table: Table, look: Look) -> Iterator[Band]:
    yield (head := _head(table, 0, look))
    x = _names_end(table, 0, look)
    for line in table.lines:
        band = Band(head=head)
        band.write([styled(line.name, WEAPON_PT, BOLD)], 1, look.gap / 2, x - 2)
        _cells(band, line, table, x, look.gap / 2, Style(WEAPON_PT))
        band.write([styled(line.rest, look.small_pt)], 4, band.height, look.room - 5)
        band.rule_off(look.room, look.gap / 2)
        yield band


def unit_table(table: Table, sheet: RosterSheet, prices: float, look: Look) -> Iterator[Band]:
    yield (head := _head(table, prices, look))
    indent = 1 + (_ICON_MM + 1.2) * any(row.unit.icon for row in sheet.rows)
    for each in table.entries:
        band = Band(head=head)
        _name_and_stats(band, each, table, (indent, prices), sheet.force.currency, look)
        _about_and_boxes(band, each, sheet, indent, look)
        band.rule_off(look.room, look.gap * 0.8)
        yield band


def _name_and_stats(
    band: Band, each: TableEntry, table: Table, edges: tuple[float, float], currency: str, look: Look
) -> None:
    (indent, prices), unit, y = edges, each.row.unit, look.gap
    x, pitch = _names_end(table, prices, look), line_height(_NAME_PT, 1.12)
    name = [styled(times(unit.count, unit.title), _NAME_PT, BOLD)]
    for badge in unit.badges:
        name += [
            styled("\xa0 ", 8),
            styled(f"{badge.name}\xa0{spelled_out(badge)}", 8, BOLD, look.deep, is_framed=True),
        ]
    band.icon(unit.icon, 1, y, _ICON_MM, look.deep)
    band.write(name, indent, y, (x if each.own_line else look.room - prices) - indent - 1, pitch=pitch)
    if each.own_line:
        _cells(band, each.own_line, table, x, y, Style(STAT_PT, BOLD))
    if unit.total is not None:
        cost = styled(price(unit.total, currency), _PRICE_PT, BOLD)
        band.write([cost], look.room - prices, y, prices - 1, "right", pitch=pitch)
    for line in each.other_lines:
        y = band.height
        band.write([styled(line.name, WEAPON_PT, BOLD)], indent + 2, y, x - indent - 3, pitch=line_height(STAT_PT))
        _cells(band, line, table, x, y, Style(STAT_PT, BOLD))


def _about(each: TableEntry, sheet: RosterSheet, look: Look) -> Iterator[list[Span]]:
    row, unit, pt = each.row, each.row.unit, look.small_pt
    if each.own_line:
        yield [styled(each.own_line.rest, pt)]
    yield from (entry(line.name, line.rest, pt, look) for line in each.other_lines if line.rest)
    house = unit.house_mark, price_change(unit, sheet.force.currency)
    notices = ([styled(text, pt, BOLD)] for text in (*house, unit.attachments, *row.corrections))
    yield dotted([*notices, [styled(row.loadout, pt)]], pt)
    weapons = ([styled(f"{weapon.name} ", pt, BOLD), *labelled(weapon.stats, pt)] for weapon in row.weapons)
    yield dotted([*weapons, [styled("\xa0· ".join(row.rule_names), pt)]], pt)
    costs = ", ".join(price(value, name) for name, value in unit.other_costs if value and sheet.force.has_datasheets)
    if costs and unit.count > 1:
        costs = gettext("Each: %(costs)s") % {"costs": costs}
    yield dotted([[styled(text, pt, REGULAR, GREY)] for text in (*row.details, costs)], pt, GREY)
    yield [styled(unit.note, pt)]


def _about_and_boxes(band: Band, each: TableEntry, sheet: RosterSheet, indent: float, look: Look) -> None:
    """The boxes stand beside the text where they take no more than the right half, and else beneath it."""
    top, half, pt = band.height + 0.2, look.room / 2, look.small_pt
    ranks = roster_boxes.ranks_of(each.row, half) if sheet.style == REGIMENTS else []
    strips = () if ranks else each.strips
    is_beside = bool(ranks or strips) and roster_boxes.fit_on_a_line(strips, half)
    y = top + 0.3 * is_beside
    for spans in _about(each, sheet, look):
        y = band.write(spans, indent, y, (half - 2 if is_beside else look.room - 1) - indent)
    x, y = (half, top) if is_beside else (indent, y + 0.2)
    roster_boxes.draw_ranks(band, ranks, x, y, look.room - x)
    roster_boxes.draw_strips(band, strips, x, y, look.room - x)
    for track in each.marks:
        band.write([styled(at_its_mark(track.name, track), pt)], indent, band.height, look.room - indent)
