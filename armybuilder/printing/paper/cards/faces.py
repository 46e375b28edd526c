"""A Card and a Format go in; its face comes out: the deck's body size, unless the content needs a smaller one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from armybuilder.printing.paper.cards import blocks, tallies
from armybuilder.printing.paper.cards.blocks import LABEL_PT, Block, Columns, StatBar
from armybuilder.printing.paper.cards.bodies import narrow_body, wide_body
from armybuilder.printing.paper.cards.headers import HEADER_MM, Header, header_of
from armybuilder.printing.paper.cards.reference import reference_header, reference_pages
from armybuilder.printing.paper.datasheets import anatomy
from armybuilder.printing.paper.datasheets.flow import GUTTER_MM, Frame, SetPage, pages_of
from armybuilder.printing.paper.fonts import MM_PER_PT, lines
from armybuilder.printing.paper.job import CARDS_MM, PAPERS_MM, Card, Options, ReferenceFace
from catalog.rules.force import ForceUnit
from catalog.rules.themes import USUAL_THEME

SAFE_MM = 3.0
STAMP_MM = 7.0
SHEET_MARGIN_MM = 12.0
SMALLEST_SHEET_MM = 42.0
TEXT_INSET_MM = 3.8
BODY_TOP_MM = HEADER_MM + 1.2
BODY_END_MM = 0.6  # above the footer
_GOOD_PICTURE_MM, _WIDE_PICTURE_MM = 20.0, 32.0
_WIDE_CARD_MM = 100
_TYPE_STEPS = {"poker": (8.5, 8, 7.5, 7), "tarot": (9.5, 9, 8, 7), "index": (9.5, 9, 8, 7.5, 7), "sheet": (8,)}


@dataclass(frozen=True)
class Format:
    size: str
    width: float
    height: float
    footer: float
    theme: str = USUAL_THEME

    @property
    def room(self) -> float:
        return self.width - 2 * TEXT_INSET_MM

    @property
    def columns(self) -> int:
        return 1 if self.width < _WIDE_CARD_MM else 2

    @property
    def column_width(self) -> float:
        """Of a datasheet."""
        return (self.room + GUTTER_MM) / self.columns - GUTTER_MM

    @property
    def body_end(self) -> float:
        return self.height - self.footer - BODY_END_MM


@dataclass(frozen=True)
class Face:
    """`art_height` is the room kept for a picture at the top right of a wide card."""

    unit: ForceUnit
    header: Header
    pt: float
    blocks: tuple[Block, ...]
    art_height: float
    height: float
    fits: bool
    labels: tuple[str, ...] = ()  # of its boxes to tick
    is_blank: bool = False
    pages: tuple[SetPage, ...] = ()  # which a datasheet has in place of blocks

    @property
    def gap(self) -> float:
        return blocks.gap_at(self.pt)


def card_format(size: str, paper: str, caption: str, theme: str = "") -> Format:
    page_width, page_height = PAPERS_MM[paper]
    wide, high = CARDS_MM.get(size, (page_width - 2 * SHEET_MARGIN_MM, page_height - 2 * SHEET_MARGIN_MM - 4))
    caption_lines = lines(caption, LABEL_PT, wide - 2 * SAFE_MM - STAMP_MM - 0.3)
    footer = SAFE_MM + 0.6 + max(3.0, caption_lines * LABEL_PT * MM_PER_PT * 1.08)
    return Format(size, wide, high, round(footer, 2), theme or USUAL_THEME)


def suitable_format(cards: Sequence[Card], options: Options, caption: str) -> Format:
    """The chosen size; or else the smallest on which no unit needs a second card."""
    for size in () if options.size else ("poker", "tarot"):
        candidate = card_format(size, options.paper, caption, options.theme)
        if all(_suits(card, candidate) for card in cards if card.unit.is_unit):
            return candidate
    return card_format(options.size or "sheet", options.paper, caption, options.theme)


def _suits(card: Card, fmt: Format) -> bool:
    """Tarot cards take as much paper as datasheets, so they are no better if their type is smaller."""
    if not card.is_datasheet:
        return lay_out(card, fmt).fits
    pt = LABEL_PT if fmt.size == "poker" else _TYPE_STEPS["sheet"][0]
    return _set_pages(card, header_of(card, fmt.width, fmt.theme), pt, fmt)[1] >= 0


def wide_picture_height(card: Card, fmt: Format) -> float:
    """A wide card has its picture at the top right. A narrow one has it in the room that its text leaves."""
    return _WIDE_PICTURE_MM if card.unit.picture and fmt.size == "sheet" else 0


def stat_bars(face: Face) -> list[StatBar]:
    """Those that stand right under the header."""
    first = face.blocks[0].left if face.blocks and isinstance(face.blocks[0], Columns) else face.blocks
    leading = takewhile(lambda block: isinstance(block, StatBar), first)
    return [bar for bar in leading if isinstance(bar, StatBar)]


def sized_for(card: Card, fmt: Format, numbers: Sequence[int]) -> Card:
    """The card, with its type stepped down if that makes room for the boxes of all the units that share it."""
    if len(numbers) < 2 or fmt.size == "sheet":
        return card
    boxes = tallies.height_of(tallies.tally_of(card, numbers, fmt.room, tallies.BOX_SIZES[-1]))
    candidates = [card, *(replace(card, largest_pt=pt) for pt in _TYPE_STEPS[fmt.size][1:] if pt > LABEL_PT)]
    room = fmt.body_end - BODY_TOP_MM - boxes
    return next((each for each in candidates if _depth_of(lay_out(each, fmt)) <= room), card)


def _depth_of(face: Face) -> float:
    return blocks.height_of(face.blocks) + sum(max(page.ends) for page in face.pages)


def lay_out(card: Card, fmt: Format) -> Face:
    """It leaves room for one unit's boxes. Which units share it is no part of a face, so that it can be kept."""
    if card.reference:
        return _reference_face(card.unit, card.reference, fmt)
    header, art = header_of(card, fmt.width, fmt.theme), wide_picture_height(card, fmt)
    room_down = fmt.body_end - BODY_TOP_MM
    content: tuple[Block, ...] = ()
    pages: tuple[SetPage, ...] = ()
    for pt in (step for step in _TYPE_STEPS[fmt.size] if step <= (card.largest_pt or step)):
        if card.is_datasheet:
            pages, spare = _set_pages(card, header, pt, fmt)
        else:
            if fmt.columns == 1:
                content = narrow_body(card, header, pt, fmt.room)
            else:
                content = wide_body(card, header, pt, fmt.room, room_down, art)
            spare = room_down - _least_boxes(card, fmt.room) - blocks.height_of(content)
        if spare >= (_GOOD_PICTURE_MM if card.unit.picture and pt > 8 else 0):
            break
    labels = tuple(tallies.labels_of(card))
    return Face(card.unit, header, pt, content, art, fmt.height, spare >= 0, labels, card.is_blank, pages)


def _reference_face(unit: ForceUnit, card: ReferenceFace, fmt: Format) -> Face:
    header = reference_header(unit.name, card, unit.faction.name, fmt.width, fmt.theme)
    pt, pages = reference_pages(unit.name, card, header, Frame(1, fmt.room, fmt.body_end - BODY_TOP_MM))
    return Face(unit, header, pt, (), 0, fmt.height, len(pages) == 1, pages=pages)


def _least_boxes(card: Card, room: float) -> float:
    return tallies.height_of(tallies.tally_of(card, (), room, tallies.BOX_SIZES[-1]))


def _set_pages(card: Card, header: Header, pt: float, fmt: Format) -> tuple[tuple[SetPage, ...], float]:
    """A datasheet's pages, and the room that they and its boxes leave on one card."""
    room, depth = fmt.column_width, fmt.body_end - BODY_TOP_MM
    frame = Frame(fmt.columns, room, depth, wide_picture_height(card, fmt), _least_boxes(card, room))
    figures, prose = list(anatomy.figures_of(card, header, pt, room)), list(anatomy.prose_of(card, pt, room))
    pages = tuple(pages_of(figures, prose, frame))
    return pages, depth - frame.with_boxes(pages[-1].ends) if len(pages) == 1 else -depth
