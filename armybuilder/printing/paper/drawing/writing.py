"""Pages of bands go in; a PDF comes out.

Lines in other scripts, and pictures, are laid over it by WeasyPrint, since that finds fonts and shapes letters.
"""

import string
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO

import pikepdf

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.canvas import Canvas
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.drawing.marks import Image, Line, Mark, Rect, Shape
from armybuilder.printing.paper.drawing.paging import Page
from armybuilder.printing.paper.fonts import NARROW_SPACE, WESTERN_LETTERS
from armybuilder.printing.paper.job import PAPERS_MM, Job
from armybuilder.printing.paper.text.alphabets import Alphabet
from armybuilder.printing.paper.text.spans import BOLD, REGULAR

_ALWAYS = frozenset(string.ascii_letters + string.digits + string.punctuation + " \xa0×·–—‘’“”…•°†é")
# Our font has these too, and none of them changes shape by its neighbours.
_FURTHER = frozenset(map(chr, [*range(0xA1, 0x17F), *range(0x400, 0x460)])) - set("\xad\u0149©®")
_WESTERN = frozenset(WESTERN_LETTERS) - _ALWAYS
_WRITABLE = _ALWAYS | _WESTERN | _FURTHER | {NARROW_SPACE}


def pdf_of(pages: Sequence[Page], frame: bytes | None, job: Job, side: float) -> bytes:
    """Any `frame` lies under the first page. `side` is the margin. The PDF's `End` says where its last page ends."""
    (width, height), theme, letters = PAPERS_MM[job.options.paper], job.options.theme, _letters_for(pages)
    pdf = pikepdf.open(BytesIO(_page_showing(letters, theme)))
    under = pikepdf.open(BytesIO(frame)) if frame else None
    alphabet = Alphabet(pdf.pages[0], [(face, False, letters) for face in (REGULAR, BOLD, theme)])
    del pdf.pages[0]
    overlays = [list(_laid_out_on(page, side)) for page in pages]
    over = pikepdf.open(BytesIO(_overlay(overlays, job))) if any(overlays) else None
    for number, page in enumerate(pages):
        canvas = Canvas(width, height)
        if under and number == 0:
            canvas.place(pdf.copy_foreign(under.pages[0].as_form_xobject()), 0, height)
        for x, y, band in page.bands:
            for mark in band.marks:
                _draw(canvas, mark, side + x + mark.x, y + mark.y, alphabet)
        if over and overlays[number]:
            canvas.place(pdf.copy_foreign(over.pages[number].as_form_xobject()), 0, height)
        canvas.add_to(pdf)
    pdf.docinfo["/End"] = f"{pages[-1].end:.1f}"
    out = BytesIO()
    pdf.save(out, deterministic_id=True)
    return out.getvalue()


def _letters_for(pages: Sequence[Page]) -> str:
    """Nearly every sheet needs no further letters, and so takes an alphabet that this process has made already."""
    lines = (mark for page in pages for _, _, band in page.bands for mark in band.marks if isinstance(mark, Line))
    used = set("".join(text for line in lines for text, _ in line.spans))
    western = _WESTERN if used & _WESTERN else frozenset()  # all or none, so that such sheets share one too
    return "".join(sorted(_ALWAYS | western | (used & _FURTHER)))


@lru_cache(maxsize=16)
def _page_showing(letters: str, theme: str) -> bytes:
    html = renderer.html_of("alphabet", {"letters": letters})
    return bytes(renderer.lay_out_html(html, "drawn", theme=theme).write_pdf())


def _is_laid_out(mark: Mark) -> bool:
    if isinstance(mark, Line):
        return not all(_WRITABLE.issuperset(text) for text, _ in mark.spans)
    return isinstance(mark, Image)


def _laid_out_on(page: Page, side: float) -> Iterator[Mark]:
    for x, y, band in page.bands:
        for mark in filter(_is_laid_out, band.marks):
            yield mark._replace(x=round(side + x + mark.x, 2), y=round(y + mark.y, 2))


def _overlay(pages: Sequence[Sequence[Mark]], job: Job) -> bytes:
    html = renderer.html_of("overlay", {"pages": pages, "options": job.options})
    return bytes(renderer.lay_out_html(html, "drawn", dict(job.pictures), job.options.theme).write_pdf())


def _draw(canvas: Canvas, mark: Mark, x: float, y: float, alphabet: Alphabet) -> None:
    if isinstance(mark, Rect):
        box = Box(x, y, mark.width, mark.height)
        if mark.fill:
            canvas.fill(box, mark.fill)
        if mark.stroke:
            canvas.outline(box, mark.stroke, mark.weight)
    elif isinstance(mark, Shape):
        paint = mark.fill, mark.stroke, mark.weight
        canvas.tile(Box(x, y, 0, 0), mark.path, *paint, scale=mark.scale, even_odd=mark.is_even_odd)
    elif isinstance(mark, Line) and not _is_laid_out(mark):
        canvas.text(mark.spans, Box(x, y, mark.width, mark.height), alphabet, mark.align)
