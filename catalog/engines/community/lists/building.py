"""A community roster made from a list's lines. Writing a list goes through the same steps as reading it does,
and so learns which defaults it must turn down."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

from catalog.engines.community import refusals as refuse
from catalog.engines.community.bounds import bounds_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.names import Names
from catalog.engines.community.look import open_forces
from catalog.engines.community.nodes import SELECTION, Node
from catalog.engines.community.options import Option, Place
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.sizes import priced_size
from catalog.engines.community.trees import force_options
from catalog.engines.community.values import cost_with_options
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import InputError

FORCE_LINE = re.compile(r"((?:sub-?)*)force ?:(.*)", re.IGNORECASE)
JOINS_LINE = re.compile(r"(?:joins|attached to) ?:(.*)", re.IGNORECASE)
CORRECTED_LINE = re.compile(r"corrected (models|wounds) ?:(.*)", re.IGNORECASE | re.ASCII)
LIMIT_LINE = re.compile(r"limit in (.+?) ?:(.*)", re.IGNORECASE)


class Building:
    """`unnamed` are the lines that came with their force, and that the list has not named yet."""

    def __init__(self, rules: CommunityRules, faction: str) -> None:
        self.editor = Editor(rules.system, Choices(faction=faction))
        self.tree = self.editor.tree
        self.presentation = rules.manifest.presentation
        self.unnamed: list[Node] = []
        self._names: dict[object, Names] = {}

    def names(self, parent: Node) -> Names:
        holder = parent.option if parent.kind == SELECTION else parent.book
        return self._names.get(holder) or self._names.setdefault(holder, Names(parent))

    def force_kinds(self, parent: Node, faction: str) -> list[Option]:
        """Those that the data shows come first."""
        shown = [force.option for force in open_forces(parent, self.tree, faction)]
        book = self.tree.system.book(faction)
        return list(dict.fromkeys([*shown, *(force_options(parent, book) if book else ())]))

    def add_force(self, key: str, faction: str, parent: Node) -> Node:
        force = self.editor.add_force(key, faction, parent)
        self.unnamed += force.children
        return force

    def add(self, parent: Node, place: Place, count: int) -> Node:
        """With its defaults. A line takes the place of one like it that came with the force."""
        twins = [node for node in self.unnamed if node.parent is parent and node.key == place.key]
        self.drop(twins[:count])
        node = self.editor.add(parent, place.key)
        self.editor.set_count(node, count)
        return node

    def drop(self, nodes: Iterable[Node]) -> None:
        for node in list(nodes):
            self.editor.set_count(node, 0)
            if node in self.unnamed:
                self.unnamed.remove(node)

    @contextmanager
    def dropping_if_refused(self, nodes: list[Node]) -> Iterator[None]:
        """`nodes` may be added to meanwhile."""
        try:
            yield
        except InputError:
            self.drop(node for node in nodes if node.count)
            raise

    def drop_unnamed_purchases(self) -> None:
        """A list gains nothing that costs points. If its force must have such a line, the checks say so."""
        self.drop(line for line in self.unnamed if line.count and cost_with_options(line) > 0)

    def make_way(self, parent: Node, named: Iterable[Place], keep: Collection[Node] = ()) -> list[Node]:
        """An option that is named replaces its group's defaults, but for compulsory ones. Returns those that stay.

        `keep` were named before, and so are no defaults.
        """
        for place in named:
            self.drop(child for child in parent.children if child not in keep and _gives_way(child, place))
            if not any(set(place.groups) & set(each.place.groups) for each in keep):
                self.editor.make_room(parent, place)
        return list(parent.children)

    def usual_limits(self) -> dict[str, Decimal]:
        """By currency: what a roster like this has if its list says nothing."""
        limits = {key: limit for key, limit in self.tree.default_limits.items() if limit}
        size = priced_size(self.tree)
        return {**limits, self.tree.book.main_currency: size} if size else limits


def _gives_way(default: Node, named: Place) -> bool:
    if default.key == named.key:
        return True
    groups = [[group.key for group in place.groups] for place in (default.place, named)]
    if not groups[1] or groups[0] != groups[1]:
        return False
    return not any(bound.limit > 0 and bound.counts_its_owner for bound in bounds_of(default, only_least=True))


def usual_force(rules: CommunityRules, faction: str) -> Choices:
    if faction not in rules.factions:
        example = next((each.name for each in rules.factions.values()), refuse.ITS_NAME())
        raise InputError(refuse.LIST_NEEDS_FACTION(game=rules.title, example=example))
    return rules.start(Choices(faction=faction))


def as_new(headers: Choices, made: Choices) -> Choices:
    """Options lose the ids that building gave them, which the roster's own edits would use again."""
    lines = (replace(each, options=_unnumbered(each.options)) for each in made.selections)
    return replace(headers, selections=tuple(sorted(lines, key=lambda each: each.line)), forces=made.forces)


def _unnumbered(options: tuple[Selection, ...]) -> tuple[Selection, ...]:
    return tuple(replace(each, line=0, options=_unnumbered(each.options)) for each in options)
