"""An option and the unit that it is offered to go in; its price there, after the effects on costs, comes out."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.engines.authored.effects import changes_cost, set_costs
from catalog.engines.authored.evaluate import Priced, as_they_come, effects_on, price_roster
from catalog.engines.authored.ruleset import Group, Pickable, Ruleset
from catalog.engines.authored.tree import Node, resolve
from catalog.rules.choices import Choices, Selection
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.numbers import ZERO, to_cents
from catalog.rules.unit_search import Armoury

_MOST_OPTIONS = 300  # that are priced for one preview

# A unit, then each pick on the way down to the one that holds an option.
Holders = Sequence[tuple[Pickable, Selection]]


def option_price(roster: Priced, holders: Holders, group: Group, option: Pickable, pick: Selection) -> Decimal:
    """What one copy adds to its unit, or for gear that every figure has, what it adds for each figure.

    The unit is priced with the option, and again with a blank in its place, which keeps the number of figures.
    """
    unit = _unit_with(holders, group, option, pick)
    effects = (*roster.effects, *(effect for node, _ in unit.walk() for effect in node.entry.effects))
    if not any(map(changes_cost, effects)):
        return option.cost
    blank = replace(option, key="(blank)", cost=ZERO, effects=(), keywords=frozenset())
    added = _cost(roster, unit) - _cost(roster, _unit_with(holders, group, blank, pick))
    node, copies = unit, 1
    for _ in holders:
        node = node.children[-1]
        copies *= node.count * node.bearers
    return to_cents(added / copies)


def _unit_with(holders: Holders, group: Group, option: Pickable, pick: Selection) -> Node:
    """The unit with this pick, which is the last child at each level."""
    node = Node(option, pick, resolve(pick.options, option.options))
    swapped = group.options if group.most == 1 else ()
    for entry, chosen in reversed(holders):
        others = resolve((each for each in chosen.options if each is not node.selection), entry.options)
        node = Node(entry, chosen, [*(other for other in others if other.entry not in swapped), node])
        swapped = ()
    return node


def _cost(roster: Priced, unit: Node) -> Decimal:
    unit.met = roster.met
    return set_costs(unit, unit, effects_on(unit, roster.effects))


def options_as_offered(ruleset: Ruleset, unit: Pickable, group: Group) -> tuple[ForceUnit, ...]:
    """Each option of the group as it comes, at its price to this unit as that comes."""
    roster = price_roster(ruleset, Choices(faction=unit.faction.key if unit.faction else ""))
    offered = []
    for option, shown in zip(group.options, as_they_come(ruleset, group.options), strict=True):
        if shown.cost is not None:
            pick = next((each for each in unit.defaults if each.key == option.key), option.usual())
            own_price = option_price(roster, [(unit, unit.usual())], group, option, pick)
            defaults = resolve(option.defaults, option.options)
            shown = replace(shown, cost=own_price + sum(node.count * set_costs(node, node) for node in defaults))
        offered.append(shown)
    return tuple(offered)


def weapons_as_offered(ruleset: Ruleset, unit: Pickable) -> Armoury:
    """Those of its options, and of theirs, that it does not come with."""
    carried = as_they_come(ruleset, [unit])[0].weapons
    prices: dict[Profile, Decimal] = {}
    waiting, seen = [(unit, group, ZERO) for group in unit.groups], set[str]()
    for holder, group, paid in waiting:
        if len(seen) >= _MOST_OPTIONS:
            return Armoury(tuple(prices.items()), is_whole=False)
        for option, shown in zip(group.options, options_as_offered(ruleset, holder, group), strict=True):
            if option.key not in seen:
                seen.add(option.key)
                is_default = any(each.key == option.key for each in holder.defaults)
                price = paid if is_default else paid + (shown.cost or ZERO)
                prices |= {weapon: price for weapon in shown.weapons if weapon not in (*carried, *prices)}
                waiting += [(option, inner, price) for inner in option.groups]
    return Armoury(tuple(prices.items()))
