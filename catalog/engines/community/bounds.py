"""What a node's constraints ask for just now, and what the roster has. Checks, defaults and pages all read these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count

from catalog.engines.community.changes import changed_number
from catalog.engines.community.logic import Constraint
from catalog.engines.community.nodes import CATEGORY, FORCE, GROUP, SELECTION, Node, category_view, probe
from catalog.engines.community.options import Option, Place, refuse_too_many
from catalog.engines.community.queries import Amount, scope_of
from catalog.engines.community.values import applied, categorise, counting, is_hidden, register
from catalog.engines.community.vocabulary import MESSAGE_FIELDS


@dataclass(slots=True)
class Bound:
    constraint: Constraint
    owner: Node
    scope: Node
    counted: str
    limit: Decimal
    found: Amount

    @property
    def excess(self) -> Amount:
        """How far it is broken, in either direction; 0 or less if it holds."""
        return self.found - self.limit if self.constraint.is_most else self.limit - self.found

    @property
    def counts_its_owner(self) -> bool:
        query = self.constraint.query
        is_of_contents = self.scope is self.owner and self.owner.kind in (SELECTION, FORCE)
        field = "forces" if self.owner.kind == FORCE else "selections"
        return query.field == field and not query.child and not is_of_contents


def bounds_of(node: Node, *, only_least: bool = False) -> Iterator[Bound]:
    for constraint in node.option.constraints if node.kind != FORCE else _constraints_of_force(node):
        if only_least and constraint.is_most:
            continue
        query = constraint.query
        value = query.value
        if not node.count and node.kind == SELECTION and query.scope == "self" and not constraint.is_most:
            continue
        if constraint.id in node.option.modifiers or constraint.id in node.shared.reached_fields:
            value = changed_number(value, applied(node, constraint.id))
        if value < 0 and not constraint.may_be_negative and (value == -1 or not constraint.is_most):
            continue
        if value == 0 and not constraint.is_most and query.field == "selections":
            continue
        scope = scope_of(node, query.scope)
        limit = counting.threshold(scope, query, value) if scope and query.is_percent else value
        if scope is None or limit is None:
            continue
        if limit < 0 and query.field == "selections" and not constraint.may_be_negative:
            limit = Decimal(0)
        counted = _counted(node, constraint, scope)
        yield Bound(constraint, node, scope, counted, limit, _found(node, constraint, scope, counted))


def broken_bounds(node: Node, *, only_least: bool = False) -> list[Bound]:
    """Most picks have only fixed bounds within their parent, and those are settled by one count."""
    if not node.option.constraints:
        return []
    fixed = node.option.fixed_span
    if fixed and node.kind != FORCE and node.kind != CATEGORY and node.parent and not node.shared.reached_fields:
        query, counted, least, most = fixed
        if least <= counting.amount(node.parent, query, counted) <= most:
            return []
    return [bound for bound in bounds_of(node, only_least=only_least) if bound.excess > 0]


def category_bounds(force: Node, category: Option) -> tuple[Node, list[Bound]]:
    """A view of it, with its bounds. The checks and the headings both read them."""
    memo, key = force.shared.memo, (force, category, "bounds")
    if key not in memo:
        view = category_view(force, category)
        memo[key] = view, list(bounds_of(view))
    found: tuple[Node, list[Bound]] = memo[key]
    return found


def _constraints_of_force(force: Node) -> Iterator[Constraint]:
    """Data says that an inner force can be taken once with a most of "selections" in the roster."""
    is_inner = force.parent is not None and force.parent.kind == FORCE
    for constraint in force.option.constraints:
        query = constraint.query
        if is_inner and constraint.is_most and (query.field, query.scope, query.child) == ("selections", "roster", ""):
            yield replace(constraint, query=replace(query, field="forces"))
        else:
            yield constraint


def _counted(node: Node, constraint: Constraint, scope: Node) -> str:
    option, query = node.option, constraint.query
    if query.child:
        return query.child
    is_own_force = node.kind == FORCE and query.field != "forces" and query.scope == "force"
    if scope is node or is_own_force or query.field == "associations":
        return "any"
    if node.kind == CATEGORY or constraint.is_shared:
        return option.id
    return option.link_id or option.id


def _found(node: Node, constraint: Constraint, scope: Node, counted: str) -> Amount:
    query = constraint.query
    if node.kind == FORCE and query.field == "selections" and counted != "any" and not query.child:
        return sum(
            force.tally(query.is_deep, False).get("any", 0) for force in scope.all_forces() if counted in force.tags
        )
    found = counting.amount(scope, query, counted)
    # Data often leaves out "and all child selections" on a least that only something nested can meet.
    is_shallow_least = not constraint.is_most and not query.is_deep and query.field == "selections"
    if not found and is_shallow_least and node.parent is not scope is not node:
        if scope.shared.watch:
            scope.shared.watch.note(scope, replace(query, is_deep=True), counted)
        return scope.tally(True, query.has_child_forces).get(counted, 0)
    return found


def span_of(node: Node) -> tuple[Decimal, Decimal | None]:
    """How many more it needs, and how many more there is room for. None is any number."""
    needed, room = Decimal(0), None
    for bound in bounds_of(node):
        if bound.counts_its_owner and not bound.constraint.query.is_percent:
            if not bound.constraint.is_most:
                needed = max(needed, bound.limit - bound.found)
            elif room is None or bound.limit - bound.found < room:
                room = bound.limit - bound.found
    return needed, room


def offered(parent: Node, place: Place) -> Node:
    """An option or group as it would be if it were picked here now."""
    node = probe(parent, place)
    if node.kind != GROUP:
        register(node)
        categorise([node])
    return node


def slots_of(force: Node) -> dict[str, Option]:
    memo = force.shared.memo
    if (force, "slots") not in memo:
        own = {slot.id: slot for slot in force.option.categories}
        memo[force, "slots"] = own | _borrowed_slots(force, own)
    slots: dict[str, Option] = memo[force, "slots"]
    return slots


def _borrowed_slots(force: Node, own: dict[str, Option]) -> dict[str, Option]:
    """An inner force that has headings only for set-up takes units under its parent's.

    It gets the headings alone. The parent's limits on them stay the parent's.
    """
    if not own or force.parent is None or force.parent.kind != FORCE:
        return {}
    if not own.keys() <= force.book.setup_headings:
        return {}
    borrowed = (force.book.definition(key) for key in slots_of(force.parent) if key not in force.book.setup_headings)
    return {category.id: category for category in borrowed if category}


def binding_categories(force: Node) -> list[Option]:
    """The game's limited categories, less the many that only cap a named unit which the roster does not have."""
    present = list(force.upwards())[-1].tally(True, True)
    reached = force.shared.reached_fields
    is_spoken_of = not reached.isdisjoint(MESSAGE_FIELDS)

    def binds(category: Option) -> bool:
        if is_spoken_of or not category.only_caps or present.get(category.id):
            return True
        return bool(reached) and any(constraint.id in reached for constraint in category.constraints)

    return list(filter(binds, force.book.limited_categories))


def has_slot(node: Node) -> bool:
    """Whether a top selection's force has a heading for it."""
    slots = slots_of(node.force)
    return not node.primary or not slots or node.primary in slots


def is_on_offer(node: Node) -> bool:
    if is_hidden(node):
        return False
    if node.kind == GROUP or node.parent is not node.force:
        return True
    slot = slots_of(node.force).get(node.primary)
    return has_slot(node) and not (slot and _is_slot_hidden(node.force, slot))


def can_be_picked(parent: Node, place: Place) -> bool:
    """Whether it is on offer, in groups that are all shown."""
    return is_on_offer(offered(parent, place)) and not any(is_hidden(probe(parent, each)) for each in place.groups)


def _is_slot_hidden(force: Node, slot: Option) -> bool:
    memo = force.shared.memo
    if (force, slot) not in memo:
        memo[force, slot] = is_hidden(category_view(force, slot))
    return bool(memo[force, slot])


def walk_options(
    parent: Node, *, only_lacking: bool = False, only_automatic: bool = False
) -> Iterator[tuple[Node, bool]]:
    """The groups with something picked or to ask, and the options that may be asked for but are not picked.

    Each comes with whether it is hidden. Inner groups come before the group that they are in.
    `only_lacking` leaves out the options whose leasts are all met, and `only_automatic` what is not kept met.
    """
    asking = (parent.option if parent.kind == SELECTION else parent.book).asking
    if not asking and not any(child.place.groups for child in parent.children):
        return iter(())
    return _Walk(parent, only_lacking, only_automatic).within(asking, 0, None, False)


class _Walk:
    """A nested function that called itself would be a cycle, left for the garbage collector at every walk."""

    def __init__(self, parent: Node, only_lacking: bool, only_automatic: bool) -> None:
        self._parent, self._only_lacking, self._only_automatic = parent, only_lacking, only_automatic
        self._picked, self._seen = {child.key for child in parent.children}, count()
        self._in_use = {group.key: group for child in parent.children for group in child.place.groups}

    def within(
        self, places: Sequence[Place], depth: int, above: Place | None, in_hidden: bool
    ) -> Iterator[tuple[Node, bool]]:
        here = {place.key: place for place in places}
        for used in self._in_use.values():
            if len(used.groups) == depth and (not depth or used.groups[-1] == above):
                here[used.key] = used
        for place in here.values():
            refuse_too_many(next(self._seen))
            if self._only_automatic and not place.option.is_automatic:
                continue
            if not place.option.is_group:
                if place.key not in self._picked:
                    node = offered(self._parent, place)
                    if not self._only_lacking or broken_bounds(node, only_least=True):
                        yield node, not is_on_offer(node)
                continue
            group = probe(self._parent, place)
            hidden = in_hidden or is_hidden(group)
            if not hidden or group.children:
                yield from self.within(() if hidden else place.asking, depth + 1, place, hidden)
                yield group, hidden
