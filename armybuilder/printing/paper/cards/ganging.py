"""Cards with bleed, one to a page, go in; they come out side by side on paper of one size, with marks to cut by."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pikepdf

from armybuilder.printing.paper.cards.positions import BLEED_MM, Box
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.job import PAPERS_MM, Options

_MARGIN_MM, _GAP_MM = 9.0, 5.0
_MARK_MM = 2.0


def gang_up(cards: pikepdf.Pdf, options: Options) -> pikepdf.Pdf:
    """With backs, every second page of `cards` is one, and goes behind its front."""
    pdf, sides, paper = pikepdf.new(), 2 if options.backs else 1, PAPERS_MM[options.paper]
    forms = [_with_bleed(pdf, page) for page in cards.pages]
    sizes = [(float(form.BBox[2]) * MM_PER_PT, float(form.BBox[3]) * MM_PER_PT) for form in forms[::sides]]
    for slots in _pages(sizes, *paper):
        _add_page(pdf, paper, [(forms[card * sides], box) for card, box in slots])
        if options.backs:
            turned = [(forms[card * sides + 1], replace(box, x=paper[0] - box.x - box.width)) for card, box in slots]
            _add_page(pdf, paper, turned)
    return pdf


def _with_bleed(pdf: pikepdf.Pdf, page: pikepdf.Page) -> pikepdf.Object:
    form = pdf.copy_foreign(page.as_form_xobject())
    form.BBox = pikepdf.Array(list(page.mediabox))  # pikepdf crops to the trim box
    return form


def _pages(sizes: Sequence[tuple[float, float]], width: float, height: float) -> Iterator[list[tuple[int, Box]]]:
    """A deck's cards are all as wide, and only datasheets, which go one to a row, differ in height."""
    wide = sizes[0][0]
    across = max(1, int((width - 2 * _MARGIN_MM + _GAP_MM) // (wide + _GAP_MM)))
    left = (width - across * (wide + _GAP_MM) + _GAP_MM) / 2
    slots: list[tuple[int, Box]] = []
    top = _MARGIN_MM
    for first in range(0, len(sizes), across):
        high = sizes[first][1]
        if slots and top + high > height - _MARGIN_MM:
            yield slots
            slots, top = [], _MARGIN_MM
        row = range(first, min(first + across, len(sizes)))
        slots += ((card, Box(left + (card - first) * (wide + _GAP_MM), top, wide, high)) for card in row)
        top += high + _GAP_MM
    yield slots


def _add_page(pdf: pikepdf.Pdf, paper: tuple[float, float], slots: Sequence[tuple[pikepdf.Object, Box]]) -> None:
    def point(x: float, y: float) -> str:
        return f"{x / MM_PER_PT:.3f} {(paper[1] - y) / MM_PER_PT:.3f}"

    page = pdf.add_blank_page(page_size=(paper[0] / MM_PER_PT, paper[1] / MM_PER_PT))
    commands = ["0 G 0.3 w"]
    for number, (form, box) in enumerate(slots):
        name = page.add_resource(form, pikepdf.Name.XObject, pikepdf.Name(f"/Card{number}"))
        commands.append(f"q 1 0 0 1 {point(box.x, box.y + box.height)} cm {name} Do Q")
        commands += (f"{point(*start)} m {point(*end)} l S" for start, end in _marks(box))
    page.Contents = pdf.make_stream("\n".join(commands).encode())


def _marks(bleed: Box) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
    """In line with each cut, and outside the bleed."""
    left, top, right, bottom = bleed.x, bleed.y, bleed.x + bleed.width, bleed.y + bleed.height
    for x in (left + BLEED_MM, right - BLEED_MM):
        yield (x, top), (x, top - _MARK_MM)
        yield (x, bottom), (x, bottom + _MARK_MM)
    for y in (top + BLEED_MM, bottom - BLEED_MM):
        yield (left, y), (left - _MARK_MM, y)
        yield (right, y), (right + _MARK_MM, y)
