"""What a limit counts, how much it allows, and the limit as a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from catalog.engines.authored.conditions import is_met, option_sentence, when
from catalog.engines.authored.ruleset import Condition, Limit, Pickable, Ruleset, Target
from catalog.engines.authored.tree import Node
from catalog.rules.numbers import ZERO, grouped, price


@dataclass
class Tally:
    """What a roster has of a limit's target, by entry, and of the thing that it is measured against."""

    by_entry: dict[Pickable, Decimal] = field(default_factory=dict)
    per: int = 0

    @property
    def total(self) -> Decimal:
        return sum(self.by_entry.values(), ZERO)


def in_force(ruleset: Ruleset, met: frozenset[Condition], roster_limit: Decimal | None) -> tuple[Limit, ...]:
    """The limits that this roster's conditions let apply, with each share worked out as an amount."""
    found = []
    for limit in ruleset.limits:
        if all(condition.of == "unit" or condition in met for condition in limit.conditions):
            if limit.share is None:
                found.append(limit)
            elif roster_limit is not None:
                found.append(replace(limit, amount=limit.share * roster_limit / 100))
    return tuple(found)


def applies_to(limit: Limit, unit: Node) -> bool:
    return all(condition.of != "unit" or is_met(condition, unit) for condition in limit.conditions)


def tally(limit: Limit, nodes: Iterable[tuple[Node, int]]) -> Tally:
    """`nodes` has each node before its options. Costs and models include those, so a sum does not take them again."""
    result, included, left_out = Tally(), set[int](), set[int]()
    nodes = list(nodes)
    if limit.conditions:
        barred = (node for node, _ in nodes if node.entry.is_unit and not applies_to(limit, node))
        left_out = {id(inner) for unit in barred for inner, _ in unit.walk()}
    for node, copies in nodes:
        if id(node) not in included and id(node) not in left_out and _counts(limit, node):
            if (limit.of_cost or limit.of_models or limit.column) and not limit.each:
                included.update(id(inner) for inner, _ in node.walk())
            result.by_entry[node.entry] = result.by_entry.get(node.entry, ZERO) + _amount(limit, node) * copies
        if limit.per and _is_counted(limit.per, node):
            result.per += copies * (node.models if limit.of_models else 1)
    return result


def _is_counted(target: Target, node: Node) -> bool:
    return node.entry.is_unit if target.is_everything else target.matches(node.entry)


def _counts(limit: Limit, node: Node) -> bool:
    """A pick for the whole roster has a price and may have totals, though it is no unit."""
    if limit.target.is_everything and (limit.of_cost or limit.column):
        return True
    if limit.column:  # a total is kept for a whole line
        return bool(node.totals) and any(limit.target.matches(inner.entry) for inner, _ in node.walk())
    return _is_counted(limit.target, node)


def _amount(limit: Limit, node: Node) -> Decimal:
    if limit.column:
        return node.totals.get(limit.column.name, ZERO)
    return node.cost if limit.of_cost else Decimal(node.models if limit.of_models else 1)


def bound(limit: Limit, per: int) -> Decimal:
    if not limit.per:
        return limit.amount
    return limit.amount * (-(-per // limit.per_count) if limit.round_up else per // limit.per_count)


def holds(limit: Limit, amount: Decimal, per: int) -> bool:
    return amount <= bound(limit, per) if limit.is_most else amount >= bound(limit, per)


def everything_in(nodes: Iterable[Node]) -> list[tuple[Node, int]]:
    return [pair for node in nodes for pair in node.walk(node.count)]


def without_room(limits: Iterable[Limit], nodes: Sequence[Node], offers: Sequence[Node]) -> Iterator[str]:
    """The keys of those `offers` that would break one of these limits, or break it further. All are priced."""
    everything = everything_in(nodes)
    for limit in limits:
        if not limit.is_most or limit.within_unit:
            continue
        has = tally(limit, everything)
        for offer in offers:
            adds = tally(limit, offer.walk())
            amounts = [has.by_entry.get(entry, ZERO) + amount for entry, amount in adds.by_entry.items()]
            if adds.total > 0 and not all(
                holds(limit, amount, has.per + adds.per)
                for amount in (amounts if limit.each else [has.total + adds.total])
            ):
                yield offer.entry.key


def full_groups(ruleset: Ruleset, nodes: Sequence[Node]) -> Iterator[str]:
    """The keys of the roster's picks whose group is full."""
    for group in ruleset.roster_groups:
        if group.most is not None and sum(node.count for node in nodes if node.entry in group.options) >= group.most:
            yield from (option.key for option in group.options)


def at_their_most(ruleset: Ruleset, nodes: Sequence[Node]) -> set[str]:
    """The keys of the units and roster picks of which one more would be too many, by the limits on plain counts."""
    limits = [limit for limit in ruleset.limits if not (limit.of_cost or limit.column or limit.conditions)]
    offers = [Node(entry, entry.usual(), []) for entry in ruleset.pickable.values()]
    return {*without_room(limits, nodes, offers), *full_groups(ruleset, nodes)}


def measure_of(limit: Limit, amount: Decimal, currency: str) -> str:
    """An amount in the words of what the limit measures: `3 models`, `12 pts`, `20 Renown` or `2`."""
    if limit.of_cost or limit.column:
        return price(round(amount, 2), limit.column.name if limit.column else currency)
    if limit.of_models or limit.target.is_everything:
        return f"{grouped(amount)} {'model' if limit.of_models else 'unit'}{'' if amount == 1 else 's'}"
    return grouped(amount)


def limit_sentence(limit: Limit, currency: str) -> str:
    if limit.requirement:
        return option_sentence(limit.target.name, [limit.requirement])
    amount = measure_of(limit, limit.amount, currency)
    if limit.share is not None:
        amount = f"{grouped(limit.share)}% of the limit"
    sentence = f"At {'most' if limit.is_most else 'least'} {amount} {_what(limit)}".strip()
    if limit.per:
        sentence += _ratio(limit, limit.per)
    return f"{sentence}{' in each unit' * limit.within_unit}{when(limit.conditions)}."


def _what(limit: Limit) -> str:
    target = limit.target
    if target.is_everything:
        return "in any one kind of unit" if limit.each else ""
    if limit.each:
        return f"of each {target.name} pick"
    what = f"with the keyword {target.name}" if target.is_keyword else target.name
    if limit.of_cost or limit.column:
        return f"{'on' if limit.share is not None else 'of'} {'picks ' * target.is_keyword}{what}"
    return _of_models(target) if limit.of_models and not target.is_keyword else what


def _of_models(target: Target) -> str:
    return f"with {target.name}" if target.is_gear else f"of {target.name}"


def _ratio(limit: Limit, per: Target) -> str:
    count = limit.per_count
    if per.is_everything or limit.of_models:
        noun = ("model" if limit.of_models else "unit") + "s" * (count > 1)
        each = f"{f'{count} ' * (count > 1)}{noun}{'' if per.is_everything else f' {_of_models(per)}'}"
    else:
        each = f"{f'{count}× ' * (count > 1)}{per.name}"
    return f" for every {each}" + (f" (rounded {'up' if limit.round_up else 'down'})" if count > 1 else "")
