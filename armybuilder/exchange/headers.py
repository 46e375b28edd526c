"""The settings at the top of a list (name, faction, scenario, side, limit), from names to Choices."""

from collections.abc import Mapping
from dataclasses import replace

from armybuilder.exchange import refusals as refuse
from catalog.lists.factions import faction_index
from catalog.lists.language import as_in_english
from catalog.lists.sentences import SIDE_IN
from catalog.lists.text_layout import ORDER
from catalog.registry import Ruleset, rules_for
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.names import NameIndex
from catalog.rules.numbers import read_limit, with_thousands
from catalog.rules.protocol import Rules, scenarios_in
from catalog.rules.terms import Scenario


def with_header(ruleset: Ruleset | Rules, choices: Choices, header: str, value: str) -> Choices:
    """Apply headers in ORDER, since a side depends on its scenario."""
    if header in ("name", "notes"):
        most = MAX_NAME_LENGTH if header == "name" else MAX_NOTE_LENGTH
        if len(value) > most:
            raise InputError(refuse.LONG_HEADER(header=header.capitalize(), most=with_thousands(most)))
        return replace(choices, name=value) if header == "name" else replace(choices, notes=value)
    if header == "faction":
        return replace(choices, faction=faction_index(ruleset.factions).find(value, "faction").key)
    scenarios = scenarios_in(rules_for(ruleset))
    if header in ("scenario", "side") and not scenarios:
        raise InputError((refuse.NO_SIDES if header == "side" else refuse.NO_SCENARIOS)(game=ruleset.title))
    if header == "scenario":
        return replace(choices, scenario=NameIndex(scenarios.values()).find(value, "scenario").key)
    if header == "side":
        return _with_side(scenarios, choices, value)
    if not ruleset.currency:
        raise InputError(refuse.NO_POINTS(game=ruleset.title))
    return replace(choices, limit=as_in_english(read_limit, value, ruleset.currency))


def header_as_read(rules: Rules, choices: Choices, header: str, value: str) -> str:
    """A header that was applied, with the game's own name for what it names."""
    if header == "faction":
        value = rules.factions[choices.faction].name
    elif header in ("scenario", "side"):
        terms = rules.terms(choices)
        named = terms.scenario if header == "scenario" else terms.side
        value = named.name if named else value
    return f"{header.capitalize()}: {value}".strip()


def choices_from_names(ruleset: Ruleset | Rules, names: Mapping[str, str | None]) -> Choices:
    choices = Choices()
    for header in ORDER:
        if value := names.get(header):
            choices = with_header(ruleset, choices, header, value)
    return choices


def _with_side(scenarios: Mapping[str, Scenario], choices: Choices, name: str) -> Choices:
    scenario = scenarios.get(choices.scenario)
    if scenario is None:
        # A side by itself is enough where only one scenario has it.
        with_it = [each for each in scenarios.values() if NameIndex(each.sides).matches(name)]
        if len(with_it) != 1 and len(scenarios) != 1:
            raise InputError(refuse.SIDE_NEEDS_SCENARIO(name=name))
        scenario = (with_it or list(scenarios.values()))[0]
    side = NameIndex(scenario.sides).find(name, SIDE_IN(scenario=scenario.name))
    return replace(choices, scenario=scenario.key, side=side.key)
