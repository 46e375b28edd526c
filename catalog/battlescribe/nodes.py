"""A roster as a tree: the roster, its forces and their selections, each with running counts of what is below it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from catalog.battlescribe.books import Book
from catalog.battlescribe.logic import Modifier
from catalog.battlescribe.options import Option, Place
from catalog.rules.choices import Selection

ROSTER, FORCE, SELECTION, GROUP, CATEGORY = "roster", "force", "selection", "group", "category"


class Shared:
    """What all the nodes of one roster have in common. `memo` holds answers until the roster changes."""

    def __init__(self, limits: dict[str, Decimal]) -> None:
        self.limits = limits
        self.memo: dict[Any, Any] = {}
        self.reached_fields: set[str] = set()
        self.made = 0


class Node:
    """A group or a category is a view of some of its parent's selections. An option not yet picked has a count of 0."""

    __slots__ = (
        *("book", "categories", "children", "count", "fired", "force", "forces", "id", "joins", "key", "kind"),
        *("lost", "nickname", "note", "number", "option", "order", "parent", "place", "primary", "reaching"),
        *("shared", "tags", "tallies"),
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
        self.order = shared.made = shared.made + 1
        self.categories: dict[str, Option] = {}
        self.primary = ""
        self.tags: set[str] = set()
        self.fired: set[tuple[Modifier, Node]] = set()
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

    def selections(self, is_deep: bool = True, has_child_forces: bool = True) -> Iterator[Node]:
        for child in self.children:
            yield child
            if is_deep and child.children:
                yield from child.selections()
        for force in self.forces if has_child_forces or self.kind == ROSTER else ():
            yield from force.selections(is_deep)

    def all_forces(self) -> Iterator[Node]:
        for force in self.forces:
            yield force
            yield from force.all_forces()

    def tally(self, is_deep: bool, has_child_forces: bool) -> dict[str, int]:
        """How many selections below have each tag. It is counted once, and then kept up to date."""
        flags = is_deep, has_child_forces or self.kind != FORCE
        if (counts := self.tallies.get(flags)) is None:
            counts = self.tallies[flags] = defaultdict(int)
            for node in self.selections(*flags):
                number = node.number
                for tag in node.tags:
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
    for each in (*place.groups, place):
        source = each.option
        node.tags |= source.tags
        if source.categories:
            node.categories |= source.categories_by_id
            node.primary = source.primary or node.primary
    if option.is_group:
        node.children = [child for child in parent.children if is_within(child, place)]
    return node


def is_within(node: Node, group: Place) -> bool:
    depth, groups = len(group.groups), node.place.groups
    return len(groups) > depth and groups[depth].option is group.option and groups[depth].key == group.key


def category_view(force: Node, category: Option) -> Node:
    node = Node(CATEGORY, Place(category, category.key), force, force.shared, force.book, 0)
    node.tags = {category.id}
    node.children = [child for child in force.children if category.id in child.tags]
    return node


def force_probe(parent: Node, option: Option, book: Book) -> Node:
    node = Node(FORCE, Place(option, option.key), parent, parent.shared, book, 1)
    node.tags = {option.id, option.link_id, book.id, "any"} - {""}
    return node
