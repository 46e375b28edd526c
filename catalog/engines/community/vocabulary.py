"""The constructs that the engine knows. Whatever else a file holds is named here, and never skipped silently."""

from collections.abc import Callable, Iterator

from catalog.engines.community import sentences as say
from catalog.engines.community.documents import listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.logic import TIER_OF, number_in, reach_of

IsId = Callable[[str], bool]

TYPE_SCOPES = {
    "unit": ("unit",),
    "model": ("model",),
    "model-or-unit": ("model", "unit"),
    "upgrade": ("upgrade",),
    "mount": ("mount",),
    "crew": ("crew",),
    "not-upgrade": ("unit", "model", "mount", "crew"),
}
COMPARISONS = ("equalTo", "notEqualTo", "atLeast", "atMost", "greaterThan", "lessThan", "always", "never")
ARITHMETIC = ("add", "subtract", "multiply", "divide", "modulo", "power", "min", "max")
RELATIONS = ("greater", "greaterOrEqual", "less", "lessOrEqual", "equal", "notEqual")
COUNTS = ("selections", "forces", "associations")  # any other field is a currency
MESSAGE_FIELDS = ("error", "warning", "info")
_SCOPES = {"self", "parent", "force", "roster", "ancestor", "root-entry", "primary-catalogue", "primary-category"}
_SCOPES |= {*TYPE_SCOPES, *(f"{scope}-self" for scope in (*TYPE_SCOPES, "root-entry"))}
_MODIFIED = {"name", "annotation", "description", "page", "hidden", "category", "readme", "primary", *MESSAGE_FIELDS}
_MODIFIED |= {"defaultAmount", "defaultSelectionEntryId", "publicationId", "book"}
_KINDS = {
    "modifier": set(TIER_OF),
    "modifierGroup": {"and"},
    "condition": {*COMPARISONS, "instanceOf", "notInstanceOf", "before"},
    "conditionGroup": {"and", "or", "not", "count", *ARITHMETIC, *RELATIONS},
    "localConditionGroup": set(COMPARISONS),
    "constraint": {"min", "max"},
}
_COMMON = {"id", "type", "comment", "name", "sortIndex"}
_QUERY = _COMMON | {"field", "scope", "value", "childId", "childName", "shared", "percentValue"}
_QUERY |= {"includeChildSelections", "includeChildForces"}
_ATTRIBUTES = {
    "modifier": _COMMON | {"field", "value", "scope", "affects", "join", "arg", "position", "automatic"},
    "modifierGroup": _COMMON,
    "condition": _QUERY,
    "conditionGroup": _COMMON | {"min", "max"},
    "localConditionGroup": _QUERY | {"repeats", "roundUp"},
    "repeat": _QUERY | {"repeats", "roundUp"},
    "constraint": _QUERY | {"automatic", "negative", "message"},
}
_ITEMS = (
    *_ATTRIBUTES,
    *("selectionEntryGroup", "entryLink", "infoLink", "infoGroup", "categoryLink", "catalogueLink", "forceEntryLink"),
    *("profile", "profileType", "characteristic", "characteristicType", "attribute", "attributeType", "rule"),
    *("cost", "costType", "publication", "association", "formatRule"),
)
_ELEMENTS = {
    *_ITEMS,
    *(f"{item}s" for item in _ITEMS),
    *(f"{kind}Entr{ending}" for kind in ("selection", "category", "force") for ending in ("y", "ies")),
    *(f"shared{kind}" for kind in ("SelectionEntries", "SelectionEntryGroups", "ForceEntries")),
    *("sharedProfiles", "sharedRules", "sharedInfoGroups"),
    *("gameSystem", "catalogue", "description", "comment", "readme", "alias"),
}
# What an element can hold and still have no rule of its own.
PLAIN_WRAPPERS = _ELEMENTS - {"modifiers", "modifierGroups", "constraints", "associations"}


def unknown_in(element: Element, is_id: IsId) -> str:
    """What we cannot apply in this one element, in words, or nothing."""
    tag = tag_of(element)
    if tag not in _ATTRIBUTES:
        return "" if tag in _ELEMENTS else say.STRANGE_ELEMENT(tag=tag[:40])
    given = element.attrib
    if tag in _KINDS and (kind := given.get("type", "and")) not in _KINDS[tag]:
        return say.STRANGE_TYPE(tag=tag, type=kind[:40])
    if not given.keys() <= _ATTRIBUTES[tag]:
        for name in sorted(given.keys() - _ATTRIBUTES[tag]):
            if given[name] not in ("", "false"):
                return say.STRANGE_ATTRIBUTE(tag=tag, attribute=name[:40])
    if tag == "conditionGroup" and next(listed_in(element, "repeats"), None) is not None:
        return say.STRANGE_REPEAT()
    scope, field = given.get("scope", ""), given.get("field", "")
    if scope not in _SCOPES and _is_strange(scope, is_id):
        return say.STRANGE_SCOPE(scope=scope[:40])
    if tag == "modifier":
        only = reach_of(given.get("affects", "")).only
        if only not in TYPE_SCOPES and _is_strange(only.partition(".")[0], is_id) and not is_id(only):
            return say.STRANGE_REACH(reach=only[:40])
        return say.STRANGE_MODIFIER(field=field[:40]) if field not in _MODIFIED and _is_strange(field, is_id) else ""
    if field not in COUNTS and _is_strange(field.removeprefix("limit::"), is_id):
        return say.STRANGE_COUNT(field=field[:40])
    if number_in(given.get("value") or "0") is None:
        return say.STRANGE_VALUE(tag=tag)
    return ""


def _is_strange(word: str, is_id: IsId) -> bool:
    """An id that leads nowhere does nothing, here as in other builders. A word is something that we don't know."""
    return bool(word) and not any(char.isdigit() for char in word) and not is_id(word)


def unknowns_under(element: Element, is_id: IsId, *, skip: tuple[str, ...] = ()) -> Iterator[str]:
    if what := unknown_in(element, is_id):
        yield what
        return
    for child in element:
        if tag_of(child) not in skip:
            yield from unknowns_under(child, is_id, skip=skip)
