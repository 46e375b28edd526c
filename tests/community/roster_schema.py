"""What BattleScribe's 2.03 schema asks of the parts of a roster that we write, and where we go beyond it."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import fromstring

NAMESPACE = "{http://www.battlescribe.net/schema/rosterSchema}"
TEXT, WHOLE, DECIMAL, FLAG = r"(?s).*", r"\+?[0-9]+", r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)", "true|false|1|0"


@dataclass(frozen=True)
class Shape:
    """Attributes with the pattern of their values, and children in their order: each at most once, unless `repeats`."""

    required: dict = field(default_factory=dict)
    optional: dict = field(default_factory=dict)
    children: tuple = ()
    repeats: bool = False
    has_text: bool = False


def _texts(*names):
    return dict.fromkeys(names, TEXT)


def _list_of(item):
    return Shape(children=(item,), repeats=True)


_PART = _texts("id", "name", "entryId")
_PART_MAY = _texts("entryGroupId", "customName", "publicationId", "page")
_PART_HOLDS = ("customNotes", "rules", "profiles")
_INFO_MAY = {**_texts("name", "publicationId", "page"), "hidden": FLAG}
_COST = Shape({**_texts("name", "typeId"), "value": DECIMAL})
SCHEMA = {
    "roster": Shape(
        _texts("id", "name", "gameSystemId"),
        {**_texts("battleScribeVersion", "gameSystemName"), "gameSystemRevision": WHOLE},
        ("costs", "costLimits", "forces", "customNotes"),
    ),
    "force": Shape(
        {**_PART, "catalogueId": TEXT},
        {**_PART_MAY, "catalogueName": TEXT, "catalogueRevision": WHOLE},
        (*_PART_HOLDS, "selections", "categories", "forces"),
    ),
    "selection": Shape(
        {**_PART, "number": WHOLE, "type": "unit|model|upgrade"},
        _PART_MAY,
        (*_PART_HOLDS, "selections", "costs", "categories"),
    ),
    "category": Shape(_PART, {**_PART_MAY, "primary": FLAG}, _PART_HOLDS),
    "profile": Shape(_texts("id", "typeId"), {**_INFO_MAY, "typeName": TEXT}, ("characteristics",)),
    "characteristic": Shape(_texts("name", "typeId"), has_text=True),
    "rule": Shape(_texts("id"), _INFO_MAY, ("description",)),
    "cost": _COST,
    "costLimit": _COST,
    "customNotes": Shape(has_text=True),
    "description": Shape(has_text=True),
    "categories": _list_of("category"),
    **{
        f"{item}s": _list_of(item)
        for item in ("force", "selection", "profile", "characteristic", "rule", "cost", "costLimit")
    },
}

# New Recruit's extensions, each with who needs it. docs/community.md lists them.
EXTENSIONS = {
    "selection has from": "Yellowscribe, to tell a unit's chosen wargear from what it must give to a model",
    "selection has group": "our own reader, to count a unit's models",
    "selection holds associations": "our own reader, to attach a leader to its unit",
}


def breaches(xml):
    """Each way in which a .ros departs from the schema, once."""
    root = fromstring(xml)
    return set(_breaches(root)) if root.tag == f"{NAMESPACE}roster" else {f"the root is {root.tag}"}


def _tag(element):
    return element.tag.removeprefix(NAMESPACE)


def _breaches(element):
    tag = _tag(element)
    shape = SCHEMA[tag]
    patterns = shape.required | shape.optional
    yield from (f"{tag} lacks {name}" for name in shape.required if name not in element.attrib)
    for name, value in element.attrib.items():
        if name not in patterns:
            yield f"{tag} has {name}"
        elif not re.fullmatch(patterns[name], value):
            yield f"{tag} has {name}={value}"
    own_text = "".join([element.text or "", *(child.tail or "" for child in element)])
    if own_text.strip() and not shape.has_text:
        yield f"{tag} holds text"
    places = []
    for child in element:
        if _tag(child) in shape.children:
            places.append(shape.children.index(_tag(child)))
            yield from _breaches(child)
        else:
            yield f"{tag} holds {_tag(child)}"
    if not shape.repeats and places != sorted(set(places)):
        yield f"{tag} has its children out of order"
