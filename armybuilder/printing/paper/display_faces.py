"""Each theme's typeface for names and headings: its file, and how wide text is in it."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import fontpkg_cinzel
import fontpkg_oswald
import fontpkg_russo_one
from fontTools.ttLib import TTFont

from armybuilder.printing.paper.fonts import FONT_FILES, MM_PER_PT, NARROW_SPACE, width

_FILES: dict[str, Path] = {
    "plain": FONT_FILES["Bold"],
    "science-fiction": fontpkg_russo_one.ROOT / "files" / "RussoOne-Regular.ttf",
    "fantasy": fontpkg_cinzel.ROOT / "files" / "Cinzel[wght].ttf",
    "historical": fontpkg_oswald.ROOT / "files" / "Oswald[wght].ttf",
}
_WEIGHTS = {"fantasy": 800, "historical": 600}  # of the variable ones
_LETTERS = frozenset([*range(0x20, 0x180), *range(0x400, 0x460), *range(0x2010, 0x2030)])  # that they keep


@cache
def display_font(theme: str) -> bytes:
    """A variable font is fixed at its weight once, since WeasyPrint would do so again for every card."""
    if theme not in _WEIGHTS:
        return _FILES[theme].read_bytes()
    # These are slow to import, and only workers need them.
    from fontTools.subset import Options, Subsetter
    from fontTools.varLib.instancer import instantiateVariableFont

    out, subsetter = BytesIO(), Subsetter(Options(layout_features=[], name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=_LETTERS)
    with TTFont(_FILES[theme], recalcTimestamp=False) as font:
        subsetter.subset(font)
        instantiateVariableFont(font, {"wght": _WEIGHTS[theme]}, inplace=True, optimize=False, static=True).save(out)
    return out.getvalue()


@cache
def _glyphs(theme: str) -> tuple[dict[int, str], Any, int]:
    font = TTFont(BytesIO(_FILES[theme].read_bytes()), lazy=False)
    location = {"wght": _WEIGHTS[theme]} if theme in _WEIGHTS else None
    return font.getBestCmap(), font.getGlyphSet(location=location), font["head"].unitsPerEm


@lru_cache(maxsize=4096)
def _ems(char: str, theme: str) -> float:
    """A letter that the face lacks is set in the body's bold."""
    names, glyphs, em = _glyphs(theme)
    if ord(char) not in names or (theme in _WEIGHTS and ord(char) not in _LETTERS):
        return width(char, 1, bold=True) / MM_PER_PT
    return float(glyphs[names[ord(char)]].width / em)


def display_width(text: str, pt: float, theme: str) -> float:
    """In millimetres."""
    if _FILES[theme] == FONT_FILES["Bold"]:
        return width(text, pt, bold=True)
    return sum(_ems(char, theme) for char in text.replace(NARROW_SPACE, "\xa0")) * pt * MM_PER_PT
