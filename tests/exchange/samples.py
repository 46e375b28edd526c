"""One small invented roster, in each form that other builders save."""

import copy
import json
import zipfile
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
SINGULAR = {"categories": "category", "costLimits": "costLimit"}


def profile(name, kind, hidden=False, **stats):
    characteristics = [{"name": column, "$text": value} for column, value in stats.items()]
    return {"name": name, "typeName": kind, "hidden": hidden, "characteristics": characteristics}


def selection(name, kind, number=1, cost=0, **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " gold", "typeId": "g", "value": cost}],
        **more,
    }


def roster():
    bow = selection("Bow", "upgrade", 5, 10, profiles=[profile("Bow", "Weapon", Range='18"', Shots="2", Power="3")])
    archer = selection(
        "Archer", "model", 5, 40, selections=[bow], profiles=[profile("Archer", "Body", M="5", A="1", W="2")]
    )
    rules = [
        {"name": "Volley", "description": "A **^^<BANNER>^^** unit\nshoots\xa0twice."},
        {"name": "Secret", "description": "Unseen.", "hidden": True},
    ]
    categories = [{"name": "Line", "primary": True}, {"name": "Infantry", "primary": False}]
    archers = selection(
        "Archers", "unit", customName="The Reeds", selections=[archer], rules=rules, categories=categories
    )
    ogre = selection("Ogre", "upgrade", 1, 60, profiles=[profile("Ogre", "Body", M="6", A="4", W="8")])
    size = selection("Battle Size", "upgrade", selections=[selection("Skirmish", "upgrade")])
    inner = {"name": "Reserve", "catalogueName": "Marsh Folk", "selections": [ogre]}
    force = {"name": "Host", "catalogueName": "Marsh Folk", "selections": [size, archers], "forces": [inner]}
    force["rules"] = inner["rules"] = [{"name": "Bog Born", "description": "Mud never slows them."}]
    return {
        "name": "Fen Patrol",
        "battleScribeVersion": 2.03,
        "gameSystemName": "Mudlark",
        "gameSystemRevision": 7,
        "costs": [{"name": " gold", "typeId": "g", "value": 110.0}],
        "costLimits": [{"name": " gold", "typeId": "g", "value": 150}],
        "forces": [force],
    }


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def _fill(element, node):
    for name, value in node.items():
        if isinstance(value, list):
            wrapper = SubElement(element, name)
            for item in value:
                _fill(SubElement(wrapper, SINGULAR.get(name, name[:-1])), item)
        elif name == "$text":
            element.text = value
        elif name in ("description", "customNotes"):
            SubElement(element, name).text = value
        else:
            element.set(name, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def as_xml(tree, root="roster"):
    return tostring(_fill(Element(root, xmlns=NAMESPACE), tree), "utf-8", xml_declaration=True)


def zipped(data, name="any name.ros"):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return out.getvalue()


def as_version_2_01(node):
    renamed = {"typeName": "profileTypeName", "typeId": "costTypeId", "$text": "value"}
    return {renamed.get(k, k): list(map(as_version_2_01, v)) if isinstance(v, list) else v for k, v in node.items()}


def as_version_1_15(node):
    node = copy.deepcopy(node)
    for wrapper, attribute in (("costs", "points"), ("costLimits", "pointsLimit")):
        if wrapper in node:
            node[attribute] = node.pop(wrapper)[0]["value"]
    for each in node.get("profiles", []):
        del each["typeName"]
    for wrapper in ("forces", "selections"):
        node[wrapper] = list(map(as_version_1_15, node.get(wrapper, [])))
    if "catalogueName" in node:
        node["categories"] = [{"name": "Line", "selections": node.pop("selections")}]
    return node
