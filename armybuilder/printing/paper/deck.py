"""A Deck as PDF pages. Each different card is laid out once, then placed on sheets as often as it is needed."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import pikepdf

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.canvas import STAMP_CHARACTERS, Canvas, StampFont
from armybuilder.printing.paper.faces import (
    SAFE_MM,
    SMALLEST_SHEET_MM,
    STAMP_MM,
    Face,
    Format,
    lay_out,
    suitable_format,
)
from armybuilder.printing.paper.job import Deck, Job
from armybuilder.printing.paper.sheets import BLEED_MM, Box, Page, arrange
from catalog.colours import deep, mix
from catalog.rules.ruleset import Faction

_FRAME_MM = 2.2
_RULER_MM = (84.0, 4.0)
_MM_PER_PX = 25.4 / 96


@dataclass(frozen=True)
class _Side:
    """One piece of card: a face or its continuation."""

    form: pikepdf.Object
    face: Face
    stamp: str
    part: str
    height: float


def deck_context(job: Job, deck: Deck) -> dict[str, Any]:
    fmt = suitable_format(deck.cards, job.options, job.caption)
    faces = [lay_out(card, fmt) for card in deck.cards]
    factions = list(dict.fromkeys(face.unit.faction for face in faces))
    return {
        "job": job,
        "format": fmt,
        "faces": faces,
        "heights": dict.fromkeys(face.height for face in faces),
        "factions": factions,
        "backs": factions if job.options.backs else [],
        "back_height": SMALLEST_SHEET_MM if fmt.size == "sheet" else fmt.height,
        "caption_width": fmt.width - 2 * SAFE_MM - STAMP_MM,
        "stamp_characters": STAMP_CHARACTERS,
        "ruler": _RULER_MM,
    }


def print_deck(job: Job, deck: Deck) -> pikepdf.Pdf:
    context = deck_context(job, deck)
    document = renderer.lay_out_html(renderer.html_of("cards", context), "cards", dict(job.pictures))
    starts: dict[str, int] = {}
    ends: dict[str, float] = {}
    for number, page in enumerate(document.pages):
        for anchor, (_, _, _, bottom) in page.anchors.items():
            starts.setdefault(anchor, number)
            ends[anchor] = bottom * _MM_PER_PX
    pdf = pikepdf.open(BytesIO(document.write_pdf()))
    laid_out = len(pdf.pages)
    _Imposer(job, context["format"], pdf, starts, context["backs"]).impose(deck, context["faces"], ends)
    del pdf.pages[:laid_out]
    for leftover in ("/Names", "/Outlines"):
        if leftover in pdf.Root:
            del pdf.Root[leftover]
    return pdf


class _Imposer:
    def __init__(self, job: Job, fmt: Format, pdf: pikepdf.Pdf, starts: dict[str, int], backs: list[Faction]) -> None:
        self.options, self.format, self.pdf, self.starts = job.options, fmt, pdf, starts
        self.font = StampFont(pdf.pages[starts["stamps"]])
        self.forms = [page.as_form_xobject() for page in pdf.pages]
        self.backs = {faction: self.forms[starts[f"back-{n}"]] for n, faction in enumerate(backs)}

    def impose(self, deck: Deck, faces: list[Face], ends: dict[str, float]) -> None:
        """`ends` says how far down its last page each card's content reaches."""
        edges = [*(self.starts[f"card-{n}"] for n in range(len(faces))), self.starts["caption"]]
        sides = []
        for index, stamp in deck.copies:
            face, forms = faces[index], self.forms[edges[index] : edges[index + 1]]
            for number, form in enumerate(forms, 1):
                part, height = f"{number}/{len(forms)}" if len(forms) > 1 else "", face.height
                if part and number == len(forms) and self.format.size == "sheet":
                    height = min(height, max(SMALLEST_SHEET_MM, ends[f"card-{index}"] + self.format.footer + 2))
                sides.append(_Side(form, face, stamp, part, height))
        for page in arrange([side.height for side in sides], self.format, self.options):
            self._front(page, sides)
            if self.backs:
                self._back(page.reverse(), sides)

    def _front(self, page: Page, sides: list[_Side]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        for number, box in page.slots:
            self._card(canvas, sides[number], box)
        if not self.options.print_shop:
            self._cut_marks(canvas, page, sides)
            self._ruler(canvas, page)
        self._finish(canvas, page)

    def _card(self, canvas: Canvas, side: _Side, box: Box) -> None:
        colour, bottom = deep(side.face.unit.faction.colour), box.y + box.height
        inside = Box(box.x + _FRAME_MM, box.y + 6, box.width - 2 * _FRAME_MM, box.height - 6 - self.format.footer + 0.1)
        if self.options.ink_saver:
            canvas.outline(box.grown(-_FRAME_MM), colour, 0.25)
        else:
            canvas.fill(box.grown(BLEED_MM) if self.options.print_shop else box, colour)
            canvas.fill(inside, "#ffffff")
        canvas.place(side.form, box.x, box.y + side.face.height)
        canvas.place(self.forms[self.starts["caption"]], box.x, bottom)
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
            colour = deep(sides[number].face.unit.faction.colour)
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
        form, first = self.forms[self.starts["ruler"]], page.slots[0][1]
        if first.y >= 11:
            canvas.place(form, first.x, page.height - 5.5)
        else:
            canvas.place(form, first.x - 2.5, first.y + _RULER_MM[0] + 2, upright=True)

    def _back(self, page: Page, sides: list[_Side]) -> None:
        canvas = Canvas(page.width, page.height, self.font)
        factions = [(sides[number].face.unit.faction, box) for number, box in page.slots]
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
