"""A tap or a typed number on one of a line's options goes in; the line is changed, with all that follows from it."""

from urllib.parse import unquote

from catalog.engines.community.bounds import offered, span_of
from catalog.engines.community.editing import MAX_COUNT, Editor
from catalog.engines.community.forces import tidy_name
from catalog.engines.community.nodes import Node
from catalog.engines.community.option_rows import counter_of
from catalog.engines.community.options import Place
from catalog.engines.community.trees import place_in
from catalog.engines.community.wrappers import is_wrapper
from catalog.rules.errors import MAX_NESTING, Conflict
from catalog.rules.protocol import APART, OPTION_CHANGED
from catalog.rules.typed_counts import TypedCount


def change_option(editor: Editor, line: Node, path: str, change: int | TypedCount) -> None:
    """`path` is a pick's id, then for what is not picked the keys of any wrappers on the way, and its own."""
    wanted, *keys = map(unquote, path.split("/", MAX_NESTING))
    node = line if wanted == "0" else next((each for each in line.selections() if str(each.id) == wanted), None)
    if node is None or (node is line and not keys):
        raise Conflict(OPTION_CHANGED)
    fixed = _fixed_numbers(line)
    for key in keys[:-1]:
        place = _place(node, key)
        node = _last_of(node, place) or _pick(editor, node, place, 1)
    if isinstance(change, TypedCount):
        _set_typed(editor, node, _place(node, keys[-1]) if keys else None, change)
    elif keys:
        _change_unpicked(editor, node, keys[-1], change)
    elif change != APART:
        editor.set_count(node, node.count + change * node.option.step)
    elif node.count > 1:
        editor.set_count(editor.duplicate(node), 1)
        editor.set_count(node, node.count - 1)
    _drop_empty_wrappers(editor, node if keys else node.parent)
    _follow_fixed_numbers(editor, line, fixed)


def _place(parent: Node, key: str) -> Place:
    if (place := place_in(parent, key)) is None:
        raise Conflict(OPTION_CHANGED)
    return place


def _last_of(parent: Node, place: Place) -> Node | None:
    return next((child for child in reversed(parent.children) if child.key == place.key), None)


def _pick(editor: Editor, parent: Node, place: Place, count: int = 0) -> Node:
    """With no count, as many as it needs."""
    editor.make_room(parent, place)
    pick = editor.add(parent, place.key, count or int(span_of(offered(parent, place))[0]) or place.option.step)
    editor.give_way_to(pick)
    return pick


def _set_typed(editor: Editor, node: Node, place: Place | None, typed: TypedCount) -> None:
    """With a place, `node` is the parent of an option that may not be picked yet."""
    if pick := _last_of(node, place) if place else node:
        typed.check(tidy_name(pick), pick.count, most=MAX_COUNT)
        editor.set_count(pick, typed.wanted)
    elif place and typed.wanted:
        typed.check(tidy_name(offered(node, place)), 0, most=MAX_COUNT)
        _pick(editor, node, place, typed.wanted)


def _change_unpicked(editor: Editor, parent: Node, key: str, step: int) -> None:
    if step < 0 and place_in(parent, key) is None and any(lost.key == key for lost in parent.lost):
        parent.lost = [lost for lost in parent.lost if lost.key != key]
        return
    if step < 1:
        raise Conflict(OPTION_CHANGED)
    place = _place(parent, key)
    if (twin := _last_of(parent, place)) is None:
        _pick(editor, parent, place)
    # A second tap, from a page that has yet to show the first.
    elif counter_of(twin, "", twin.count).most != 1 and not _is_only_one(parent, twin):
        editor.set_count(twin, twin.count + place.option.step)


def _is_only_one(parent: Node, pick: Node) -> bool:
    return any(counter_of(offered(parent, group), "", 1).most == 1 for group in pick.place.groups[-1:])


def _drop_empty_wrappers(editor: Editor, node: Node | None) -> None:
    while node and not (node.children or node.lost) and is_wrapper(node) and not counter_of(node, "", 1).least:
        editor.set_count(node, 0)
        node = node.parent


def _fixed_numbers(line: Node) -> dict[tuple[Node, str], int]:
    """The picks of a unit whose number the rules leave no choice in, by parent and key."""
    found = {}
    for node in line.selections():
        if node.parent and node.option.modifiers:
            total = sum(twin.count for twin in node.parent.children if twin.key == node.key)
            if (counter := counter_of(node, "", total)).least == counter.most:
                found[node.parent, node.key] = int(counter.least)
    return found


def _follow_fixed_numbers(editor: Editor, line: Node, before: dict[tuple[Node, str], int]) -> None:
    """Where an option has moved such a number, as one that doubles a unit does, the largest stack follows it."""
    for (parent, key), number in _fixed_numbers(line).items():
        if before.get((parent, key), number) != number and parent.number:
            stacks = sorted((child for child in parent.children if child.key == key), key=lambda child: -child.count)
            missing = number - sum(stack.count for stack in stacks)
            if missing > 0:
                editor.grow(stacks, missing)
            for stack in stacks if missing < 0 else ():
                change = max(missing, -stack.count)
                editor.set_count(stack, stack.count + change)
                missing -= change
