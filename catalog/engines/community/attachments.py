"""One selection joining another, as a leader does a unit."""

from collections.abc import Iterator, Mapping

from catalog.engines.community import sentences as say
from catalog.engines.community.logic import number_in, query_of, tests_of
from catalog.engines.community.nodes import FORCE, ROSTER, Node
from catalog.engines.community.queries import scope_of
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import counting, name_of
from catalog.engines.community.vocabulary import unknowns_under
from catalog.rules.force import Force, ForceUnit
from catalog.rules.hosts import Hosts, hosts_for
from catalog.rules.sentences import in_turn


def can_join(node: Node) -> list[Node]:
    """The lines that this one may join. Within a unit, who carries what changes no price or verdict."""
    found: dict[Node, None] = {}
    for association in node.option.associations if node.top is node else ():
        query = query_of(association)
        scope = scope_of(node, query.scope)
        if scope is None or scope.kind not in (FORCE, ROSTER) or any(unknowns_under(association, node.book.has_id)):
            continue
        tests = tests_of(association)
        for other in scope.selections(is_deep=False, has_child_forces=query.has_child_forces):
            is_meant = other is not node and (query.child or "any") in other.tags
            if is_meant and all(counting.holds(test, other, node) for test in tests):
                found[other] = None
    return list(found)


def hosts_of(node: Node, units: Mapping[int, ForceUnit], force: Force) -> Hosts:
    """Those that the data names or, where it has no association for this line, any by hand. `units` are by line."""
    if node.option.associations:
        return Hosts(tuple(units[other.id] for other in can_join(node)))
    return hosts_for(units[node.id], force)


def attachment_faults(tree: Tree) -> Iterator[tuple[str, str, Node, str]]:
    """Each with its code, message, node and severity."""
    for node in tree.lines.values():
        for association in node.option.associations:
            for what in unknowns_under(association, node.book.has_id):
                message = in_turn(say.JOINING_NOT_APPLIED(name=name_of(node), rule=what), say.CHECK_BY_HAND())
                yield "not-checked", message, node, "warning"
                return
        joined = tree.lines.get(node.joins_by_rule)
        if joined and joined not in can_join(node):
            yield "not-allowed", say.CANNOT_JOIN(name=name_of(node), unit=name_of(joined)), node, "error"
        elif not joined and any(number_in(each.get("min")) for each in node.option.associations) and can_join(node):
            # Only a warning, since a roster file may not record it.
            yield "too-few", say.MEANT_TO_JOIN(name=name_of(node)), node, "warning"
