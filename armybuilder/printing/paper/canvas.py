"""Drawing on a PDF page in millimetres from the top left: shapes, lines of text, and laid-out pages as forms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pikepdf
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from armybuilder.printing.paper.cards.lettering import TYPEFACES, TextRun
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.fonts import MM_PER_PT, USUAL_CHARACTERS, width
from armybuilder.printing.paper.text.alphabets import Alphabet, glyphs_on
from armybuilder.printing.paper.text.spans import (
    BOLD,
    FRAME_PADDING,
    REGULAR,
    Span,
    largest_pt,
    styled,
    width_of,
)
from catalog.artwork.colours import rgb

STAMP_CHARACTERS = "0123456789×#/.,-–"
SMALL_CAPITALS = "".join(filter(str.islower, USUAL_CHARACTERS))
_PT = 1 / MM_PER_PT
_SLANT = 0.18
_BASELINE = 0.335  # of an em, below the middle of a line
_SLACK_BEFORE = {"left": 0, "center": 0.5, "right": 1}


class StampFont:
    """The bold font that WeasyPrint embedded for a page showing STAMP_CHARACTERS, and the code of each."""

    def __init__(self, page: pikepdf.Page | pikepdf.Object) -> None:
        fonts, codes = zip(*glyphs_on(page), strict=True)
        self.font, self.codes = page.Resources.Font[fonts[0]], dict(zip(STAMP_CHARACTERS, codes, strict=True))


class Letters(Alphabet):
    """A deck's alphabet, from the last page of print/cards.html."""

    def __init__(self, page: pikepdf.Object, theme: str) -> None:
        self.theme = theme
        usual = [(self._face(typeface), False, USUAL_CHARACTERS) for typeface in TYPEFACES]
        super().__init__(page, [*usual, (REGULAR, True, SMALL_CAPITALS), (BOLD, True, SMALL_CAPITALS)])

    def _face(self, typeface: str) -> str:
        return self.theme if typeface == "display" else typeface

    def span_of(self, run: TextRun) -> Span:
        return styled(run.text, run.pt, self._face(run.typeface), run.colour)

    def width_of(self, run: TextRun) -> float:
        return width_of(self.span_of(run))


class _PdfPen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.steps: list[str] = []

    def _step(self, operator: str, *points: tuple[float, float]) -> None:
        self.steps.append(" ".join([*(f"{x:.2f} {y:.2f}" for x, y in points), operator]))

    def _moveTo(self, point: tuple[float, float]) -> None:
        self._step("m", point)

    def _lineTo(self, point: tuple[float, float]) -> None:
        self._step("l", point)

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self._step("c", *points)

    def _closePath(self) -> None:
        self._step("h")


@lru_cache(maxsize=1024)
def _pdf_path(svg_path: str) -> str:
    pen = _PdfPen()
    parse_path(svg_path, pen)
    return " ".join(pen.steps)


class Canvas:
    def __init__(self, width_mm: float, height_mm: float, font: StampFont | None = None) -> None:
        """Only one with a `font` can stamp figures."""
        self.width, self.height, self.font = width_mm, height_mm, font
        self.commands: list[str] = []
        self.fonts = {"/Stamp": font.font} if font else {}
        self.forms: dict[str, pikepdf.Object] = {}

    def _point(self, x: float, y: float) -> str:
        return f"{x * _PT:.3f} {(self.height - y) * _PT:.3f}"

    def _rectangle(self, box: Box) -> str:
        return f"{self._point(box.x, box.y + box.height)} {box.width * _PT:.3f} {box.height * _PT:.3f} re"

    def fill(self, box: Box, colour: str) -> None:
        self.commands.append(f"{_colour(colour)} rg {self._rectangle(box)} f")

    def outline(self, box: Box, colour: str, weight: float) -> None:
        self.commands.append(f"{_colour(colour)} RG {weight * _PT:.3f} w {self._rectangle(box)} S")

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = "#000000") -> None:
        self.commands.append(f"{_colour(colour)} RG 0.4 w {self._point(x1, y1)} m {self._point(x2, y2)} l S")

    def _from_top_left(self, x: float = 0, y: float = 0, scale: float = 1) -> str:
        return f"{scale * _PT:.5f} 0 0 {-scale * _PT:.5f} {self._point(x, y)} cm"

    def shape(self, path: str, fill: str = "", stroke: str = "", weight: float = 0.25) -> None:
        """`path` is as in SVG."""
        self.tile(Box(0, 0, 0, 0), path, fill, stroke, weight)

    def tile(
        self,
        box: Box,
        path: str,
        fill: str = "",
        stroke: str = "",
        weight: float = 0.25,
        *,
        scale: float = 1,
        even_odd: bool = False,
    ) -> None:
        """The path is drawn from the box's top left, so that one which is used in many places is read once."""
        paints = [f"{_colour(fill)} rg"] if fill else []
        paints += [f"{_colour(stroke)} RG {weight} w"] if stroke else []
        operator = "B" if fill and stroke else "f" if fill else "S"
        operator += "*" * (even_odd and bool(fill))
        place = self._from_top_left(box.x, box.y, scale)
        self.commands.append(f"q {place} {' '.join(paints)} {_pdf_path(path)} {operator} Q")

    def symbol(
        self, path: str, side: float, box: Box, colour: str, *, even_odd: bool = False, hollow: bool = False
    ) -> None:
        """An SVG path that was drawn on a square of `side`, scaled to the box."""
        scale = box.width / side
        fill, stroke = ("", colour) if hollow else (colour, "")
        self.tile(box, path, fill, stroke, round(0.25 / scale, 3), scale=scale, even_odd=even_odd)

    @contextmanager
    def within(self, path: str) -> Iterator[None]:
        back = f"{MM_PER_PT:.7f} 0 0 {-MM_PER_PT:.7f} 0 {self.height:.4f} cm"
        self.commands.append(f"q {self._from_top_left()} {_pdf_path(path)} W n {back}")
        yield
        self.commands.append("Q")

    def picture(self, image: pikepdf.Object, box: Box) -> None:
        name = f"/Picture{image.objgen[0]}"
        self.forms[name] = image
        size = f"{box.width * _PT:.3f} 0 0 {box.height * _PT:.3f}"
        self.commands.append(f"q {size} {self._point(box.x, box.bottom)} cm {name} Do Q")

    def place(self, form: pikepdf.Object, x: float, bottom: float, *, upright: bool = False) -> None:
        name = f"/Form{form.objgen[0]}"
        self.forms[name] = form
        self.commands.append(f"q {'0 1 -1 0' if upright else '1 0 0 1'} {self._point(x, bottom)} cm {name} Do Q")

    def stamp(self, text: str, box: Box, colour: str) -> None:
        """At the right of the box, as large as fits it up to 9 pt."""
        if text:
            pt = min(9, (box.width - 0.3) / width(text, 1, bold=True))
            wide = width(text, pt, bold=True)
            self.figures(text, Box(box.right - 0.2 - wide, box.y, wide, box.height), pt, colour)

    def figures(self, text: str, box: Box, pt: float, colour: str) -> None:
        """In the middle of the box. The text is of STAMP_CHARACTERS."""
        if text:
            assert self.font
            x, y = box.centre
            start = self._point(x - width(text, pt, bold=True) / 2, y + pt * MM_PER_PT * _BASELINE)
            codes = "".join(self.font.codes[character] for character in text)
            self.commands.append(f"BT {_colour(colour)} rg /Stamp {pt:.2f} Tf {start} Td <{codes}> Tj ET")

    def write(self, run: TextRun, letters: Letters) -> None:
        self.text([letters.span_of(run)], run.box, letters, run.align)

    def text(self, spans: Sequence[Span], box: Box, alphabet: Alphabet, align: str = "left") -> None:
        """One line, half way down the box. The alphabet must have all its letters."""
        widths = [style.width_of(text) for text, style in spans]
        x = box.x + (box.width - sum(widths)) * _SLACK_BEFORE[align]
        baseline = box.y + box.height / 2 + largest_pt(spans) * MM_PER_PT * _BASELINE
        for (text, style), wide in zip(spans, widths, strict=True):
            if style.is_framed:
                em = style.pt * MM_PER_PT
                self.outline(Box(x + 0.15, baseline - em * 0.9, wide - 0.3, em * 1.12), style.colour, 0.3)
            start = self._point(x + FRAME_PADDING * style.is_framed, baseline)
            steps = [f"BT {_colour(style.colour)} rg 1 0 {_SLANT if style.italic else 0} 1 {start} Tm"]
            for font, codes in alphabet.coded(text, style):
                self.fonts[font] = alphabet.fonts[font]
                steps.append(f"{font} {style.pt} Tf <{codes}> Tj")
            self.commands.append(" ".join([*steps, "ET"]))
            x += wide

    def _resources(self) -> pikepdf.Dictionary:
        return pikepdf.Dictionary(XObject=pikepdf.Dictionary(self.forms), Font=pikepdf.Dictionary(self.fonts))

    def as_form(self, pdf: pikepdf.Pdf) -> pikepdf.Object:
        form = pdf.make_stream("\n".join(self.commands).encode(), Type=pikepdf.Name.XObject, Subtype=pikepdf.Name.Form)
        form.BBox, form.Resources = pikepdf.Array([0, 0, self.width * _PT, self.height * _PT]), self._resources()
        return form

    def add_to(self, pdf: pikepdf.Pdf, trim: Box | None = None) -> None:
        page = pdf.add_blank_page(page_size=(self.width * _PT, self.height * _PT))
        page.Resources = self._resources()
        page.Contents = pdf.make_stream("\n".join(self.commands).encode())
        if trim:
            corners = (trim.x, self.height - trim.y - trim.height, trim.x + trim.width, self.height - trim.y)
            page.TrimBox = pikepdf.Array([round(value * _PT, 3) for value in corners])
            page.BleedBox = pikepdf.Array(list(page.mediabox))


@lru_cache(maxsize=256)
def _colour(colour: str) -> str:
    return " ".join(f"{channel:.3f}" for channel in rgb(colour))
