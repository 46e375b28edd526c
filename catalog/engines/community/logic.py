"""Constraints, modifiers and their conditions, read from elements into typed values. Nothing here evaluates them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from catalog.engines.community import refusals as refuse
from catalog.engines.community.documents import MAX_DEPTH, is_set, listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.rules.errors import InputError

# New Recruit applies modifiers by kind, and in file order within one.
_TIERS = (
    ("set", "add", "remove", "set-primary", "unset-primary"),
    ("append", "prepend"),
    ("increment", "decrement", "multiply", "divide", "modulo", "power", "exponent", "triangular"),
    ("floor", "ceil"),
    ("cumulative-add", "cumulative-multiply", "cumulative-power", "replace"),
)
TIER_OF = {operation: tier for tier, operations in enumerate(_TIERS) for operation in operations}
_LARGEST = Decimal(10**12)
# What has been read already, by element. A file repeats its rules, and one reading serves all that are alike.
Known = dict[Any, Any]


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
class Affected:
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
    reach: Affected | None
    join: str
    search: str
    position: int
    element: Element

    @property
    def is_true(self) -> bool:
        """Its value as a flag, such as `hidden`."""
        return self.value.strip().lower() in ("true", "1")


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


# A game asks the same few things many thousand times.
_one_query = lru_cache(maxsize=4096)(Query)


def query_of(element: Element) -> Query:
    return _one_query(
        element.get("field", "selections"),
        element.get("scope", "parent"),
        element.get("childId", ""),
        number_in(element.get("value")) or Decimal(0),
        is_set(element, "percentValue"),
        is_set(element, "includeChildSelections"),
        is_set(element, "includeChildForces"),
    )


def tests_of(element: Element, known: Known | None = None) -> tuple[Test, ...]:
    known = {} if known is None else known
    parts = listed_in(element, "conditions", "conditionGroups", "localConditionGroups")
    return tuple(known.get(part) or known.setdefault(part, _test(part, known)) for part in parts)


def _test(element: Element, known: Known) -> Test:
    kind, tag = element.get("type", "and"), tag_of(element)
    if tag == "condition":
        return Condition(kind, query_of(element))
    if tag == "localConditionGroup":
        return LocalGroup(kind, query_of(element), tests_of(element, known), _whole(element, "repeats", 1))
    return ConditionGroup(kind, tests_of(element, known), number_in(element.get("min")), number_in(element.get("max")))


def _gates(element: Element, known: Known) -> tuple[Gate, ...]:
    tests = tests_of(element, known)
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
    raise InputError(refuse.DEEP_RULE(most=MAX_DEPTH, name=str(element.get("name"))))


def modifiers_of(element: Element, above: tuple[Gate, ...] = (), known: Known | None = None) -> Iterator[Modifier]:
    """Groups are flattened: each modifier carries the gates of those that it is in."""
    known = {} if known is None else known
    for each in listed_in(element, "modifiers"):
        key = (each, above) if above else each
        yield known.get(key) or known.setdefault(key, _modifier(each, above + _gates(each, known)))
    for group in listed_in(element, "modifierGroups"):
        if group not in known:
            known[group] = _gates(group, known)
        yield from modifiers_of(group, above + known[group], known)


def _modifier(element: Element, gates: tuple[Gate, ...]) -> Modifier:
    scope, affects = element.get("scope", ""), element.get("affects", "")
    is_relative = scope not in ("", "self") or affects not in ("", "self")
    return Modifier(
        operation=element.get("type", "set"),
        field=element.get("field", ""),
        value=element.get("value", ""),
        gates=gates,
        scope=scope or "self",
        reach=reach_of(affects) if is_relative else None,
        join=element.get("join", " "),
        search=element.get("arg", ""),
        position=_whole(element, "position", 0),
        element=element,
    )


@lru_cache(maxsize=4096)
def reach_of(affects: str) -> Affected:
    """Reads `self.entries.forces.recursive.ID.profiles.Unit`, of which each part is optional."""
    parts, flags = affects.split("."), set()
    while parts and parts[0] in ("self", "entries", "forces", "recursive"):
        flags.add(parts.pop(0))
    end = next((place for place, part in enumerate(parts) if part in ("profiles", "rules")), len(parts))
    only = ".".join(parts[:end])
    return Affected(
        itself="self" in flags or not flags & {"entries", "forces"},
        entries="entries" in flags,
        forces="forces" in flags,
        is_recursive="recursive" in flags,
        only="" if only in ("entry", "any") else only,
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
