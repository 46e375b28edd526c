"""One selection joining another, as a leader does a unit."""

from collections.abc import Iterator

from catalog.engines.community.logic import number_in, query_of, tests_of
from catalog.engines.community.nodes import FORCE, ROSTER, Node
from catalog.engines.community.queries import scope_of
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import counting, name_of
from catalog.engines.community.vocabulary import unknowns_under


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


def attachment_faults(tree: Tree) -> Iterator[tuple[str, str, Node, str]]:
    """Each with its code, message, node and severity."""
    for node in tree.lines.values():
        for association in node.option.associations:
            for what in unknowns_under(association, node.book.has_id):
                message = f"{name_of(node)} joins units by a rule that we could not apply ({what}). Check it by hand."
                yield "not-checked", message, node, "warning"
                return
        joined = tree.lines.get(node.joins)
        if joined and joined not in can_join(node):
            yield "not-allowed", f"{name_of(node)} cannot join {name_of(joined)}. Detach it.", node, "error"
        elif not joined and any(number_in(each.get("min")) for each in node.option.associations) and can_join(node):
            # Only a warning, since a roster file may not record it.
            yield "too-few", f"{name_of(node)} is meant to join a unit. Attach it to one.", node, "warning"
