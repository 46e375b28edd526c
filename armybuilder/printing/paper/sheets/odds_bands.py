"""An OddsSheet goes in; its bands come out: how to read it, and a row for each target in each table."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, pgettext

from armybuilder.printing.paper.drawing.bands import Band, head_band, line_height, text_band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, LINE_GREY, Look, Rect
from armybuilder.printing.paper.sheets.plans import OddsSheet, OddsTable
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, styled
from armybuilder.printing.paper.text.wrapping import whole_words

_ROLL_PT = 9.5


def odds_bands(sheet: OddsSheet, look: Look) -> list[Band]:
    reading = gettext(
        "Each cell gives the least roll on %(dice)s that hits, and its chance. "
        "Your units are across the top with their attack, and the targets down the side with their defence."
    )
    usual = gettext("These odds leave out bonuses that depend on position, and all that abilities add.")
    texts = reading % {"dice": sheet.dice}, sheet.leaves_out or usual
    bands = [text_band([styled(text, look.small_pt)], look) for text in texts]
    for table in sheet.tables:
        bands += _table(table, look, has_cover=sheet.has_cover)
    return bands


def _table(table: OddsTable, look: Look, *, has_cover: bool) -> Iterator[Band]:
    across = table.attacker_width
    left = look.room - across * len(table.attackers)
    edges = [left + place * across for place in range(len(table.attackers))]
    cell = across / (1 + has_cover)
    yield (head := _head(table, edges, look, has_cover=has_cover))
    for name, defence, cells in table.rows:
        band, top = Band(head=head), look.gap / 2
        band.write([styled(name, 8), styled(f"\xa0({defence})", _ROLL_PT, BOLD)], 1, top, left - 2)
        top = max(top, (top + band.height - line_height(_ROLL_PT)) / 2)
        for place, (needs, chance) in enumerate(cells):
            spans = [styled(needs, _ROLL_PT, BOLD), whole_words(styled(f" {chance}", LEAST_PT, REGULAR, GREY), cell)]
            band.write(spans, left + place * cell, top, cell, "center")
        band.rule_off(look.room, look.gap / 2, weight=0.1)
        band.add(*(Rect(x, 0, 0.2, band.height, LINE_GREY) for x in edges))
        yield band
    yield Band(height=2 * look.gap)


def _head(table: OddsTable, edges: Sequence[float], look: Look, *, has_cover: bool) -> Band:
    across = table.attacker_width
    cells = [(styled(gettext("Target"), 9, look.theme, look.deep), 1.0, edges[0] - 2, "left")]
    for name, x in zip(table.attackers, edges, strict=True):
        cells.append((styled(name, 8, BOLD, look.deep), x + 0.6, across - 1.2, "center"))
    head = head_band(cells, look, look.gap)
    top = head.height + 0.3
    for x in edges if has_cover else ():
        for place, label in enumerate(
            (pgettext("a target that is not in cover", "Open"), pgettext("a target in cover", "Cover"))
        ):
            head.label(styled(label, 8, BOLD, look.deep), x + place * across / 2 + 0.4, top, across / 2 - 0.8, "center")
    head.add(*(Rect(x, look.gap, 0.2, head.height - look.gap, LINE_GREY) for x in edges))
    return head
