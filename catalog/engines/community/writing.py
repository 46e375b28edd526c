"""A roster's tree goes in; what BattleScribe would save comes out: as New Recruit's JSON tree, or as XML."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from catalog.engines.community import elements
from catalog.engines.community.changes import changed_text
from catalog.engines.community.checks import totals_of
from catalog.engines.community.documents import listed_in, tag_of
from catalog.engines.community.formats import formatted
from catalog.engines.community.nodes import SELECTION, Node, category_view
from catalog.engines.community.options import SEPARATOR, Option
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import applied, costs_of, is_hidden, name_of, type_name_of
from catalog.rosterfile.units import summed_costs
from catalog.rules.names import times
from catalog.rules.numbers import show

Saved = dict[str, Any]
_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The schema fixes the order of an element's children.
_CHILDREN = {
    "roster": ("costs", "costLimits", "forces", "customNotes"),
    "force": ("customNotes", "rules", "profiles", "selections", "categories", "forces"),
    "selection": ("customNotes", "rules", "profiles", "selections", "costs", "categories", "associations"),
    "category": ("rules", "profiles"),
    "profile": ("characteristics",),
    "rule": ("description",),
}
# Units are made with the help of these, which the schema lacks.
_UNWRITTEN = {
    "selection": ("subType", "isHolder"),
    "category": ("hidden",),
    "rule": ("isCore", "aliasLines", "noindex"),
    "profile": ("isCore",),
}
_ITEMS = {"categories": "category"}
# Written even when empty. The schema requires these attributes, and Yellowscribe a rule's description.
_REQUIRED = ("id", "name", "entryId", "typeId", "description")


def id_of(node: Node) -> str:
    return f"line-{node.id}" if node.top is node else f"line-{node.top.id}-{node.id}"


def saved_roster(tree: Tree, name: str) -> Saved:
    system = tree.system.document
    return {
        "id": "roster",
        "name": name,
        "battleScribeVersion": "2.03",
        "gameSystemId": system.id,
        "gameSystemName": system.name,
        "gameSystemRevision": system.revision or "0",
        "customNotes": "\n".join(filter(None, [tree.given.notes, *left_out_of(tree)])),
        "costs": _saved_costs(tree.root, totals_of(tree)),
        "costLimits": _saved_costs(tree.root, tree.shared.limits),
        "forces": [saved_force(force) for force in tree.root.forces],
    }


def left_out_of(tree: Tree) -> Iterator[str]:
    """No other builder could read what the game lacks, so the file only tells of it."""
    lost = [times(each.count, each.label or each.key) for _, each in tree.lost()]
    for name in (*lost, *(each.label or each.key for each in tree.lost_forces)):
        yield f"Left out, since the game no longer has it: {' '.join(name.split())}"


def saved_force(force: Node, *, with_contents: bool = True) -> Saved:
    slots = ({"id": f"{id_of(force)}-{n}", **_category(force, s)} for n, s in enumerate(force.option.categories))
    return {
        **_named(force),
        "entryId": force.key,
        "catalogueId": force.book.id,
        "catalogueRevision": force.book.catalogue.revision or "0",
        "catalogueName": force.book.name,
        **_infos(force, (*force.book.infos, *force.option.infos)),
        "costs": _saved_costs(force, {key: cost for key, cost in costs_of(force).items() if cost}),
        "categories": list(slots),
        "selections": [saved_selection(child) for child in force.children] if with_contents else [],
        "forces": [saved_force(child) for child in force.forces] if with_contents else [],
    }


def saved_selection(node: Node, above: str = "") -> Saved:
    """`above` is the ids of the links followed to its parent."""
    groups = node.place.groups
    categories = [
        {"id": f"{id_of(node)}-{n}", **_category(node, category), **_infos(node, category.infos)}
        for n, category in enumerate(node.categories.values())
    ]
    return {
        **_named(node),
        "entryId": above + node.key,
        **({"entryGroupId": above + groups[-1].key} if groups else {}),
        "number": str(node.number),
        "type": node.option.type,
        "subType": node.option.element.get("subType", ""),
        "isHolder": _flag(_is_a_holder(node)),
        "from": "group" if groups else "entry",
        "group": SEPARATOR.join(group.option.name for group in groups),
        **_infos(node, (*node.option.infos, *(info for group in groups for info in group.option.infos))),
        "selections": [saved_selection(child, above + node.place.prefix) for child in node.children],
        "costs": _saved_costs(node, costs_of(node)),
        "categories": categories,
        **({"associations": [{"from": id_of(node), "to": f"line-{node.joins}"}]} if node.joins else {}),
    }


def _is_a_holder(node: Node) -> bool:
    """One of a group's options is a choice, though it be nothing but a name."""
    option = node.option
    is_bare = option.type == "upgrade" and not (option.infos or option.priced_in or node.nickname)
    return is_bare and not node.place.groups and bool(option.members)


def _named(node: Node) -> Saved:
    return {"id": id_of(node), "name": name_of(node), "customName": node.nickname, "customNotes": node.note}


def _category(node: Node, category: Option) -> Saved:
    name = name_of(category_view(node.force, category)) if "name" in category.modifiers else category.name
    is_primary = node.kind == SELECTION and category.id == node.primary
    return {"name": name, "entryId": category.id, "primary": _flag(is_primary), "hidden": _flag(category.is_hidden)}


def _flag(is_so: bool) -> str:
    return "true" if is_so else "false"


def _saved_costs(node: Node, costs: dict[str, Decimal]) -> list[Saved]:
    currencies = node.book.currencies
    return [
        {"name": currencies[key].name if key in currencies else key, "typeId": key, "value": show(cost)}
        for key, cost in costs.items()
    ]


def _shown(node: Node, infos: tuple[Option, ...]) -> Iterator[Option]:
    waiting, seen = list(reversed(infos)), set()
    while waiting:
        info = waiting.pop()
        if info not in seen and not is_hidden(node, info):
            seen.add(info)
            if info.kind == "infoGroup":
                waiting += reversed(info.infos)
            else:
                yield info


def _infos(node: Node, infos: tuple[Option, ...]) -> Saved:
    found: Saved = {"rules": [], "profiles": []}
    for info in _shown(node, infos) if infos else ():
        saved: Saved = {"id": info.key.replace(SEPARATOR, "-"), "name": name_of(node, info), "hidden": "false"}
        saved["isCore"] = _flag(info.sources[0][0].is_system)
        if info.kind == "rule":
            text = next((part.text or "" for part in info.element if tag_of(part) == "description"), "")
            saved["aliasLines"] = "\n".join(part.text or "" for part in info.element if tag_of(part) == "alias")
            saved["noindex"] = info.element.get("noindex", "")
            found["rules"].append({**saved, "description": changed_text(text, applied(node, "description", info))})
        elif info.kind == "profile":
            saved["typeId"] = info.element.get("typeId") or info.element.get("profileTypeId", "")
            stats = [_characteristic(node, info, each) for each in listed_in(info.element, "characteristics")]
            found["profiles"].append({**saved, "typeName": type_name_of(info), "characteristics": stats})
    return found


def _characteristic(node: Node, profile: Option, element: elements.Element) -> Saved:
    key = element.get("typeId") or element.get("characteristicTypeId", "")
    text = element.get("value") or element.text or ""
    if key in profile.modifiers or key in node.shared.reached_fields:
        text = changed_text(text, applied(node, key, profile))
    return {"name": element.get("name", ""), "typeId": key, "$text": formatted(node.book, key, text)}


def as_xml(roster: Saved) -> str:
    root = Element("roster")
    _write(root, {**roster, "forces": list(map(_with_costs_moved, roster["forces"])), "xmlns": _NAMESPACE})
    indent(root)
    text = tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{_NOT_IN_XML.sub("", text)}\n'


def _with_costs_moved(force: Saved) -> Saved:
    """The schema gives a force no costs. Its first selection bears them, so that the file still adds up."""
    selections = list(force["selections"])
    if force["costs"] and selections:
        summed = summed_costs([selections[0], force]).items()
        costs = [{"name": name, "typeId": key, "value": show(value)} for key, (name, value) in summed]
        selections[0] = {**selections[0], "costs": costs}
    return {**force, "selections": selections, "forces": list(map(_with_costs_moved, force["forces"]))}


def _write(element: Element, saved: Saved) -> None:
    children = _CHILDREN.get(element.tag, ())
    for name, value in saved.items():
        if name in _UNWRITTEN.get(element.tag, ()):
            continue
        if name == "$text":
            element.text = value
        elif isinstance(value, str) and name not in children:
            _set(element, name, value)
    for name in children:
        if isinstance(value := saved.get(name), str) and (value or name in _REQUIRED):
            SubElement(element, name).text = value
        elif value:
            wrapper = SubElement(element, name)
            for item in value:
                _write(SubElement(wrapper, _ITEMS.get(name, name.removesuffix("s"))), item)


def _set(element: Element, name: str, value: str) -> None:
    """A game's data may have a type or a revision that the schema does not allow."""
    if name == "type" and value not in ("unit", "model"):
        value = "upgrade"
    if name in ("gameSystemRevision", "catalogueRevision") and not re.fullmatch("[0-9]+", value):
        return
    if value or name in _REQUIRED:
        element.set(name, value)
