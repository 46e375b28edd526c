"""Constraints, modifiers and their conditions, read from elements into typed values. Nothing here evaluates them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from xml.etree.ElementTree import Element

from catalog.battlescribe.documents import MAX_DEPTH, is_set, listed_in, tag_of
from catalog.rules.errors import InputError

# New Recruit applies modifiers by kind, and in file order within one.
_TIERS = (
    ("set", "add", "remove", "set-primary", "unset-primary"),
    ("append", "prepend"),
    ("increment", "decrement", "multiply", "divide", "modulo", "power"),
    ("floor", "ceil"),
    ("cumulative-add", "cumulative-multiply", "cumulative-power", "replace"),
)
TIER_OF = {operation: tier for tier, operations in enumerate(_TIERS) for operation in operations}
_LARGEST = Decimal(10**12)


@dataclass(frozen=True, slots=True)
class Query:
    """Counts `field` of whatever is `child` within `scope`."""

    field: str
    scope: str
    child: str
    value: Decimal
    is_percent: bool
    is_deep: bool
    has_child_forces: bool


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    kind: str
    query: Query


@dataclass(frozen=True, slots=True, eq=False)
class ConditionGroup:
    kind: str
    members: tuple[Test, ...]
    least: Decimal | None
    most: Decimal | None


@dataclass(frozen=True, slots=True, eq=False)
class LocalGroup:
    """Counts the selections in its scope that each meet all its conditions."""

    kind: str
    query: Query
    members: tuple[Test, ...]
    repeats: int


Test = Condition | ConditionGroup | LocalGroup


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    query: Query
    repeats: int
    rounds_up: bool


@dataclass(frozen=True, slots=True, eq=False)
class Gate:
    """Whether, and how many times, a modifier or a group of them applies. A wide one is the same across a force."""

    tests: tuple[Test, ...]
    repeats: tuple[Repeat | LocalGroup, ...]
    element: Element
    is_wide: bool


@dataclass(frozen=True, slots=True)
class Reach:
    """What a modifier changes, going down from its scope. `info` is `profiles`, `rules` or nothing."""

    itself: bool = True
    entries: bool = False
    forces: bool = False
    is_recursive: bool = False
    only: str = ""
    info: str = ""
    info_type: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    """`reach` is None for one that changes only what it is written on."""

    operation: str
    field: str
    value: str
    gates: tuple[Gate, ...]
    scope: str
    reach: Reach | None
    join: str
    search: str
    position: int
    element: Element


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    id: str
    is_most: bool
    query: Query
    is_shared: bool
    is_automatic: bool
    may_be_negative: bool
    message: str
    element: Element


@lru_cache(maxsize=4096)
def number_in(text: str | None) -> Decimal | None:
    try:
        value = Decimal((text or "").strip())
    except ArithmeticError:
        return None
    return value if value.is_finite() and abs(value) <= _LARGEST and value.adjusted() > -20 else None


def _whole(element: Element, name: str, default: int) -> int:
    value = number_in(element.get(name))
    return default if value is None else int(value)


def query_of(element: Element) -> Query:
    return Query(
        field=element.get("field", "selections"),
        scope=element.get("scope", "parent"),
        child=element.get("childId", ""),
        value=number_in(element.get("value")) or Decimal(0),
        is_percent=is_set(element, "percentValue"),
        is_deep=is_set(element, "includeChildSelections"),
        has_child_forces=is_set(element, "includeChildForces"),
    )


def tests_of(element: Element) -> tuple[Test, ...]:
    return tuple(map(_test, listed_in(element, "conditions", "conditionGroups", "localConditionGroups")))


def _test(element: Element) -> Test:
    kind, tag = element.get("type", "and"), tag_of(element)
    if tag == "condition":
        return Condition(kind, query_of(element))
    if tag == "localConditionGroup":
        return LocalGroup(kind, query_of(element), tests_of(element), _whole(element, "repeats", 1))
    return ConditionGroup(kind, tests_of(element), number_in(element.get("min")), number_in(element.get("max")))


def _gates(element: Element) -> tuple[Gate, ...]:
    tests = tests_of(element)
    repeats: list[Repeat | LocalGroup] = [
        Repeat(query_of(each), _whole(each, "repeats", 1), is_set(each, "roundUp"))
        for each in listed_in(element, "repeats")
    ]
    # A local group that tests nothing is there to be counted.
    repeats += [test for test in tests if isinstance(test, LocalGroup) and test.kind == "always"]
    if not tests and not repeats:
        return ()
    return (Gate(tests, tuple(repeats), element, all(map(_is_wide, tests)) and all(map(_is_wide, repeats))),)


def _is_wide(test: Test | Repeat) -> bool:
    if isinstance(test, ConditionGroup):
        return all(map(_is_wide, test.members))
    return not isinstance(test, LocalGroup) and test.query.scope in ("force", "roster", "primary-catalogue")


def refuse_deep_logic(element: Element) -> None:
    level = list(listed_in(element, "modifiers", "modifierGroups", "constraints", "associations"))
    for _ in range(MAX_DEPTH):
        if not (level := [child for each in level for child in each]):
            return
    raise InputError(f"A rule nests at most {MAX_DEPTH} elements deep, and one of {element.get('name')} goes deeper.")


def modifiers_of(element: Element, above: tuple[Gate, ...] = ()) -> Iterator[Modifier]:
    """Groups are flattened: each modifier carries the gates of those that it is in."""
    for each in listed_in(element, "modifiers"):
        scope, affects = each.get("scope", ""), each.get("affects", "")
        is_relative = scope not in ("", "self") or affects not in ("", "self")
        yield Modifier(
            operation=each.get("type", "set"),
            field=each.get("field", ""),
            value=each.get("value", ""),
            gates=above + _gates(each),
            scope=scope or "self",
            reach=reach_of(affects) if is_relative else None,
            join=each.get("join", " "),
            search=each.get("arg", ""),
            position=_whole(each, "position", 0),
            element=each,
        )
    for group in listed_in(element, "modifierGroups"):
        yield from modifiers_of(group, above + _gates(group))


@lru_cache(maxsize=4096)
def reach_of(affects: str) -> Reach:
    """Reads `self.entries.forces.recursive.ID.profiles.Unit`, of which each part is optional."""
    parts, flags = affects.split("."), set()
    while parts and parts[0] in ("self", "entries", "forces", "recursive"):
        flags.add(parts.pop(0))
    end = next((place for place, part in enumerate(parts) if part in ("profiles", "rules")), len(parts))
    return Reach(
        itself="self" in flags or not flags & {"entries", "forces"},
        entries="entries" in flags,
        forces="forces" in flags,
        is_recursive="recursive" in flags,
        only=".".join(parts[:end]),
        info="".join(parts[end : end + 1]),
        info_type=".".join(parts[end + 1 :]),
    )


def constraints_of(element: Element) -> Iterator[Constraint]:
    for each in listed_in(element, "constraints"):
        yield Constraint(
            id=each.get("id", ""),
            is_most=each.get("type") == "max",
            query=query_of(each),
            is_shared=is_set(each, "shared"),
            is_automatic=is_set(each, "automatic"),
            may_be_negative=is_set(each, "negative"),
            message=each.get("message", ""),
            element=each,
        )
