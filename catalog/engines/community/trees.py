"""A player's Choices go in; the roster's tree comes out, with its categories settled. And the way back."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from xml.etree.ElementTree import Element

from catalog.engines.community.books import Book, System
from catalog.engines.community.logic import number_in
from catalog.engines.community.nodes import FORCE, ROSTER, SELECTION, Node, Shared, force_probe, probe
from catalog.engines.community.options import SEPARATOR, Option, Place
from catalog.engines.community.values import categorise, register
from catalog.rules.choices import Choices, ForceChoice, Selection
from catalog.rules.line_changes import NO_CHANGES


class Tree:
    """What the revision lacks is kept aside, in `lost`, so that it can be named, and is there on going back."""

    def __init__(self, system: System, choices: Choices) -> None:
        self.system, self.given = system, choices
        wanted = (choices.faction, *(force.catalogue for force in choices.forces), system.document.id)
        self.book: Book = next(filter(None, map(system.book, wanted)))
        limits = dict(choices.limits)
        if choices.limit is not None and self.book.main_currency:
            limits[self.book.main_currency] = choices.limit
        self.shared = Shared(limits)
        blank = Option(self.book, ((system.document, Element(ROSTER)),))
        self.root = Node(ROSTER, Place(blank, ""), None, self.shared, self.book, 1)
        self.root.tags = frozenset({ROSTER})
        self.forces: dict[int, Node] = {}
        self.lines: dict[int, Node] = {}
        self.lost_forces: list[ForceChoice] = []
        for force in choices.forces:
            self._add_force(force)
        for selection in choices.selections:
            self._add_line(selection)
        everything = [*self.forces.values(), *self.root.selections()]
        for node in everything:
            if node.place.leaves_modifiers:
                register(node)
        categorise(everything)

    def _add_force(self, chosen: ForceChoice) -> None:
        parent, book = (
            self.forces.get(chosen.parent) if chosen.parent else self.root,
            self.system.book(chosen.catalogue),
        )
        option = force_option(parent, book, chosen.key) if parent and book else None
        if parent is None or book is None or option is None:
            self.lost_forces.append(chosen)
            return
        node = self.forces[chosen.line] = force_probe(parent, option, book)
        node.id, node.nickname, node.note = chosen.line, chosen.nickname, chosen.note
        parent.forces.append(node)

    def _add_line(self, selection: Selection) -> None:
        force = self.forces.get(selection.force) if selection.force else next(iter(self.forces.values()), None)
        if force is None:
            self.root.lost.append(selection)
        elif node := _grow(force, selection):
            self.lines[node.id] = node
            # Options that came with their unit are numbered here, and keep that number from the first edit on.
            for number, option in enumerate(node.selections(), 1):
                option.id = option.id or number

    def lost(self) -> Iterator[tuple[Node, Selection]]:
        for node in (self.root, *self.forces.values(), *self.root.selections()):
            for selection in node.lost:
                yield node, selection

    def choices(self) -> Choices:
        """Lines keep their order, and new ones come last."""
        places = {selection.line: place for place, selection in enumerate(self.given.selections)}
        lines = [selection_of(node) for node in sorted(self.root.selections(is_deep=False), key=lambda n: n.order)]
        lines += [selection for holder in (self.root, *self.root.all_forces()) for selection in holder.lost]
        lines.sort(key=lambda selection: places.get(selection.line, len(places)))
        forces = [*map(_force_choice, self.root.all_forces()), *self.lost_forces]
        return replace(self.given, selections=tuple(lines), forces=tuple(forces))

    @property
    def default_limits(self) -> dict[str, Decimal]:
        given = ((key, each.element.get("defaultCostLimit")) for key, each in self.book.currencies.items())
        return {key: limit for key, text in given if (limit := number_in(text)) is not None and limit >= 0}


def force_options(parent: Node, book: Book) -> tuple[Option, ...]:
    return parent.option.forces if parent.kind == FORCE else book.forces


def force_option(parent: Node, book: Book, key: str) -> Option | None:
    options, last = force_options(parent, book), key.rpartition(SEPARATOR)[2]
    exact = (option for option in options if option.key == key)
    return next(exact, None) or next((option for option in options if last in (option.id, option.link_id)), None)


def place_in(parent: Node, key: str) -> Place | None:
    return (parent.option if parent.kind == SELECTION else parent.book).place_of(key)


def _grow(parent: Node, selection: Selection) -> Node | None:
    place = place_in(parent, selection.key)
    if place is None:
        parent.lost.append(selection)
        return None
    node = probe(parent, place)
    node.count, node.number = selection.count, selection.count * parent.number
    node.id, node.nickname, node.note, node.joins = selection.line, selection.nickname, selection.note, selection.joins
    node.changes = selection.changes
    parent.children.append(node)
    for option in selection.options:
        _grow(node, option)
    return node


@lru_cache(maxsize=20_000)
def _plain_pick(key: str, count: int, line: int, label: str) -> Selection:
    """Most picks are no more than this, and are written again at every tap."""
    return Selection(key, count, line=line, label=label)


def selection_of(node: Node) -> Selection:
    has_more = node.children or node.lost or node.nickname or node.note or node.joins or node.changes is not NO_CHANGES
    if not has_more and node.parent is not node.force:
        return _plain_pick(node.key, node.count, node.id, node.option.name)
    return Selection(
        key=node.key,
        count=node.count,
        nickname=node.nickname,
        note=node.note,
        options=(*map(selection_of, node.children), *node.lost),
        line=node.id,
        label=node.option.name,
        force=node.force.id if node.parent is node.force else 0,
        joins=node.joins,
        changes=node.changes,
    )


def _force_choice(node: Node) -> ForceChoice:
    parent = node.parent.id if node.parent else 0
    return ForceChoice(node.id, node.key, node.book.id, parent, node.nickname, node.note, node.option.name)
