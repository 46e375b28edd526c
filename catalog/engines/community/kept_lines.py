"""Results about one line of a roster, kept from tap to tap, since a tap leaves most lines as they were.

A result is kept under the line's picks and its surroundings: the forces, the limits, and the modifiers that reach it
from above. While it is worked out, a Watch notes each count that it reads beyond the line. It is used again only while
all those counts are the same. One that reads anything else out there, such as the roster's price, is not kept.

So the work may look beyond its line only through `Counting`, and its result may hold no node. Alike lines share
their results, so one that shows an id must have it in its `what`.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from catalog.engines.community.books import Book
from catalog.engines.community.logic import Gate, Query
from catalog.engines.community.nodes import CATEGORY, GROUP, SELECTION, Node
from catalog.engines.community.options import Option
from catalog.engines.community.queries import Amount, category_in
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import counting

_LINES_KEPT, _RESULTS_A_LINE, _BYTES_A_LINE = 1000, 20, 4000
_T = TypeVar("_T")
_Outcomes = dict[tuple[tuple[Gate, ...], Node], int]


class _CannotKeep(Exception):
    pass


class _Read(NamedTuple):
    """A count in the node that is `height` above the line, or in one category of that force."""

    height: int
    category: Option | None
    query: Query
    child: str


@dataclass(frozen=True)
class _Result:
    value: Any
    reads: tuple[_Read, ...]
    counts: tuple[Amount, ...]


class _Shelf:
    def __init__(self, book: Book) -> None:
        self.lock = threading.Lock()
        self.lines: LRUCache[Hashable, dict[Hashable, _Result]] = LRUCache(_LINES_KEPT)

    @property
    def memory_size(self) -> int:
        return len(self.lines) * _BYTES_A_LINE


class _Watch:
    def __init__(self, line: Node, from_above: _Outcomes) -> None:
        self._line, self._upwards = line, list(line.upwards())
        self.given = {(gates, owner): times for (gates, owner), times in from_above.items() if owner.top is not line}
        self.reads: dict[_Read, None] = {}

    def note(self, scope: Node, query: Query, child: str) -> None:
        is_inside = scope.top is self._line
        if is_inside and query.field == "associations":
            self.reads[_Read(0, None, query, child)] = None
        elif not is_inside and query.field != "forces":  # which are among its surroundings
            category = scope.option if scope.kind == CATEGORY else None
            holder = scope.force if category else scope
            if query.field != "selections" or scope.kind in (SELECTION, GROUP) or holder not in self._upwards:
                raise _CannotKeep
            self.reads[_Read(self._upwards.index(holder), category, query, child)] = None

    def note_search(self, scope: Node) -> None:
        if scope.top is not self._line:
            raise _CannotKeep


class KeptLines:
    """For a tree that was grown from choices, and is never edited. `setting` is whatever else shapes the results."""

    def __init__(self, tree: Tree, setting: Hashable) -> None:
        self._shared = tree.shared
        forces = tuple((f.id, f.key, f.book.id, f.parent and f.parent.id) for f in tree.forces.values())
        self._setting = setting, forces, tuple(tree.shared.limits.items())
        self._surroundings: dict[Node, tuple[Hashable, _Outcomes]] = {}
        self._results: dict[Node, dict[Hashable, _Result]] = {}

    def result(self, line: Node, what: Hashable, work: Callable[[], _T]) -> _T | None:
        """What `work` gives, or None where that cannot be kept. `what` tells it from the line's other results."""
        results = self._results_of(line)
        found = results.get(what)
        if found is None or (found.reads and _counts(line, found.reads) != found.counts):
            if len(results) >= _RESULTS_A_LINE:
                results.clear()
            found = results[what] = self._watched(line, work)
        value: _T | None = found.value
        return value

    def result_or_work(self, line: Node, what: Hashable, work: Callable[[], _T]) -> _T:
        found = self.result(line, what, work)
        return work() if found is None else found

    def _results_of(self, line: Node) -> dict[Hashable, _Result]:
        if line not in self._results:
            key, shelf = (self._around(line.force)[0], _picks_of(line)), line.book.kept(_Shelf)
            with shelf.lock:
                self._results[line] = shelf.lines.setdefault(key, {})
        return self._results[line]

    def _around(self, force: Node) -> tuple[Hashable, _Outcomes]:
        if force not in self._surroundings:
            outcomes: _Outcomes = {}
            reaching = []
            for scope in force.upwards():
                for modifier, owner in (pair for pairs in scope.reaching.values() for pair in pairs):
                    times = outcomes[modifier.gates, owner] = counting.times(modifier.gates, owner)
                    reaching.append((scope.id, modifier, times))
            # Unlike a tuple, a frozenset works out its hash once for all the lines.
            self._surroundings[force] = frozenset([(self._setting, force.id, tuple(reaching))]), outcomes
        return self._surroundings[force]

    def _watched(self, line: Node, work: Callable[[], object]) -> _Result:
        shared, memo = self._shared, self._shared.memo
        watch = _Watch(line, self._around(line.force)[1])
        # An answer that is remembered already would hide what it was read from.
        shared.watch, shared.memo = watch, {}
        try:
            value = work()
        except _CannotKeep:
            value = None
        finally:
            shared.watch, shared.memo = None, memo
        reads = tuple(watch.reads)
        return _Result(value, reads, _counts(line, reads))


def _picks_of(node: Node) -> Hashable:
    categories = (tuple(node.categories), node.primary) if node.fired else ()
    inner = tuple(map(_picks_of, node.children)) if node.children else ()
    return node.key, node.count, node.nickname, node.note, categories, inner


def _counts(line: Node, reads: tuple[_Read, ...]) -> tuple[Amount, ...]:
    above, amount = list(line.upwards()), counting.amount
    counts = [
        amount(category_in(above[height], category) if category else above[height], query, child)
        for height, category, query, child in reads
    ]
    return tuple(counts)
