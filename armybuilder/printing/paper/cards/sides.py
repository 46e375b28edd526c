"""A card's laid-out text goes in; each side of card comes out drawn, with its frame, picture and boxes to tick.

These are drawn here and not laid out with the text, so that one kept face serves any number of models and any photo.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

import pikepdf

from armybuilder.printing.paper.canvas import Canvas, Letters, StampFont
from armybuilder.printing.paper.cards import outlines
from armybuilder.printing.paper.cards.blocks import LABEL_PT, LINE_MM, Cell
from armybuilder.printing.paper.cards.bodies import GUTTER_MM, left_width
from armybuilder.printing.paper.cards.faces import (
    BODY_END_MM,
    BODY_TOP_MM,
    SMALLEST_SHEET_MM,
    TEXT_INSET_MM,
    Face,
    Format,
    wide_picture_height,
)
from armybuilder.printing.paper.cards.frames import BADGE, FrameStyle, backdrop, frame, icon_side, small_box
from armybuilder.printing.paper.cards.images import Images
from armybuilder.printing.paper.cards.lettering import TITLE, TextRun, header_runs, stat_rows, stat_runs
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.cards.spare_room import GAP_MM, LEAST_ART_MM, boxes_in_column, share_of_boxes
from armybuilder.printing.paper.cards.tallies import BOX_GAP, Mark, TallyLine, height_of
from armybuilder.printing.paper.cards.themes import GREY, INK, WHITE, Palette, palette_of
from armybuilder.printing.paper.datasheets.drawing import draw_page
from armybuilder.printing.paper.job import Card
from armybuilder.printing.paper.text.spans import Span
from catalog.artwork.colours import mix
from catalog.artwork.icons import icon_path
from catalog.rules.game_parts import Faction

_RULED_MM = 6.0


@dataclass(frozen=True)
class Texts:
    """What WeasyPrint laid out of a face, as forms. `end` is how far down the last of the `bodies` is filled.

    A face that is written directly has only its bodies here. A datasheet has none, but may have `snippets`.
    """

    face: Face
    bodies: Sequence[pikepdf.Object]
    end: float
    head: pikepdf.Object | None = None
    stats: pikepdf.Object | None = None
    labels: Sequence[pikepdf.Object] = ()
    snippets: Mapping[Span, pikepdf.Object] = field(default_factory=dict)


@dataclass(frozen=True)
class CardSide:
    """One piece of card. `part` is such as "1/2", where a unit takes more than one."""

    form: pikepdf.Object
    height: float
    part: str


@dataclass(frozen=True)
class Press:
    """What every side of one deck is drawn with."""

    pdf: pikepdf.Pdf
    format: Format
    ink_saver: bool
    font: StampFont
    caption: pikepdf.Object
    images: Images
    letters: Letters


@dataclass(frozen=True)
class _Filling:
    """`body` is the place of its page of text, if it has one.

    Boxes that stand in the shorter of two columns start `rise` above that text's `end`, and `indent` from its left.
    """

    body: int | None
    end: float
    tally: Sequence[TallyLine] = ()
    rise: float = 0
    indent: float = 0


def draw_sides(press: Press, card: Card, texts: Texts, numbers: Sequence[int]) -> list[CardSide]:
    fmt = press.format
    pages = texts.face.pages
    last = len(pages or texts.bodies) - 1
    fillings = [_Filling(body, fmt.body_end) for body in range(last)]
    ends = pages[-1].ends if pages else (0,)
    rise, indent = max(ends) - min(ends), ends.index(min(ends)) * (fmt.column_width + GUTTER_MM)
    if rise and (beside := boxes_in_column(card, numbers, fmt, fmt.body_end - texts.end, rise)):
        fillings.append(_Filling(last, texts.end, beside, min(rise, height_of(beside)), indent))
    else:
        here, *further = share_of_boxes(card, numbers, fmt, fmt.body_end - texts.end)
        fillings += [_Filling(last, texts.end, here), *(_Filling(None, BODY_TOP_MM, more) for more in further)]
    parts = [f"{n}/{len(fillings)}" for n in range(1, len(fillings) + 1)] if len(fillings) > 1 else [""]
    return [_Drawing(press, card, texts, filling).draw(part) for filling, part in zip(fillings, parts, strict=True)]


def _paint(canvas: Canvas, look: FrameStyle, colours: Palette) -> str:
    """Gives the colour of an icon that stands on it."""
    if colours.saves_ink:
        for shape in (shape for shape in look.shapes if shape.telling):
            canvas.shape(shape.path, WHITE if shape.fill else "", colours.accent, 0.2)
        return colours.accent
    with canvas.within(look.window) if look.window else nullcontext():
        for shape in look.shapes:
            canvas.shape(shape.path, shape.fill, shape.stroke, shape.weight)
    return look.icon


def draw_back(press: Press, faction: Faction, text: pikepdf.Object) -> CardSide:
    """A datasheet's back is as small as the smallest datasheet, so that it fits behind any."""
    fmt = press.format
    height = SMALLEST_SHEET_MM if fmt.size == "sheet" else fmt.height
    canvas, colours = (
        Canvas(fmt.width, height, press.font),
        palette_of(fmt.theme, faction.colour, ink_saver=press.ink_saver),
    )
    room = Box(7, 7, fmt.width - 14, height * 0.66 - 9)
    colour = _paint(canvas, backdrop(fmt.theme, room, colours), colours)
    press.images.draw_emblem(canvas, faction, room.square(icon_side(room) * 0.9), colour)
    canvas.place(text, 0, height)
    return CardSide(canvas.as_form(press.pdf), height, "")


class _Drawing:
    def __init__(self, press: Press, card: Card, texts: Texts, filling: _Filling) -> None:
        self.press, self.card, self.texts, self.filling = press, card, texts, filling
        self.format = fmt = press.format
        self.colours = palette_of(fmt.theme, card.unit.faction.colour, ink_saver=press.ink_saver)
        self.height = fmt.height
        if fmt.size == "sheet":
            gap = 0 if card.is_datasheet else GAP_MM
            needed = filling.end - filling.rise + height_of(filling.tally) + gap + BODY_END_MM + fmt.footer
            least = 2 * SMALLEST_SHEET_MM if card.is_blank else SMALLEST_SHEET_MM
            self.height = round(min(fmt.height, max(least, needed)), 1)
        self.canvas = Canvas(fmt.width, self.height, press.font)

    def draw(self, part: str) -> CardSide:
        fmt, filling = self.format, self.filling
        self._header()
        if filling.body == 0:
            self._stats()
        lowest = self.height - fmt.footer - BODY_END_MM - height_of(filling.tally)
        # A PDF reader would take boxes on the left for part of the line on their right, if they came straight after it.
        are_boxes_first = bool(filling.rise and not filling.indent)
        if are_boxes_first:
            self._tally(lowest)
        if filling.body is not None:
            self._body(filling.body)
        if (art := wide_picture_height(self.card, fmt)) and filling.body == 0:
            taken = (fmt.column_width if self.card.is_datasheet else left_width(fmt.room)) + GUTTER_MM
            self._portrait(Box(TEXT_INSET_MM + taken, BODY_TOP_MM, fmt.room - taken, art - GAP_MM))
        elif filling.body is not None:
            self._spare_room(Box(TEXT_INSET_MM, filling.end + GAP_MM, fmt.room, lowest - filling.end - 2 * GAP_MM))
        if not are_boxes_first:
            self._tally(lowest if filling.body is not None else BODY_TOP_MM)
        self.canvas.place(self.press.caption, 0, self.height)
        return CardSide(self.canvas.as_form(self.press.pdf), self.height, part)

    def _body(self, place: int) -> None:
        if pages := self.texts.face.pages:
            draw_page(self.canvas, pages[place], self.format, self.colours, self.press.letters, self.texts.snippets)
        else:
            self.canvas.place(self.texts.bodies[place], 0, self.format.height)

    def _header(self) -> None:
        fmt, unit = self.format, self.card.unit
        header = self.texts.face.header
        whole = Box(0, 0, fmt.width, self.height)
        colour = _paint(self.canvas, frame(fmt.theme, whole, fmt.footer, header.cost_width, self.colours), self.colours)
        self._icon(BADGE.square(6.6), colour)
        if unit.icon:
            small = Box(TITLE.x, TITLE.bottom + 0.2, 2.7, 2.7)
            self.press.images.draw_emblem(self.canvas, unit.faction, small, self.colours.name)
        if self.card.is_blank:
            to_write_in = Box(TITLE.x, TITLE.y, fmt.width - TITLE.x - 5, TITLE.height)
            self.canvas.shape(outlines.rectangle(to_write_in), WHITE, self.colours.accent, 0.16)
        self._letter(header_runs(self.texts.face, fmt, self.colours), self.texts.head)

    def _letter(self, runs: Iterable[TextRun], laid_out: pikepdf.Object | None) -> None:
        if laid_out is not None:
            self.canvas.place(laid_out, 0, self.format.height)
            return
        for run in runs:
            self.canvas.write(run, self.press.letters)

    def _icon(self, box: Box, colour: str, *, hollow: bool = False) -> None:
        if path := icon_path(self.card.unit.icon):
            self.canvas.symbol(path, 24, box, colour, hollow=hollow)
        else:
            self.press.images.draw_emblem(self.canvas, self.card.unit.faction, box, colour)

    def _stats(self) -> None:
        for bar, cells in stat_rows(self.texts.face):
            for cell, box in cells:
                self._cell(cell, box, has_room_for_icon=cell.label_lines < bar.label_lines)
        self._letter(stat_runs(self.texts.face, self.colours), self.texts.stats)

    def _cell(self, cell: Cell, box: Box, *, has_room_for_icon: bool) -> None:
        colours, outline = self.colours, small_box(self.format.theme, box, 0.9)
        if self.card.is_blank:
            self.canvas.shape(outline, WHITE, GREY, 0.16)
        elif cell.stat.usual:
            self.canvas.shape(outline, colours.changed, colours.cell_line and INK, 0.4)
        else:
            self.canvas.shape(outline, colours.cell, colours.cell_line, 0.16)
        if has_room_for_icon and (path := icon_path(cell.stat.icon)):
            colour = INK if cell.stat.usual or self.card.is_blank else colours.cell_label
            self.canvas.symbol(path, 24, Box(box.x, box.y + 0.55, box.width, 2.5).square(2.5), colour)

    def _spare_room(self, room: Box) -> None:
        unit, faint = self.card.unit, mix(self.colours.paper, self.colours.accent, 0.3)
        if room.height < LEAST_ART_MM:
            self._photo(BADGE, outlines.circle(*BADGE.centre, BADGE.width / 2 - 0.5))
            return
        if unit.picture or icon_path(unit.icon) or self.card.reference:
            self._portrait(room)
            return
        # With nothing of its own to show, the room is left for notes.
        ruled = (room.y + _RULED_MM * n for n in range(1, int(room.height / _RULED_MM) + 1))
        self.canvas.shape("".join(f"M{room.x} {y}h{room.width}" for y in ruled), stroke=faint, weight=0.16)

    def _photo(self, room: Box, window: str) -> bool:
        """Whether there was one to draw."""
        photo = self.card.unit.picture
        if self.press.ink_saver or not self.press.images.has(photo):
            return False
        with self.canvas.within(window):
            self.press.images.draw_photo(self.canvas, photo, room)
        self.canvas.shape(window, stroke=self.colours.accent, weight=0.3)
        return True

    def _portrait(self, room: Box) -> None:
        look = backdrop(self.format.theme, room, self.colours)
        if not self._photo(room, look.window):
            colour = _paint(self.canvas, look, self.colours)
            self._icon(room.square(icon_side(room)), colour, hollow=self.press.ink_saver)

    def _tally(self, y: float) -> None:
        indent = self.filling.indent
        for line in self.filling.tally:
            drop = (line.height - BOX_GAP - LABEL_PT * LINE_MM) / 2 if line.marks else 0
            if line.label is not None:
                self._label(line.label, indent, y + drop)
            for mark in line.marks:
                if mark.label is None:
                    self._mark(mark, y, line.height - BOX_GAP)
                else:
                    self._label(mark.label, indent + mark.x, y + drop)
            y += line.height

    def _label(self, place: int, x: float, y: float) -> None:
        if self.texts.labels:
            self.canvas.place(self.texts.labels[place], x, y + self.format.height)
            return
        box = Box(TEXT_INSET_MM + x, y, self.format.room, LABEL_PT * LINE_MM)
        self.canvas.write(
            TextRun(self.texts.face.labels[place], box, LABEL_PT, "bold", self.colours.accent), self.press.letters
        )

    def _mark(self, mark: Mark, y: float, height: float) -> None:
        box = Box(TEXT_INSET_MM + self.filling.indent + mark.x, y, mark.width - BOX_GAP, height)
        if not mark.is_box:
            self.canvas.figures(mark.text, box, LABEL_PT, INK)
            return
        path = small_box(self.format.theme, Box(0, 0, box.width, box.height), 0.7)
        stroke, weight = (INK, 0.6) if mark.is_marked else (self.colours.accent, 0.2)
        self.canvas.tile(box, path, WHITE, stroke, weight)
        self.canvas.figures(mark.text, box, LABEL_PT if height < 5.5 else 8, INK if mark.is_marked else GREY)
