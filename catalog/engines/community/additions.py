"""One thing to add to a roster, how it is made, and how a button carries it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from math import floor
from urllib.parse import quote, unquote

from catalog.engines.community import sentences as say
from catalog.engines.community.books import System
from catalog.engines.community.bounds import can_be_picked, offered, span_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.forces import tidy_name
from catalog.engines.community.least_price import open_groups
from catalog.engines.community.naming import subject_of
from catalog.engines.community.nodes import FORCE, Node
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.stacking import joined_to_twin, stands_in_stacks
from catalog.engines.community.trees import place_in
from catalog.engines.community.values import cost_with_options
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import Conflict, InputError
from catalog.rules.protocol import Ids
from catalog.rules.sentences import copies

MOST_COPIES = 40
_MOST_CHOICES, _ANSWERS_TRIED = 16, 8  # for the compulsory choices of one addition
_CODE = re.compile(r"(\d{1,9}) (\d{1,12}) (\d{1,2}) ([01]) (\S+)", re.ASCII)


@dataclass(frozen=True)
class Addition:
    """`count` more of the last of `keys`, inside the others, which are picked on the way.

    `holder` is the line of a force or of a unit, and `pick` the id of an option within that unit, or 0.
    With `in_new_force`, it goes into another force of the holder's kind.
    """

    holder: int
    keys: tuple[str, ...]
    pick: int = 0
    count: int = 1
    in_new_force: bool = False

    @property
    def code(self) -> str:
        keys = "/".join(quote(key, safe=":") for key in self.keys)
        return f"{self.holder} {self.pick} {self.count} {int(self.in_new_force)} {keys}"


def read_addition(code: str) -> Addition:
    found = _CODE.fullmatch(code)
    if not found or not 1 <= int(found[3]) <= MOST_COPIES:
        raise InputError(say.NOT_A_SUGGESTION())
    keys = tuple(map(unquote, found[5].split("/")))
    return Addition(int(found[1]), keys, int(found[2]), int(found[3]), found[4] == "1")


@dataclass(frozen=True)
class Made:
    """The roster afterwards, and what was done. `chosen` are the compulsory choices that were made for the player."""

    choices: Choices
    lines_made: int
    name: str
    count: int
    unit: str = ""
    force: str = ""
    replaced: str = ""
    in_all: int = 0  # where the unit had some already
    chosen: tuple[str, ...] = ()


def make(system: System, choices: Choices, addition: Addition, ids: Ids) -> Made:
    first_id = max(ids.first_option, *(each.line for each in _everything(choices.selections)), 0)
    editor = Editor(system, choices, ids.lines_made, first_id)
    parent = _parent_for(editor, addition)
    had = {node: tidy_name(node) for node in parent.children}
    node, chosen = parent, list[str]()
    for depth, key in enumerate(addition.keys, 1):
        place = place_in(node, key)
        if place is None or not can_be_picked(node, place):
            raise Conflict(say.SUGGESTION_OUTDATED())
        if node.kind != FORCE:
            editor.make_room(node, place)
        node = add_to(editor, node, place, addition.count if depth == len(addition.keys) else 1)
    for new in [child for child in parent.children if child not in had]:
        chosen += make_choices(editor, new)
    replaced = next((name for old, name in had.items() if not old.count), "")
    editor.settle()
    made = Made(editor.choices(), editor.lines_made, tidy_name(node), addition.count, chosen=tuple(chosen))
    if parent.kind != FORCE:
        in_all = sum(each.count for each in parent.children if each.key == node.key) if node in had else 0
        return replace(made, unit=_taker_of(node), replaced=replaced, in_all=in_all)
    if addition.in_new_force:
        return replace(made, force=say.IN_NEW_FORCE(force=tidy_name(parent)))
    if len(editor.tree.forces) > 1:
        made = replace(made, force=say.IN_FORCE(force=subject_of(parent)))
    return replace(made, choices=joined_to_twin(made.choices, node.id)) if stands_in_stacks(node) else made


def _taker_of(pick: Node) -> str:
    """The model that carries it, such as a regiment's champion, or else its line."""
    line = pick.top
    models = (each for each in pick.upwards() if each is not pick and each.option.type == "model")
    return copies(line.count, subject_of(next(models, line)))


def _everything(selections: tuple[Selection, ...]) -> Iterator[Selection]:
    for selection in selections:
        yield selection
        yield from _everything(selection.options)


def _parent_for(editor: Editor, addition: Addition) -> Node:
    if force := editor.tree.forces.get(addition.holder):
        return editor.add_force(force.key, force.book.id, force.parent) if addition.in_new_force else force
    line = editor.tree.lines.get(addition.holder)
    if line and not addition.pick:
        return line
    if line and (pick := next((each for each in line.selections() if each.id == addition.pick), None)):
        return pick
    raise Conflict(say.SUGGESTION_OUTDATED())


def largest_stack(parent: Node, place: Place) -> Node | None:
    return max((each for each in parent.children if each.key == place.key), key=lambda each: each.count, default=None)


def add_to(editor: Editor, parent: Node, place: Place, count: int) -> Node:
    """More of an option that is there already are equipped as most of those are."""
    if parent.kind != FORCE and (stack := largest_stack(parent, place)):
        editor.set_count(stack, stack.count + count)
        return stack
    return editor.add(parent, place.key, count)


def make_choices(editor: Editor, node: Node) -> list[str]:
    """Answers each compulsory choice that is open in it, as cheaply as it can, and names the answers."""
    names = Counter[str]()
    for _ in range(_MOST_CHOICES):
        question = next(((each, *group) for each in (node, *node.selections()) for group in open_groups(each)), None)
        if question is None:
            break
        parent, group, needed = question
        answers = list(islice(_answers(editor, parent, group, needed), _ANSWERS_TRIED))
        if not answers:
            break
        _, place, count = min(answers, key=lambda answer: answer[0])
        names[tidy_name(add_to(editor, parent, place, count))] += count
    return [copies(count, name) for name, count in names.items()]


def _answers(editor: Editor, parent: Node, group: Place, needed: int) -> Iterator[tuple[Decimal, Place, int]]:
    """Each with its price for one copy, and how many of it there is room for. None is sought past a free one."""
    before = cost_with_options(parent.top)
    for place in entries_in(group.members()):
        room = span_of(offered(parent, place))[1]
        count = needed if room is None else min(needed, floor(room))
        if count > 0 and can_be_picked(parent, place):
            pick = editor.add(parent, place.key, count)
            price = (cost_with_options(parent.top) - before) / count
            editor.set_count(pick, 0)
            yield price, place, count
            if not price:
                return
