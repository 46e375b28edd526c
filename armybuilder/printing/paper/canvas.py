"""Drawing on a PDF page in millimetres from the top left: shapes, laid-out pages as forms, and stamped figures."""

from typing import Any

import pikepdf

from armybuilder.printing.paper.fonts import MM_PER_PT, width
from armybuilder.printing.paper.sheets import Box
from catalog.colours import rgb

STAMP_CHARACTERS = "0123456789×#/"
_PT = 1 / MM_PER_PT


class StampFont:
    """The bold font that WeasyPrint embedded for a page showing STAMP_CHARACTERS, and the code of each."""

    def __init__(self, page: pikepdf.Page | pikepdf.Object) -> None:
        codes = b""
        for instruction in pikepdf.parse_content_stream(page, "Tf TJ"):
            operand: Any = instruction.operands[0]
            if instruction.operator == pikepdf.Operator("Tf"):
                self.font = page.Resources.Font[operand]
            else:
                codes += b"".join(bytes(part) for part in operand if isinstance(part, pikepdf.String))
        pairs = (codes[n : n + 2].hex() for n in range(0, len(codes), 2))
        self.codes = dict(zip(STAMP_CHARACTERS, pairs, strict=True))


class Canvas:
    def __init__(self, width_mm: float, height_mm: float, font: StampFont) -> None:
        self.width, self.height, self.font = width_mm, height_mm, font
        self.commands: list[str] = []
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

    def place(self, form: pikepdf.Object, x: float, bottom: float, *, upright: bool = False) -> None:
        name = f"/Form{form.objgen[0]}"
        self.forms[name] = form
        self.commands.append(f"q {'0 1 -1 0' if upright else '1 0 0 1'} {self._point(x, bottom)} cm {name} Do Q")

    def stamp(self, text: str, box: Box, colour: str) -> None:
        """At the right of the box, as large as fits it up to 9 pt."""
        if text:
            pt, codes = (
                min(9, (box.width - 0.3) / width(text, 1, bold=True)),
                "".join(self.font.codes[c] for c in text),
            )
            start = self._point(box.x + box.width - 0.2 - width(text, pt, bold=True), box.y + box.height / 2 + 0.85)
            self.commands.append(f"BT {_colour(colour)} rg /Stamp {pt:.2f} Tf {start} Td <{codes}> Tj ET")

    def add_to(self, pdf: pikepdf.Pdf, trim: Box | None = None) -> None:
        page = pdf.add_blank_page(page_size=(self.width * _PT, self.height * _PT))
        fonts = pikepdf.Dictionary(Stamp=self.font.font)
        page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(self.forms), Font=fonts)
        page.Contents = pdf.make_stream("\n".join(self.commands).encode())
        if trim:
            corners = (trim.x, self.height - trim.y - trim.height, trim.x + trim.width, self.height - trim.y)
            page.TrimBox = pikepdf.Array([round(value * _PT, 3) for value in corners])
            page.BleedBox = pikepdf.Array(list(page.mediabox))


def _colour(colour: str) -> str:
    return " ".join(f"{channel:.3f}" for channel in rgb(colour))
