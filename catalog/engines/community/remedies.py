"""A broken limit, or something hidden, goes in; out comes what the player could add or remove to lift it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from catalog.engines.community.bounds import Bound
from catalog.engines.community.documents import is_set, tag_of
from catalog.engines.community.logic import (
    Condition,
    ConditionGroup,
    LocalGroup,
    Modifier,
    Query,
    Repeat,
    Test,
    number_in,
)
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.queries import scope_of
from catalog.engines.community.values import applied, counting, is_hidden


@dataclass(frozen=True)
class Remedy:
    name: str
    is_to_add: bool
    scope: Node | None = field(default=None, compare=False)


def remedies_for_limit(bound: Bound) -> list[Remedy]:
    modifiers = bound.owner.option.modifiers.get(bound.constraint.id, ())
    return _remedies(bound.owner, ((each, _raises(each)) for each in modifiers))


def remedies_for_hidden(pick: Node) -> list[Remedy]:
    """Nothing where several things hide it, since one change might not be enough."""
    assert pick.parent
    nodes = (pick, *(probe(pick.parent, group) for group in pick.place.groups))
    hidden = [node for node in nodes if is_hidden(node)]
    if len(hidden) != 1:
        return []
    modifiers = hidden[0].option.modifiers.get("hidden", ())
    return _remedies(hidden[0], ((each, not each.is_true) for each in modifiers))


def alternatives_to(least: Bound) -> list[str]:
    """Data says "one of these or one of those" by asking for each while the other is absent."""
    owner, constraint = least.owner, least.constraint
    applying = [modifier for modifier, _ in applied(owner, constraint.id)]
    if not applying:
        waiving = (each for each in owner.option.modifiers.get(constraint.id, ()) if _waives(each))
        found = [each for modifier in waiving for each in _starting(modifier, owner)]
    elif len(applying) == 1 and not constraint.query.value:
        found = [each for test in _tests_of(applying[0]) for each in _turning(test, owner)]
    else:
        return []
    return [each.name for each in found if each.is_to_add and each.scope is least.scope]


def category_lacking(pick: Node) -> str:
    """The name of one that the pick is hidden for want of. Other units grant it, as a leader does to followers."""
    hiding = (each for each, _ in applied(pick, "hidden") if each.is_true)
    tests = [test for modifier in hiding for test in _tests_of(modifier)]
    for test in tests:
        if isinstance(test, ConditionGroup) and test.kind == "and":
            tests += test.members
        elif isinstance(test, Condition) and (test.kind, test.query.scope) == ("notInstanceOf", "self"):
            named = pick.book.definition(test.query.child)
            if named and named.kind == "categoryEntry":
                return named.name
    return ""


def ids_read_by(modifiers: Iterable[Modifier]) -> set[str]:
    """Of all that their conditions and repeats count."""
    waiting = [part for each in modifiers for gate in each.gates for part in (*gate.tests, *gate.repeats)]
    for part in waiting:
        waiting += part.members if isinstance(part, ConditionGroup | LocalGroup) else ()
    return {part.query.child for part in waiting if not isinstance(part, ConditionGroup)}


def _waives(modifier: Modifier) -> bool:
    """Whether it takes a least of 1 away."""
    amount = number_in(modifier.value) or 0
    return amount <= 0 if modifier.operation == "set" else modifier.operation == "decrement" and amount >= 1


def _raises(modifier: Modifier) -> bool:
    amount = number_in(modifier.value) or 0
    return amount != 0 if modifier.operation == "set" else modifier.operation == "increment" and amount > 0


def _remedies(node: Node, modifiers: Iterable[tuple[Modifier, bool]]) -> list[Remedy]:
    """Each modifier comes with whether it helps. While one that hinders applies, only stopping it can be relied on."""
    helping, hindering = list[Modifier](), list[Modifier]()
    for modifier, helps in modifiers:
        if helps:
            helping.append(modifier)
        elif modifier.gates and counting.times(modifier.gates, node):
            hindering.append(modifier)
    if len(hindering) > 1:
        return []
    if hindering:
        found = [each for test in _tests_of(hindering[0]) for each in _turning(test, node)]
    else:
        found = [each for modifier in helping for each in _starting(modifier, node)]
    return list(dict.fromkeys(found))


def _tests_of(modifier: Modifier) -> list[Test]:
    return [test for gate in modifier.gates for test in gate.tests]


def _starting(modifier: Modifier, node: Node) -> Iterator[Remedy]:
    failing = [test for test in _tests_of(modifier) if not counting.holds(test, node)]
    if len(failing) == 1:
        yield from _turning(failing[0], node)
    elif not failing:
        repeats = (each for gate in modifier.gates for each in gate.repeats if isinstance(each, Repeat))
        yield from (Remedy(name, True) for each in repeats if (name := _counted_name(each.query, node)))


def _turning(test: Test, node: Node) -> Iterator[Remedy]:
    """The single changes that would each give a test the other answer."""
    holds = counting.holds(test, node)
    if isinstance(test, ConditionGroup) and test.kind in ("and", "or"):
        deciding = [member for member in test.members if counting.holds(member, node) == holds]
        if len(deciding) == 1 or holds == (test.kind == "and"):
            yield from (each for member in deciding for each in _turning(member, node))
    elif isinstance(test, Condition) and test.kind in _AT_LEAST_ONE:
        scope, name = scope_of(node, test.query.scope), _counted_name(test.query, node)
        if scope and name and test.query.value == _AT_LEAST_ONE[test.kind]:
            yield Remedy(name, not counting.amount(scope, test.query, test.query.child), scope)


# With these values, a comparison asks only whether there is any.
_AT_LEAST_ONE = {"atLeast": 1, "lessThan": 1, "greaterThan": 0, "atMost": 0, "equalTo": 0, "notEqualTo": 0}


def _counted_name(query: Query, node: Node) -> str:
    """Nothing for what a player cannot see, such as a category that only serves conditions."""
    if query.field != "selections" or query.child in (node.option.id, node.option.link_id):
        return ""
    # It may name a link, which is no definition.
    counted = next(
        (each.everything[query.child] for each in node.book.documents if query.child in each.everything), None
    )
    if counted is None or (tag_of(counted) == "categoryEntry" and is_set(counted, "hidden")):
        return ""
    return " ".join(counted.get("name", "").split())
