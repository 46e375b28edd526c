"""What a limit counts, how much it allows, and the limit as a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from catalog.engines.authored import sentences as say
from catalog.engines.authored.conditions import is_met, option_sentence, phrases
from catalog.engines.authored.ruleset import Condition, Limit, Pickable, Ruleset, Target
from catalog.engines.authored.tree import Node
from catalog.rules import effort
from catalog.rules import sentences as shared
from catalog.rules.numbers import ZERO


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
    effort.step()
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


def measure_of(limit: Limit, amount: Decimal, currency: str) -> str:
    """An amount in the words of what the limit measures: `3 models`, `12 pts`, `20 Renown` or `2`."""
    if limit.of_cost or limit.column:
        amount, currency = round(amount, 2), limit.column.name if limit.column else currency
        return shared.AMOUNT(amount=amount, currency=currency) if currency else say.NUMBER(count=amount)
    if limit.of_models or limit.target.is_everything:
        return (shared.MODELS if limit.of_models else say.UNITS)(count=amount)
    return say.NUMBER(count=amount)


def limit_sentence(limit: Limit, currency: str) -> str:
    if limit.requirement:
        return option_sentence(limit.target.name, [limit.requirement])
    quantity, conditions = _quantity(limit, currency), phrases(limit.conditions)
    if limit.within_unit and conditions:
        return (say.MOST_IN_UNIT_IF if limit.is_most else say.LEAST_IN_UNIT_IF)(
            quantity=quantity, conditions=conditions
        )
    if limit.within_unit:
        return (say.MOST_IN_UNIT if limit.is_most else say.LEAST_IN_UNIT)(quantity=quantity)
    if conditions:
        return (say.MOST_IF if limit.is_most else say.LEAST_IF)(quantity=quantity, conditions=conditions)
    return (say.MOST if limit.is_most else say.LEAST)(quantity=quantity)


def limit_sentences(limits: Sequence[Limit], currency: str) -> Iterator[str]:
    """A most and a least of the same thing each read as “exactly”."""
    asked = [(_quantity(limit, currency), limit.within_unit, phrases(limit.conditions)) for limit in limits]
    bounds = {(what, limit.is_most) for limit, what in zip(limits, asked, strict=True) if not limit.requirement}
    for limit, what in zip(limits, asked, strict=True):
        is_exact = not limit.requirement and (what, not limit.is_most) in bounds
        yield _exactly(*what) if is_exact else limit_sentence(limit, currency)


def _exactly(quantity: str, within_unit: bool, conditions: str) -> str:
    if conditions:
        return (say.EXACTLY_IN_UNIT_IF if within_unit else say.EXACTLY_IF)(quantity=quantity, conditions=conditions)
    return (say.EXACTLY_IN_UNIT if within_unit else say.EXACTLY)(quantity=quantity)


def _quantity(limit: Limit, currency: str) -> str:
    amount = measure_of(limit, limit.amount, currency) if limit.share is None else say.SHARE(share=limit.share)
    quantity = _of_target(limit, amount)
    if not limit.per:
        return quantity
    each = _for_every(limit, limit.per)
    if limit.per_count > 1:
        return (say.RATIO_UP if limit.round_up else say.RATIO_DOWN)(quantity=quantity, each=each)
    return say.RATIO(quantity=quantity, each=each)


def _of_target(limit: Limit, amount: str) -> str:
    target, name = limit.target, limit.target.name
    if target.is_everything:
        return say.IN_ONE_KIND(amount=amount) if limit.each else amount
    if limit.each:
        return say.OF_EACH_PICK(amount=amount, name=name)
    if (limit.of_cost or limit.column) and limit.share is not None:
        return (say.SPENT_ON_KEYWORD if target.is_keyword else say.SPENT_ON)(amount=amount, name=name)
    if limit.of_cost or limit.column:
        return (say.AMOUNT_OF_KEYWORD if target.is_keyword else say.AMOUNT_OF)(amount=amount, name=name)
    if target.is_keyword:
        return say.WITH_KEYWORD(amount=amount, name=name)
    return _of_models(amount, target) if limit.of_models else say.SO_MANY(amount=amount, name=name)


def _of_models(models: str, target: Target) -> str:
    return (say.WITH_GEAR if target.is_gear else say.AMOUNT_OF)(amount=models, name=target.name)


def _for_every(limit: Limit, per: Target) -> str:
    count = limit.per_count
    if limit.of_models:
        models = shared.MODELS(count=count) if count > 1 else say.EVERY_MODEL()
        return models if per.is_everything else _of_models(models, per)
    if per.is_everything:
        return say.UNITS(count=count) if count > 1 else say.EVERY_UNIT()
    return shared.copies(count, per.name)
