"""A SlipSheet goes in; a band for each slip comes out. All are equally tall, so that a pile of pages cuts as one."""

from collections.abc import Sequence

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band, line_height
from armybuilder.printing.paper.drawing.blanks import tick_box, writing_line
from armybuilder.printing.paper.drawing.marks import GREY, LINE_GREY, WHITE, Look, Rect, Shape
from armybuilder.printing.paper.sheets.event_plans import Slip, SlipSheet, SlipSide
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, styled, width_of
from armybuilder.printing.paper.text.wrapping import fitted, whole_words, wrapped

_CLEAR_MM = 3.5  # between a slip and its cutting lines
_TITLE_MM, _ROW_MM, _BOX_MM = 10.0, 13.0, 6.0
_STAGE_MM, _TABLE_MM = 36.0, 32.0
_SCORE_MM, _SIGNATURE_MM = 24.0, 50.0
_LEAST_RESULT_MM, _MOST_RESULT_MM, _LABEL_PT = 14.0, 21.0, 8.5
_DASH_MM, _PAST_MARGIN_MM = 1.5, 5


def slip_bands(sheet: SlipSheet, look: Look, page_room: float) -> list[Band]:
    """`page_room` is the height between a page's margins."""
    bands = [_slip(slip, sheet, look) for slip in sheet.slips]
    tallest = max((band.height for band in bands), default=0) + _CLEAR_MM
    to_a_page = int(page_room // tallest)
    for number, band in enumerate(bands):
        band.is_whole = to_a_page > 0
        band.height = page_room / to_a_page - 0.01 if to_a_page else band.height + _CLEAR_MM
        if not to_a_page or number % to_a_page == 0:
            _cutting_line(band, 0, look)
        _cutting_line(band, band.height, look)
    return bands


def _cutting_line(band: Band, y: float, look: Look) -> None:
    starts = range(int((look.room + 2 * _PAST_MARGIN_MM) / (2 * _DASH_MM)) + 1)
    dashes = "".join(f"M{start * 2 * _DASH_MM} 0h{_DASH_MM}" for start in starts)
    band.add(Shape(dashes, "", GREY, 0.15, -_PAST_MARGIN_MM, y))


def _slip(slip: Slip, sheet: SlipSheet, look: Look) -> Band:
    band = Band()
    _title(band, slip, sheet, look)
    name_width = look.room - _SCORE_MM - sum(width for _, width in _results()) - _SIGNATURE_MM
    _labels(band, name_width, look)
    for side in slip.sides:
        _side(band, side, name_width, look)
    band.add(Rect(0, _CLEAR_MM, look.room, band.height - _CLEAR_MM, "", look.deep, 0.3))
    return band


def _title(band: Band, slip: Slip, sheet: SlipSheet, look: Look) -> None:
    """The table's number is what a pile is sorted by, so it stands out at the corner."""
    table_x = look.room - _TABLE_MM
    stage_x = table_x - _STAGE_MM
    table = gettext("Table %(number)s") % {"number": slip.table or "___"}
    on_corner = look.deep if look.ink_saver else WHITE
    cells = [
        (styled(sheet.event, 13, look.theme, look.deep), 2.5, stage_x - 4, "left"),
        (styled(sheet.stage, 12, look.theme, look.deep), stage_x, _STAGE_MM - 3, "right"),
        (styled(table, 16, BOLD, on_corner), table_x + 1.5, _TABLE_MM - 3, "center"),
    ]
    spans = [whole_words(fitted(span, room, least_pt=9), room) for span, _, room, _ in cells]
    heights = [len(wrapped([span], cell[2])) * line_height(span[1].pt) for span, cell in zip(spans, cells, strict=True)]
    height = max(_TITLE_MM, max(heights) + 2)
    if not look.ink_saver:
        band.add(
            Rect(0, _CLEAR_MM, look.room, height, look.pale), Rect(table_x, _CLEAR_MM, _TABLE_MM, height, look.deep)
        )
    for span, own, (_, x, room, align) in zip(spans, heights, cells, strict=True):
        band.write([span], x, _CLEAR_MM + (height - own) / 2, room, align)
    band.add(Rect(0, _CLEAR_MM + height - 0.3, look.room, 0.3, look.deep))


def _results() -> Sequence[tuple[str, float]]:
    """Each with the width of its column."""
    labels = gettext("Won"), gettext("Drew"), gettext("Lost")
    needs = (width_of(styled(label, _LABEL_PT, BOLD)) + 1.5 for label in labels)
    return [
        (label, min(max(need, _LEAST_RESULT_MM), _MOST_RESULT_MM)) for label, need in zip(labels, needs, strict=True)
    ]


def _labels(band: Band, name_width: float, look: Look) -> None:
    labels = [(gettext("Player"), name_width, "left"), (gettext("Score"), _SCORE_MM, "center")]
    labels += [(result, width, "center") for result, width in _results()]
    labels += [(gettext("Signature"), _SIGNATURE_MM, "left")]
    x, top = 0.0, band.height + 0.9
    for text, width, align in labels:
        inset = 2.5 if align == "left" else 0.3
        label = fitted(styled(text, _LABEL_PT, BOLD, look.deep), width - 2 * inset)
        band.label(label, x + inset, top, width - 2 * inset, align)
        x += width
    band.height += 0.5


def _side(band: Band, side: SlipSide, name_width: float, look: Look) -> None:
    top, room = band.height, name_width - 4
    words = Band()
    under = words.write([fitted(styled(side.name, 13, BOLD), room, least_pt=9.5)], 2.5, 0, room)
    words.write([fitted(styled(side.detail, 8.5, REGULAR, GREY), room)], 2.5, under, room)
    height = max(_ROW_MM, words.height + 1.4)
    middle = top + height / 2
    band.add(Rect(0, top, look.room, 0.15, LINE_GREY))
    band.put(words, 0, middle - words.height / 2)
    band.add(Rect(name_width + 2, middle - 4.75, _SCORE_MM - 4, 9.5, "", GREY, 0.25))
    x = name_width + _SCORE_MM
    for _, width in _results():
        tick_box(band, x + (width - _BOX_MM) / 2, middle - _BOX_MM / 2, _BOX_MM)
        x += width
    writing_line(band, look.room - _SIGNATURE_MM + 2.5, middle + 4.2, _SIGNATURE_MM - 5)
    band.height = top + height
