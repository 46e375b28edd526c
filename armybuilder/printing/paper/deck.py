"""A Deck as PDF pages. Each different card is laid out once, then placed on sheets as often as it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import pikepdf

from armybuilder.printing.paper.canvas import Canvas, StampFont
from armybuilder.printing.paper.faces import SAFE_MM, SMALLEST_SHEET_MM, STAMP_MM, lay_out, suitable_format
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.job import Deck, Job
from armybuilder.printing.paper.layout import RULER_MM, batches, cards_context, lay_out_batch
from armybuilder.printing.paper.pieces import backs_of, deck_pieces
from armybuilder.printing.paper.sheets import BLEED_MM, Box, Page, arrange
from catalog.colours import deep, mix
from catalog.rules.ruleset import Faction

_FRAME_MM = 2.2


@dataclass(frozen=True)
class _Side:
    """One piece of card: a face or its continuation. The last part of a datasheet is cut shorter than its form."""

    form: pikepdf.Object
    faction: Faction
    stamp: str
    part: str
    height: float
    form_height: float


def deck_context(job: Job, deck: Deck) -> dict[str, Any]:
    fmt = suitable_format(deck.cards, job.options, job.caption)
    return cards_context(job, fmt, [lay_out(card, fmt) for card in deck.cards], backs_of(job, deck))


def print_deck(job: Job, deck: Deck) -> pikepdf.Pdf:
    printed = [
        pdf for batch in batches(dict(enumerate(deck_pieces(job, deck)))) for pdf in lay_out_batch(batch).values()
    ]
    return impose_deck(job, deck, [pikepdf.open(BytesIO(pdf)) for pdf in printed])


def impose_deck(job: Job, deck: Deck, pieces: Sequence[pikepdf.Pdf]) -> pikepdf.Pdf:
    """`pieces` are the deck's trimmings, and then each of its cards."""
    return _Imposer(job, deck, pieces[0]).impose(deck, pieces[1:])


class _Imposer:
    def __init__(self, job: Job, deck: Deck, trimmings: pikepdf.Pdf) -> None:
        self.options, self.pdf = job.options, pikepdf.new()
        self.format = suitable_format(deck.cards, job.options, job.caption)
        self.embedded: dict[bytes, pikepdf.Object] = {}
        self.caption, stamps, self.ruler, *backs = self._forms(trimmings)
        self.font = StampFont(stamps)
        self.backs = dict(zip(backs_of(job, deck), backs, strict=True))

    def _forms(self, piece: pikepdf.Pdf) -> list[pikepdf.Object]:
        """Its pages but the last, which is only there for its fonts. Fonts and pictures met before are shared."""
        forms = [self.pdf.copy_foreign(page.as_form_xobject()) for page in piece.pages[:-1]]
        fonts, drawn = forms[0].Resources.Font, forms[0].Resources.XObject
        for name, font in fonts.items():
            program = font.DescendantFonts[0].FontDescriptor
            file = program.FontFile2 if "/FontFile2" in program else program.FontFile3
            fonts[name] = self.embedded.setdefault(file.read_raw_bytes(), font)
        for name, picture in drawn.items():
            if picture.Subtype == pikepdf.Name.Image:
                drawn[name] = self.embedded.setdefault(picture.read_raw_bytes(), picture)
        return forms

    def impose(self, deck: Deck, cards: Sequence[pikepdf.Pdf]) -> pikepdf.Pdf:
        forms_of = [self._forms(card) for card in cards]
        sides = []
        for index, stamp in deck.copies:
            forms, faction = forms_of[index], deck.cards[index].unit.faction
            for number, form in enumerate(forms, 1):
                part = f"{number}/{len(forms)}" if len(forms) > 1 else ""
                height = form_height = round((float(form.BBox[3]) - float(form.BBox[1])) * MM_PER_PT, 1)
                if part and number == len(forms) and self.format.size == "sheet":
                    end = float(str(cards[index].docinfo["/End"]))
                    height = min(height, max(SMALLEST_SHEET_MM, end + self.format.footer + 2))
                sides.append(_Side(form, faction, stamp, part, height, form_height))
        continuing = {place for place, side in enumerate(sides) if side.part and not side.part.startswith("1/")}
        for page in arrange([side.height for side in sides], self.format, self.options, continuing):
            self._front(page, sides)
            if self.backs:
                self._back(page.reverse(), sides)
        return self.pdf

    def _front(self, page: Page, sides: list[_Side]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        for number, box in page.slots:
            self._card(canvas, sides[number], box)
        if not self.options.print_shop:
            self._cut_marks(canvas, page, sides)
            self._ruler(canvas, page)
        self._finish(canvas, page)

    def _card(self, canvas: Canvas, side: _Side, box: Box) -> None:
        colour, bottom = deep(side.faction.colour), box.y + box.height
        inside = Box(box.x + _FRAME_MM, box.y + 6, box.width - 2 * _FRAME_MM, box.height - 6 - self.format.footer + 0.1)
        if self.options.ink_saver:
            canvas.outline(box.grown(-_FRAME_MM), colour, 0.25)
        else:
            canvas.fill(box.grown(BLEED_MM) if self.options.print_shop else box, colour)
            canvas.fill(inside, "#ffffff")
        canvas.place(side.form, box.x, box.y + side.form_height)
        canvas.place(self.caption, box.x, bottom)
        ink, ground = (colour, "#ffffff") if self.options.ink_saver else ("#ffffff", colour)
        canvas.stamp(side.stamp, Box(box.x + box.width - SAFE_MM - STAMP_MM, bottom - SAFE_MM - 3.1, STAMP_MM, 3), ink)
        if side.part:
            over_emblem = Box(box.x + SAFE_MM, box.y + 3.3, 8, 8)
            canvas.fill(over_emblem, ground)
            canvas.stamp(side.part, over_emblem, ink)

    def _cut_marks(self, canvas: Canvas, page: Page, sides: list[_Side]) -> None:
        """Ticks in the margins, and a hairline round every card, so that each strip still shows where to cut."""
        boxes = [box for _, box in page.slots]
        for number, box in page.slots:
            colour = deep(sides[number].faction.colour)
            canvas.outline(box, "#999999" if self.options.ink_saver else mix(colour, "#ffffff", 0.55), 0.12)
        xs = sorted({round(x, 3) for box in boxes for x in (box.x, box.x + box.width)})
        ys = sorted({round(y, 3) for box in boxes for y in (box.y, box.y + box.height)})
        for x in xs:
            canvas.line(x, ys[0] - 4.5, x, ys[0] - 0.8)
            canvas.line(x, ys[-1] + 0.8, x, ys[-1] + 4.5)
        for y in ys:
            canvas.line(xs[0] - 4.5, y, xs[0] - 0.8, y)
            canvas.line(xs[-1] + 0.8, y, xs[-1] + 4.5, y)

    def _ruler(self, canvas: Canvas, page: Page) -> None:
        form, first = self.ruler, page.slots[0][1]
        if first.y >= 11:
            canvas.place(form, first.x, page.height - 5.5)
        else:
            canvas.place(form, first.x - 2.5, first.y + RULER_MM[0] + 2, upright=True)

    def _back(self, page: Page, sides: list[_Side]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        factions = [(sides[number].faction, box) for number, box in page.slots]
        # The colour runs past the cut, since no printer lines up its two sides exactly.
        for margin in () if self.options.ink_saver else (BLEED_MM, 0):
            for faction, box in factions:
                canvas.fill(box.grown(margin), deep(faction.colour))
        for faction, box in factions:
            spare = box.height - SMALLEST_SHEET_MM if self.format.size == "sheet" else 0
            canvas.place(self.backs[faction], box.x, box.y + box.height - spare / 2)
        self._finish(canvas, page)

    def _finish(self, canvas: Canvas, page: Page) -> None:
        canvas.add_to(self.pdf, page.slots[0][1] if self.options.print_shop else None)
