"""A priced line goes in; its items come out, as a bill has them."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from catalog.engines.authored.tree import Node
from catalog.rules.choices import Selection
from catalog.rules.items import Item
from catalog.rules.numbers import ZERO

_FIGURES = "(figures)"  # no option can have this key


def items_of(line: Node, currency: str) -> tuple[Item, ...]:
    """A squad that is bought by the figure has its figures as an item, after the line itself."""
    entry, copies = line.entry, line.count
    figures = line.selection.size * copies if entry.is_squad or line.selection.size > 1 else 0
    for_figures = min(entry.cost_per_figure * figures, max(ZERO, _own_cost(line) * copies))
    items = [Item(entry.key, entry.name, copies, _costs(_own_cost(line) * copies - for_figures, currency))]
    if figures:
        items.append(Item(_FIGURES, entry.name, figures, _costs(for_figures, currency), is_model=True))
    return *items, *_picks(line, copies, currency, "")


def _own_cost(node: Node) -> Decimal:
    return node.cost - node.bearers * sum((child.count * child.cost for child in node.children), ZERO)


def _costs(cost: Decimal, currency: str) -> tuple[tuple[str, Decimal], ...]:
    return ((currency, cost),) if cost and currency else ()


def _picks(parent: Node, copies: int, currency: str, within: str) -> Iterator[Item]:
    for node in parent.children:
        entry, number = node.entry, copies * parent.bearers * node.count
        groups = tuple(group.name for group in parent.entry.groups if entry in group.options)
        costs = _costs(_own_cost(node) * number, currency)
        yield Item(entry.key, entry.name, number, costs, groups, within, node.bearers, entry.is_model)
        yield from _picks(node, number, currency, entry.key)
    yield from _lost(pick for pick in parent.selection.options if pick.key not in parent.entry.options)


def _lost(picks: Iterable[Selection]) -> Iterator[Item]:
    for pick in picks:
        yield Item(pick.key, pick.key, pick.count, is_lost=True)
        yield from _lost(pick.options)
