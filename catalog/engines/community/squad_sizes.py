"""A line of a roster goes in; its usual sizes come out, each priced by making the change on a copy of the roster.

A size is had by the number of its commonest model, or by one option: a choice of composition, or one that doubles it.
"""

import threading
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from urllib.parse import quote

from cachetools import LRUCache

from catalog.engines.community.books import Book
from catalog.engines.community.bounds import broken_bounds, can_be_picked, offered
from catalog.engines.community.editing import Editor
from catalog.engines.community.forces import path_of
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.option_changes import change_option
from catalog.engines.community.option_rows import counter_of
from catalog.engines.community.options import Place, entries_in, is_model
from catalog.engines.community.remedies import ids_read_by
from catalog.engines.community.trees import Tree, selection_of
from catalog.engines.community.units import units_of
from catalog.engines.community.values import cost_with_options
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import to_cents
from catalog.rules.presentation import Presentation
from catalog.rules.squad_sizes import SquadSize, usual_sizes
from catalog.rules.typed_counts import TypedCount

_MOST_COMPOSITIONS = 6
_LINES_KEPT, _BYTES_A_LINE = 200, 4000
_TYPES = frozenset({"model", "unit", "upgrade", "any"})

_Switches = tuple[tuple[str, int], ...]  # each a path, and the count to give it


@dataclass(frozen=True)
class _Stack:
    """Alike models whose number is the player's to choose. `counts` are those allowed."""

    path: str
    count: int
    counts: range
    is_capped: bool


class _Kept:
    def __init__(self, book: Book) -> None:
        self.lock = threading.Lock()
        self.sizes: LRUCache[Hashable, tuple[SquadSize, ...]] = LRUCache(_LINES_KEPT)

    @property
    def memory_size(self) -> int:
        return len(self.sizes) * _BYTES_A_LINE


def sizes_of(tree: Tree, line: Node, models: int, presentation: Presentation) -> tuple[SquadSize, ...]:
    """`models` is how many it has now."""
    way = _compositions(line) or doubling_of(line) or _widest_stack(line, models)
    if not way:
        return ()
    key, kept = (presentation, way, selection_of(line), _surroundings(tree, line)), line.book.kept(_Kept)
    with kept.lock:
        found = kept.sizes.get(key)
    if found is None:
        trials = _Trials(tree, line.id, presentation)
        try:
            sizes = trials.of_stack(way, models) if isinstance(way, _Stack) else trials.of_switches(way)
        except InputError:  # a size would be more than a roster holds
            sizes = []
        are_distinct = len({size.models for size in sizes}) == len(sizes) > 1
        found = tuple(sorted(sizes, key=lambda size: size.models)) if are_distinct else ()
        with kept.lock:
            kept.sizes[key] = found
    return found


def sizes_by_choice(editor: Editor, line: Node, presentation: Presentation) -> list[SquadSize]:
    """Those of its compositions, for a line of a list that is still being read."""
    if not (switches := _compositions(line)):
        return []
    alone = replace(editor.choices(), selections=(selection_of(line),))
    return _Trials(Tree(editor.tree.system, alone), line.id, presentation).of_switches(switches)


def _surroundings(tree: Tree, line: Node) -> Hashable:
    """What its prices depend on in the rest of the roster, so that adding another unit need not price them again."""
    currency, counts = line.book.main_currency, tree.root.tally(True, True)
    own = [each for node in (line, *line.selections()) for each in node.option.modifiers.get(currency, ())]
    reaching = [each for scope in line.upwards() for each, _ in scope.reaching.get(currency, ())]
    read = sorted(set(ids_read_by([*own, *reaching])) - _TYPES)
    counted = tuple(counts.get(key, 0) for key in read)
    return cost_with_options(line), len(reaching), counted, tree.given.forces, tree.given.limit


def _path_to(parent: Node, place: Place) -> str:
    return f"{path_of(parent)}/{quote(place.key, safe=':')}"


def _compositions(line: Node) -> _Switches:
    """A choice such as "1 sergeant and 9 troopers" or "2 sergeants and 18 troopers"."""
    for pick in line.children:
        if pick.place.groups and not is_model(pick.place) and any(is_model(each.place) for each in pick.children):
            group = pick.place.groups[-1]
            if counter_of(probe(line, group), "", 1).most == 1:
                places = [place for place in entries_in(group.members()) if can_be_picked(line, place)]
                if 1 < len(places) <= _MOST_COMPOSITIONS:
                    return tuple((_path_to(line, place), 1) for place in places)
    return ()


def doubling_of(line: Node) -> _Switches:
    """The one option that a fixed number of models follows."""
    models = [node.option for node in line.selections() if is_model(node.place)]
    changes = [each for model in models for kept in model.kept_constraints for each in model.modifiers.get(kept.id, ())]
    read = set(ids_read_by(changes))
    places = [place for place in line.option.places() if read & {place.option.id, place.option.link_id}]
    switches = [place for place in places if place.option.type == "upgrade" and can_be_picked(line, place)]
    return tuple((_path_to(line, switches[0]), count) for count in (0, 1)) if len(switches) == 1 else ()


def _widest_stack(line: Node, models: int) -> _Stack | None:
    stacks = (_stack_of(node) for node in sorted(_members(line, models), key=lambda node: -node.count))
    return max((stack for stack in stacks if len(stack.counts) > 1), key=lambda stack: len(stack.counts), default=None)


def _members(line: Node, models: int) -> Iterator[Node]:
    """Data may type soldiers as upgrades. Where none of those it has can be more, the further men are another entry."""
    picked = [node for node in line.selections() if node.parent and node.parent.number == line.number]
    members = [node for node in picked if is_model(node.place) or 1 < node.count <= models]
    members = [node for node in members if node.count > 1 or node.parent is line]
    if any(len(_stack_of(node).counts) > 1 for node in members):
        yield from members
    elif models > 1:
        keys = {child.key for child in line.children}
        places = (place for place in entries_in(line.option.places()) if is_model(place) and place.key not in keys)
        yield from (offered(line, place) for place in places if can_be_picked(line, place))


def _stack_of(node: Node) -> _Stack:
    parent = node.parent
    assert parent
    views = [probe(parent, group) for group in node.place.groups]
    counters = [counter_of(view, "", sum(child.count for child in view.children)) for view in views]
    counters.append(counter_of(node, "", sum(twin.count for twin in parent.children if twin.key == node.key)))
    least = max(0, *(node.count + int(each.least - each.count) for each in counters))
    mosts = [node.count + int(each.most - each.count) for each in counters if each.most is not None]
    counts = range(least, min([*mosts, MAX_MODELS]) + 1, node.option.step)
    is_a_choice = any(each.most == 1 for each in counters)
    return _Stack(path_of(node), node.count, range(0) if is_a_choice else counts, bool(mosts))


class _Trials:
    def __init__(self, tree: Tree, line: int, presentation: Presentation) -> None:
        self._tree, self._number, self._presentation = tree, line, presentation
        self._start_again()

    def _start_again(self) -> None:
        self._editor = Editor(self._tree.system, self._tree.given, first_id=_highest_id(self._tree, self._number))
        self._line = self._editor.tree.lines[self._number]
        self._as_given = selection_of(self._line)

    def _set(self, path: str, count: int) -> None:
        if selection_of(self._line) != self._as_given:
            self._start_again()
        change_option(self._editor, self._line, path, TypedCount(count))
        self._editor.settle(self._line)

    def _cost(self) -> Decimal | None:
        return to_cents(cost_with_options(self._line) / self._line.count) if self._line.book.main_currency else None

    def _models(self) -> int:
        return units_of([self._line], {}, self._presentation)[0].figures

    def of_switches(self, switches: _Switches) -> list[SquadSize]:
        sizes = []
        for path, count in switches:
            self._set(path, count)
            sizes.append(SquadSize(self._models(), self._cost(), path, count))
        return sizes

    def of_stack(self, stack: _Stack, models: int) -> list[SquadSize]:
        other = next(count for count in stack.counts[1::-1] if count != stack.count)
        self._set(stack.path, other)
        each, odd = divmod(self._models() - models, other - stack.count)
        self._put_back(stack)
        if each < 1 or odd:
            return []
        counts = {models + (count - stack.count) * each: count for count in stack.counts}
        counts = {size: count for size, count in counts.items() if 0 < size <= MAX_MODELS}
        if not counts:
            return []
        sizes = []
        for size in usual_sizes(list(counts), stack.is_capped, lambda size: self._rough_cost(stack, counts[size])):
            self._set(stack.path, counts[size])
            if self._is_allowed(stack):
                sizes.append(SquadSize(size, self._cost(), stack.path, counts[size]))
            self._put_back(stack)
        return sizes

    def _node_of(self, stack: _Stack) -> Node | None:
        if stack.count:
            return next((node for node in self._line.selections() if str(node.id) == stack.path), None)
        return next((node for node in self._line.children if _path_to(self._line, node.place) == stack.path), None)

    def _put_back(self, stack: _Stack) -> None:
        """It saves growing the roster again, unless more than the stack has changed."""
        if node := self._node_of(stack):
            self._editor.set_count(node, stack.count)

    def _rough_cost(self, stack: _Stack, count: int) -> Decimal | None:
        """With nothing made to follow it, which is enough to see where the price steps."""
        if count and (node := self._node_of(stack)):
            self._editor.set_count(node, count)
        else:
            self._set(stack.path, count)
        cost = self._cost()
        self._put_back(stack)
        return cost

    def _is_allowed(self, stack: _Stack) -> bool:
        node = self._node_of(stack)
        views = [node, *(probe(node.parent, group) for group in node.place.groups)] if node and node.parent else []
        return not any(bound.scope.top is self._line for view in (self._line, *views) for bound in broken_bounds(view))


def _highest_id(tree: Tree, line: int) -> int:
    return max((node.id for node in tree.lines[line].selections()), default=0)
