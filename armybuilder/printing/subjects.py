"""What is being printed: a player's roster, or a game's own units."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext

from armybuilder.exchange.headers import choices_from_names
from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.paper import sentences as say
from catalog.artwork.colours import rgb
from catalog.house.reference_cards import cards_of_game
from catalog.models import Revision
from catalog.models.game import PLAYTESTS_ABOVE
from catalog.pack_cards import as_in_its_game
from catalog.registry import Ruleset, exchange_of, rules_for, rules_of
from catalog.rules.abilities import UnitList
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit
from catalog.rules.protocol import Look, Rules, scenarios_in
from catalog.rules.reference_cards import ReferenceCard
from catalog.rules.terms import Scenario, Side

_RIVAL_RED, _RIVAL_BLUE = "#8c1d1d", "#1f4f8f"


@dataclass(frozen=True)
class Subject:
    """`forces` starts with the one asked for. Any more are the other sides' set forces, for a whole print-and-play."""

    forces: tuple[Force, ...]
    ruleset: Ruleset | None = None
    scenarios: tuple[Scenario, ...] = ()
    is_deck: bool = False
    all_sides: bool = False
    share_url: str = ""
    is_outdated: bool = False
    playtest: str = ""  # its name, which stands in for a revision's
    photos: tuple[tuple[str, bytes], ...] = ()  # the player's own, by the hashes that its units name
    headings: tuple[tuple[str, str], ...] = ()  # each detachment's, in the order of a community game's authors
    reference_cards: tuple[ReferenceCard, ...] = ()

    @property
    def rules(self) -> Rules | None:
        """Where its game has printouts of its own."""
        return rules_for(self.ruleset) if self.ruleset else None

    @property
    def force(self) -> Force:
        return self.forces[0]

    @property
    def has_only_reference_cards(self) -> bool:
        """As the deck of a pack with no units does."""
        return self.is_deck and bool(self.reference_cards) and not self.force.units

    @property
    def is_mirrored(self) -> bool:
        """Whether both players field the scenario's one set force."""
        return len(self.forces) == 1 and not self.is_deck and any(scenario.set_force for scenario in self.scenarios)

    @property
    def both_sides(self) -> tuple[Force, ...]:
        """Every player's force. Where two field one faction, the second has another colour and emblem."""
        first, *others = self.forces
        if self.is_mirrored and self.rules and self.rules.scenarios:
            scenario = next(each for each in self.scenarios if each.set_force)
            side = next((each for each in scenario.sides if each.key == self.enemy_terms.side), None)
            others = [self.rules.scenarios.set_force(scenario, side)]
        return first, *(_as_rival(force) if force.faction == first.faction else force for force in others)

    @property
    def leaves_out_a_side(self) -> bool:
        """Whether its pack has a force that its cards, roster sheet and tokens lack."""
        return self.is_mirrored or (len(self.forces) > 1 and not self.all_sides)

    def place_of(self, unit: ForceUnit) -> int:
        """In the builder's order. An authored game's units come in it already, and another builder's keep theirs."""
        heading = unit.detachment, unit.role
        return self.headings.index(heading) if heading in self.headings else len(self.headings)

    def for_both_sides(self) -> "Subject":
        return replace(self, all_sides=True, forces=self.both_sides)

    @property
    def enemy_terms(self) -> Choices:
        """The scenario, and the opposing side where there is just one, whose effects the enemy's stats take."""
        scenario = next((each for each in self.scenarios if each.name == self.force.scenario), None)
        if scenario is None:
            return Choices()
        others = [side.key for side in scenario.sides if self.force.side not in ("", side.name)]
        return Choices(scenario=scenario.key, side=others[0] if len(others) == 1 else "")

    @property
    def edition(self) -> str:
        edition = self.playtest or revision_in_words(self.force.revision[:12])
        return gettext("%(edition)s (newer data exists)") % {"edition": edition} if self.is_outdated else edition


def revision_in_words(revision: str) -> str:
    # Translators: at the foot of a printout, and in "Checked against %(edition)s." and "This prints with %(edition)s".
    return gettext("revision %(number)s") % {"number": revision} if revision else gettext("revision not stated")


def _playtest_in_words(revision: Revision | None) -> str:
    if not (revision and revision.is_playtest):
        return ""
    # Translators: it stands in for "revision %(number)s".
    return gettext("play-test %(number)s") % {"number": revision.number - PLAYTESTS_ABOVE}


def _as_rival(force: Force) -> Force:
    red, green, blue = rgb(force.faction.colour)
    colour = _RIVAL_BLUE if red > max(green, blue) else _RIVAL_RED
    faction = replace(force.faction, colour=colour, emblem="star", emblem_picture="")
    units = tuple(replace(unit, faction=faction) for unit in force.units)
    side = force.side or gettext("second player")
    return replace(force, name=f"{force.title} ({side})", faction=faction, units=units)


def _headings_in(look: Look) -> tuple[tuple[str, str], ...]:
    lines = (line for section in look.sections() for heading in section.headings for line in heading.lines)
    return tuple(dict.fromkeys((line.unit.detachment, line.unit.role) for line in lines if not line.is_setup))


def roster_subject(army: ArmyList, *, share_url: str = "", is_outdated: bool = False) -> Subject:
    playtest = _playtest_in_words(army.revision)
    subject = Subject((army.force,), army.ruleset, share_url=share_url, is_outdated=is_outdated, playtest=playtest)
    subject, rules = replace(subject, reference_cards=army.reference_cards), army.rules
    if rules and rules.has_forces:
        subject = replace(subject, headings=_headings_in(army.own_look()))
    if not (rules and rules.scenarios):
        return subject
    terms = rules.terms(army.choices)
    if terms.scenario is None:
        # With no scenario chosen, the roster is for the first that asks nothing of it.
        plain = (s for s in rules.scenarios.by_key.values() if not (s.effects or s.set_force or s.sides or s.limit))
        return replace(subject, scenarios=tuple(plain)[:1])
    others = [side for side in terms.scenario.sides if terms.set_force and side.set_force and side != terms.side]
    forces = [rules.scenarios.set_force(terms.scenario, side) for side in others]
    return replace(subject, forces=(army.force, *forces), scenarios=(terms.scenario,))


def listed_subject(rules: Rules, units: UnitList, choices: Choices) -> Subject:
    """A scenario's set forces where it has them, and else one of everything that the faction or game has."""
    terms, scenarios = rules.terms(choices), tuple(scenarios_in(rules).values())
    scenario = terms.scenario or (scenarios[0] if len(scenarios) == 1 else None)
    if scenario and rules.scenarios:
        sides: tuple[Side | None, ...] = (terms.side,) if terms.side else scenario.sides or (None,)
        forces = [rules.scenarios.set_force(scenario, side) for side in sides if scenario.force_of(side)]
        if forces := [force for force in forces if choices.faction in ("", force.faction.key)]:
            subject = Subject(tuple(forces), rules.ruleset, (scenario,), all_sides=True)
            return subject.for_both_sides() if len(forces) > 1 else subject
    deck = as_in_its_game(rules, units.deck(choices))
    return Subject((deck,), rules.ruleset, (scenario,) if scenario else scenarios, is_deck=True)


def game_subject(revision: Revision, names: Mapping[str, str | None]) -> Subject:
    """`names` may narrow it to a faction, a scenario and a side."""
    rules = rules_of(revision)
    choices = choices_from_names(rules, names)
    if rules.unit_list:
        cards = cards_of_game(rules, rules.factions.get(choices.faction))
        subject = replace(listed_subject(rules, rules.unit_list, choices), reference_cards=cards)
        if subject.has_only_reference_cards:
            return replace(subject, forces=(replace(subject.force, name=str(say.REFERENCE_CARDS())),))
        return subject
    return Subject((exchange_of(revision).deck(choices),), is_deck=True)
