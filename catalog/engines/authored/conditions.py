"""Whether a condition holds, and the condition as a phrase. Limits, effects and options all use the one kind."""

from collections.abc import Iterable, Sequence

from catalog.engines.authored import sentences as say
from catalog.engines.authored.ruleset import Condition, Ruleset
from catalog.engines.authored.tree import Node
from catalog.rules import sentences as shared
from catalog.rules.messages import english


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
    target, is_wanted = condition.target, condition.is_wanted
    if condition.of == "faction":
        return (say.ROSTER_IS if is_wanted else say.ROSTER_IS_NOT)(faction=target.name)
    what = say.KEYWORD(keyword=target.name) if target.is_keyword else target.name
    if condition.of != "unit":
        return (say.ROSTER_HAS if is_wanted else say.ROSTER_LACKS)(what=what)
    if condition.is_of_unit:
        return (say.UNIT_IS if is_wanted else say.UNIT_IS_NOT)(what=what)
    return (say.UNIT_HAS if is_wanted else say.UNIT_LACKS)(what=what)


def phrases(conditions: Sequence[Condition]) -> str:
    return shared.all_of([phrase(condition) for condition in conditions])


def when(conditions: Sequence[Condition]) -> str:
    """`, if the roster is Watch`, or nothing. For authors, so in English."""
    return f", if {english(phrases(conditions))}" if conditions else ""


def option_sentence(name: str, conditions: Sequence[Condition]) -> str:
    return say.ONLY_IF(option=name, conditions=phrases(conditions))
