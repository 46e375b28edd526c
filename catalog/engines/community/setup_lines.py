"""The lines that set a roster up, such as its size of battle, as against those that are its army."""

from catalog.engines.community.bounds import bounds_of
from catalog.engines.community.nodes import SELECTION, Node
from catalog.engines.community.values import costs_of


def is_compulsory_setting(line: Node) -> bool:
    """Whether every such force must have it, and it is free and holds no model, whatever type the data gives it."""
    if line.kind != SELECTION or not line.option.asks:
        return False
    nodes = (line, *line.selections())
    if any(node.option.type == "model" or costs_of(node).get(line.book.main_currency) for node in nodes):
        return False
    return any(bound.counts_its_owner for bound in bounds_of(line, only_least=True))
