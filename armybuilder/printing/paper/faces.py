"""A Card and a size go in; its face comes out: type sized to the content, and a picture in the room that is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from armybuilder.printing.paper import blocks
from armybuilder.printing.paper.blocks import LABEL_PT, Block
from armybuilder.printing.paper.fonts import MM_PER_PT, largest_fitting, lines, width
from armybuilder.printing.paper.job import CARDS_MM, PAPERS_MM, Card, Options
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.names import fold, lead_in
from catalog.rules.numbers import price, show

SAFE_MM = 3.0
STAMP_MM = 7.0
SHEET_MARGIN_MM = 12.0
SMALLEST_SHEET_MM = 42.0
_TEXT_INSET = 3.8
_SLACK = 1.2
_LEAST_ART, _GOOD_ART = 8.0, 22.0
_TYPE_STEPS = {"poker": (10, 9, 8, 7.5, 7), "tarot": (11, 10, 9, 8, 7), "index": (11, 10, 9, 8, 7), "sheet": (9,)}
_LONGEST_HEADER = 90


@dataclass(frozen=True)
class Format:
    size: str
    width: float
    height: float
    footer: float

    @property
    def room(self) -> float:
        return self.width - 2 * _TEXT_INSET


@dataclass(frozen=True)
class Header:
    name: str
    name_pt: float
    subtitle: str
    cost: str
    cost_pt: float
    cost_note: str
    cost_width: float
    cost_height: float
    height: float


@dataclass(frozen=True)
class Face:
    unit: ForceUnit
    header: Header
    pt: float
    blocks: tuple[Block, ...]
    art_height: float
    height: float
    fits: bool

    @property
    def gap(self) -> float:
        return blocks.gap_at(self.pt)


def card_format(size: str, paper: str, caption: str) -> Format:
    page_width, page_height = PAPERS_MM[paper]
    wide, high = CARDS_MM.get(size, (page_width - 2 * SHEET_MARGIN_MM, page_height - 2 * SHEET_MARGIN_MM - 4))
    caption_lines = lines(caption, LABEL_PT, wide - 2 * SAFE_MM - STAMP_MM - 0.3)
    return Format(size, wide, high, round(SAFE_MM + 0.9 + max(3.0, caption_lines * LABEL_PT * MM_PER_PT * 1.08), 2))


def suitable_format(cards: Sequence[Card], options: Options, caption: str) -> Format:
    """The chosen size; or else the smallest on which no unit needs a second card."""
    for size in () if options.size else ("poker", "tarot"):
        candidate = card_format(size, options.paper, caption)
        if all(lay_out(card, candidate).fits for card in cards if card.unit.is_unit):
            return candidate
    return card_format(options.size or "sheet", options.paper, caption)


def lay_out(card: Card, fmt: Format) -> Face:
    header = _header(card, fmt)
    around = SAFE_MM + header.height + fmt.footer + _SLACK
    tried = []
    for pt in _TYPE_STEPS[fmt.size]:
        content = tuple(_blocks(card, header, pt, fmt.room))
        spare = fmt.height - around - sum(block.height for block in content)
        tried.append((pt, content, spare))
        if spare >= (_GOOD_ART if card.unit.picture else 0) or (pt <= 8 and spare >= 0):
            break
    pt, content, spare = tried[-1]
    art, height = spare - 1 if spare >= _LEAST_ART else 0, fmt.height
    if fmt.size == "sheet":
        art = 35.0 if card.unit.picture and spare > 45 else 0
        height = min(max((fmt.height - spare + art) * 1.02 + 1, SMALLEST_SHEET_MM), fmt.height)
    # WeasyPrint drops the header rather than start a card with a picture that does not fit under it.
    art = max(0, min(art, fmt.height - around - _LEAST_ART))
    return Face(card.unit, header, pt, content, round(art, 1), round(height, 1), spare >= 0)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_HEADER else text[: _LONGEST_HEADER - 1] + "…"


def _kind(unit: ForceUnit) -> str:
    return " · ".join(filter(None, (unit.name if unit.nickname else "", unit.role or unit.faction.name)))


def _further_keywords(unit: ForceUnit) -> tuple[str, ...]:
    """A heading is a keyword too, and the card has said it already."""
    return tuple(keyword for keyword in unit.keywords if keyword != unit.role)


def _further_costs(unit: ForceUnit) -> tuple[str, str]:
    """Where they are totals of a stat, one model's are in its stat line."""
    stats = {stat.name: stat.value for profile in unit.profiles for stat in profile.stats}
    shown = [(name, value) for name, value in unit.other_costs if stats.get(name) != show(value)]
    lead = "In all:" if all(name in stats for name, _ in shown) else "Cost:"
    return lead, ", ".join(price(value, name) for name, value in shown)


def _header(card: Card, fmt: Format) -> Header:
    """A header repeats on a card's continuations, so it stays short, and the body has whatever it leaves out."""
    unit = card.unit
    cost = "" if unit.cost is None or not (unit.cost or unit.is_unit) else show(unit.cost)
    note = f"was {show(unit.usual_cost)}" if unit.usual_cost is not None else card.currency[:20]
    cost_pt = 15 if len(cost) < 5 else 9
    cost_width = min(20, max(width(cost, cost_pt, bold=True), width(note, LABEL_PT)) + 1.5) if cost else 0
    room = fmt.width - 2 * SAFE_MM - 9 - cost_width
    name, kind = _shortened(unit.nickname or unit.name), _kind(unit)
    name_pt = largest_fitting(name, (15, 14, 13, 12, 11), room, 1)
    if lines(name, name_pt, room, bold=True) > 1:
        name_pt = largest_fitting(name, (11, 10, 9, 8, 7), room, 2)
    with_keywords = " · ".join(filter(None, (kind, *_further_keywords(unit))))
    with_picks = (
        " · ".join(filter(None, (unit.name if unit.nickname else "", ", ".join(map(str, unit.picks)))))
        if unit.picks and not unit.role
        else with_keywords
    )
    subtitle = next(text for text in (with_picks, with_keywords, kind, "") if lines(text, LABEL_PT, room) == 1)
    text_height = lines(name, name_pt, room, bold=True) * name_pt * 1.05 + bool(subtitle) * LABEL_PT * 1.16
    cost_height = lines(cost, cost_pt, 20, bold=True) * cost_pt + lines(note, LABEL_PT, 20) * LABEL_PT * 1.16
    cost_height = round(cost_height * MM_PER_PT, 2) if cost else 0
    height = max(8.2, text_height * MM_PER_PT, cost_height) + 2.7
    return Header(name, name_pt, subtitle, cost, cost_pt, note, round(cost_width, 2), cost_height, height)


def _blocks(card: Card, header: Header, pt: float, room: float) -> Iterator[Block]:
    unit = card.unit
    if header.name != (unit.nickname or unit.name) or (unit.nickname and not header.subtitle):
        yield blocks.text_block(unit.title, "", pt, room)
    if len(unit.profiles) > 2:
        yield from _tables(unit.profiles, pt, room)
    for profile in unit.profiles if len(unit.profiles) <= 2 else ():
        if len(unit.profiles) > 1 or profile.name != unit.name:
            yield blocks.text_block(profile.name, "", pt, room, "name")
        yield from blocks.stat_blocks(profile, pt, room)
    if loadout_adds_something(unit):
        yield blocks.text_block("", unit.loadout_lines, pt, room)
    yield from _tables(unit.weapons, pt, room)
    for rule in unit.rules:
        yield blocks.text_block(lead_in(rule.name) if rule.text else rule.name, rule.text, pt, room)
    facts = [_further_costs(unit), ("Note:", unit.note)]
    if unit.keywords and not (header.subtitle and header.subtitle.endswith(" · ".join(_further_keywords(unit)))):
        facts.insert(0, ("Keywords:", ", ".join(unit.keywords)))
    yield from (blocks.text_block(lead, text, pt, room) for lead, text in facts if text)
    if card.scenario:
        yield blocks.text_block(lead_in(card.scenario.name), card.scenario.text, min(pt, 8), room, "callout")
    yield from (blocks.track_block(track, room) for track in unit.tracks)


def loadout_adds_something(unit: ForceUnit) -> bool:
    named = {fold(part.name) for part in unit.weapons} | {fold(rule.name) for rule in unit.rules}
    return unit.figures > 1 or any(pick.count > 1 or pick.picks or fold(pick.name) not in named for pick in unit.picks)


def _tables(profiles: Sequence[Profile], pt: float, room: float) -> Iterator[Block]:
    """A table for each heading, with those of figures before those of prose."""
    tables: dict[str, list[Profile]] = {}
    for profile in profiles:
        tables.setdefault(profile.kind, []).append(profile)
    for table in sorted(tables.values(), key=blocks.is_prose):
        yield from blocks.table_blocks(table[0].heading, table, pt, room)
