"""A roster as a tree: the roster, its forces and their selections, each with running counts of what is below it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Protocol

from catalog.engines.community.books import Book
from catalog.engines.community.logic import Gate, Modifier, Query
from catalog.engines.community.options import Option, Place
from catalog.rules.choices import Selection
from catalog.rules.line_changes import NO_CHANGES

ROSTER, FORCE, SELECTION, GROUP, CATEGORY = "roster", "force", "selection", "group", "category"
_NONE: frozenset[Any] = frozenset()


class Watch(Protocol):
    """Is told what the work on one line reads. `given` is how often the modifiers from other lines apply."""

    given: dict[tuple[tuple[Gate, ...], Node], int]

    def note(self, scope: Node, query: Query, child: str) -> None: ...
    def note_search(self, scope: Node) -> None: ...


class Shared:
    """What all the nodes of one roster have in common. `memo` holds answers until the roster changes."""

    def __init__(self, limits: dict[str, Decimal]) -> None:
        self.limits = limits
        self.memo: dict[Any, Any] = {}
        self.reached_fields: set[str] = set()
        self.made = 0
        self.watch: Watch | None = None


class Node:
    """A group or a category is a view of some of its parent's selections. An option not yet picked has a count of 0.

    Its tags and categories are shared with every other node of its place, so they are replaced and never changed.
    """

    __slots__ = (
        *("book", "categories", "children", "count", "fired", "force", "forces", "id", "joins", "key", "kind"),
        *("lost", "nickname", "note", "number", "option", "order", "parent", "place", "primary", "reaching"),
        *("changes", "shared", "tags", "tallies"),
    )

    def __init__(self, kind: str, place: Place, parent: Node | None, shared: Shared, book: Book, count: int) -> None:
        self.kind, self.place, self.parent, self.shared, self.book = kind, place, parent, shared, book
        self.option: Option = place.option
        self.key = place.key
        self.force: Node = parent.force if parent and kind != FORCE else self
        self.count = count
        self.number: int = count * (parent.number if parent and parent.kind == SELECTION else 1)
        self.children: list[Node] = []
        self.forces: list[Node] = []
        self.lost: list[Selection] = []
        self.id = self.joins = 0
        self.nickname = self.note = ""
        self.changes = NO_CHANGES  # the player's own, which are only carried
        self.order = shared.made = shared.made + 1
        self.categories: Mapping[str, Option] = {}
        self.primary = ""
        self.tags: frozenset[str] = _NONE
        self.fired: frozenset[tuple[Modifier, Node]] = _NONE
        self.reaching: dict[str, list[tuple[Modifier, Node]]] = {}
        self.tallies: dict[tuple[bool, bool], dict[str, int]] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.count}× {self.option.name}>"

    def upwards(self) -> Iterator[Node]:
        """This node, and then each above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def top(self) -> Node:
        """The selection that stands directly in the force, or the node itself if it is in none."""
        node = self
        while node.parent and node.parent.kind == SELECTION:
            node = node.parent
        return node

    @property
    def joins_by_rule(self) -> int:
        """The line that it has joined by an association. The data never learns of what is attached by hand."""
        return self.joins if self.joins and self.option.associations else 0

    def selections(self, is_deep: bool = True, has_child_forces: bool = True) -> list[Node]:
        """In roster order, each before what it carries."""
        found: list[Node] = []
        for child in self.children:
            found.append(child)
            if is_deep and child.children:
                found += child.selections()
        for force in self.forces if has_child_forces or self.kind == ROSTER else ():
            found += force.selections(is_deep)
        return found

    def all_forces(self) -> Iterator[Node]:
        for force in self.forces:
            yield force
            yield from force.all_forces()

    def tally(self, is_deep: bool, has_child_forces: bool) -> dict[str, int]:
        """How many selections below have each tag. It is counted once, and then kept up to date."""
        flags = is_deep, self.kind != FORCE or (has_child_forces and bool(self.forces))
        if (counts := self.tallies.get(flags)) is None:
            counts = self.tallies[flags] = self._count(*flags)
        return counts

    def _count(self, is_deep: bool, has_child_forces: bool) -> dict[str, int]:
        if self.kind == ROSTER and len(self.forces) == 1:
            return defaultdict(int, self.forces[0].tally(is_deep, has_child_forces))
        counts: dict[str, int] = defaultdict(int)
        for node in () if self.kind == ROSTER else self.selections(is_deep, has_child_forces=False):
            number = node.number
            for tag in node.tags:
                counts[tag] += number
        for force in self.forces if has_child_forces else ():
            for tag, number in force.tally(is_deep, has_child_forces).items():
                counts[tag] += number
        return counts

    def report(self, tags: Iterable[str], number: int) -> None:
        """Tells the counts above that there are `number` more with these tags."""
        is_nested = is_in_child_force = False
        below = self
        while (above := below.parent) and number:
            is_nested |= below is not self and below.kind == SELECTION
            is_in_child_force |= below.kind == FORCE
            for (is_deep, has_child_forces), counts in above.tallies.items():
                if (is_deep or not is_nested) and (has_child_forces or not is_in_child_force):
                    for tag in tags:
                        counts[tag] = counts.get(tag, 0) + number
            below = above


def probe(parent: Node, place: Place) -> Node:
    """An option or a group as it would stand under `parent`, with the categories that it starts with."""
    option = place.option
    node = Node(GROUP if option.is_group else SELECTION, place, parent, parent.shared, parent.book, 0)
    if place.groups:
        node.tags, node.categories, node.primary = place.labels
    else:  # as most are, which then need keep no labels of their own
        node.tags, node.categories, node.primary = option.tags, option.categories_by_id, option.primary
    if option.is_group:
        node.children = [child for child in parent.children if is_within(child, place)]
    return node


def is_within(node: Node, group: Place) -> bool:
    depth, groups = len(group.groups), node.place.groups
    return len(groups) > depth and groups[depth].option is group.option and groups[depth].key == group.key


def category_view(force: Node, category: Option) -> Node:
    node = Node(CATEGORY, Place(category, category.key), force, force.shared, force.book, 0)
    node.tags = frozenset({category.id})
    node.children = [child for child in force.children if category.id in child.tags]
    return node


def force_probe(parent: Node, option: Option, book: Book) -> Node:
    node = Node(FORCE, Place(option, option.key), parent, parent.shared, book, 1)
    node.tags = frozenset({option.id, option.link_id, book.id, "any"} - {""})
    return node
