"""Spans go in; they come out broken into lines. A word that is wider than its line is broken too, and never cut."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from armybuilder.printing.paper.text.spans import Span, Style

_SPACES = " \t\r\f\v"
_PIECES = re.compile(f"\n|[{_SPACES}]+|[^\n{_SPACES}]+")
_ROUNDING_MM = 0.01
_LEAST_LABEL_PT = 5.5


def wrapped(spans: Iterable[Span], room: float) -> list[list[Span]]:
    """A word may change style part way, as where a comma follows bold. An empty line is kept only between others."""
    filled = _Lines(room + _ROUNDING_MM)
    word: list[Span] = []
    for text, style in spans:
        for piece in _PIECES.findall(text):
            if piece != "\n" and piece[0] not in _SPACES:
                word.append((piece, style))
                continue
            filled.add_word(word)
            word = []
            if piece == "\n":
                filled.end_line()
            elif filled.lines[-1]:
                filled.space = filled.space or style
    filled.add_word(word)
    places = [place for place, line in enumerate(filled.lines) if line]
    return filled.lines[places[0] : places[-1] + 1] if places else []


def fitted(span: Span, room: float, least_pt: float = 7) -> Span:
    """In smaller type where that keeps it to one line, or else in the least."""
    text, style = span
    while style.pt > least_pt and style.width_of(text) > room:
        style = style._replace(pt=max(least_pt, style.pt - 0.5))
    return text, style


def whole_words(span: Span, room: float) -> Span:
    """A label in smaller type where that keeps each of its words whole. If no legible type does, it stays as it is."""
    text, style = span
    longest = max(_PIECES.findall(text), key=style.width_of, default="")
    smaller = fitted((longest, style), room + _ROUNDING_MM, _LEAST_LABEL_PT)[1]
    return (text, smaller) if smaller.width_of(longest) <= room + _ROUNDING_MM else span


class _Lines:
    """Fills lines a word at a time. `space` is the style of the one that waits for the next word."""

    def __init__(self, room: float) -> None:
        self.room, self.used = room, 0.0
        self.lines: list[list[Span]] = [[]]
        self.space: Style | None = None

    def end_line(self) -> None:
        self.lines.append([])
        self.used, self.space = 0, None

    def add_word(self, parts: Sequence[Span]) -> None:
        if not parts:
            return
        widths = [style.width_of(text) for text, style in parts]
        if self.space:
            gap = self.space.width_of(" ")
            if self.used + gap + sum(widths) > self.room:
                self.end_line()
            else:
                self._put(" ", self.space, gap)
                self.space = None
        for (text, style), wide in zip(parts, widths, strict=True):
            if wide > self.room:
                self._break_up(text, style)
            else:
                self._make_room(wide)
                self._put(text, style, wide)

    def _break_up(self, text: str, style: Style) -> None:
        """An accent stays with its letter. A frame is paid for once on each line."""
        frame = style.width_of("")
        for place, letter in enumerate(text):
            wide = style.width_of(letter) - frame
            if not unicodedata.category(letter).startswith("M"):
                self._make_room(wide if place else wide + frame)
            self._put(letter, style, wide if place and self.used else wide + frame)

    def _make_room(self, wide: float) -> None:
        if self.used and self.used + wide > self.room:
            self.end_line()

    def _put(self, text: str, style: Style, wide: float) -> None:
        line = self.lines[-1]
        if line and line[-1][1] == style:
            line[-1] = line[-1][0] + text, style
        else:
            line.append((text, style))
        self.used += wide
