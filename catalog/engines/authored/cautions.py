"""What an author may save but will want to know of: things that players could never field legally."""

from collections.abc import Iterator

from catalog.engines.authored.checks import check_options
from catalog.engines.authored.evaluate import evaluate, set_force_choices
from catalog.engines.authored.ruleset import Ruleset
from catalog.engines.authored.tree import resolve


def cautions(ruleset: Ruleset) -> Iterator[str]:
    for unit in ruleset.units.values():
        for finding in check_options(ruleset, resolve([unit.usual()], ruleset.units)) if unit.groups else ():
            if finding.entry and finding.code == "too-many":
                yield f"A new {unit.name} starts illegal. {finding.message}"
        for group in unit.groups:
            if group.least and not group.options:
                yield f"{unit.name} must take something from {group.name}, which has no options."
    for scenario in ruleset.scenarios.values():
        for side in scenario.sides or (None,):
            if scenario.force_of(side) and not (force := evaluate(ruleset, set_force_choices(scenario, side))).legal:
                yield f"The set force for {force.mission} is not legal. {force.findings[0].message}"
