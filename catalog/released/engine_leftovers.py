"""The engines' leftovers, which stand apart so that they need no Django."""

from collections.abc import Iterator, Sequence

from catalog.engines.authored.limits import full_groups, without_room
from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.engines.authored.tree import Node
from catalog.engines.authored.variants import VariantFinder
from catalog.engines.community.books import Book
from catalog.engines.community.elements import Element
from catalog.engines.community.known_logic import logic_in
from catalog.engines.community.logic import Constraint, Modifier
from catalog.rules.choices import Selection
from catalog.rules.protocol import Rules
from catalog.rules.starts import Start

_MAX_WAYS = 5_000


def at_their_most(ruleset: Ruleset, nodes: Sequence[Node]) -> set[str]:
    """The keys of the units and roster picks of which one more would be too many, by the limits on plain counts."""
    limits = [limit for limit in ruleset.limits if not (limit.of_cost or limit.column or limit.conditions)]
    offers = [Node(entry, entry.usual(), []) for entry in ruleset.pickable.values()]
    return {*without_room(limits, nodes, offers), *full_groups(ruleset, nodes)}


def variants(entry: Pickable) -> Iterator[Selection]:
    """Sizes vary only where they change the cost. To learn whether any were left out, use a VariantFinder."""
    yield from VariantFinder(_MAX_WAYS).of(entry)[0]


def read_logic(element: Element, book: Book) -> tuple[list[Modifier], list[Constraint], list[str]]:
    logic = logic_in(element, book.has_id, {})
    return list(logic.modifiers), list(logic.constraints), list(logic.doubts)


def starts_of(rules: Rules) -> list[Start]:
    return rules.starts()
