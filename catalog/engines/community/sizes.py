"""Sizes of battle. The format has no word for them: they are the set-up options that bring a limit."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from catalog.engines.community.books import System
from catalog.engines.community.bounds import bounds_of, can_be_picked
from catalog.engines.community.editing import Editor
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.trees import Tree
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_POINTS
from catalog.rules.protocol import Ids


def priced_size(tree: Tree) -> Decimal | None:
    """The limit that the data gives the chosen size of battle: by a cap on the whole roster, or else in its name."""
    main = tree.book.main_currency
    for force in tree.root.forces[:1] if main else ():
        caps = [b for b in bounds_of(force) if b.constraint.is_most and b.constraint.query.field == main]
        if limits := [cap.limit for cap in caps if cap.limit > 0 and not cap.constraint.query.child]:
            return min(limits)
        words = rf"points?|pts?|{re.escape(tree.book.name_of(main))}"
        for node in (each for line in _settings(force, main) for each in line.selections() if each.place.groups):
            found = re.findall(rf"(?<![\d,+])(\d[\d,]{{1,10}})[ -]?(?:{words})\b", node.option.name, re.IGNORECASE)
            if (
                found
                and not node.option.costs.get(main)
                and 0 < (size := int(found[-1].replace(",", ""))) <= MAX_POINTS
            ):
                return Decimal(size)
    return None


def _settings(force: Node, main: str) -> list[Node]:
    return [line for line in force.children if line.option.type == "upgrade" and not line.option.costs.get(main)]


def with_fitting_size(system: System, choices: Choices) -> Choices:
    """In whichever force it is chosen: the smallest size that holds the roster's limit, or else the largest."""
    if choices.limit is None or not choices.forces:
        return choices
    editor = Editor(system, choices, first_id=Ids().past(choices.selections).first_option)
    main, has_changed = editor.tree.book.main_currency, False
    for line in [line for force in editor.tree.root.all_forces() for line in _settings(force, main)]:
        for group in (place for place in line.option.places() if place.option.is_group):
            if sizes := sizes_in(system, choices, line, group):
                wanted = sizes[min((size for size in sizes if size >= choices.limit), default=max(sizes))]
                if [pick.key for pick in _picks(line, group)] != [wanted.key]:
                    _clear(editor, line, group)
                    editor.add(line, wanted.key)
                    has_changed = True
    return editor.choices() if has_changed else choices


def sizes_in(system: System, choices: Choices, line: Node, group: Place) -> dict[Decimal, Place]:
    """Each option is tried with nothing else in the roster. A group of sizes has several, and no two alike."""
    editor = Editor(system, replace(choices, selections=()))
    alone = editor.attach(editor.tree.root.forces[0], line.place, 1)
    found = []
    for place in _options(alone, group):
        editor.attach(alone, place, 1)
        if size := priced_size(editor.tree):
            found.append((size, place))
        _clear(editor, alone, group)
    sizes = dict(found)
    return sizes if len(sizes) == len(found) > 1 else {}


def _options(line: Node, group: Place) -> Iterator[Place]:
    return (place for place in entries_in(group.members()) if can_be_picked(line, place))


def _picks(line: Node, group: Place) -> list[Node]:
    return [pick for pick in line.children if any(each.key == group.key for each in pick.place.groups)]


def _clear(editor: Editor, line: Node, group: Place) -> None:
    for pick in _picks(line, group):
        editor.set_count(pick, 0)
