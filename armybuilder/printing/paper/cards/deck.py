"""A Deck as PDF pages. Each different card is laid out once, then placed on sheets as often as it is needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import pikepdf

from armybuilder.printing.paper.canvas import Canvas, Letters, StampFont
from armybuilder.printing.paper.cards import outlines
from armybuilder.printing.paper.cards.faces import BODY_TOP_MM, SAFE_MM, STAMP_MM, lay_out, suitable_format
from armybuilder.printing.paper.cards.frames import BADGE
from armybuilder.printing.paper.cards.images import Images
from armybuilder.printing.paper.cards.lettering import is_written_directly
from armybuilder.printing.paper.cards.positions import BLEED_MM, Box, PaperPage, arrange
from armybuilder.printing.paper.cards.sides import CardSide, Press, Texts, draw_back, draw_sides
from armybuilder.printing.paper.cards.themes import Palette, palette_of
from armybuilder.printing.paper.datasheets.drawing import snippets_of
from armybuilder.printing.paper.job import Card, Deck, Job
from armybuilder.printing.paper.layout import cards_context, ruler_size
from armybuilder.printing.paper.pieces import CardPiece, backs_of, deck_pieces
from armybuilder.printing.paper.shared_fonts import SharedFonts
from catalog.artwork.colours import mix
from catalog.rules.game_parts import Faction


@dataclass(frozen=True)
class _Copy:
    side: CardSide
    faction: Faction
    stamp: str
    card: int


def deck_context(job: Job, deck: Deck) -> dict[str, Any]:
    fmt = suitable_format(deck.cards, job.options, job.caption)
    return cards_context(job, fmt, [lay_out(card, fmt) for card in deck.cards], backs_of(job, deck))


def impose_deck(job: Job, deck: Deck, pieces: Sequence[pikepdf.Pdf]) -> pikepdf.Pdf:
    """`pieces` are the deck's trimmings, and then each of its cards."""
    return _Imposer(job, deck, pieces[0]).impose(deck, pieces[1:])


class _Imposer:
    def __init__(self, job: Job, deck: Deck, trimmings: pikepdf.Pdf) -> None:
        self.options, self.pdf = job.options, pikepdf.new()
        self.pieces = [piece for piece in deck_pieces(job, deck) if isinstance(piece, CardPiece)]
        self.format = self.pieces[0].format
        self.fonts = SharedFonts(self.pdf)
        caption, stamps, self.ruler, *backs, usual = self.fonts.forms_of(list(trimmings.pages))
        self.font = StampFont(stamps)
        images, letters = Images(self.pdf, dict(job.pictures)), Letters(usual, self.format.theme)
        self.press = Press(self.pdf, self.format, job.options.ink_saver, self.font, caption, images, letters)
        self.backs = {
            faction: draw_back(self.press, faction, text)
            for faction, text in zip(backs_of(job, deck), backs, strict=True)
        }

    def _texts(self, card: Card, piece: pikepdf.Pdf) -> Texts:
        face = lay_out(card, self.format)
        forms = self.fonts.forms_of(piece.pages[:-1]) if piece.pages else []  # the last is there for its fonts
        head = stats = None
        labels: list[pikepdf.Object] = []
        if not is_written_directly(face, self.format, self._colours(card.unit.faction)):
            head, stats, *rest = forms
            bodies = len(rest) - len(face.labels)
            forms, labels = rest[:bodies], rest[bodies:]
        if face.pages:
            snippets = dict(zip(snippets_of(face.pages), forms, strict=True))
            return Texts(face, (), BODY_TOP_MM + max(face.pages[-1].ends), head, stats, labels, snippets)
        return Texts(face, forms, float(str(piece.docinfo["/End"])), head, stats, labels)

    def _copies(self, deck: Deck, pdfs: Sequence[pikepdf.Pdf]) -> Iterator[_Copy]:
        texts = [self._texts(piece.card, pdf) for piece, pdf in zip(self.pieces, pdfs, strict=True)]
        drawn: dict[tuple[int, tuple[int, ...]], list[CardSide]] = {}
        for (index, stamp), numbers in zip(deck.copies, deck.numbers or repeat(()), strict=False):
            card = deck.cards[index]
            shown = numbers if len(numbers) > 1 or len(card.figures) > 1 else ()
            if (index, shown) not in drawn:
                drawn[index, shown] = draw_sides(self.press, card, texts[index], shown)
            yield from (_Copy(side, card.unit.faction, stamp, index) for side in drawn[index, shown])

    def impose(self, deck: Deck, cards: Sequence[pikepdf.Pdf]) -> pikepdf.Pdf:
        sides = list(self._copies(deck, cards))
        continuing = {place for place, copy in enumerate(sides) if copy.side.part.partition("/")[0] not in ("", "1")}
        for page in arrange([copy.side.height for copy in sides], self.format, self.options, continuing):
            self._front(page, sides)
            if self.options.print_shop:
                self.pdf.pages[-1].Card = sides[page.slots[0][0]].card  # by which its picture is named
            if self.backs:
                self._back(page.reverse(), sides)
        return self.pdf

    def _colours(self, faction: Faction) -> Palette:
        return palette_of(self.format.theme, faction.colour, ink_saver=self.options.ink_saver)

    def _front(self, page: PaperPage, sides: list[_Copy]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        for number, box in page.slots:
            self._card(canvas, sides[number], box)
        if not self.options.print_shop:
            self._cut_marks(canvas, page, sides)
            self._ruler(canvas, page)
        self._finish(canvas, page)

    def _card(self, canvas: Canvas, copy: _Copy, box: Box) -> None:
        colours = self._colours(copy.faction)
        if not self.options.ink_saver:
            canvas.fill(box.grown(BLEED_MM) if self.options.print_shop else box, colours.ground)
        canvas.place(copy.side.form, box.x, box.bottom)
        corner = Box(box.right - SAFE_MM - STAMP_MM, box.bottom - SAFE_MM - 3.1, STAMP_MM, 3)
        canvas.stamp(copy.stamp, corner, colours.on_ground)
        if copy.side.part:
            over_badge = Box(box.x + BADGE.x, box.y + BADGE.y, BADGE.width, BADGE.height).square(7.4)
            canvas.shape(outlines.circle(*over_badge.centre, 4.3), colours.paper, colours.accent)
            canvas.figures(copy.side.part, over_badge, 9 if len(copy.side.part) <= 3 else 7, colours.accent)

    def _cut_marks(self, canvas: Canvas, page: PaperPage, sides: list[_Copy]) -> None:
        """Ticks in the margins, and a hairline round every card, so that each strip still shows where to cut."""
        boxes = [box for _, box in page.slots]
        for number, box in page.slots:
            canvas.outline(box, mix(self._colours(sides[number].faction).ground, "#999999", 0.8), 0.12)
        xs = sorted({round(x, 3) for box in boxes for x in (box.x, box.x + box.width)})
        ys = sorted({round(y, 3) for box in boxes for y in (box.y, box.y + box.height)})
        for x in xs:
            canvas.line(x, ys[0] - 4.5, x, ys[0] - 0.8)
            canvas.line(x, ys[-1] + 0.8, x, ys[-1] + 4.5)
        for y in ys:
            canvas.line(xs[0] - 4.5, y, xs[0] - 0.8, y)
            canvas.line(xs[-1] + 0.8, y, xs[-1] + 4.5, y)

    def _ruler(self, canvas: Canvas, page: PaperPage) -> None:
        form, first = self.ruler, page.slots[0][1]
        if first.y >= 11:
            canvas.place(form, first.x, page.height - 5.5)
        else:
            canvas.place(form, first.x - 2.5, first.y + ruler_size()[0] + 2, upright=True)

    def _back(self, page: PaperPage, sides: list[_Copy]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        factions = [(sides[number].faction, box) for number, box in page.slots]
        # The colour runs past the cut, since no printer lines up its two sides exactly.
        for margin in () if self.options.ink_saver else (BLEED_MM, 0):
            for faction, box in factions:
                canvas.fill(box.grown(margin), self._colours(faction).ground)
        for faction, box in factions:
            back = self.backs[faction]
            canvas.place(back.form, box.x, box.centre[1] + back.height / 2)
        self._finish(canvas, page)

    def _finish(self, canvas: Canvas, page: PaperPage) -> None:
        canvas.add_to(self.pdf, page.slots[0][1] if self.options.print_shop else None)
