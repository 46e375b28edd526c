"""The typeface, and how much room text takes in it, so that type can be sized without laying it out twice."""

import string
from functools import cache, lru_cache
from math import ceil
from pathlib import Path

import fontpkg_fira_sans_condensed
from fontTools.ttLib import TTFont

MM_PER_PT = 25.4 / 72
FONT_FILES: dict[str, Path] = {
    weight: fontpkg_fira_sans_condensed.ROOT / "files" / f"FiraSansCondensed-{weight}.ttf"
    for weight in ("Regular", "Bold")
}
WESTERN_LETTERS = "ÀÁÂÄÆÇÈÉÊËÍÎÏÑÓÔÖŒÙÚÛÜŸßàáâäæçèéêëíîïñóôöœùúûüÿ¿¡«»„‚‹›ºª€"  # of German, French and Spanish
# Every deck embeds these, so text that has no others is written with no layout.
USUAL_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " \xa0×·–—‘’“”…•°½↑→†" + WESTERN_LETTERS
NARROW_SPACE = "\u202f"  # which French has, and no font of ours does. It is written as the wider no-break space
_NARROW_FALLBACKS = {"\u2011": 0.42}  # in ems: a hyphen that does not break, which the typeface lacks
_USUAL = frozenset(USUAL_CHARACTERS + NARROW_SPACE)


def is_usual(text: str) -> bool:
    return _USUAL.issuperset(text)


@cache
def _advances(bold: bool, small_caps: bool = False) -> dict[str, float]:
    with TTFont(FONT_FILES["Bold" if bold else "Regular"], lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        glyphs = {chr(code): glyph for code, glyph in font.getBestCmap().items()}
        glyphs[NARROW_SPACE] = glyphs["\xa0"]
        if small_caps:
            small = {char: f"{glyph}.sc" for char, glyph in glyphs.items() if char.islower()}
            glyphs |= {char: glyph for char, glyph in small.items() if glyph in metrics.metrics}
        return _NARROW_FALLBACKS | {char: metrics[glyph][0] / em for char, glyph in glyphs.items()}


@lru_cache(maxsize=20_000)
def _ems(text: str, bold: bool, small_caps: bool) -> float:
    advances = _advances(bold, small_caps)
    return sum(advances.get(char, 1.1) for char in text)  # a fallback font's glyphs are taken to be wide


def width(text: str, pt: float, *, bold: bool = False, small_caps: bool = False) -> float:
    """In millimetres. Kerning is left out, which errs on the wide side."""
    return _ems(text, bold, small_caps) * pt * MM_PER_PT


def lines(text: str, pt: float, room: float, *, lead: str = "", bold: bool = False) -> int:
    """How many lines the text takes in `room` millimetres, after a bold `lead`."""
    count, space = 0, width(" ", pt)
    for number, paragraph in enumerate(text.split("\n")):
        words = [width(word, pt, bold=True) for word in lead.split()] if number == 0 else []
        count, used = count + 1, -space
        for word in words + [width(word, pt, bold=bold) for word in paragraph.split()]:
            if used > 0 and used + space + word > room:
                count, used = count + 1, -space
            used += space + word
            if used > room:
                extra = ceil(used / (room - pt * MM_PER_PT)) - 1
                count, used = count + extra, used - extra * (room - pt * MM_PER_PT)
    return count


def largest_fitting(text: str, sizes: tuple[float, ...], room: float, most_lines: int) -> float:
    """The largest size at which bold text keeps to `most_lines` with no word broken, or else the last."""
    for pt in sizes:
        whole = all(width(word, pt, bold=True) <= room for word in text.split())
        if whole and lines(text, pt, room, bold=True) <= most_lines:
            return pt
    return sizes[-1]
