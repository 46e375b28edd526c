"""Text with its style, and how wide it is in millimetres."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.fonts import MM_PER_PT, width

INK = "#14181f"
REGULAR, BOLD = "regular", "bold"
FRAME_PADDING = 0.8
_EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")
_EMOJI_EXCESS = 0.2  # of an em, over any other letter that our font lacks


class Style(NamedTuple):
    """`face` is REGULAR, BOLD, or the name of a theme for its display face.

    On a card, `colour` may name one of the palette's, which is looked up when the card is drawn.
    """

    pt: float
    face: str = REGULAR
    colour: str = INK
    is_framed: bool = False
    italic: bool = False
    small_caps: bool = False

    def width_of(self, text: str) -> float:
        if self.face in (REGULAR, BOLD):
            wide = width(text, self.pt, bold=self.face == BOLD, small_caps=self.small_caps)
        else:
            wide = display_width(text, self.pt, self.face)
        if not text.isascii():
            wide += len(_EMOJI.findall(text)) * _EMOJI_EXCESS * self.pt * MM_PER_PT
        return wide + 2 * FRAME_PADDING if self.is_framed else wide


Span = tuple[str, Style]


def styled(text: str, pt: float, face: str = REGULAR, colour: str = INK, *, is_framed: bool = False) -> Span:
    return text, Style(pt, face, colour, is_framed)


def width_of(*spans: Span) -> float:
    return sum(style.width_of(text) for text, style in spans)


def largest_pt(spans: Iterable[Span]) -> float:
    return max(style.pt for _, style in spans)
