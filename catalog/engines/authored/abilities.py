"""An authored game's side of `catalog.rules.abilities`."""

from collections.abc import Mapping, Sequence

from catalog.engines.authored import summaries
from catalog.engines.authored.evaluate import as_they_come, evaluate, set_force_choices
from catalog.engines.authored.exchange import AuthoredExchange, write_selection
from catalog.engines.authored.fill import INEXACT, Completion, fill
from catalog.engines.authored.notation import read_line, write_line
from catalog.engines.authored.option_prices import options_as_offered
from catalog.engines.authored.picks import with_unit
from catalog.engines.authored.ruleset import Ruleset
from catalog.engines.authored.tree import resolve
from catalog.rules.abilities import Briefing, Listed, ListedGroup, Suggestion, Suggestions
from catalog.rules.choices import Choices, Selection
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.game_parts import AttackRoll, Faction, Rule
from catalog.rules.protocol import Ids
from catalog.rules.sentences import all_of, copies
from catalog.rules.starts import Start
from catalog.rules.terms import Scenario, Side


class AuthoredScenarios:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.by_key, self.dice, self.length_unit = ruleset.scenarios, ruleset.scenario_dice, ruleset.length_unit

    def table(self) -> tuple[tuple[str, str], ...]:
        return summaries.scenario_table(self._ruleset)

    def roll(self) -> tuple[int, Scenario]:
        return summaries.roll_scenario(self._ruleset)

    def starts(self, scenario: Scenario) -> list[Start]:
        return summaries.scenario_starts(self._ruleset, scenario)

    def set_force(self, scenario: Scenario, side: Side | None) -> Force:
        return evaluate(self._ruleset, set_force_choices(scenario, side))

    def briefing(self, scenario: Scenario) -> Briefing:
        return Briefing(
            summaries.rulings(self._ruleset, scenario),
            summaries.point_limits(self._ruleset, scenario),
            summaries.set_forces(self._ruleset, scenario),
        )


class AuthoredAttacks:
    def __init__(self, ruleset: Ruleset, roll: AttackRoll) -> None:
        self._ruleset, self.roll = ruleset, roll

    def unit(self, line: str) -> ForceUnit:
        return evaluate(self._ruleset, Choices(selections=(read_line(self._ruleset, line),))).units[0]

    def options_of(self, unit: ForceUnit) -> Sequence[ForceUnit]:
        return as_they_come(self._ruleset, self._ruleset.pickable[unit.key].options.values())


class AuthoredFilling:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def suggest(self, choices: Choices) -> Suggestions:
        result = fill(self._ruleset, choices)
        found = tuple(self._suggestion(each, choices.faction) for each in result.completions)
        return Suggestions(found, result.reason, "" if result.exact else INEXACT)

    def _suggestion(self, completion: Completion, faction: str) -> Suggestion:
        nodes = resolve(completion.add, self._ruleset.pickable)
        lines = [write_line(self._ruleset, node, faction, str) for node in nodes]
        codes = tuple(write_line(self._ruleset, node, faction) for node in nodes)
        return Suggestion(completion.total, lines, list(map(write_selection, nodes)), codes)

    def take(self, choices: Choices, codes: Sequence[str], ids: Ids) -> tuple[Choices, str]:
        selections = [read_line(self._ruleset, line, choices.faction) for line in codes]
        names = [copies(each.count, each.nickname or self._ruleset.pickable[each.key].name) for each in selections]
        return _with_units(self._ruleset, choices, selections, ids), all_of(names)


def _with_units(ruleset: Ruleset, choices: Choices, selections: Sequence[Selection], ids: Ids) -> Choices:
    for selection in selections:
        choices = with_unit(ruleset, choices, selection, ids)
    return choices


class AuthoredReference:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.sections, self.tokens, self.columns = ruleset.sections, ruleset.tokens, ruleset.columns
        self.cards = ruleset.cards

    def rulings(self) -> tuple[Rule, ...]:
        return summaries.rulings(self._ruleset)

    def weapons(self) -> tuple[tuple[Profile, str], ...]:
        return summaries.weapons(self._ruleset)

    def stat_meanings(self) -> tuple[Rule, ...]:
        return summaries.stat_meanings(self._ruleset)

    def roster_rules(self) -> tuple[str, ...]:
        return summaries.roster_rules(self._ruleset)


class AuthoredUnitList:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    @property
    def by_key(self) -> Mapping[str, Listed]:
        return self._ruleset.pickable

    def keys_of(self, faction: str) -> list[str]:
        return [unit.key for unit in self._ruleset.units_of(faction)]

    def factions_of(self, key: str) -> Sequence[Faction]:
        entry = self._ruleset.pickable[key]
        return (entry.faction,) if entry.faction else entry.factions

    def as_they_come(self, keys: Sequence[str], terms: Choices | None = None) -> tuple[ForceUnit, ...]:
        return as_they_come(self._ruleset, [self._ruleset.pickable[key] for key in keys], terms)

    def groups_of(self, key: str) -> list[tuple[ListedGroup, Sequence[ForceUnit]]]:
        unit = self._ruleset.pickable[key]
        return [(group, options_as_offered(self._ruleset, unit, group)) for group in unit.groups]

    def deck(self, choices: Choices) -> Force:
        return AuthoredExchange(self._ruleset).deck(choices)

    def add(self, choices: Choices, selections: Sequence[Selection], ids: Ids) -> Choices:
        return _with_units(self._ruleset, choices, selections, ids)
