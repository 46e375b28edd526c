"""What a card says under its header, in order: stats, loadout, weapons, rules. A wide card has it in two columns."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from armybuilder.printing.paper.cards import blocks
from armybuilder.printing.paper.cards.blocks import LINE_NAME, Block, StatBar, by_kind, height_of
from armybuilder.printing.paper.cards.columns import running_down, side_by_side
from armybuilder.printing.paper.cards.headers import Header, further_keywords, house_label
from armybuilder.printing.paper.cards.loadouts import brief_loadout
from armybuilder.printing.paper.job import Card
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.names import lead_in
from catalog.rules.numbers import price, show

GUTTER_MM = 4.0
_LEFT_SHARE = 0.55
_LOPSIDED_MM = 90
_DEEPEST_STATS_MM = 44
_A_SENTENCE = 100  # letters


def left_width(room: float) -> float:
    return round((room - GUTTER_MM) * _LEFT_SHARE, 1)


def narrow_body(card: Card, header: Header, pt: float, room: float) -> tuple[Block, ...]:
    return (*_figures(card, header, pt, room), *_prose(card, header, pt, room))


def wide_body(card: Card, header: Header, pt: float, room: float, depth: float, art: float) -> tuple[Block, ...]:
    """Figures on the left and prose on the right; or, where that is lopsided or too deep, one run down both."""
    left, half = left_width(room), round((room - GUTTER_MM) / 2, 1)
    figures = tuple(_figures(card, header, pt, left))
    beside, under = (tuple(_prose(card, header, pt, wide)) for wide in (room - GUTTER_MM - left, left))
    sided = side_by_side(figures, beside, under, left, art)
    shorter = min(height_of(sided.left), art + height_of(sided.right))
    if figures and sided.height <= depth and sided.height - shorter < _LOPSIDED_MM:
        return (sided,)
    return tuple(running_down(narrow_body(card, header, pt, half), half, depth, art))


def _stat_lines(unit: ForceUnit, pt: float, room: float) -> tuple[list[Block], list[Profile]]:
    """The first line or two in large cells, which stand together under the header; and the lines left for tables."""
    bars: list[Block] = []
    beneath: list[Block] = []
    tabled = []
    large = unit.profiles if len(unit.profiles) <= 2 else unit.profiles[:1]
    front = 0.0
    if any(profile.name != unit.name for profile in large):
        front = blocks.name_room([each.name for each in large], min(blocks.spare_beside(each, room) for each in large))
    for place, profile in enumerate(unit.profiles):
        caption = profile.name if front or profile.name != unit.name else ""
        own = list(blocks.stat_blocks(profile, pt, room, caption, front))
        cells = [block for block in own if isinstance(block, StatBar)]
        has_room = height_of([*bars, *cells]) <= _DEEPEST_STATS_MM and LINE_NAME.width_of(caption) <= room
        if place < len(large) and has_room:
            texts = own[len(cells) :]
            is_one_of_two = bool(cells and texts) and len(unit.profiles) == 2
            bars += cells
            beneath += [*[blocks.text_block(profile.name, "", pt, room, "name")] * is_one_of_two, *texts]
        else:
            tabled.append(profile)
    return [*bars, *beneath], tabled


def _figures(card: Card, header: Header, pt: float, room: float) -> Iterator[Block]:
    unit = card.unit
    large, tabled = _stat_lines(unit, pt, room)
    yield from large
    if unit.house_mark:
        yield blocks.text_block(house_label(card, header), "", pt, room, "house")
    if not header.shows(unit.nickname or unit.name) or (unit.nickname and unit.name not in header.subtitle):
        yield blocks.text_block(unit.title, "", pt, room)
    yield from _tables(sorted(by_kind(tabled), key=lambda table: table[0].kind != unit.profiles[0].kind), pt, room)
    loadout = brief_loadout(unit)
    if loadout and loadout not in header.subtitle:
        yield blocks.text_block("", loadout, pt, room, "loadout")
    yield from _tables([table for table in by_kind(unit.weapons) if not _is_wordy(table)], pt, room)


def _prose(card: Card, header: Header, pt: float, room: float) -> Iterator[Block]:
    unit = card.unit
    headed = [table for table in by_kind(unit.weapons) if _is_wordy(table)]
    yield from _tables(headed, pt, room)
    if headed and len(unit.rules) > 1:
        yield blocks.text_block(gettext("Rules"), "", pt, room, "heading")
    yield from (blocks.text_block(lead_in(rule.name), rule.text, pt, room) for rule in unit.rules if rule.text)
    if unexplained := [rule.name for rule in unit.rules if not rule.text]:
        yield blocks.text_block(" · ".join(unexplained), "", pt, room)
    facts = [_further_costs(unit), (gettext("Note:"), unit.note)]
    if unit.cost and not header.cost_note and (card.currency or not header.cost):
        facts.append((gettext("Cost:"), price(unit.cost, card.currency)))
    if unit.keywords and not (header.subtitle and header.subtitle.endswith(" · ".join(further_keywords(unit)))):
        facts.insert(0, (gettext("Keywords:"), ", ".join(unit.keywords)))
    yield from (blocks.text_block(lead, text, pt, room) for lead, text in facts if text)
    if card.scenario:
        yield blocks.text_block(lead_in(card.scenario.name), _scenario_text(card), pt, room, "callout")


def _scenario_text(card: Card) -> str:
    """Or a player would double a figure that is doubled already."""
    stats = (stat for profile in (*card.unit.profiles, *card.unit.weapons) for stat in profile.stats)
    has_effects = any(stat.usual and not stat.is_changed for stat in stats)
    text = card.scenario.text if card.scenario else ""
    # Translators: follows a scenario's rule. The figures are numbers on the card, not models.
    return " ".join([text, gettext("Only marked figures include this.")]) if has_effects else text


def _further_costs(unit: ForceUnit) -> tuple[str, str]:
    """Where they are totals of a stat, one model's are in its stat line."""
    stats = {stat.name: stat.value for profile in unit.profiles for stat in profile.stats}
    shown = [(name, value) for name, value in unit.other_costs if value and stats.get(name) != show(value)]
    lead = gettext("In all:") if all(name in stats for name, _ in shown) else gettext("Cost:")
    return lead, ", ".join(price(value, name) for name, value in shown)


def _is_wordy(table: Sequence[Profile]) -> bool:
    """Spells and prayers have a figure or two each, but are mostly sentences."""
    longest = (max((len(stat.value) for stat in row.stats), default=0) for row in table)
    return blocks.is_prose(table) or all(length > _A_SENTENCE for length in longest)


def _tables(tables: Sequence[Sequence[Profile]], pt: float, room: float) -> Iterator[Block]:
    for table in tables:
        peers = [row for other in tables if other is not table for row in other if _lines_up(row, table[0])]
        yield from blocks.table_blocks(table[0].heading, table, pt, room, peers)


def _lines_up(one: Profile, other: Profile) -> bool:
    """Whether they have as many columns, most of them named alike."""
    if len(one.stats) != len(other.stats):
        return False
    return 2 * sum(a.name == b.name for a, b in zip(one.stats, other.stats, strict=True)) > len(one.stats)
