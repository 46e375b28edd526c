"""A community roster's forces, limits and units as our JSON. What the revision lacks is kept, under its name."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from catalog.engines.community import refusals as refuse
from catalog.engines.community.editing import MAX_COUNT, MAX_FORCES, MAX_SELECTIONS, Editor
from catalog.engines.community.lists.building import as_new, usual_force
from catalog.engines.community.lists.names import Names
from catalog.engines.community.nodes import Node
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.trees import Tree, place_in
from catalog.lists.json_fields import Item, names_in, read_each, text_in, whole_in
from catalog.lists.language import as_in_english
from catalog.rules.choices import Choices, ForceChoice, Selection
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.line_changes import changes_from_json, changes_to_json
from catalog.rules.numbers import as_json, read_limit, with_thousands
from catalog.text import visible

_LONGEST_KEY = 2_000


def write(rules: CommunityRules, choices: Choices) -> dict[str, Any]:
    """Forces and units refer to each other by their places in these lists, counted from 1."""
    tree = Tree(rules.system, choices)
    choices = tree.choices()  # for the names that things have now
    forces = {force.line: number for number, force in enumerate(choices.forces, 1)}
    lines = {each.line: number for number, each in enumerate(choices.selections, 1)}
    names = {key: currency.name.strip() for key, currency in tree.book.currencies.items()}
    return {
        "limits": [{"key": key, "name": names.get(key, ""), "limit": as_json(limit)} for key, limit in choices.limits],
        "forces": [
            {"key": force.key, "name": force.label, "faction": force.catalogue}
            | _given(inside=forces.get(force.parent), nickname=force.nickname, note=force.note)
            for force in choices.forces
        ],
        "units": [
            _given(force=forces.get(each.force), joins=lines.get(each.joins)) | _written(each)
            for each in choices.selections
        ],
    }


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _written(chosen: Selection) -> dict[str, Any]:
    names = _given(nickname=chosen.nickname, note=chosen.note, changes=changes_to_json(chosen.changes))
    options = list(map(_written, chosen.options))
    return {"key": chosen.key, "name": chosen.label, "count": chosen.count, **names, "options": options}


def read(rules: CommunityRules, headers: Choices, data: Mapping[str, Any]) -> Choices:
    forces = _forces(data.get("forces") or [])
    if not forces:
        forces = usual_force(rules, headers.faction).forces
    faction = data.get("faction")
    key = _key(faction, "key") if isinstance(faction, dict) else ""
    limits = dict(read_each(data.get("limits") or [], "limit", 1, _limit))
    headers = replace(headers, faction=headers.faction or key or forces[0].catalogue, limits=tuple(limits.items()))
    reader = _Reader(Editor(rules.system, replace(headers, forces=forces)), forces)
    if not data.get("forces") and data.get("units") is None:
        return as_new(headers, usual_force(rules, headers.faction))
    reader.read_units(data.get("units") or [])
    return as_new(headers, reader.editor.choices())


def _key(item: Item, name: str) -> str:
    """An id is opaque, so its spaces stay."""
    text_in(item, name)
    key = visible(item.get(name) or "")
    if len(key) > _LONGEST_KEY:
        raise InputError(refuse.LONG_KEY(field=name, most=with_thousands(_LONGEST_KEY)))
    return key


def _limit(item: Item) -> tuple[str, Decimal]:
    return _key(item, "key"), as_in_english(read_limit, text_in(item, "limit"))


def _forces(items: Any) -> tuple[ForceChoice, ...]:
    forces: list[ForceChoice] = []
    depths = {0: 0}

    def read_force(item: Item) -> None:
        line, parent = len(forces) + 1, whole_in(item, "inside", 0, MAX_FORCES)
        if parent >= line:
            raise InputError(refuse.BAD_INSIDE())
        depths[line] = depths[parent] + 1
        if line > MAX_FORCES or depths[line] > MAX_NESTING:
            raise InputError(refuse.TOO_MANY_FORCES(most=MAX_FORCES, deepest=MAX_NESTING))
        key, faction = _key(item, "key"), _key(item, "faction")
        if not (key and faction):
            raise InputError(refuse.FORCE_NEEDS_KEYS())
        forces.append(ForceChoice(line, key, faction, parent, *names_in(item), _label(item)))

    read_each(items, "force", 1, read_force)
    return tuple(forces)


def _label(item: Item) -> str:
    return text_in(item, "name")[:_LONGEST_KEY]


class _Reader:
    def __init__(self, editor: Editor, forces: tuple[ForceChoice, ...]) -> None:
        self.editor, self._forces, self._lost = editor, len(forces), 0

    def read_units(self, items: Any) -> None:
        read_each(items, "unit", 1, lambda item: self._read_unit(item, len(items)))

    def _read_unit(self, item: Item, units: int) -> None:
        """Lines are numbered on from the forces, one for each unit, so a unit's place gives its line."""
        tree = self.editor.tree
        number, joins = whole_in(item, "force", 1, self._forces), whole_in(item, "joins", 0, units)
        joins, force = joins and joins + self._forces, tree.forces.get(number)
        changes = changes_from_json(item.get("changes") or {})
        if node := force and self._add(force, item, 1):
            node.joins, node.changes = joins, changes
            return
        self.editor.lines_made += 1
        lost = replace(self._as_given(item, 1), line=self.editor.lines_made, force=number, joins=joins)
        (force or tree.root).lost.append(replace(lost, changes=changes))

    def _add(self, parent: Node, item: Item, depth: int) -> Node | None:
        """None for a key that the revision lacks."""
        key, options = _key(item, "key"), item.get("options")
        place = place_in(parent, key) if key else Names(parent).find(parent, text_in(item, "name"))[0]
        if place is None:
            return None
        node = self.editor.add(parent, place.key) if options is None else self.editor.attach(parent, place, 1)
        self.editor.set_count(node, whole_in(item, "count", 1, MAX_COUNT))
        node.nickname, node.note = names_in(item)

        def read_option(option: Item) -> None:
            if not self._add(node, option, depth + 1):
                node.lost.append(self._as_given(option, depth + 1))

        if options:
            read_each(options, "option", depth + 1, read_option)
        return node

    def _as_given(self, item: Item, depth: int) -> Selection:
        self._lost += 1
        if self._lost > MAX_SELECTIONS:
            raise InputError(refuse.TOO_MANY_SELECTIONS(most=with_thousands(MAX_SELECTIONS)))
        options = read_each(item.get("options") or [], "option", depth + 1, lambda o: self._as_given(o, depth + 1))
        count = whole_in(item, "count", 1, MAX_COUNT)
        return Selection(_key(item, "key"), count, 1, *names_in(item), tuple(options), label=_label(item))
