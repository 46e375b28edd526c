"""A reference card goes in; its header comes out, and its text as pages, in the largest type that takes the fewest."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from armybuilder.printing.paper.cards.blocks import LABEL_PT, gap_at
from armybuilder.printing.paper.cards.headers import HEADER_MM, TITLES_LEFT_MM, Header, fitted_name
from armybuilder.printing.paper.datasheets.flow import Frame, SetPage, pages_of
from armybuilder.printing.paper.datasheets.prose import passage
from armybuilder.printing.paper.datasheets.strips import (
    ASIDE,
    LABEL,
    Bond,
    Patch,
    Run,
    Strip,
    TextColumn,
    as_one_piece,
    leading_on,
    paragraph,
)
from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.fonts import width
from armybuilder.printing.paper.job import ReferenceFace
from armybuilder.printing.paper.text.spans import BOLD, Style
from catalog.rules.reference_cards import Passage

_TYPE_STEPS = (10, 9.5, 9, 8.5, 8, 7.5, 7)
_COST_PT = (18, 15, 12, 9, 7)
_WIDEST_COST_MM = 15.0
_RIBBON = Style(8.5, BOLD, "badge_label")
_RIBBON_PADDING_MM, _UNDER_RIBBON_MM = 0.7, 1.5
_ITEM_INDENT_MM = 3.0
_FIGURE = r"\d[\d+/–-]*"
_COUNTED = (re.compile(rf"(?P<figure>{_FIGURE}) ?(?P<word>\D+)"), re.compile(rf"(?P<word>\D+) (?P<figure>{_FIGURE})"))


def _cost_parts(cost: str, theme: str) -> tuple[str, float, str]:
    """A large figure, its size, and the small word under it. A cost that is too long for that is left to the body."""
    counted = (found for pattern in _COUNTED if (found := pattern.fullmatch(cost)))
    for figure, word in (*((each["figure"], each["word"].strip()) for each in counted), (cost, "")):
        sizes = _COST_PT if len(figure) <= 3 else _COST_PT[2:]
        pt = next((pt for pt in sizes if display_width(figure, pt, theme) <= _WIDEST_COST_MM), 0)
        if pt and width(word, LABEL_PT) <= _WIDEST_COST_MM:
            return figure, pt, word
    return "", 0, ""


def reference_header(name: str, card: ReferenceFace, faction: str, card_width: float, theme: str) -> Header:
    cost, cost_pt, note = _cost_parts(card.cost, theme)
    cost_width = max(display_width(cost, cost_pt, theme), width(note, LABEL_PT), 6) + 2 if cost else 0.6
    room = card_width - TITLES_LEFT_MM - 3 - cost_width - 1.6
    shown, name_pt = fitted_name(name, room, theme)
    subtitle = card.condition or faction.rpartition(" - ")[2]
    subtitle = subtitle if width(subtitle, LABEL_PT) <= room else ""
    return Header(shown, name_pt, subtitle, cost, cost_pt, note, round(cost_width, 2), HEADER_MM - 3, HEADER_MM)


def reference_pages(name: str, card: ReferenceFace, header: Header, frame: Frame) -> tuple[float, tuple[SetPage, ...]]:
    """With the size of their type."""

    @cache
    def pages_at(pt: float) -> tuple[SetPage, ...]:
        return tuple(pages_of((), list(_strips(name, card, header, pt, frame.column_width)), frame))

    fewest = len(pages_at(_TYPE_STEPS[-1]))
    pt = _TYPE_STEPS[bisect_left(_TYPE_STEPS, True, key=lambda pt: len(pages_at(pt)) <= fewest)]
    return pt, pages_at(pt)


def _strips(name: str, card: ReferenceFace, header: Header, pt: float, room: float) -> Iterator[Strip]:
    if card.kind:
        yield _ribbon(card.kind, room)
    # What the header has no room for.
    if not header.shows(name):
        yield from paragraph([(name, LABEL._replace(pt=pt))], pt, room)
    if card.cost and not header.cost:
        yield from paragraph([(card.cost_in_full, LABEL._replace(pt=pt))], pt, room)
    if card.condition and not header.subtitle:
        yield from paragraph([(card.condition_in_full, ASIDE._replace(italic=True))], pt, room)
    for place, each in enumerate(card.passages):
        if place and each.label:
            yield _divider(pt, room)
        yield from _passage(each, pt, room)


def _ribbon(kind: str, room: float) -> Strip:
    column = TextColumn([(kind.upper(), _RIBBON)], 1.5, room - 3, is_centred=True)
    runs, height = as_one_piece(column, _RIBBON.pt, _RIBBON_PADDING_MM)
    return Strip(height + _UNDER_RIBBON_MM, runs, (Patch("badge", 0.2, 0.2, room - 0.4, height - 0.4),), Bond.FIRM)


def _divider(pt: float, room: float) -> Strip:
    return Strip(gap_at(pt), patches=(Patch("hairline", 0, 0, room, 0.15),), bond=Bond.FIRM)


def _passage(part: Passage, pt: float, room: float) -> list[Strip]:
    accent = LABEL._replace(pt=pt)
    lead = [(f"{part.label}: ", accent._replace(small_caps=True))] if part.label else []
    strips = passage(lead, part.text, part.text, Style(pt), room, _ITEM_INDENT_MM * part.is_item)
    if part.is_item and strips and strips[0].runs:
        bullet = Run("•", accent, 0.6, strips[0].runs[0].middle)
        strips[0] = replace(strips[0], runs=(bullet, *strips[0].runs))
    return strips if part.text else leading_on(strips, gap=gap_at(pt) / 2)
