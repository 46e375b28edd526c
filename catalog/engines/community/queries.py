"""Counting within a scope, and whether conditions hold. Each is asked from one node of a roster."""

import operator
from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from functools import reduce
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import Any

from catalog.engines.community.logic import Condition, ConditionGroup, Gate, LocalGroup, Query, Repeat, Test
from catalog.engines.community.nodes import CATEGORY, FORCE, ROSTER, SELECTION, Node, category_view, probe
from catalog.engines.community.options import Option
from catalog.engines.community.vocabulary import TYPE_SCOPES

Amount = Decimal | int
CostOf = Callable[[Node, str], Decimal]
LIMIT = "limit::"
_MOST_TIMES = 100_000
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("equalTo", "equal"), operator.eq),
    **dict.fromkeys(("notEqualTo", "notEqual"), operator.ne),
    **dict.fromkeys(("atLeast", "greaterOrEqual"), operator.ge),
    **dict.fromkeys(("atMost", "lessOrEqual"), operator.le),
    **dict.fromkeys(("greaterThan", "greater"), operator.gt),
    **dict.fromkeys(("lessThan", "less"), operator.lt),
    "always": lambda *_: True,
    "never": lambda *_: False,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: Decimal(a) / b if b else 0,
    "modulo": lambda a, b: a % b if b else 0,
    "power": lambda a, b: Decimal(max(-(10**12), min(int(a), 10**12)) ** max(0, min(int(b), 16))),
    "min": min,
    "max": max,
}


def scope_of(node: Node, scope: str) -> Node | None:
    if scope == "parent":
        return node.parent
    if scope == "self":
        return node
    if scope in ("force", "primary-catalogue"):
        return node.force
    if scope == "roster":
        while node.parent:
            node = node.parent
        return node
    if scope in ("root-entry", "root-entry-self", "ancestor"):
        return node.top
    if scope == "primary-category":
        top = node.top
        return top if top.kind == CATEGORY else _category(node.force, top.categories.get(top.primary))
    if types := TYPE_SCOPES.get(scope.removesuffix("-self")):
        of_type = [each for each in node.upwards() if each.option.type in types or each.option.counts_as in types]
        above = of_type if scope.endswith("-self") else [each for each in of_type if each is not node]
        return next(iter(above or of_type), None)
    return _named_scope(node, scope)


def _category(force: Node, category: Option | None) -> Node | None:
    return category_in(force, category) if category else None


def category_in(force: Node, category: Option) -> Node:
    memo, key = force.shared.memo, (force, category.id)
    if key not in memo:
        memo[key] = category_view(force, category)
    view: Node = memo[key]
    return view


def _named_scope(node: Node, scope: str) -> Node | None:
    """The nearest entry, group or force with that id. A category's id means its units in the force."""
    for each in node.upwards():
        if scope not in each.tags:
            continue
        if scope in each.categories:
            is_heading = each.parent is each.force and each.primary == scope
            return _category(node.force, each.categories[scope]) if is_heading else each
        for group in each.place.groups if each.parent else ():
            if scope in (group.option.id, group.option.link_id):
                return probe(each.parent or each, group)
        return each
    named = node.book.definition(scope)
    return _category(node.force, named) if named and named.kind == "categoryEntry" else None


class Counting:
    """Counts need costs, and costs need counts, so the way to a cost is handed in."""

    def __init__(self, cost_of: CostOf) -> None:
        self.cost_of = cost_of

    def amount(self, scope: Node, query: Query, child: str) -> Amount:
        """Within a stack of several, for one of them."""
        if scope.shared.watch:
            scope.shared.watch.note(scope, query, child)
        if query.field == "selections":
            found: Amount = scope.tally(query.is_deep, query.has_child_forces).get(child, 0)
        elif query.field == "forces":
            return self._forces(scope, query, child)
        elif query.field == "associations":
            return sum(line.count for line in _associated(scope, query) if child in line.tags)
        else:
            found = self._cost(scope, query.field.removeprefix(LIMIT), child, query)
        holder = scope if scope.kind == SELECTION else scope.parent
        copies = holder.number if holder and holder.kind == SELECTION else 1
        return Decimal(found) / copies if copies > 1 else found

    def _forces(self, scope: Node, query: Query, child: str) -> int:
        memo, key = scope.shared.memo, (scope, "forces", child, query.has_child_forces)
        if key not in memo:
            forces = scope.all_forces() if query.has_child_forces or scope.kind == ROSTER else scope.forces
            memo[key] = sum(child in force.tags for force in forces)
        return int(memo[key])

    def _cost(self, scope: Node, currency: str, child: str, query: Query) -> Decimal:
        memo, key = scope.shared.memo, (scope, currency, child, query.is_deep, query.has_child_forces)
        if key not in memo:
            forces = [scope, *(scope.all_forces() if query.has_child_forces or scope.kind == ROSTER else ())]
            total = Decimal(0)
            for holder in forces:
                is_all = child == "any" or (holder.kind == FORCE and child in holder.tags)
                if is_all and holder.kind in (FORCE, SELECTION):
                    total += self.cost_of(holder, currency)
                total += self._cost_below(holder, currency, "any" if is_all else child, query.is_deep)
            memo[key] = total
        return Decimal(memo[key])

    def _cost_below(self, holder: Node, currency: str, child: str, is_deep: bool) -> Decimal:
        """A selection's cost is with all that it carries."""
        total = Decimal(0)
        for node in holder.children:
            if child in node.tags:
                total += self.cost_of(node, currency)
                if node.children:
                    total += self._cost_below(node, currency, "any", True)
            elif is_deep and node.children:
                total += self._cost_below(node, currency, child, True)
        return total

    def threshold(self, scope: Node, query: Query, value: Decimal) -> Decimal | None:
        """None where it is a share of a limit that the roster does not have."""
        if not query.is_percent:
            return value
        if query.field.startswith(LIMIT):
            limit = scope.shared.limits.get(query.field.removeprefix(LIMIT))
            return None if limit is None else value * limit / 100
        return value * self.amount(scope, query, "any") / 100

    def _measured(self, node: Node, query: Query) -> tuple[Amount, Decimal | None]:
        """What a condition or a repeat finds, and what it holds that against."""
        if query.field.startswith(LIMIT) and not query.is_percent:
            return node.shared.limits.get(query.field.removeprefix(LIMIT), -1), query.value
        scope = scope_of(node, query.scope)
        if scope is None:
            return 0, query.value
        if query.scope == "ancestor":  # whichever of the selections above has most
            above = (each for each in node.upwards() if each is scope or (each.kind == SELECTION and each is not node))
            scope = max(above, key=lambda each: self.amount(each, query, query.child or "any"))
        return self.amount(scope, query, query.child or "any"), self.threshold(scope, query, query.value)

    def holds(self, test: Test, node: Node, asker: Node | None = None) -> bool:
        """Inside a local group, `node` is the selection being tried, and `asker` the one that the rule is on."""
        if isinstance(test, Condition):
            if test.kind in ("instanceOf", "notInstanceOf"):
                return _is_instance(node, test.query) == (test.kind == "instanceOf")
            if test.kind == "before":
                return asker is not None and _is_before(node, asker)
            found, wanted = self._measured(node, test.query)
            return wanted is not None and _COMPARE[test.kind](found, wanted)
        if isinstance(test, LocalGroup):
            return _COMPARE[test.kind](self._matching(test, node), test.query.value)
        return self._group_holds(test, node, asker)

    def _group_holds(self, group: ConditionGroup, node: Node, asker: Node | None) -> bool:
        if group.kind in _COMPARE:
            values = (self._value(member, node) for member in group.members)
            return all(_COMPARE[group.kind](a, b) for a, b in pairwise(values))
        if group.kind in _ARITHMETIC:
            return bool(self._value(group, node))
        answers = (self.holds(member, node, asker) for member in group.members)
        if group.kind == "or":
            return any(answers) or not group.members
        if group.kind == "count":
            held = sum(answers)
            return (group.least or 0) <= held and (group.most is None or group.most < 0 or held <= group.most)
        return all(answers) == (group.kind == "and")

    def _value(self, test: Test, node: Node) -> Amount:
        if isinstance(test, LocalGroup):
            return self._matching(test, node)
        if isinstance(test, Condition) and test.kind in _COMPARE:
            return self._measured(node, test.query)[0]
        if isinstance(test, ConditionGroup) and test.kind in _ARITHMETIC and test.members:
            result: Amount = reduce(_ARITHMETIC[test.kind], (self._value(member, node) for member in test.members))
            return result
        return int(test.kind not in _ARITHMETIC and self.holds(test, node))

    def _matching(self, group: LocalGroup, asker: Node) -> Amount:
        scope = scope_of(asker, group.query.scope)
        if scope is None:
            return 0
        if scope.shared.watch:
            scope.shared.watch.note_search(scope)
        others = [test for test in group.members if not (isinstance(test, Condition) and test.kind == "before")]
        is_relative = any(map(_minds_position, others))
        memo, key = scope.shared.memo, (scope, group, asker if is_relative else None)
        if key not in memo:
            query = group.query
            tried = (
                scope.selections(query.is_deep, query.has_child_forces)
                if query.field != "forces"
                else scope.all_forces()
            )
            found = sorted((n for n in tried if all(self.holds(t, n, asker) for t in others)), key=_position)
            memo[key] = [_position(n) for n in found], [0, *accumulate(self._weight(n, group.query) for n in found)]
        positions, sums = memo[key]
        is_limited = len(others) < len(group.members)
        total: Amount = sums[bisect_left(positions, _position(asker)) if is_limited else -1]
        return total

    def _weight(self, node: Node, query: Query) -> Amount:
        if query.field in ("selections", "forces"):
            return node.number
        return self.cost_of(node, query.field) + self._cost_below(node, query.field, "any", True)

    def times(self, gates: tuple[Gate, ...], node: Node) -> int:
        """How often a modifier applies."""
        memo, watch, times = node.shared.memo, node.shared.watch, 1
        if watch and (gates, node) in watch.given:
            return watch.given[gates, node]
        for gate in gates:
            key = gate, node.force if gate.is_wide else node
            if (found := memo.get(key)) is None:
                found = memo[key] = self._times_through(gate, node)
            times *= found
            if not times:
                return 0
        return min(times, _MOST_TIMES)

    def _times_through(self, gate: Gate, node: Node) -> int:
        for test in gate.tests:
            if not self.holds(test, node):
                return 0
        return max(0, sum(self._repeats(repeat, node) for repeat in gate.repeats)) if gate.repeats else 1

    def _repeats(self, repeat: Repeat | LocalGroup, node: Node) -> int:
        if isinstance(repeat, LocalGroup):
            return floor(self._matching(repeat, node) / (repeat.query.value or 1)) * repeat.repeats
        found, each = self._measured(node, repeat.query)
        if not each or found <= 0:
            return 0
        return (ceil if repeat.rounds_up else floor)(found / each) * repeat.repeats


def _associated(scope: Node, query: Query) -> list[Node]:
    """The lines at the other end of a unit's attachments, or within a wider scope those that have joined one."""
    if scope.top.kind != SELECTION:
        return [line for line in scope.selections(False, query.has_child_forces) if line.joins_by_rule]
    own, lines = scope.top, list(scope.upwards())[-1].selections(is_deep=False)
    others = (line for line in lines if line is not own and own.id)
    return [line for line in others if line.joins_by_rule == own.id or line.id == own.joins_by_rule]


def _is_instance(node: Node, query: Query) -> bool:
    if query.scope == "ancestor":
        return any(query.child in each.tags for each in node.upwards())
    if query.scope == "primary-catalogue":
        return query.child == node.book.id
    if query.scope == "primary-category":
        return query.child == (node.top.option.id if node.top.kind == CATEGORY else node.top.primary)
    scope = scope_of(node, query.scope)
    if scope is None:
        return False
    # To New Recruit, a selection is also an instance of each force that it is in.
    forces = scope.force.upwards() if scope.kind == SELECTION and query.child != "any" else ()
    return query.child in scope.tags or any(query.child == force.option.id for force in forces)


def _position(node: Node) -> tuple[int, int]:
    return node.top.order, node.order


def _is_before(node: Node, asker: Node) -> bool:
    return _position(node) < _position(asker)


def _minds_position(test: Test) -> bool:
    if isinstance(test, ConditionGroup):
        return any(map(_minds_position, test.members))
    return test.kind == "before"
