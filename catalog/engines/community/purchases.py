"""A line goes in; what its player chose comes out, less its own name and what every such unit has."""

import re
from collections.abc import Iterable, Iterator

from catalog.engines.community.bounds import bounds_of, can_be_picked
from catalog.engines.community.naming import without_ordering
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import entries_in
from catalog.engines.community.queries import Amount
from catalog.engines.community.values import name_of
from catalog.rosterfile import fields as bs
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.names import fold, spellings, times


def bought_on(line: Node, unit: ForceUnit) -> tuple[str, ...]:
    """For one copy. What each of its models is, or has one of, is named with no number."""
    members = set(_member_names(unit.picks))
    by_name: dict[str, list[Node]] = {}
    for name, node in _outermost(line):
        by_name.setdefault(name, []).append(node)
    told = []
    for name in dict.fromkeys(_chosen_in(line, unit.name, members) or _only_answer(line, unit)):
        nodes = by_name[name]  # with those that other models must have, so that the number is the unit's
        count = sum(node.number for node in nodes) // line.count
        is_one_each = count == unit.figures and (name in members or all(node.count == 1 for node in nodes))
        told.append(times(1 if is_one_each else count, without_ordering(name)))
    return tuple(told)


def _only_answer(line: Node, unit: ForceUnit) -> list[str]:
    """A setting tells its answer even where another setting has left it no other."""
    answers = [_name(node) for node in line.children if node.place.groups]
    if unit.is_unit or len(answers) != 1 or fold(answers[0]) == fold(unit.name):
        return []
    return answers


def _name(node: Node) -> str:
    return bs.name_of({"name": name_of(node)})


def _outermost(parent: Node, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Node]]:
    """Each pick with its name, less one that is inside its namesake, as a gun is inside the offer of it."""
    for node in parent.children:
        if (name := _name(node)) not in above:
            yield name, node
        yield from _outermost(node, (*above, name))


def _member_names(picks: Iterable[Pick]) -> Iterator[str]:
    for pick in picks:
        if pick.is_model:
            yield pick.name
        yield from _member_names(pick.picks)


def _chosen_in(parent: Node, unit_name: str, members: set[str]) -> list[str]:
    found = []
    for node in parent.children:
        name, inner = _name(node), _chosen_in(node, unit_name, members)
        least, is_member = _least(node), name in members
        # The unit's size tells how many more of a compulsory model it has.
        is_given = least > 0 if is_member else node.count <= least
        only_holds = inner and not (node.option.priced_in or node.option.infos)
        if (not (is_given or only_holds) or _is_an_office(node)) and not _only_repeats(name, unit_name, is_member):
            found.append(name)
        found += inner
    return found


def _is_an_office(node: Node) -> bool:
    """Such as the general's, which one unit of a roster must hold. It is told even where this one has to."""
    leasts = (each for category in node.option.categories for each in category.constraints if not each.is_most)
    return node.option.type == "upgrade" and any(each.query.value > 0 for each in leasts)


def _only_repeats(name: str, unit_name: str, is_member: bool) -> bool:
    """As the model "Warden" does in a "Warden Squad"."""
    if not is_member:
        return fold(name) == fold(unit_name)
    known = {spelling for word in _words(unit_name) for spelling in spellings(word)}
    return known.issuperset(_words(name))


def _words(name: str) -> list[str]:
    return list(map(fold, re.findall(r"\w+", name)))


def _least(node: Node) -> Amount:
    """How many of it its parent must have: by its own rule, or by that of a group which offers nothing else."""
    assert node.parent
    least = _own_least(node)
    for group in node.place.groups:
        wanted = _own_least(probe(node.parent, group))
        others = (place for place in entries_in(group.members()) if place.key != node.key)
        if wanted > least and not any(can_be_picked(node.parent, place) for place in others):
            least = wanted
    return least


def _own_least(node: Node) -> Amount:
    """Another unit could meet a wider one, as with a general."""
    bounds = bounds_of(node, only_least=True)
    return max((bound.limit for bound in bounds if bound.counts_its_owner and bound.scope is node.parent), default=0)
