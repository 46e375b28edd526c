"""Pages of bands go in; a PDF comes out.

Lines in other scripts, and pictures, are laid over it by WeasyPrint, since that finds fonts and shapes letters.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby

import pikepdf

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.canvas import _colour, _pdf_path
from armybuilder.printing.paper.drawing.alphabets import Alphabet, alphabet_for, is_writable
from armybuilder.printing.paper.drawing.marks import Image, Line, Mark, Rect, Shape, Span
from armybuilder.printing.paper.drawing.paging import Page
from armybuilder.printing.paper.drawing.typesetting import FRAME_PADDING, width_of
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.job import PAPERS_MM, Job

_BASELINE = 0.335  # of an em, below the middle of a line
_SLACK_BEFORE = {"left": 0, "center": 0.5, "right": 1}


def pdf_of(pages: Sequence[Page], frame: bytes, job: Job, side: float) -> bytes:
    """`frame` lies under the first page, and `side` is the margin. The PDF's `End` says where its last page ends."""
    width, height = (length / MM_PER_PT for length in PAPERS_MM[job.options.paper])
    lines = (mark for page in pages for _, _, band in page.bands for mark in band.marks if isinstance(mark, Line))
    alphabet = alphabet_for((span.text for line in lines for span in line.spans), job.options.theme)
    pdf, under = pikepdf.open(BytesIO(alphabet.pdf)), pikepdf.open(BytesIO(frame))
    fonts = pdf.pages[0].Resources.Font
    del pdf.pages[0]
    overlays = [list(_laid_out_on(page, side)) for page in pages]
    over = pikepdf.open(BytesIO(_overlay(overlays, job))) if any(overlays) else None
    in_millimetres = f"{1 / MM_PER_PT:.6f} 0 0 {-1 / MM_PER_PT:.6f} {side / MM_PER_PT:.3f} {height:.3f} cm"
    for number, page in enumerate(pages):
        forms, steps = {}, ["q", in_millimetres, *_steps(page, alphabet), "Q"]
        if number == 0:
            forms["/Under"] = pdf.copy_foreign(under.pages[0].as_form_xobject())
            steps.insert(0, "/Under Do")
        if over and overlays[number]:
            forms["/Over"] = pdf.copy_foreign(over.pages[number].as_form_xobject())
            steps.append("/Over Do")
        drawn = pdf.add_blank_page(page_size=(width, height))
        drawn.Resources = pikepdf.Dictionary(Font=fonts, XObject=pikepdf.Dictionary(forms))
        drawn.Contents = pdf.make_stream("\n".join(steps).encode())
    pdf.docinfo["/End"] = f"{pages[-1].end:.1f}"
    out = BytesIO()
    pdf.save(out, deterministic_id=True)
    return out.getvalue()


def _is_laid_out(mark: Mark) -> bool:
    if isinstance(mark, Line):
        return not all(is_writable(span.text) for span in mark.spans)
    return isinstance(mark, Image)


def _laid_out_on(page: Page, side: float) -> Iterator[Mark]:
    for x, y, band in page.bands:
        for mark in filter(_is_laid_out, band.marks):
            yield mark._replace(x=round(side + x + mark.x, 2), y=round(y + mark.y, 2))


def _overlay(pages: Sequence[Sequence[Mark]], job: Job) -> bytes:
    html = renderer.html_of("overlay", {"pages": pages, "options": job.options})
    return bytes(renderer.lay_out_html(html, "drawn", dict(job.pictures), job.options.theme).write_pdf())


def _steps(page: Page, alphabet: Alphabet) -> Iterator[str]:
    for x, y, band in page.bands:
        yield f"q 1 0 0 1 {x:.2f} {y:.2f} cm"
        for mark in band.marks:
            if isinstance(mark, Rect):
                yield _rectangle(mark)
            elif isinstance(mark, Shape):
                yield _shape(mark)
            elif isinstance(mark, Line) and not _is_laid_out(mark):
                yield from _line(mark, alphabet)
        yield "Q"


def _painted(outline: str, mark: Rect | Shape, *, is_even_odd: bool = False) -> str:
    fill = f"{_colour(mark.fill)} rg " if mark.fill else ""
    stroke = f"{_colour(mark.stroke)} RG {mark.weight} w " if mark.stroke else ""
    operator = ("B" if stroke else "f") + "*" * is_even_odd if fill else "S"
    return f"{fill}{stroke}{outline} {operator}"


def _rectangle(rect: Rect) -> str:
    return _painted(f"{rect.x:.2f} {rect.y:.2f} {rect.width:.2f} {rect.height:.2f} re", rect)


def _shape(shape: Shape) -> str:
    place = f"{shape.scale:.4f} 0 0 {shape.scale:.4f} {shape.x:.2f} {shape.y:.2f} cm"
    return f"q {place} {_painted(_pdf_path(shape.path), shape, is_even_odd=shape.is_even_odd)} Q"


def _line(line: Line, alphabet: Alphabet) -> Iterator[str]:
    widths = [width_of(span) for span in line.spans]
    x = line.x + (line.width - sum(widths)) * _SLACK_BEFORE[line.align]
    baseline = line.y + line.height / 2 + max(span.pt for span in line.spans) * MM_PER_PT * _BASELINE
    for span, width in zip(line.spans, widths, strict=True):
        if span.is_framed:
            em = span.pt * MM_PER_PT
            yield _rectangle(Rect(x + 0.15, baseline - em * 0.9, width - 0.3, em * 1.12, "", span.colour, 0.3))
        yield _text(span, x + FRAME_PADDING * span.is_framed, baseline, alphabet)
        x += width


def _text(span: Span, x: float, baseline: float, alphabet: Alphabet) -> str:
    steps = [f"BT {_colour(span.colour)} rg {MM_PER_PT:.6f} 0 0 {-MM_PER_PT:.6f} {x:.2f} {baseline:.2f} Tm"]
    glyphs = (alphabet.glyphs[span.face, letter] for letter in span.text)
    for font, alike in groupby(glyphs, key=lambda glyph: glyph[0]):
        steps.append(f"{font} {span.pt} Tf <{''.join(code for _, code in alike)}> Tj")
    return " ".join([*steps, "ET"])
