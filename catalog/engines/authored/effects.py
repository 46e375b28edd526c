"""Which effects reach a model, and what they make of its stats and cost: set, then add, then multiply."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from catalog.engines.authored.conditions import are_met
from catalog.engines.authored.ruleset import Effect
from catalog.engines.authored.tree import Node
from catalog.rules.game_parts import Column
from catalog.rules.numbers import ZERO, as_number, show, to_cents

# Option counts multiply down a tree, so results are held to a size that still prints.
_CEILING = Decimal(10**12)
_ORDER = {"set": 0, "add": 1, "multiply": 2}

Applied = tuple[Effect, int]


def roster_effects(nodes: Iterable[Node]) -> set[Effect]:
    """An effect on the whole roster applies once, however many models bring it."""
    return {
        effect
        for top in nodes
        for node, _ in top.walk()
        for effect in node.entry.effects
        if effect.whole_roster or not top.entry.is_unit
    }


def reaches(effect: Effect, unit: Node) -> bool:
    if effect.conditions and not are_met(effect.conditions, unit):
        return False
    if not effect.units and not effect.keywords:
        return True
    return unit.entry.key in effect.units or bool(effect.keywords & unit.keywords)


def own_effects(node: Node, unit: Node, copies: int = 1) -> list[Applied]:
    """Those of a model's own abilities and options, but not of the models inside it."""
    found = [(e, copies) for e in node.entry.effects if not e.whole_roster and reaches(e, unit)]
    for child in node.children:
        if not child.entry.is_model:
            found += own_effects(child, unit, copies * child.count)
    return found


def _apply(value: str, effects: Iterable[Applied]) -> str:
    for effect, copies in sorted(effects, key=lambda pair: (_ORDER[pair[0].operation], pair[0].position)):
        if effect.operation == "set":
            value = effect.value
            continue
        digits, unit = re.fullmatch(r'(.*?)(["”″]| ?cm|)', value, re.DOTALL).groups()  # type: ignore[union-attr]
        number = as_number(digits)
        if number is None:
            continue
        amount = Decimal(effect.value)
        result = number + amount * copies if effect.operation == "add" else number * amount ** min(copies, 1000)
        result = to_cents(max(-_CEILING, min(result, _CEILING)))
        if result != number:
            value = ("+" if digits[0] == "+" and result >= 0 else "") + show(result) + unit
    return value


def changed_stat(column: Column, value: str, effects: Sequence[Applied]) -> str:
    return _apply(value, (pair for pair in effects if pair[0].column == column)) if effects else value


def set_costs(node: Node, unit: Node, from_roster: Sequence[Applied] = (), figures: int = 1) -> Decimal:
    """Price one copy of a node, and everything below it. No discount takes a cost below nothing.

    `figures` is how many there are of the model that would have it.
    """
    node.bearers = figures if node.entry.per_figure else 1
    inner_figures = node.figures if node.entry.is_model and node.children else figures // node.bearers
    cost = node.entry.cost + node.entry.cost_per_figure * node.selection.size
    for child in node.children:
        cost += child.count * set_costs(child, unit, figures=max(1, inner_figures))
    if node.entry.is_model:
        effects = [*from_roster, *_effects_as_paid(node, unit)]
        if on_cost := [pair for pair in effects if changes_cost(pair[0])]:
            cost = max(ZERO, Decimal(_apply(show(min(cost, _CEILING)), on_cost)))
    node.cost = cost * node.bearers
    return node.cost


def changes_cost(effect: Effect) -> bool:
    return effect.column is None and effect.operation != "grant"


def _effects_as_paid(node: Node, unit: Node, copies: int = 1, bearers: int = 1) -> list[Applied]:
    """As `own_effects`, but gear that is paid for each figure adds or takes off for each figure too.

    A multiplier covers all the figures already, since it acts on their sum.
    """
    own = (effect for effect in node.entry.effects if not effect.whole_roster and reaches(effect, unit))
    found = [(effect, copies * bearers if effect.operation == "add" else copies) for effect in own]
    for child in node.children:
        if not child.entry.is_model:
            found += _effects_as_paid(child, unit, copies * child.count, bearers * child.bearers)
    return found
