"""Selections joined to the entries that they name. What a revision does not know is left out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from catalog.engines.authored.ruleset import Condition, Pickable
from catalog.rules.choices import Selection, in_order
from catalog.rules.force import Pick
from catalog.rules.numbers import ZERO


@dataclass
class Node:
    entry: Pickable
    selection: Selection
    children: list[Node]
    cost: Decimal = ZERO  # of one copy with its options; set by pricing
    bearers: int = 1  # how many figures have each copy of an option; set by pricing
    totals: Mapping[str, Decimal] = field(default_factory=dict)  # of one copy of a line; set by pricing
    met: frozenset[Condition] = frozenset()  # the conditions that the roster of a line meets

    @property
    def count(self) -> int:
        return self.selection.count

    def walk(self, copies: int = 1) -> Iterator[tuple[Node, int]]:
        """This node and all below it, each with how many there are in all."""
        yield self, copies
        for child in self.children:
            yield from child.walk(copies * child.count)

    @property
    def keywords(self) -> frozenset[str]:
        return self.entry.keywords.union(*(child.keywords for child in self.children))

    @property
    def members(self) -> int:
        """The models among its options."""
        return sum(child.count * child.figures for child in self.children)

    @property
    def figures(self) -> int:
        """The models in one copy. Its members are among its size, unless there are more of them."""
        return max(self.members, self.selection.size if self.entry.is_model else 0)

    @property
    def models(self) -> int:
        """The models that one copy is, or for gear, the models that have it."""
        return self.figures or (0 if self.entry.is_model else self.bearers)

    @property
    def picks(self) -> tuple[Pick, ...]:
        return tuple(Pick(c.entry.name, c.count, c.picks, c.entry.is_model) for c in self.children)

    @property
    def known(self) -> Selection:
        """The selection less any option that the revision lacks."""
        return replace(self.selection, options=tuple(child.known for child in self.children))


def resolve(selections: Iterable[Selection], entries: Mapping[str, Pickable]) -> list[Node]:
    return _resolve(selections, entries, are_joined=False)


def _resolve(selections: Iterable[Selection], entries: Mapping[str, Pickable], *, are_joined: bool) -> list[Node]:
    """Picks that edits have made alike are stored apart, each with its id, and count as one."""
    nodes = []
    for selection in selections:
        if entry := entries.get(selection.key):
            nodes.append(Node(entry, selection, _children(entry, selection.options, are_joined)))
    return nodes


def _children(entry: Pickable, options: tuple[Selection, ...], are_joined: bool) -> list[Node]:
    if not options:
        return []
    has_twins = len({option.key for option in options}) < len(options)
    if has_twins and not are_joined:
        options = in_order(options)  # at every depth, so none below needs it again
    children = _resolve(options, entry.options, are_joined=are_joined or has_twins)
    if len(children) > 1:
        order = list(entry.options)
        children.sort(key=lambda child: (order.index(child.entry.key), repr(child.selection) if has_twins else ""))
    return children
