"""The parts of a BattleScribe tree, read the same way whatever the format version from 1.15 to 2.03."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Any

from catalog.rosterfile import sentences as say
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.sentences import DEEP_SELECTIONS
from catalog.text import clean_line, clean_text

Node = Mapping[str, Any]
# Format 1.x has one nameless cost, in a `points` attribute.
LEGACY_COST = "points"
_LONGEST_USUAL_STAT = 80
_TABLE_RULE = re.compile(r"-{3}:? ?\||\| ?:?-{3}")
_ITALICS = re.compile(r"(?<![\w*])\*([^\W\d][^*\n]{0,500}?)(?<=\S)\*(?![\w*])")


def items(node: Node, name: str) -> list[Node]:
    found = node.get(name) or []
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise InputError(say.NOT_A_LIST(field=name))
    return found


def raw_text(node: Node, *names: str) -> str:
    value = next((node[name] for name in names if node.get(name) not in (None, "")), "")
    if isinstance(value, dict | list):
        raise InputError(say.NOT_TEXT(field=names[0]))
    return str(value)


def prose(node: Node, *names: str) -> str:
    """`*`, `**` and `^^` mark emphasis and keywords in newer data. Only pairs go: a lone one is a footnote."""
    text = clean_text(raw_text(node, *names).replace("\xa0", " "))
    for mark in ("^^", "**"):
        if mark in text:
            text = re.sub(f"{re.escape(mark)}(.{{1,2000}}?){re.escape(mark)}", r"\1", text, flags=re.DOTALL)
    return _ITALICS.sub(r"\1", text) if "*" in text else text


def marked_up(node: Node, name: str, plain: str) -> str:
    """The text with its Markdown, or nothing where `plain` is all that there is to it."""
    text = clean_text(raw_text(node, name).replace("\xa0", " "))
    return text if text != plain or _TABLE_RULE.search(text) else ""


def name_of(node: Node, *names: str) -> str:
    name = raw_text(node, *(names or ("name",)))
    return (_usual_name if len(name) <= _LONGEST_USUAL_STAT else _name)(name)


def _name(text: str) -> str:
    return clean_line(prose({"name": text}, "name"))


_usual_name = lru_cache(maxsize=8192)(_name)


def is_true(node: Node, name: str) -> bool:
    return raw_text(node, name).strip().lower() in ("true", "1")


def amount(node: Node, name: str, default: int = 0) -> Decimal:
    text = raw_text(node, name).strip()
    try:
        value = Decimal(text or default)
        if not value.is_finite() or abs(value) > 10**12:
            raise InvalidOperation
    except ArithmeticError as error:
        raise InputError(say.NOT_A_NUMBER(text=text[:30], field=name, name=name_of(node))) from error
    return round(value, 4)


def number_of(selection: Node) -> int:
    return max(0, int(amount(selection, "number", 1)))


def costs_of(node: Node, wrapper: str = "costs", legacy: str = "points") -> dict[str, tuple[str, Decimal]]:
    """Each cost by its type's id, with its name."""
    costs = {
        raw_text(cost, "typeId", "costTypeId") or name_of(cost): (name_of(cost), amount(cost, "value"))
        for cost in items(node, wrapper)
    }
    return costs or ({LEGACY_COST: (LEGACY_COST, amount(node, legacy))} if legacy in node else {})


def _own_and_categories(node: Node, name: str) -> Iterator[Node]:
    return (item for holder in (node, *items(node, "categories")) for item in items(holder, name))


def rules_of(node: Node) -> Iterator[Rule]:
    for rule in _own_and_categories(node, "rules"):
        if not is_true(rule, "hidden"):
            text = prose(rule, "description")
            marked, is_linked = marked_up(rule, "description", text), not is_true(rule, "noindex")
            aliases = tuple(filter(None, raw_text(rule, "aliasLines").splitlines()))
            yield Rule(name_of(rule), text, marked, is_true(rule, "isCore"), aliases, is_linked)


def _stat_of(characteristic: Node) -> Stat:
    name, value = raw_text(characteristic, "name"), raw_text(characteristic, "$text", "value")
    return (_usual_stat if len(name + value) <= _LONGEST_USUAL_STAT else _stat)(name, value)


def _stat(name: str, value: str) -> Stat:
    text = prose({"value": value}, "value")
    return Stat(name_of({"name": name}), text, marked=marked_up({"value": value}, "value", text))


# A game has a hundred thousand stats, and a few hundred different ones.
_usual_stat = lru_cache(maxsize=4096)(_stat)


def profiles_of(node: Node) -> Iterator[Profile]:
    for profile in _own_and_categories(node, "profiles"):
        if not is_true(profile, "hidden"):
            stats = map(_stat_of, items(profile, "characteristics"))
            kind = name_of(profile, "typeName", "profileTypeName")
            yield Profile(name_of(profile), tuple(stats), kind, is_core=is_true(profile, "isCore"))


def subtree(selection: Node, depth: int = 1) -> Iterator[Node]:
    if depth > MAX_NESTING:
        raise InputError(DEEP_SELECTIONS(most=MAX_NESTING))
    yield selection
    for child in items(selection, "selections"):
        yield from subtree(child, depth + 1)


def forces_in(node: Node, depth: int = 1) -> Iterator[Node]:
    if depth > MAX_NESTING:
        raise InputError(say.DEEP_FORCES(most=MAX_NESTING))
    for force in items(node, "forces"):
        yield force
        yield from forces_in(force, depth + 1)


def selections_in(force: Node) -> Iterator[tuple[Node, str]]:
    """A force's own selections, each with its heading. Format 1.15 files them under categories."""
    for selection in items(force, "selections"):
        primary = (name_of(category) for category in items(selection, "categories") if is_true(category, "primary"))
        yield selection, next(primary, "")
    for category in items(force, "categories"):
        for selection in items(category, "selections"):
            yield selection, name_of(category)
