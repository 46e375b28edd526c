"""A unit that was just added goes in; every weapon that its options hold, however deep, comes out with its price."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from catalog.engines.community.bounds import offered
from catalog.engines.community.documents import tag_of
from catalog.engines.community.forces import tidy_name
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Option, Place
from catalog.engines.community.units import describe
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.rosterfile.evidence import is_named_after
from catalog.rules.force import Profile
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import WEAPON, Presentation
from catalog.rules.unit_search import Armoury

MOST_OPTIONS = 2_000  # the nearest are read first
_DEEPEST = 12
_BEYOND_A_UNIT = ("force", "roster", "primary-catalogue")


class _Way(NamedTuple):
    """How a place is reached. `bought` names the first option on the way that has a price."""

    parent: Node
    paid: Decimal = ZERO
    bought: str = ""
    depth: int = 0

    def through(self, node: Node) -> "_Way":
        price = ZERO if node.count else unit_cost_of(node, node.book.main_currency)
        return _Way(node, self.paid + price, self.bought or (tidy_name(node) if price else ""), self.depth + 1)


def armoury_of(line: Node, edition: Hashable, presentation: Presentation) -> Armoury:
    def weapons(node: Node) -> Iterator[Profile]:
        return (profile for profile in describe(node, edition, presentation)[0] if profile.use == WEAPON)

    carried = {weapon for node in (line, *line.selections()) for weapon in weapons(node)}
    prices: dict[Profile, Decimal] = {}
    sellers: dict[Profile, str] = {}
    waiting = deque((place, _Way(line)) for place in line.option.places())
    for _ in range(MOST_OPTIONS):
        if not waiting:
            break
        place, way = waiting.popleft()
        if way.depth > _DEEPEST:
            continue
        if place.option.is_group:
            if _is_within_reach(probe(way.parent, place)):
                waiting += ((member, way._replace(depth=way.depth + 1)) for member in place.members())
        elif node := _entry_at(way.parent, place):
            way = way.through(node)
            for weapon in weapons(node):
                if weapon not in carried and (weapon not in prices or way.paid < prices[weapon]):
                    prices[weapon], sellers[weapon] = way.paid, way.bought
            waiting += ((member, way) for member in node.option.places())
    return Armoury(tuple((_named(each, sellers[each]), price) for each, price in prices.items()), not waiting)


def _named(weapon: Profile, bought: str) -> Profile:
    """A mount's claws have the mount's price, so they say whose they are."""
    if not bought or is_named_after(weapon.name, bought):
        return weapon
    return replace(weapon, name=f"{weapon.name} ({bought})")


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
