"""A node of a roster as a unit, or as one option's profiles and rules.

Gathering is slow, and most of a roster is as it was at the last tap. So results are kept, under all that shapes them.
"""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeVar

from cachetools import LRUCache

from catalog.engines.community.books import Book
from catalog.engines.community.evidence import guess_for
from catalog.engines.community.nodes import Node
from catalog.engines.community.prospects import prospects_of
from catalog.engines.community.setup_lines import is_compulsory_setting
from catalog.engines.community.values import counting
from catalog.engines.community.writing import Saved, saved_selection
from catalog.rosterfile import fields as bs
from catalog.rosterfile.arranging import shown_profiles
from catalog.rosterfile.units import Prospects, Reading, faction_called, unit_from
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.presentation import NOTHING_SAID, Presentation

_LINES_KEPT, _DESCRIPTIONS_KEPT = 1000, 3000
_BYTES_A_LINE, _BYTES_A_DESCRIPTION = 5000, 2500
_T = TypeVar("_T", bound=Hashable)


class _Results:
    def __init__(self, book: Book) -> None:
        self.lock = threading.Lock()
        self.lines: LRUCache[Hashable, ForceUnit] = LRUCache(_LINES_KEPT)
        self.described: LRUCache[Hashable, tuple[tuple[Profile, ...], tuple[Rule, ...]]] = LRUCache(_DESCRIPTIONS_KEPT)

    @property
    def memory_size(self) -> int:
        return len(self.lines) * _BYTES_A_LINE + len(self.described) * _BYTES_A_DESCRIPTION


@lru_cache(maxsize=1024)
def faction_of(key: str, name: str) -> Faction:
    return replace(faction_called(name), key=key)


class _OwnGuess:
    def __init__(self, book: Book) -> None:
        self.presentation = guess_for(book.documents)
        self.memory_size = 0


def presentation_in(book: Book, given: Presentation | None) -> Presentation:
    return given or book.kept(_OwnGuess).presentation


def units_of(lines: Sequence[Node], currencies: dict[str, str], presentation: Presentation) -> list[ForceUnit]:
    """One copy of each of a roster's lines. `currencies` are those shown, by id."""
    return [_kept_unit(line, currencies, presentation) for line in lines]


def _kept_unit(line: Node, currencies: dict[str, str], presentation: Presentation) -> ForceUnit:
    above = tuple(_outcomes(each) for each in line.force.upwards() if each.reaching)
    key, results = (tuple(currencies), presentation, above, _signature(line)), line.book.kept(_Results)
    with results.lock:
        found = results.lines.get(key)
    if found is None:
        found = with_shared_parts(unit_at(line, currencies, presentation), line.book)
        with results.lock:
            results.lines[key] = found
    return found


def unit_at(line: Node, currencies: dict[str, str], presentation: Presentation) -> ForceUnit:
    """One copy of it."""
    reading = Reading(presentation, line.book.main_currency, currencies)
    unit = unit_from(one_copy_of(line), role_of(line), reading, cache(lambda: _prospects(line, presentation)))
    return replace(unit, key=line.key, faction=faction_of(line.book.id, line.book.name))


def _prospects(line: Node, presentation: Presentation) -> Prospects:
    """What every force must have, and gets for nothing, is not bought, whatever can be put into it."""
    found = prospects_of(line.option, presentation)
    return Prospects(found.has_body) if is_compulsory_setting(line) else found


def role_of(line: Node) -> str:
    return bs.name_of({"name": line.categories[line.primary].name}) if line.primary else ""


def one_copy_of(line: Node) -> Saved:
    return _one_copy(saved_selection(line), line.count)


def with_shared_parts(unit: ForceUnit, book: Book) -> ForceUnit:
    """A game's factions have the same weapons and rules many times over, and one copy serves for all."""
    profiles, weapons = shared_parts(unit.profiles, book), shared_parts(unit.weapons, book)
    return replace(unit, profiles=profiles, weapons=weapons, rules=shared_parts(unit.rules, book))


def shared_parts(parts: tuple[_T, ...], book: Book) -> tuple[_T, ...]:
    known = book.system.known
    return tuple(known.setdefault(part, part) for part in parts)


def describe(
    node: Node, edition: Hashable, presentation: Presentation = NOTHING_SAID
) -> tuple[tuple[Profile, ...], tuple[Rule, ...]]:
    """An option's own profiles and rules, less those of what it carries."""
    if not node.option.infos:
        return (), ()
    above = tuple(_outcomes(each) for each in node.upwards() if each.reaching)
    key = (edition, presentation, above, _own_signature(node), above and tuple(each.key for each in node.upwards()))
    results = node.book.kept(_Results)
    with results.lock:
        found = results.described.get(key)
    if found is None:
        saved = {**saved_selection(node), "categories": []}
        found = tuple(shown_profiles(bs.profiles_of(saved), presentation)), tuple(bs.rules_of(saved))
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
