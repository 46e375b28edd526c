"""The foot of a row of a record sheet: boxes for the first tally, and a place to write each of the others."""

from collections.abc import Sequence

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.blanks import writing_line
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, Look, Rect
from armybuilder.printing.paper.sheets.record_plans import Count
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, styled, width_of
from catalog.rules.numbers import grouped

_BOX_MM, _GAP_MM = 2.75, 0.7
_GROUP = 5  # boxes that touch. Each second group has its number after it
_LEAST_LEFT = 15  # empty boxes
_LEAST_TRACK_MM, _LONGEST_NAME_MM, _BLANK_MM, _FIGURE_MM = 125.0, 40.0, 8.0, 6.0
_INSET_MM = 1.5


def boxes_shown(earned: int, room: int) -> range:
    """The numbers of the boxes. A veteran's start at a later ten, so that there are always plenty left."""
    hidden = max(0, earned + min(_LEAST_LEFT, room // 2) - room)
    first = -(-hidden // 10) * 10 + 1
    return range(first, first + room)


def draw_tallies(band: Band, tallies: Sequence[Count], look: Look, *, is_blank: bool) -> None:
    """The others stand beside the boxes if those keep their room, and else beneath."""
    pitch, top = 4.6 if look.is_close else 5.4, band.height
    first, *others = (_named(tally, look, is_blank=is_blank) for tally in tallies)
    right = look.room - _INSET_MM
    widths = [_width(spans) + _BLANK_MM + 2 for spans in others]
    is_beside = right - sum(widths) >= _LEAST_TRACK_MM
    track_end = right - sum(widths) * is_beside
    label = _width(first)
    band.write(first, _INSET_MM, top, label, pitch=pitch)
    _track(band, int(tallies[0].number), _INSET_MM + label + 1, track_end, top + (pitch - _BOX_MM) / 2, look)
    x, y = (track_end + 2, top) if is_beside else (_INSET_MM, band.height)
    for spans, width in zip(others, widths, strict=True):
        if x + width - 2 > right + 0.01:
            x, y = _INSET_MM, band.height
        band.write(spans, x, y, _width(spans), pitch=pitch)
        writing_line(band, x + _width(spans), y + pitch - 1.1, _BLANK_MM)
        x += width


def _named(tally: Count, look: Look, *, is_blank: bool) -> list[Span]:
    figure = "" if is_blank else grouped(tally.number)
    return [styled(f"{tally.name}\xa0 ", 8, BOLD, look.deep), styled(figure, 9.5, BOLD)]


def _width(spans: Sequence[Span]) -> float:
    """Alike for any figure of up to three digits, so that the rows line up."""
    name, figure = spans
    return min(_LONGEST_NAME_MM, width_of(name)) + max(_FIGURE_MM, width_of(figure)) + 0.1


def _number(value: int) -> Span:
    return styled(str(value), LEAST_PT, REGULAR, GREY)


def _track(band: Band, earned: int, x: float, end: float, y: float, look: Look) -> None:
    figure_room = max(4.4, width_of(_number(max(earned, 0) + 50)) + 0.5)
    ten = 10 * _BOX_MM + _GAP_MM + figure_room + 0.8
    fives = int((end - x) // ten) * 2 + ((end - x) % ten >= _GROUP * _BOX_MM)
    for box in boxes_shown(earned, fives * _GROUP):
        band.add(Rect(x, y, _BOX_MM, _BOX_MM, "", GREY, 0.15))
        if box <= earned:
            band.add(Rect(x + 0.4, y + 0.4, _BOX_MM - 0.8, _BOX_MM - 0.8, look.deep))
        x += _BOX_MM
        if box % 10 == 0:
            band.write([_number(box)], x + 0.5, y, figure_room, pitch=_BOX_MM)
            x += figure_room + 0.8
        elif box % _GROUP == 0:
            x += _GAP_MM
