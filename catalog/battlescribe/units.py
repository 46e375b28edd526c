"""A node of a roster as a unit, or as one option's profiles and rules.

Gathering is slow, and most of a roster is as it was at the last tap. So results are kept, under all that shapes them.
"""

import threading
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from cachetools import LRUCache

from catalog.battlescribe import saved_fields
from catalog.battlescribe.nodes import Node
from catalog.battlescribe.saved_models import Evidence, evidence_in
from catalog.battlescribe.saved_units import FirstOrder, faction_called, unit_of
from catalog.battlescribe.values import counting
from catalog.battlescribe.writing import Saved, saved_selection
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.ruleset import Faction, Rule

_KEPT = 1500
_lock = threading.Lock()
_gathered: "LRUCache[Hashable, Gathered]" = LRUCache(_KEPT)
_described: LRUCache[Hashable, tuple[tuple[Profile, ...], tuple[Rule, ...]]] = LRUCache(4 * _KEPT)


@lru_cache(maxsize=1024)
def faction_of(key: str, name: str) -> Faction:
    return replace(faction_called(name), key=key)


@dataclass
class Gathered:
    """One copy of a top selection. Which of its profiles are its stat lines depends on its whole roster."""

    saved: Saved
    evidence: Evidence
    key: str
    role: str
    faction: Faction
    main: str
    names: dict[str, str]
    units: dict[frozenset[str], ForceUnit] = field(default_factory=dict)

    def unit(self, stat_lines: frozenset[str]) -> ForceUnit:
        if stat_lines not in self.units:
            unit = unit_of(self.saved, self.role, {}, self.main, self.names, set(stat_lines), FirstOrder())
            self.units[stat_lines] = replace(unit, key=self.key, faction=self.faction)
        return self.units[stat_lines]


def gather(node: Node, edition: Hashable, currencies: dict[str, str]) -> Gathered:
    """`edition` names the game's revision. `currencies` are those shown, by id."""
    above = tuple(_outcomes(each) for each in node.force.upwards() if each.reaching)
    key = (edition, node.book.id, tuple(currencies), above, _signature(node))
    with _lock:
        found = _gathered.get(key)
    if found is None:
        saved = _one_copy(saved_selection(node), node.count)
        role = saved_fields.name_of({"name": node.categories[node.primary].name}) if node.primary else ""
        faction = faction_of(node.book.id, node.book.name)
        found = Gathered(saved, evidence_in([saved]), node.key, role, faction, node.book.main_currency, currencies)
        with _lock:
            _gathered[key] = found
    return found


def describe(node: Node, edition: Hashable) -> tuple[tuple[Profile, ...], tuple[Rule, ...]]:
    """An option's own profiles and rules, less those of what it carries."""
    if not node.option.infos:
        return (), ()
    above = tuple(_outcomes(each) for each in node.upwards() if each.reaching)
    key = (edition, node.book.id, above, _own_signature(node), above and tuple(each.key for each in node.upwards()))
    with _lock:
        found = _described.get(key)
    if found is None:
        saved = {**saved_selection(node), "categories": []}
        found = tuple(saved_fields.profiles_of(saved)), tuple(saved_fields.rules_of(saved))
        with _lock:
            _described[key] = found
    return found


def _signature(node: Node) -> Hashable:
    own = node.number, node.nickname, node.note, _outcomes(node) if node.reaching else ()
    return _own_signature(node), own, tuple(map(_signature, node.children))


def _own_signature(node: Node) -> Hashable:
    options = (node.option, *node.categories.values(), *[group.option for group in node.place.groups])
    times = [counting.times(modifier.gates, node) for option in options for modifier in option.shaping]
    return node.key, node.primary, tuple(node.categories), tuple(times)


def _outcomes(scope: Node) -> Hashable:
    """What the relative modifiers that were left here come to. Categories are in the signature already."""
    pairs = (pair for name, found in scope.reaching.items() if name != "category" for pair in found)
    return tuple((m.field, m.operation, m.value, m.reach, counting.times(m.gates, owner)) for m, owner in pairs)


def _one_copy(saved: Saved, copies: int) -> Saved:
    if copies <= 1:
        return saved
    costs: list[Any] = [{**cost, "value": str(Decimal(cost["value"]) / copies)} for cost in saved["costs"]]
    inner = [_one_copy(each, copies) for each in saved["selections"]]
    return {**saved, "number": str(int(saved["number"]) // copies), "costs": costs, "selections": inner}
