"""A Force goes in; the plan of its cards comes out."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.exchange.battlescribe import ARMY_RULES
from armybuilder.printing.paper.blocks import as_text, is_prose
from armybuilder.printing.paper.job import Card, Deck, Options
from armybuilder.printing.plan_roster import plan_roster as plan_roster
from armybuilder.printing.subjects import Subject
from catalog.rules.errors import MAX_CARDS, InputError
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.ruleset import Rule

_LONG_RULE = 400


def _is_described(unit: ForceUnit) -> bool:
    return bool(unit.rules or unit.weapons or unit.profiles)


def _cards_of(force: Force) -> Iterator[tuple[Card, range]]:
    rule = Rule(force.mission, force.scenario_rule) if force.scenario_rule else None
    army = _army_wide(force) if force.has_datasheets else None
    for unit, numbers in force.numbered_units():
        if unit.is_unit or (not force.has_datasheets and _is_described(unit)):
            shown = _without(unit, army) if army else unit if unit.is_unit else replace(unit, faction=force.faction)
            yield Card(replace(shown, count=1, line=0), force.currency, rule), numbers
    if army and _is_described(army):
        yield Card(army), range(0)


def _text_of(part: Rule | Profile) -> str:
    """Some games store their rules as profiles of prose. A profile of figures has no text."""
    return part.text if isinstance(part, Rule) else as_text(part.stats) if is_prose([part]) else ""


def _army_wide(force: Force) -> ForceUnit:
    """Among datasheets, settings get no cards. Their rules print once, with those repeated on its units."""
    extras, kinds = [u for u in force.units if not u.is_unit], {u.name: u for u in force.units if u.is_unit}
    holders = collections.Counter(part for u in kinds.values() for part in _parts_of(u) if _text_of(part))
    repeated = [p for p, n in holders.items() if n > 2 and (n == len(kinds) or len(_text_of(p)) > _LONG_RULE)]
    parts = dict.fromkeys([*(part for unit in extras for part in (*unit.profiles, *_parts_of(unit))), *repeated])
    return ForceUnit(
        ARMY_RULES,
        faction=force.faction,
        rules=tuple(part for part in parts if isinstance(part, Rule)),
        weapons=tuple(part for part in parts if isinstance(part, Profile)),
        is_unit=False,
    )


def _parts_of(unit: ForceUnit) -> tuple[Rule | Profile, ...]:
    return (*unit.weapons, *unit.rules)


def _without(unit: ForceUnit, army: ForceUnit) -> ForceUnit:
    army_wide = _parts_of(army)
    moved = [part for part in _parts_of(unit) if part in army_wide and _text_of(part)]
    pointer = [Rule(f"See {ARMY_RULES}", ", ".join(dict.fromkeys(part.name for part in moved)))] if moved else []
    rules = (*(rule for rule in unit.rules if rule not in moved), *pointer)
    return replace(unit, rules=rules, weapons=tuple(profile for profile in unit.weapons if profile not in moved))


def as_printed(card: Card, *, one_each: bool = True) -> Card:
    """Boxes to tick belong to one model."""
    return card if one_each and card.unit.figures <= 1 else replace(card, unit=replace(card.unit, tracks=()))


def plan_cards(subject: Subject, forces: Sequence[Force], *, each: bool, options: Options | None = None) -> Deck:
    numbers: dict[tuple[int, Card], list[int]] = {}
    for side, force in enumerate(forces):
        for card, own in _cards_of(force):
            numbers.setdefault((side, card), []).extend(() if subject.is_deck else own)
    if not any(card.unit.is_unit for _, card in numbers):
        raise InputError("This roster is empty, so there are no cards to print.")
    if len(numbers) > MAX_CARDS:
        raise InputError(f"One PDF holds at most {MAX_CARDS} different cards, and this has {len(numbers):,}.")
    cards, copies = [], []
    for index, ((_, card), models) in enumerate(numbers.items()):
        one_each = each or len(models) <= 1
        cards.append(as_printed(card, one_each=one_each))
        copies += (
            [(index, f"#{n}") for n in models] if one_each and models else [(index, f"×{len(models)}" * bool(models))]
        )
    return Deck(tuple(cards), tuple(copies))
