"""What a limit counts, how much it allows, and the limit as a sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.rules.numbers import ZERO, price, show
from catalog.rules.ruleset import Entry, Limit, Ruleset, Target
from catalog.rules.tree import Node


@dataclass
class Tally:
    """What a roster has of a limit's target, by entry, and of the thing that it is measured against."""

    by_entry: dict[Entry, Decimal] = field(default_factory=dict)
    per: int = 0

    @property
    def total(self) -> Decimal:
        return sum(self.by_entry.values(), ZERO)


def _is(target: Target, entry: Entry) -> bool:
    return target.key in entry.keywords if target.is_keyword else target.key == entry.key


def tally(limit: Limit, nodes: Iterable[tuple[Node, int]]) -> Tally:
    """`nodes` has each node before its options. A cost includes those options, so a sum does not take them again."""
    result, included = Tally(), set[int]()
    for node, copies in nodes:
        if _is(limit.target, node.entry) and id(node) not in included:
            if limit.of_cost and not limit.each:
                included.update(id(inner) for inner, _ in node.walk())
            amount = node.cost * copies if limit.of_cost else Decimal(copies)
            result.by_entry[node.entry] = result.by_entry.get(node.entry, ZERO) + amount
        if limit.per and _is(limit.per, node.entry):
            result.per += copies
    return result


def bound(limit: Limit, per: int) -> Decimal:
    if not limit.per:
        return limit.amount
    return limit.amount * (-(-per // limit.per_count) if limit.round_up else per // limit.per_count)


def holds(limit: Limit, amount: Decimal, per: int) -> bool:
    return amount <= bound(limit, per) if limit.is_most else amount >= bound(limit, per)


def at_their_most(ruleset: Ruleset, nodes: Sequence[Node]) -> set[str]:
    """The keys of the units and roster picks of which one more would be too many."""
    everything, full = [pair for node in nodes for pair in node.walk(node.count)], set[str]()
    for limit in ruleset.limits:
        if not limit.is_most or limit.within_unit or limit.of_cost:
            continue
        found = tally(limit, everything)
        if limit.each:
            full.update(entry.key for entry, has in found.by_entry.items() if not holds(limit, has + 1, found.per))
        elif not holds(limit, found.total + 1, found.per):
            full.update(key for key, entry in ruleset.pickable.items() if _is(limit.target, entry))
    for group in ruleset.roster_groups:
        if group.most is not None and sum(node.count for node in nodes if node.entry in group.options) >= group.most:
            full.update(option.key for option in group.options)
    return full


def limit_sentence(limit: Limit, currency: str) -> str:
    target = limit.target
    what = f"{'of each ' if limit.each else ''}{target.name}{' pick' if limit.each else ''}"
    if target.is_keyword and not limit.each:
        what = f"with the keyword {target.name}"
    amount = show(limit.amount)
    if limit.of_cost:
        amount = price(limit.amount, currency)
        what = what if limit.each else f"of {'picks ' if target.is_keyword else ''}{what}"
    sentence = f"At {'most' if limit.is_most else 'least'} {amount} {what}"
    if limit.per:
        sentence += f" for every {limit.per.name}" if limit.per_count == 1 else _ratio(limit, limit.per)
    return sentence + (" in each unit." if limit.within_unit else ".")


def _ratio(limit: Limit, per: Target) -> str:
    return f" for every {limit.per_count}× {per.name} (rounded {'up' if limit.round_up else 'down'})"
