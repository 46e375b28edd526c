"""Small helpers that write game data. Each takes its parts in any order, and files them under the right wrappers.

A thing's id is its name in lower case with hyphens, unless `id` is given. Other keywords become attributes.
"""

import json
import re
from copy import deepcopy
from itertools import count
from xml.etree.ElementTree import Element, fromstring, tostring

from catalog.engines.community.books import System
from catalog.engines.community.packing import packed_document

_numbers = count(1)


def slug(name):
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def _plural(tag):
    return tag.removesuffix("y") + "ies" if tag.endswith("y") else tag + "s"


def element(tag, /, *parts, text=None, **attributes):
    given = {name: value for name, value in attributes.items() if value is not None}
    made = Element(tag, {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in given.items()})
    made.text = text
    for part in parts:
        if isinstance(part, tuple):
            name, part = part
        elif part.tag == "description":
            made.append(part)
            continue
        else:
            name = _plural(part.tag)
        if made.find(name) is None:
            made.append(Element(name))
        made.find(name).append(deepcopy(part))
    return made


def shared(part):
    """A definition that only links reach."""
    return "shared" + _plural(part.tag[0].upper() + part.tag[1:]), part


def named(tag, name, /, *parts, **attributes):
    return element(tag, *parts, **{"id": slug(name), "name": name, **attributes})


def entry(name, *parts, type="upgrade", **attributes):
    return named("selectionEntry", name, *parts, type=type, **attributes)


def unit(name, *parts, **attributes):
    return entry(name, *parts, type="unit", **attributes)


def model(name, *parts, **attributes):
    return entry(name, *parts, type="model", **attributes)


def group(name, *parts, default=None, **attributes):
    return named("selectionEntryGroup", name, *parts, defaultSelectionEntryId=default, **attributes)


def force(name, *parts, **attributes):
    return named("forceEntry", name, *parts, **attributes)


def category(name, *parts, **attributes):
    return named("categoryEntry", name, *parts, **attributes)


def currency(name, **attributes):
    return named("costType", name, **{"defaultCostLimit": -1, **attributes})


def link(target, *parts, tag="entryLink", **attributes):
    """Its id is `to-TARGET`, so the key of what it places is `to-TARGET::TARGET`."""
    return element(tag, *parts, **{"id": f"to-{target}", "name": target, "targetId": target, **attributes})


def info_link(target, *parts, **attributes):
    return link(target, *parts, tag="infoLink", **attributes)


def tagged(target, *parts, **attributes):
    """A keyword of an entry, or a slot of a force."""
    return link(target, *parts, tag="categoryLink", **{"id": f"tag-{next(_numbers)}", **attributes})


def heading(target):
    return tagged(target, primary=True)


def uses(target, imports=True, **attributes):
    return link(target, tag="catalogueLink", importRootEntries=imports, **attributes)


def cost(value, of="pts"):
    return element("cost", name=of, typeId=of, value=value)


def _query(tag, parts, value, scope, attributes, **own):
    attributes = {"field": "selections", "shared": True, **own, **attributes}
    attributes["includeChildSelections"] = attributes.pop("deep", False)
    return element(tag, *parts, value=value, scope=scope, **attributes)


def least(value, scope="parent", **attributes):
    return _query("constraint", (), value, scope, attributes, type="min", id=f"least-{next(_numbers)}")


def most(value, scope="parent", **attributes):
    return _query("constraint", (), value, scope, attributes, type="max", id=f"most-{next(_numbers)}")


def exactly(value, scope="parent", **attributes):
    return least(value, scope, **attributes), most(value, scope, **attributes)


def when(kind, value, child, scope="parent", **attributes):
    return _query("condition", (), value, scope, attributes, type=kind, childId=child)


def conditions(kind, *parts, **attributes):
    return element("conditionGroup", *parts, type=kind, **attributes)


def local_group(kind, value, scope, *parts, **attributes):
    return _query("localConditionGroup", parts, value, scope, attributes, type=kind)


def per(value, child, scope="parent", **attributes):
    return _query("repeat", (), value, scope, attributes, childId=child, repeats=1)


def modifier(operation, field, value, *parts, **attributes):
    return element("modifier", *parts, type=operation, field=field, value=value, **attributes)


def association(name, child, *parts, scope="force", **attributes):
    return named("association", name, *parts, **{"childId": child, "scope": scope, "min": 0, "max": 1, **attributes})


def rule(name, text, *parts, **attributes):
    return named("rule", name, element("description", text=text), *parts, **attributes)


def profile_type(name, *columns):
    return named("profileType", name, *(named("characteristicType", c, id=slug(f"{name} {c}")) for c in columns))


def profile(name, kind, values, *parts, **attributes):
    """A column's id is that of the type and its own, as in `weapon-range`."""
    cells = (element("characteristic", name=c, typeId=slug(f"{kind} {c}"), text=str(v)) for c, v in values.items())
    attributes = {"id": slug(f"{name} {kind} profile"), "typeId": slug(kind), "typeName": kind, **attributes}
    return named("profile", name, *cells, *parts, **attributes)


def _file(tag, name, parts, attributes):
    namespace = f"http://www.battlescribe.net/schema/{tag}Schema"
    attributes = {"revision": 1, "battleScribeVersion": "2.03", "xmlns": namespace, **attributes}
    return tostring(named(tag, name, *parts, **attributes), encoding="utf-8", xml_declaration=True)


def system_file(name, *parts, **attributes):
    return _file("gameSystem", name, parts, attributes)


def catalogue_file(name, system, *parts, **attributes):
    return _file("catalogue", name, parts, {"gameSystemId": system, "gameSystemRevision": 1, **attributes})


def as_json(data):
    """The same file, as New Recruit saves it."""

    def tag(node):
        return node.tag.rpartition("}")[2]

    def typed(text):
        return json.loads(text) if re.fullmatch(r"true|false|0|-?[1-9]\d*(\.\d+)?", text) else text

    def values(node):
        found = {name: typed(text) for name, text in node.attrib.items()}
        found |= {tag(child): child.text or [values(item) for item in child] for child in node}
        return found | ({"$text": node.text} if node.text else {})

    root = fromstring(data)
    return json.dumps({tag(root): values(root)}).encode()


def system_of(files):
    """The engine's view of some files' contents."""
    documents = {document.id: document for document in map(packed_document, files)}
    return System(next(each for each in documents.values() if each.is_system), documents.get)
