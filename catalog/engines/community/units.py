"""A node of a roster as a unit, or as one option's profiles and rules.

Gathering is slow, and most of a roster is as it was at the last tap. So results are kept, under all that shapes them.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from catalog.engines.community.books import Book
from catalog.engines.community.nodes import Node
from catalog.engines.community.values import counting
from catalog.engines.community.writing import Saved, saved_selection
from catalog.rosterfile import fields as bs
from catalog.rosterfile.models import Evidence, evidence_in, types_by
from catalog.rosterfile.units import FirstOrder, faction_called, unit_of
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import Faction, Rule

_LINES_KEPT, _DESCRIPTIONS_KEPT = 1000, 3000
_BYTES_A_LINE, _BYTES_A_DESCRIPTION = 9000, 2500
_T = TypeVar("_T", bound=Hashable)


class _KeptLine(NamedTuple):
    evidence: Evidence
    units: dict[frozenset[str], ForceUnit]  # by the types of profile that are stat lines


class _Results:
    def __init__(self, book: Book) -> None:
        self.lock = threading.Lock()
        self.lines: LRUCache[Hashable, _KeptLine] = LRUCache(_LINES_KEPT)
        self.described: LRUCache[Hashable, tuple[tuple[Profile, ...], tuple[Rule, ...]]] = LRUCache(_DESCRIPTIONS_KEPT)

    @property
    def memory_size(self) -> int:
        return len(self.lines) * _BYTES_A_LINE + len(self.described) * _BYTES_A_DESCRIPTION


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


def units_of(lines: Sequence[Node], currencies: dict[str, str]) -> list[ForceUnit]:
    """One copy of each of a roster's lines. `currencies` are those shown, by id."""
    gathered = cache(lambda line: gather(line, None, currencies))
    kept = [_kept_line(line, tuple(currencies), gathered) for line in lines]
    stat_lines = frozenset(types_by(each.evidence for each in kept))
    for line, each in zip(lines, kept, strict=True):
        if stat_lines not in each.units:
            each.units[stat_lines] = with_shared_parts(gathered(line).unit(stat_lines), line.book)
    return [each.units[stat_lines] for each in kept]


def _kept_line(line: Node, currencies: Hashable, gathered: Callable[[Node], Gathered]) -> _KeptLine:
    above = tuple(_outcomes(each) for each in line.force.upwards() if each.reaching)
    key, results = (currencies, above, _signature(line)), line.book.kept(_Results)
    with results.lock:
        found = results.lines.get(key)
    if found is None:
        found = _KeptLine(gathered(line).evidence, {})
        with results.lock:
            results.lines[key] = found
    return found


def with_shared_parts(unit: ForceUnit, book: Book) -> ForceUnit:
    """A game's factions have the same weapons and rules many times over, and one copy serves for all."""
    known = book.system.known

    def shared(parts: tuple[_T, ...]) -> tuple[_T, ...]:
        return tuple(known.setdefault(part, part) for part in parts)

    return replace(unit, profiles=shared(unit.profiles), weapons=shared(unit.weapons), rules=shared(unit.rules))


def gather(node: Node, edition: Hashable, currencies: dict[str, str]) -> Gathered:
    """`edition` is not needed: a node's book is of one edition."""
    saved = _one_copy(saved_selection(node), node.count)
    role = bs.name_of({"name": node.categories[node.primary].name}) if node.primary else ""
    faction = faction_of(node.book.id, node.book.name)
    return Gathered(saved, evidence_in([saved]), node.key, role, faction, node.book.main_currency, currencies)


def is_of_the_army(line: Node) -> bool:
    """Whether it is a unit, judged by itself, and so counts towards a roster's limit of models."""
    gathered = gather(line, None, {})
    return gathered.unit(frozenset(types_by([gathered.evidence]))).is_unit


def describe(node: Node, edition: Hashable) -> tuple[tuple[Profile, ...], tuple[Rule, ...]]:
    """An option's own profiles and rules, less those of what it carries."""
    if not node.option.infos:
        return (), ()
    above = tuple(_outcomes(each) for each in node.upwards() if each.reaching)
    key = (edition, above, _own_signature(node), above and tuple(each.key for each in node.upwards()))
    results = node.book.kept(_Results)
    with results.lock:
        found = results.described.get(key)
    if found is None:
        saved = {**saved_selection(node), "categories": []}
        found = tuple(bs.profiles_of(saved)), tuple(bs.rules_of(saved))
        with results.lock:
            results.described[key] = found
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
