"""What a datasheet says, in the one order that all have: its figures, and then its prose."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import by_kind, spelled_out
from armybuilder.printing.paper.cards.headers import Header, further_keywords, house_label
from armybuilder.printing.paper.datasheets import prose, weapons
from armybuilder.printing.paper.datasheets.stat_lines import lone_name, stat_strips
from armybuilder.printing.paper.datasheets.strips import ASIDE, LABEL, ROOMY_MM, Strip, framed, heading, paragraph
from armybuilder.printing.paper.job import Card
from armybuilder.printing.paper.text.spans import Style
from catalog.rules import presentation as use
from catalog.rules.force import Stat
from catalog.rules.numbers import grouped, price, show

_TABLES = (use.WEAPON, use.FIGURES, use.STATS, use.PART)


def figures_of(card: Card, header: Header, pt: float, room: float) -> Iterator[Strip]:
    """Stats, details, loadout, the names of its rules in the glossary, weapons, and keywords that the header lacks."""
    unit = card.unit
    yield from stat_strips(unit, card.widest, pt, room)
    if unit.house_mark:
        yield from framed(house_label(card, header), pt, room)
    if not header.shows(unit.nickname or unit.name) or (unit.nickname and unit.name not in header.subtitle):
        yield from paragraph([(unit.title, LABEL._replace(pt=pt))], pt, room)
    details = _details(card, header)
    if room < ROOMY_MM and (name := lone_name(unit)):
        details.insert(0, Stat(weapons.heading_of(unit.profiles[0]), name))
    # With no stat line, these are all that there is to say what the unit is.
    small, loadout = (
        (Style(ASIDE.pt), ASIDE._replace(pt=max(ASIDE.pt, pt - 0.5))) if unit.profiles else (Style(pt),) * 2
    )
    yield from paragraph(prose.fact_spans(details, small), pt, room)
    yield from paragraph([(card.loadout, loadout)], pt, room)
    # Above the weapons, since whatever follows them may fall in either column.
    yield from _listed(gettext("Rules:"), [rule.name for rule in unit.rules if not rule.text], pt, room)
    tables = by_kind([each for each in unit.weapons if each.use in _TABLES])
    yield from weapons.table_strips(tables, pt, room, card.widest_weapons)
    if not header.subtitle.endswith(" · ".join(further_keywords(unit))):
        has_own = any(stat.name == "Keywords" and stat.value for line in unit.profiles for stat in line.stats)
        yield from _listed(gettext("Categories:") if has_own else gettext("Keywords:"), unit.keywords, pt, room)


def prose_of(card: Card, pt: float, room: float) -> Iterator[Strip]:
    """Its own abilities and rules, in full."""
    unit = card.unit
    tables = by_kind([each for each in unit.weapons if each.use not in (*_TABLES, use.DETAIL)])
    for table in tables:
        yield from heading(weapons.heading_of(table[0]), pt, room)
        yield from (strip for profile in table for strip in prose.ability_strips(profile, pt, room))
    rules = [rule for rule in unit.rules if rule.text]
    if rules and tables:
        yield from heading(gettext("Rules"), pt, room)
    yield from (strip for rule in rules for strip in prose.rule_strips(rule, pt, room))
    yield from _listed(gettext("Note:"), [unit.note] if unit.note else [], pt, room)


def _listed(lead: str, names: Sequence[str], pt: float, room: float) -> list[Strip]:
    return paragraph([(f"{lead} ", LABEL._replace(pt=pt)), (", ".join(names), Style(pt))], pt, room) if names else []


def _details(card: Card, header: Header) -> list[Stat]:
    """Each once, and those of one name together, as the bases of a rider and of his mount are."""
    values: dict[str, dict[str, None]] = {}
    for stat in (*details_of(card), *_costs(card, header)):
        values.setdefault(stat.name, {})[spelled_out(stat)] = None
    return [Stat(name, ", ".join(own)) for name, own in values.items()]


def details_of(card: Card) -> Iterator[Stat]:
    """A detail's own name is one too, unless it only repeats another."""
    unit = card.unit
    known = {unit.name, *card.members, *(line.name for line in unit.profiles)}
    known |= {name for line in unit.profiles for name in line.name.split(" / ")}  # alike lines are one
    for profile in (each for each in unit.weapons if each.use == use.DETAIL):
        if profile.name not in (*known, profile.heading, *(stat.name for stat in profile.stats)):
            yield Stat(weapons.heading_of(profile), profile.name)
        yield from (stat for stat in profile.stats if not prose.is_blank(stat))


def _costs(card: Card, header: Header) -> Iterator[Stat]:
    """A further currency may be no cost at all, but a rating, so it goes by its own name."""
    unit = card.unit
    if unit.cost and not header.cost_note and (card.currency or not header.cost):
        yield Stat(gettext("Cost"), price(unit.cost, card.currency))
    stats = {stat.name: stat.value for profile in unit.profiles for stat in profile.stats}
    further = ((name, value) for name, value in unit.other_costs if value and stats.get(name) != show(value))
    yield from (Stat(name, grouped(value)) for name, value in further)
