"""Whether a condition holds, and the condition as a phrase. Limits, effects and options all use the one kind."""

from collections.abc import Iterable, Sequence

from catalog.engines.authored.ruleset import Condition, Ruleset
from catalog.engines.authored.tree import Node
from catalog.rules.names import listed


def _has(condition: Condition, nodes: Iterable[Node]) -> bool:
    return any(condition.target.matches(node.entry) for top in nodes for node, _ in top.walk())


def met_by_roster(ruleset: Ruleset, nodes: Sequence[Node], faction: str) -> frozenset[Condition]:
    """The game's conditions on the whole roster that this one meets."""
    return frozenset(
        condition
        for condition in ruleset.roster_conditions
        if condition.is_wanted
        == (faction == condition.target.key if condition.of == "faction" else _has(condition, nodes))
    )


def is_met(condition: Condition, unit: Node) -> bool:
    return _has(condition, [unit]) == condition.is_wanted if condition.of == "unit" else condition in unit.met


def are_met(conditions: Iterable[Condition], unit: Node) -> bool:
    return all(is_met(condition, unit) for condition in conditions)


def phrase(condition: Condition) -> str:
    target = condition.target
    if condition.of == "faction":
        return f"the roster is {'' if condition.is_wanted else 'not '}{target.name}"
    what = f"the keyword {target.name}" if target.is_keyword else target.name
    if condition.of == "unit" and condition.is_of_unit:
        return f"the unit is {'' if condition.is_wanted else 'not '}{what}"
    return f"the {condition.of} {'has' if condition.is_wanted else 'lacks'} {what}"


def when(conditions: Sequence[Condition]) -> str:
    """`, if the roster is Watch`, or nothing."""
    return f", if {listed([phrase(condition) for condition in conditions])}" if conditions else ""


def option_sentence(name: str, conditions: Sequence[Condition]) -> str:
    return f"{name} can be taken only if {listed([phrase(condition) for condition in conditions])}."
