"""A RecordSheet goes in; its bands come out: the roster's books, a framed row for each individual, and a blank one."""

from collections.abc import Iterable, Sequence
from math import ceil

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.blanks import Lined, draw_lined, tick_box, writing_line
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, LINE_GREY, WHITE, Look, Rect
from armybuilder.printing.paper.sheets.cells import dotted
from armybuilder.printing.paper.sheets.record_plans import Count, RecordRow, RecordSheet
from armybuilder.printing.paper.sheets.record_stats import StatTables
from armybuilder.printing.paper.sheets.record_tallies import draw_tallies
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, styled, width_of
from armybuilder.printing.paper.text.wrapping import fitted, whole_words
from catalog.rules.numbers import grouped

_TEXT_PT = 8
_MOST_BOOKS_ACROSS = 6
_NUMBER_MM, _NAME_MM, _STATE_BOX_MM = 9.0, 58.0, 3.2
_GEAR_SHARE, _STASH_SHARE = 0.46, 0.64
_LINES_IN_A_ROW, _LINES_OF_STASH = 3, 2


def record_bands(sheet: RecordSheet, look: Look) -> tuple[list[Band], Band]:
    """All that is known, and then a row for a recruit, to repeat as there is room."""
    tables = StatTables(sheet.rows)
    tallies = tuple(Count(name, 0) for name in sheet.tracked)
    recruit = RecordRow(lines=tables.blank_lines(), tallies=tallies)
    across = ceil(len(sheet.books) / ceil(len(sheet.books) / _MOST_BOOKS_ACROSS))
    books = [_books(sheet.books[start : start + across], look) for start in range(0, len(sheet.books), across)]
    rows = [_row(row, tables, look) for row in sheet.rows]
    extras = [_extras(sheet, look)] if sheet.extras else []
    return [*books, *extras, _stash_and_dead(sheet, look), *rows], _row(recruit, tables, look)


def _pitch(look: Look) -> float:
    """Of the lines to write on."""
    return 4.4 if look.is_close else 5.0


def _framed(band: Band, look: Look) -> Band:
    band.add(Rect(0, 0, look.room, band.height, "", look.deep, 0.3))
    band.height += 1.2 if look.is_close else 2.2
    return band


def _strip(band: Band, height: float, look: Look) -> None:
    """The ground of a frame's title."""
    if not look.ink_saver:
        band.add(Rect(0, 0, look.room, height, look.pale))
    band.add(Rect(0, height - 0.15, look.room, 0.15, LINE_GREY))


def _books(books: Sequence[Count], look: Look) -> Band:
    """Each figure has the rest of its cell for the next ones."""
    band, labels, width = Band(), Band(), look.room / len(books)
    for place, book in enumerate(books):
        label = fitted(styled(book.name, 9, look.theme, look.deep), width - 3)
        labels.label(label, place * width + 1.5, 0.6, width - 3)
    _strip(band, top := labels.height + 0.5, look)
    band.put(labels, 0, 0)
    for place, book in enumerate(books):
        figure = fitted(styled(grouped(book.number), 13, BOLD), width - 3)
        band.write([figure], place * width + 1.5, top + 0.4, width - 3)
    band.height += _pitch(look) - (1.6 if look.is_close else 0)
    band.add(*(Rect(place * width, 0, 0.2, band.height, look.deep) for place in range(1, len(books))))
    return _framed(band, look)


def _panel(label: str, items: Sequence[str], width: float, look: Look, before: Iterable[Span] = ()) -> Lined:
    lead = whole_words(styled(f"{label}\xa0 ", _TEXT_PT, BOLD, look.deep), Lined((), width).room)
    return Lined([*before, lead, styled(", ".join(items), _TEXT_PT)], width)


def _extras(sheet: RecordSheet, look: Look) -> Band:
    band, panel = Band(), _panel(gettext("Also in the roster"), sheet.extras, look.room, look)
    draw_lined(band, [panel], 0, 0, _pitch(look), _LINES_OF_STASH * _pitch(look))
    return _framed(band, look)


def _stash_and_dead(sheet: RecordSheet, look: Look) -> Band:
    band, stash = Band(), look.room * _STASH_SHARE
    panels = [
        _panel(gettext("Stash"), sheet.stash, stash, look),
        _panel(gettext("The fallen"), sheet.dead, look.room - stash, look),
    ]
    draw_lined(band, panels, 0, 0, _pitch(look), (_LINES_OF_STASH + (not look.is_close)) * _pitch(look))
    return _framed(band, look)


def _row(row: RecordRow, tables: StatTables, look: Look) -> Band:
    band, pitch = Band(), _pitch(look)
    _title(band, row, look)
    top, left = band.height, tables.width_for(row)
    stats, texts = tables.draw(row, look, pitch), tables.texts_of(row, _TEXT_PT, look)
    room = look.room - left
    narrow = room * (1 - _GEAR_SHARE) / 2
    panels = [
        _panel(gettext("Gear"), row.gear, room * _GEAR_SHARE, look, before=texts),
        _panel(gettext("Advances"), row.advances, narrow, look),
        _panel(gettext("Injuries"), row.injuries, narrow, look),
    ]
    band.put(stats, 0, top)
    draw_lined(band, panels, left, top, pitch, max(stats.height, _LINES_IN_A_ROW * pitch))
    tables.rule_down(band, row, top + stats.height)
    if row.tallies:
        band.add(Rect(0, band.height, look.room, 0.15, LINE_GREY))
        draw_tallies(band, row.tallies, look, is_blank=not row.kind)
    return _framed(band, look)


def _title(band: Band, row: RecordRow, look: Look) -> None:
    """Its number, its name or a place for one, what it is, and its state."""
    states, states_width = _states(row.state)
    kind_x = _NUMBER_MM + _NAME_MM + 3
    states_x = look.room - states_width
    name, kind, number = Band(), Band(), Band()
    name.write([fitted(styled(row.name, 11, look.theme), _NAME_MM, least_pt=8.5)], 0, 0, _NAME_MM)
    kind.write(dotted([[styled(row.kind, 9, BOLD)], [styled(row.facts, 8)]], 8), 0, 0, states_x - kind_x - 2)
    figure = styled(row.number, 10, BOLD, look.deep if look.ink_saver else WHITE)
    number.write([fitted(figure, _NUMBER_MM - 0.6)], 0.3, 0, _NUMBER_MM - 0.6, "center")
    height = max(_pitch(look) + 1.3, *(each.height + 1 for each in (name, kind, number)))
    _strip(band, height, look)
    if row.number and not look.ink_saver:
        band.add(Rect(0, 0, _NUMBER_MM, height, look.deep))
    else:
        band.add(Rect(0.15, 0.15, _NUMBER_MM - 0.15, height - 0.3, WHITE), Rect(_NUMBER_MM, 0, 0.15, height, LINE_GREY))
    for words, x in ((number, 0), (name, _NUMBER_MM + 1.8), (kind, kind_x), (states, states_x)):
        band.put(words, x, (height - words.height) / 2)
    if not row.name:
        _prompt(band, gettext("Name"), _NUMBER_MM + 1.8, _NAME_MM - 1.5, height)
    if not row.kind:
        _prompt(band, gettext("Type"), kind_x, states_x - kind_x - 3, height)


def _prompt(band: Band, text: str, x: float, width: float, height: float) -> None:
    span = styled(text, LEAST_PT, REGULAR, GREY)
    band.write([span], x, height - 3.8, width)
    writing_line(band, x + width_of(span) + 1, height - 1.1, width - width_of(span) - 1)


def _states(state: str) -> tuple[Band, float]:
    """With how wide they are."""
    band, x = Band(), 0.0
    labels = {"ready": gettext("Ready"), "recovering": gettext("Recovering"), "captured": gettext("Captured")}
    for key, label in labels.items():
        tick_box(band, x, 0, _STATE_BOX_MM, is_ticked=key == state)
        span = styled(label, 7.5, BOLD if key == state else REGULAR)
        room = span[1]._replace(face=BOLD).width_of(label) + 0.1
        band.write([span], x + _STATE_BOX_MM + 0.9, 0, room, pitch=_STATE_BOX_MM)
        x += _STATE_BOX_MM + room + 2.6
    return band, x
