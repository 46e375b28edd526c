"""How many more of a pick the rules allow where it stands, and how many fewer."""

from math import floor

from catalog.engines.community.bounds import bounds_of
from catalog.engines.community.editing import MAX_COUNT
from catalog.engines.community.nodes import Node, probe


def room_for(view: Node, *, only_wider: bool = False) -> int:
    """For a pick, an offer or a group. `only_wider` heeds just the limits that several models share."""
    mosts = (b for b in bounds_of(view) if b.constraint.is_most and b.counts_its_owner)
    heeded = (b for b in mosts if not b.constraint.query.is_percent and not (only_wider and b.scope is view.parent))
    return min((floor(-bound.excess) for bound in heeded), default=MAX_COUNT)


def is_full(pick: Node) -> bool:
    """Whether it may hold no more picks of any kind."""
    mosts = (bound for bound in bounds_of(pick) if bound.constraint.is_most and bound.scope is pick)
    return any(b.counted == "any" and b.constraint.query.field == "selections" and b.excess >= 0 for b in mosts)


def spare_of(pick: Node) -> int:
    """How many of it could go, by its own least and those of its groups."""
    assert pick.parent
    views = [pick, *(probe(pick.parent, group) for group in pick.place.groups)]
    leasts = (bound for view in views for bound in bounds_of(view, only_least=True) if bound.counts_its_owner)
    return max(0, min([pick.count, *(floor(-bound.excess) for bound in leasts)]))


def is_fixed(pick: Node) -> bool:
    """Whether its parent always has at least as many as there are."""
    span = pick.option.fixed_span
    siblings = pick.parent.children if pick.parent else []
    return bool(span and span[2] >= sum(each.count for each in siblings if each.key == pick.key))
