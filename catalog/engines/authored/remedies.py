"""Which unit or option a finding can name as the way to mend a broken limit or condition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from catalog.engines.authored.limits import Tally
from catalog.engines.authored.ruleset import Condition, Limit, Pickable, Ruleset, Target, options_within
from catalog.engines.authored.tree import Node


@dataclass(frozen=True)
class Remedy:
    """The names of what to add and what to remove. It takes all of them."""

    add: tuple[str, ...]
    remove: tuple[str, ...]


def remedy_for(
    ruleset: Ruleset, unmet: Iterable[Condition], unit: Node, roster: Sequence[Node], faction: str
) -> Remedy | None:
    """What would make all these conditions hold. None if one is about what the unit or the faction is."""
    add, remove = list[str](), list[str]()
    for condition in unmet:
        if condition.of == "faction":
            return None
        if condition.is_wanted:
            entry = meeting_entry(ruleset, condition, unit.entry, faction)
            if entry is None:
                return None
            add.append(entry.name)
            continue
        if condition.target.matches(unit.entry):
            return None
        among = [unit] if condition.of == "unit" else roster
        in_the_way = {node.entry for top in among for node, _ in top.walk() if condition.target.matches(node.entry)}
        remove += [entry.name for entry in sorted(in_the_way, key=lambda entry: entry.position)]
    return Remedy(tuple(dict.fromkeys(add)), tuple(dict.fromkeys(remove)))


def lifting(ruleset: Ruleset, limit: Limit, unit: Node, roster: Sequence[Node], faction: str) -> Remedy | None:
    """A limit applies only while all its conditions hold, so it is enough to end any one."""
    remedies = (remedy_for(ruleset, [each.opposite], unit, roster, faction) for each in limit.conditions)
    return next(filter(None, remedies), None)


def mending_entry(ruleset: Ruleset, limit: Limit, found: Tally, unit: Pickable | None, faction: str) -> Pickable | None:
    """For a most, what takes up the most of it. For a least, the cheapest thing that counts towards it."""
    if limit.is_most:
        return max(found.by_entry, key=lambda entry: (found.by_entry[entry], -entry.position), default=None)
    return _cheapest_option(unit, limit.target) if unit else cheapest(ruleset, limit.target, faction)


def meeting_entry(ruleset: Ruleset, condition: Condition, unit: Pickable, faction: str) -> Pickable | None:
    """The cheapest thing that would give the unit, or the roster, what the condition asks for."""
    target = condition.target
    return _cheapest_option(unit, target) if condition.of == "unit" else cheapest(ruleset, target, faction)


def _cheapest_option(unit: Pickable, target: Target) -> Pickable | None:
    return _cheapest_of([option for option in options_within(unit.groups) if target.matches(option)])


def cheapest(ruleset: Ruleset, target: Target, faction: str) -> Pickable | None:
    """One that the faction may take: a unit if any will do, and else an option."""
    units = ruleset.units_of(faction if ruleset.one_faction else "")
    if found := [unit for unit in units if target.is_everything or target.matches(unit)]:
        return _cheapest_of(found)
    groups = [*ruleset.roster_groups, *(group for unit in units for group in unit.groups)]
    return _cheapest_of([option for option in options_within(groups) if target.matches(option)])


def _cheapest_of(entries: list[Pickable]) -> Pickable | None:
    return min(entries, key=lambda entry: entry.cost + entry.cost_per_figure * entry.usual_size, default=None)
