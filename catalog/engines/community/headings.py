"""A force and one of its categories go in; how the roster stands against that category's bounds comes out."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import ceil

from catalog.engines.community.bounds import Bound, category_bounds
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option
from catalog.engines.community.queries import LIMIT
from catalog.engines.community.values import is_hidden
from catalog.rules.counters import Counter
from catalog.rules.targets import Target


def category_counter(force: Node, category: Option, currencies: Mapping[str, str]) -> Counter:
    """`currencies` are those shown, by id. A hidden category's least is not asked for."""
    name = " ".join(category.name.split())
    if not category.constraints:
        return Counter(name, 0)
    view, bounds = category_bounds(force, category)
    bounds = [bound for bound in bounds if bound.constraint.is_most or not is_hidden(view)]
    counts = _nearest([bound for bound in bounds if bound.counts_its_owner], force)
    least = max((ceil(bound.limit) for bound in counts if not bound.constraint.is_most), default=0)
    most = min((int(bound.limit) for bound in counts if bound.constraint.is_most), default=None)
    spending: dict[str, list[Bound]] = {}
    for bound in bounds:
        query = bound.constraint.query
        if not query.child and (key := query.field.removeprefix(LIMIT)) in currencies:
            spending.setdefault(key, []).append(bound)
    targets = tuple(_target(currencies[key], _nearest(own, force)) for key, own in spending.items())
    return Counter(name, counts[0].found if counts else 0, max(0, least), most, targets=targets)


def _nearest(bounds: Sequence[Bound], force: Node) -> Sequence[Bound]:
    """Those of the force, or where it sets none, those of the roster."""
    return [bound for bound in bounds if bound.scope is force] or bounds


def _target(currency: str, bounds: Sequence[Bound]) -> Target:
    target = Target(currency, Decimal(bounds[0].found))
    for bound in bounds:
        target = target.within(bound.limit, is_most=bound.constraint.is_most)
    return target
