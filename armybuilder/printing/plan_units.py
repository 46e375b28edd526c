"""A Force goes in; the plan of its cards comes out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from armybuilder.printing.paper.job import Card, Deck, Options
from armybuilder.printing.plan_datasheets import datasheets_of, faction_worn_by
from armybuilder.printing.subjects import Subject
from catalog.rules.errors import MAX_CARDS, InputError
from catalog.rules.figures import Figure, figures_of
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import with_marked_names
from catalog.rules.names import fold
from catalog.rules.numbers import with_thousands

_UNWRITTEN = "\xa0"  # a stat with no value at all would get no cell
_NAMES_LISTED = 12


def _cards_of(force: Force, wounds: str, joined: bool) -> Iterator[tuple[Card, range]]:
    if force.has_datasheets:
        yield from datasheets_of(force, wounds, joined=joined)
        return
    rule = Rule(force.mission, force.scenario_rule) if force.scenario_rule else None
    for unit, numbers in force.numbered_units():
        if unit.is_unit or unit.rules or unit.weapons or unit.profiles:
            shown = replace(with_marked_names(unit), faction=faction_worn_by(unit, force), count=1, line=0)
            shown = replace(shown, detachment="", leader="", attached_to="")
            yield Card(shown, force.currency, rule, figures_of(unit, force, wounds)), numbers


def every_card(force: Force, wounds: str, *, joined: bool = False) -> list[Card]:
    return list(dict.fromkeys(card for card, _ in _cards_of(force, wounds, joined)))


def as_printed(card: Card, *, one_each: bool = True) -> Card:
    """With the boxes of a unit that stands in no Force. Any number of models can share them."""
    unit = card.unit
    return card if card.figures else replace(card, figures=(Figure(unit.name, unit.tracks),) * unit.figures)


def _is_named(card: Card, name: str) -> bool:
    unit = card.unit
    return fold(name) in map(fold, (unit.name, unit.title, unit.nickname or unit.name, *card.members))


def _wanted(cards: Sequence[Card], names: Sequence[str]) -> set[Card]:
    for name in names:
        if not any(_is_named(card, name) for card in cards):
            known = list(dict.fromkeys(card.unit.name for card in cards))
            if len(known) > _NAMES_LISTED:
                refusal = gettext("There is no card called “%(name)s” here. There are: %(names)s and more.")
            else:
                refusal = gettext("There is no card called “%(name)s” here. There are: %(names)s.")
            raise InputError(refusal % {"name": name[:80], "names": ", ".join(known[:_NAMES_LISTED])})
    return {card for card in cards if not names or any(_is_named(card, name) for name in names)}


def _blank(model: Card) -> Card:
    """To fill in by hand, with the deck's colours and stat columns."""
    lines = model.unit.profiles[:1]
    stats = tuple(Stat(stat.name, _UNWRITTEN, icon=stat.icon) for line in lines for stat in line.stats)
    return Card(ForceUnit("", faction=model.unit.faction, profiles=(Profile("", stats),)), is_blank=True)


def refuse_many_cards(count: int) -> None:
    if count > MAX_CARDS:
        refusal = gettext("One PDF holds at most %(most)s different cards, and this has %(count)s.")
        raise InputError(refusal % {"most": MAX_CARDS, "count": with_thousands(count)})


def plan_cards(subject: Subject, forces: Sequence[Force], *, each: bool, options: Options | None = None) -> Deck:
    options = options or Options()
    models: dict[tuple[int, Card], list[int]] = {}
    for side, force in enumerate(forces):
        for card, own in _cards_of(force, options.wounds, options.joined):
            models.setdefault((side, card), []).extend(() if subject.is_deck else own)
    units = [card for _, card in models if card.unit.is_unit]
    if not units:
        raise InputError(gettext("This roster is empty, so there are no cards to print."))
    wanted = _wanted([card for _, card in models], options.only)
    groups = [(card, numbers) for (_, card), numbers in models.items() if card in wanted]
    refuse_many_cards(len(groups))
    cards = [card for card, _ in groups]
    copies: list[tuple[int, tuple[int, ...]]] = []
    for index, (_, numbers) in enumerate(groups):
        copies += [(index, (number,)) for number in numbers] if each and numbers else [(index, tuple(numbers))]
    if options.blanks:
        copies += [(len(cards), ())] * options.blanks
        cards.append(_blank(units[0]))
    stamped = tuple((index, _stamp(numbers)) for index, numbers in copies)
    return Deck(tuple(cards), stamped, numbers=tuple(numbers for _, numbers in copies))


def _stamp(numbers: Sequence[int]) -> str:
    if len(numbers) > 1:
        return f"×{len(numbers)}"
    return f"#{numbers[0]}" if numbers else ""
