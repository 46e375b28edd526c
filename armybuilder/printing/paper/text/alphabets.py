"""Fonts to write with. WeasyPrint embeds them for a page that shows each letter once, and we read its codes back."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import pikepdf

from armybuilder.printing.paper.fonts import NARROW_SPACE
from armybuilder.printing.paper.text.spans import Style

Glyph = tuple[str, str]  # the name of an embedded font, and a code in it


def glyphs_on(page: pikepdf.Page | pikepdf.Object) -> Iterator[Glyph]:
    for instruction in pikepdf.parse_content_stream(page, "Tf TJ"):
        operand: Any = instruction.operands[0]
        if isinstance(operand, pikepdf.Name):
            font = str(operand)
        else:
            codes = b"".join(bytes(part) for part in operand if isinstance(part, pikepdf.String))
            yield from ((font, codes[n : n + 2].hex()) for n in range(0, len(codes), 2))


class Alphabet:
    """`shown` is what the page shows, in order: each a face, whether in small capitals, and the letters."""

    def __init__(self, page: pikepdf.Page | pikepdf.Object, shown: Sequence[tuple[str, bool, str]]) -> None:
        self.fonts = dict(page.Resources.Font.items())
        self.glyphs: dict[tuple[str, bool], dict[str, Glyph]] = {}
        letters = ((face, small_caps, letter) for face, small_caps, own in shown for letter in own)
        for (face, small_caps, letter), glyph in zip(letters, glyphs_on(page), strict=True):
            if (face, small_caps) not in self.glyphs:  # small capitals have their face's figures and marks
                self.glyphs[face, small_caps] = dict(self.glyphs.get((face, False), {}))
            self.glyphs[face, small_caps][letter] = glyph

    def coded(self, text: str, style: Style) -> Iterator[tuple[str, str]]:
        """Each stretch of the text that one font has: the font's name, and the codes."""
        glyphs = map(self.glyphs[style.face, style.small_caps].__getitem__, text.replace(NARROW_SPACE, "\xa0"))
        for font, alike in groupby(glyphs, key=itemgetter(0)):
            yield font, "".join(map(itemgetter(1), alike))
