"""A saved selection goes in; what was picked in it comes out, as a card lists it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from catalog.rosterfile import fields as bs
from catalog.rosterfile import sentences as say
from catalog.rosterfile.fields import Node
from catalog.rosterfile.models import Models
from catalog.rules.force import Pick


def pick_name(node: Node) -> str:
    custom = bs.name_of(node, "customName")
    return bs.name_of(node) + (f" “{custom}”" if custom else "")


def picks_in(
    parent: Node, copies: int, models: Models, ordered: Callable[[Iterable[Pick]], tuple[Pick, ...]]
) -> tuple[Pick, ...]:
    """Counts are for one copy of the parent where they divide evenly, and alike picks are joined."""
    counts: dict[Pick, Counter[frozenset[str]]] = {}
    for child in _shown_children(parent, models):
        number, name = bs.number_of(child), pick_name(child)
        inner, is_model = picks_in(child, max(1, number), models, ordered), models.includes(child)
        if member := models.nameless_member(child):
            number, is_model = bs.number_of(member), True
            inner = tuple(pick for pick in inner if not pick.is_model)
        if number % copies:
            name, number = say.IN_ALL(name=name, number=number), copies
        pick = Pick(name, 1, inner, is_model)
        counts.setdefault(pick, Counter())[frozenset() if is_model else models.types_on(child)] += number // copies
    # A spear that is listed once as thrown and once as held is one spear.
    return ordered(replace(pick, count=max(by_types.values())) for pick, by_types in counts.items())


def _shown_children(parent: Node, models: Models) -> Iterator[Node]:
    """What is only a holder, such as "Equipment", gives way to what is in it."""
    for child in bs.items(parent, "selections"):
        if models.is_a_holder(child):
            yield from _shown_children(child, models)
        else:
            yield child
