"""Spans go in; they come out broken into lines. A word that is wider than its line is broken too, and never cut."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.drawing.marks import BOLD, REGULAR, Span
from armybuilder.printing.paper.fonts import MM_PER_PT, width

FRAME_PADDING = 0.8
_WORDS = re.compile(r"\n| |[^\n ]+")
_SPACES = re.compile(r"[ \t\r\f\v]+")
_EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")
_EMOJI_EXCESS = 0.2  # of an em, over any other letter that our font lacks


def width_of(span: Span) -> float:
    text, pt = span.text, span.pt
    if span.face in (REGULAR, BOLD):
        letters = width(text, pt, bold=span.face == BOLD)
    else:
        letters = display_width(text, pt, span.face)
    if not text.isascii():
        letters += len(_EMOJI.findall(text)) * _EMOJI_EXCESS * pt * MM_PER_PT
    return letters + 2 * FRAME_PADDING * span.is_framed


def length_of(spans: Iterable[Span]) -> float:
    return sum(map(width_of, spans))


def _words(spans: Iterable[Span], room: float) -> Iterator[Span]:
    for span in spans:
        for text in _WORDS.findall(_SPACES.sub(" ", span.text)):
            word = Span(text, *span[1:])
            yield from _parts(word, room) if len(text) > 1 and width_of(word) > room else (word,)


def _parts(word: Span, room: float) -> Iterator[Span]:
    """An accent stays with its letter."""
    padding = width_of(word._replace(text=""))
    start, used = 0, padding
    for place, letter in enumerate(word.text):
        own = width_of(Span(letter, word.pt, word.face))
        if used + own > room and place > start and not unicodedata.category(letter).startswith("M"):
            yield word._replace(text=word.text[start:place])
            start, used = place, padding
        used += own
    yield word._replace(text=word.text[start:])


def _joined(words: Sequence[Span]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for word in words[:-1] if words and words[-1].text == " " else words:
        if spans and spans[-1][1:] == word[1:]:
            spans[-1] = Span(spans[-1].text + word.text, *word[1:])
        else:
            spans.append(word)
    return tuple(spans)


def wrapped(spans: Iterable[Span], room: float) -> list[tuple[Span, ...]]:
    """An empty line is kept only between two others."""
    lines: list[list[Span]] = [[]]
    used = 0.0
    for word in _words(spans, room):
        if word.text == " " and (not lines[-1] or lines[-1][-1].text == " "):
            continue
        own = width_of(word)
        if word.text == "\n" or (lines[-1] and word.text != " " and used + own > room + 0.01):
            lines.append([])
            used = 0
        if word.text != "\n":
            lines[-1].append(word)
            used += own
    filled = [place for place, line in enumerate(lines) if line]
    return [_joined(line) for line in lines[filled[0] : filled[-1] + 1]] if filled else []
