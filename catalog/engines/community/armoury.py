"""A unit that was just added goes in; every weapon that its options hold, however deep, comes out with its price."""

from collections import deque
from collections.abc import Hashable, Iterator
from decimal import Decimal

from catalog.engines.community.bounds import offered
from catalog.engines.community.documents import tag_of
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Option, Place
from catalog.engines.community.units import describe
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.rules.force import Profile
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import WEAPON, Presentation
from catalog.rules.protocol import Armoury

MOST_OPTIONS = 2_000  # the nearest are read first
_DEEPEST = 12
_BEYOND_A_UNIT = ("force", "roster", "primary-catalogue")


def armoury_of(line: Node, edition: Hashable, presentation: Presentation) -> Armoury:
    def weapons(node: Node) -> Iterator[Profile]:
        return (profile for profile in describe(node, edition, presentation)[0] if profile.use == WEAPON)

    carried = {weapon for node in (line, *line.selections()) for weapon in weapons(node)}
    prices: dict[Profile, Decimal] = {}
    # With each place go its parent, what must be paid to reach it, and its depth.
    waiting = deque((place, line, ZERO, 0) for place in line.option.places())
    for _ in range(MOST_OPTIONS):
        if not waiting:
            break
        place, parent, paid, depth = waiting.popleft()
        if place.option.is_group:
            if depth < _DEEPEST and _is_within_reach(probe(parent, place)):
                waiting += ((member, parent, paid, depth + 1) for member in place.members())
        elif node := _entry_at(parent, place):
            price = paid if node.count else paid + unit_cost_of(node, line.book.main_currency)
            for weapon in weapons(node):
                prices[weapon] = min(price, prices.get(weapon, price))
            if depth < _DEEPEST:
                waiting += ((member, node, price, depth + 1) for member in node.option.places())
    return Armoury(tuple((each, price) for each, price in prices.items() if each not in carried), not waiting)


def _entry_at(parent: Node, place: Place) -> Node | None:
    picked = next((child for child in parent.children if child.key == place.key), None)
    node = picked or offered(parent, place)
    return node if picked or _is_within_reach(node) else None


def _is_within_reach(node: Node) -> bool:
    return not is_hidden(node) or _turns_on_own_picks(node.option)


def _turns_on_own_picks(option: Option) -> bool:
    """Whether other choices in the same unit could show it, as ten models allow a heavy weapon."""
    gates = (gate for modifier in option.modifiers.get("hidden", ()) for gate in modifier.gates)
    tests = [part for gate in gates for part in gate.element.iter() if tag_of(part) == "condition"]
    return bool(tests) and not any(
        test.get("scope") in _BEYOND_A_UNIT or "instanceof" in test.get("type", "").lower() for test in tests
    )
