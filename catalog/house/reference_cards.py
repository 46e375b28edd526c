"""A roster goes in; the reference cards that it has come out, from its game and from each pack that is on."""

from collections.abc import Iterable, Iterator

from catalog.house.rules import HouseRules
from catalog.rules.choices import Choices
from catalog.rules.force import Force, Pick
from catalog.rules.game_parts import Faction
from catalog.rules.names import fold
from catalog.rules.protocol import Rules
from catalog.rules.reference_cards import ReferenceCard, by_kind, ways_to_name


def cards_of_roster(rules: Rules, choices: Choices, force: Force) -> tuple[ReferenceCard, ...]:
    """A card that it has twice over, word for word, is given once."""
    packs = rules.packs(choices).values() if isinstance(rules, HouseRules) else ()
    cards = [card for source in (rules, *packs) for card in cards_of_game(source)]
    names = ways_to_name(_names_in(force)) if any(card.conditions for card in cards) else set()
    found: dict[tuple[str, ...], ReferenceCard] = {}
    # Grouped first, so that kinds keep their author's order whichever cards are left out.
    for card in (card for _, own in by_kind(cards) for card in own):
        if not card.conditions or names.intersection(map(fold, card.conditions)):
            found.setdefault((card.name, card.cost, card.kind, card.text), card)
    return tuple(found.values())


def cards_of_game(rules: Rules, faction: Faction | None = None) -> tuple[ReferenceCard, ...]:
    """All of them; or for one faction, all but those that are only for others."""
    cards = rules.reference.cards if rules.reference else ()
    if not (faction and faction.key):
        return cards
    others = ways_to_name(each.name for each in rules.factions.values()) - ways_to_name([faction.name])
    return tuple(card for card in cards if not (card.conditions and others.issuperset(map(fold, card.conditions))))


def _names_in(force: Force) -> Iterator[str]:
    """A setting, such as a detachment, is a line with picks like any unit."""
    yield from (force.faction.name, *force.faction.other_names, force.scenario, force.side)
    yield from (each.name for each in force.forces)
    for unit in force.units:
        yield from (unit.name, unit.faction.name, unit.role, *unit.keywords, *_names_of(unit.picks))


def _names_of(picks: Iterable[Pick]) -> Iterator[str]:
    for pick in picks:
        yield pick.name
        yield from _names_of(pick.picks)
