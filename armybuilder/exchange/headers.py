"""The settings at the top of a list (name, faction, scenario, side, limit), from names to Choices."""

from collections.abc import Mapping
from dataclasses import replace

from catalog.rules.choices import Choices, Selection, numbered
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.evaluate import terms_of
from catalog.rules.names import NameIndex
from catalog.rules.numbers import read_limit
from catalog.rules.ruleset import Ruleset

ORDER = ("name", "notes", "faction", "scenario", "side", "limit")


def with_header(ruleset: Ruleset, choices: Choices, header: str, value: str) -> Choices:
    """Apply headers in ORDER, since a side depends on its scenario."""
    if header in ("name", "notes"):
        most = MAX_NAME_LENGTH if header == "name" else MAX_NOTE_LENGTH
        if len(value) > most:
            raise InputError(f"{header} can hold at most {most:,} characters.")
        return replace(choices, name=value) if header == "name" else replace(choices, notes=value)
    if header == "faction":
        return replace(choices, faction=NameIndex(ruleset.factions.values()).find(value, "faction").key)
    if header == "scenario":
        return replace(choices, scenario=NameIndex(ruleset.scenarios.values()).find(value, "scenario").key)
    if header == "side":
        return _with_side(ruleset, choices, value)
    if not ruleset.currency:
        raise InputError(f"{ruleset.title} has no points, so it takes no limit.")
    return replace(choices, limit=read_limit(value, ruleset.currency))


def choices_from_names(ruleset: Ruleset, names: Mapping[str, str | None]) -> Choices:
    choices = Choices()
    for header in ORDER:
        if value := names.get(header):
            choices = with_header(ruleset, choices, header, value)
    return choices


def _with_side(ruleset: Ruleset, choices: Choices, name: str) -> Choices:
    scenario = ruleset.scenarios.get(choices.scenario)
    if scenario is None:
        # A side by itself is enough where only one scenario has it.
        with_it = [each for each in ruleset.scenarios.values() if NameIndex(each.sides).matches(name)]
        if len(with_it) != 1 and len(ruleset.scenarios) != 1:
            raise InputError(f"the side “{name}” needs a scenario that has it. Name the scenario too.")
        scenario = (with_it or list(ruleset.scenarios.values()))[0]
    side = NameIndex(scenario.sides).find(name, f"side in {scenario.name}")
    return replace(choices, scenario=scenario.key, side=side.key)


def with_units(ruleset: Ruleset, choices: Choices, selections: list[Selection] | None) -> Choices:
    """None means that the list names no units, which stands for the scenario's set force if it has one."""
    chosen = terms_of(ruleset, choices).set_force if selections is None else selections
    factions = (ruleset.pickable[selection.key].faction for selection in chosen)
    first = next((faction.key for faction in factions if faction), "")
    return replace(choices, faction=choices.faction or first, selections=numbered(chosen))
