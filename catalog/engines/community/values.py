"""A node's name, cost, categories and the rest, once every modifier that reaches it has applied."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from catalog.engines.community.changes import Applied, changed_number, changed_text
from catalog.engines.community.logic import TIER_OF, Affected, Modifier
from catalog.engines.community.nodes import FORCE, SELECTION, Node, probe
from catalog.engines.community.options import Option, Place
from catalog.engines.community.queries import Counting, scope_of
from catalog.rules.numbers import ZERO

_CATEGORY_ROUNDS = 5


def register(node: Node) -> None:
    """Leaves each relative modifier that comes with a node at its scope, where the nodes below look for them."""
    for modifier in node.option.relative_modifiers:
        scope = scope_of(node, modifier.scope)
        # What is only on offer changes nothing but itself.
        if node.count or scope is node:
            _leave(modifier, node, scope)
    for modifier in node.option.modifiers_of_infos if node.count else ():
        _leave(modifier, node, scope_of(node, modifier.scope))
    for group in node.place.groups:
        if group.option.relative_modifiers:
            _register_group(node, group)


def _register_group(member: Node, group: Place) -> None:
    """What a group aims beyond itself applies once, as soon as anything is picked from it."""
    assert member.parent
    for modifier in group.option.passed_down:
        _leave(modifier, member, member)
    view = probe(member.parent, group)
    if member.count and member is next(iter(view.children), member):
        for modifier in group.option.relative_modifiers:
            if modifier.scope != "self":
                _leave(modifier, view, scope_of(view, modifier.scope))


def _leave(modifier: Modifier, owner: Node, scope: Node | None) -> None:
    if scope:
        scope.reaching.setdefault(modifier.field, []).append((modifier, owner))
        owner.shared.reached_fields.add(modifier.field)


def reaching(node: Node, field: str, info: Option | None = None) -> Iterator[tuple[Modifier, Node]]:
    """The relative modifiers that change this node, or one of its profiles or rules, each with its owner."""
    if field not in node.shared.reached_fields:
        return
    depth, crosses_force = 0, False
    for scope in node.upwards():
        for modifier, owner in scope.reaching.get(field, ()):
            assert modifier.reach
            if _reaches(modifier.reach, node, depth, crosses_force) and _is_aimed_at(modifier.reach, info):
                yield modifier, owner
        depth += scope.kind != FORCE
        crosses_force |= scope.kind == FORCE and scope.parent is not None and scope.parent.kind == FORCE


def _reaches(reach: Affected, node: Node, depth: int, crosses_force: bool) -> bool:
    if (reach.only and reach.only not in node.tags) or (crosses_force and not reach.forces):
        return False
    if not depth:
        return reach.itself or crosses_force
    return node.kind == SELECTION and reach.entries and (depth == 1 or reach.is_recursive)


def _is_aimed_at(reach: Affected, info: Option | None) -> bool:
    if info is None:
        return not reach.info
    return reach.info == f"{info.kind}s" and reach.info_type in ("", type_name_of(info), info.element.get("typeId"))


def type_name_of(profile: Option) -> str:
    given = profile.element.get("typeName") or profile.element.get("profileTypeName")
    return given or profile.book.name_of(profile.element.get("typeId") or profile.element.get("profileTypeId", ""))


def applied(node: Node, field: str, info: Option | None = None, above: Iterable[Modifier] = ()) -> list[Applied]:
    """The modifiers whose conditions hold, in the order that they apply."""
    own = (info or node.option).modifiers.get(field, ())
    if not own and not above and field not in node.shared.reached_fields:
        return []
    found = [(modifier, times) for modifier in (*own, *above) if (times := counting.times(modifier.gates, node))]
    if field in node.shared.reached_fields:
        owned = reaching(node, field, info)
        found += [(modifier, times) for modifier, owner in owned if (times := counting.times(modifier.gates, owner))]
    if len(found) > 1 and node.book.sorts_modifiers:
        found.sort(key=lambda pair: TIER_OF[pair[0].operation])
    return found


def is_hidden(node: Node, info: Option | None = None) -> bool:
    option = info or node.option
    hidden = option.is_hidden
    if "hidden" not in option.modifiers and "hidden" not in node.shared.reached_fields:
        return hidden
    for modifier, _ in applied(node, "hidden", info):
        if modifier.operation == "set":
            hidden = modifier.is_true
    return hidden


def name_of(node: Node, info: Option | None = None) -> str:
    name = changed_text((info or node.option).name, applied(node, "name", info))
    remark = changed_text("", applied(node, "annotation", info))
    return f"{name} ({remark})" if remark else name


def cost_of(node: Node, currency: str) -> Decimal:
    """Of all its copies, without what it carries."""
    option = node.option
    is_own = option.costs.get(currency) or currency in option.modifiers or node.kind == FORCE
    if not is_own and currency not in node.shared.reached_fields:
        return ZERO
    return unit_cost_of(node, currency) * node.number


def unit_cost_of(node: Node, currency: str) -> Decimal:
    option, memo = node.option, node.shared.memo
    cost = option.costs.get(currency, ZERO)
    if node.kind == FORCE:
        cost += sum(slot.costs.get(currency, ZERO) for slot in option.categories)
    if currency not in option.modifiers and currency not in node.shared.reached_fields:
        return cost
    if (node, currency) not in memo:
        memo[node, currency] = cost  # what a modifier finds if it asks for the very cost that it changes
        memo[node, currency] = changed_number(cost, applied(node, currency))
    return Decimal(memo[node, currency])


def costs_of(node: Node) -> dict[str, Decimal]:
    """Each currency that the node has a price in."""
    option, reached = node.option, node.shared.reached_fields
    found = {}
    for currency in node.book.currencies:
        if currency in option.priced_in or currency in reached or node.kind == FORCE:
            cost = round(cost_of(node, currency), 4)
            if cost or currency in option.costs:
                found[currency] = cost
        elif currency in option.costs:
            found[currency] = ZERO
    return found


def categorise(nodes: Iterable[Node]) -> None:
    """Applies the modifiers of categories, in roster order, until none is left to apply.

    Each stays applied, since many undo their own condition: "the first hero leads, if there is no leader yet".
    """
    nodes = [node for node in nodes if "category" in node.option.modifiers or "category" in node.shared.reached_fields]
    for _ in range(_CATEGORY_ROUNDS):
        if not sum(map(_categorise, nodes)):
            return


def _categorise(node: Node) -> bool:
    has_changed = False
    own = [(modifier, node) for modifier in node.option.modifiers.get("category", ())]
    for pair in (*own, *reaching(node, "category")):
        modifier, owner = pair
        if pair not in node.fired and counting.times(modifier.gates, owner):
            node.fired |= {pair}
            _change_category(node, modifier)
            has_changed = True
    return has_changed


def _change_category(node: Node, modifier: Modifier) -> None:
    key, operation = modifier.value, modifier.operation
    if operation in ("add", "set-primary") and key not in node.categories:
        if (category := node.book.definition(key)) is None:
            return
        node.categories = {**node.categories, key: category}
        node.tags |= {key}
        node.report([key], node.number)
    elif operation == "remove" and key in node.categories:
        node.categories = {other: category for other, category in node.categories.items() if other != key}
        node.tags -= {key}
        node.report([key], -node.number)
    if operation == "set-primary":
        node.primary = key
    elif operation != "add" and node.primary == key:
        node.primary = ""
    if node.number:
        node.shared.memo.clear()
    else:
        for gate in {gate for each in node.option.relative_modifiers for gate in each.gates}:
            node.shared.memo.pop((gate, node), None)


counting = Counting(cost_of)


def cost_with_options(line: Node) -> Decimal:
    return sum((cost_of(node, line.book.main_currency) for node in (line, *line.selections())), Decimal(0))
