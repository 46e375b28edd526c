"""A line goes in; its items come out, as a bill has them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from catalog.engines.community.forces import tidy_name
from catalog.engines.community.nodes import Node
from catalog.engines.community.values import costs_of
from catalog.engines.community.wrappers import is_bare
from catalog.rules.choices import Selection
from catalog.rules.items import Item, item_key


def items_of(line: Node) -> tuple[Item, ...]:
    """With hidden currencies too, in which data counts such things as experience."""
    currencies = {key: " ".join(each.name.split()) for key, each in line.book.currencies.items()}
    return _item(line, currencies), *_picks(line, currencies, (), "")


def _item(node: Node, currencies: Mapping[str, str]) -> Item:
    costs = tuple((currencies[key], cost) for key, cost in costs_of(node).items() if cost)
    return Item(node.option.id, tidy_name(node), node.number, costs, is_model=node.option.counts_as == "model")


def _picks(parent: Node, currencies: Mapping[str, str], above: tuple[str, ...], within: str) -> Iterator[Item]:
    """An entry that only holds others is one more group."""
    for node in parent.children:
        item = _item(node, currencies)
        groups = (*(group.option.name for group in reversed(node.place.groups)), *above)
        if is_bare(node.option) and not item.costs:
            yield from _picks(node, currencies, (item.name, *groups), within)
        else:
            yield replace(item, groups=groups, within=within, bearers=_bearers(node, currencies))
            yield from _picks(node, currencies, (), item.key)
    yield from _lost(parent.lost)


def _bearers(node: Node, currencies: Iterable[str]) -> int:
    """Data arms a group with one pick, whose price it repeats for each of the models beside it."""
    assert node.parent
    modifiers = (each for key in currencies for each in node.option.modifiers.get(key, ()))
    counted = {repeat.query.child for each in modifiers for gate in each.gates for repeat in gate.repeats} - {"any"}
    if not counted or node.option.counts_as == "model":
        return 1
    models = (each for each in node.top.children if each.option.counts_as == "model" and each.tags & counted)
    return max(1, sum(each.count for each in models))


def _lost(picks: Iterable[Selection]) -> Iterator[Item]:
    for pick in picks:
        yield Item(item_key(pick), pick.label or pick.key, pick.count, is_lost=True)
        yield from _lost(pick.options)
