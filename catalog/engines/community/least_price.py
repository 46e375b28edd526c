"""The least that a unit can cost, where its price depends on a choice that the player must still make."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from catalog.engines.community.bounds import can_be_picked, span_of, walk_options
from catalog.engines.community.editing import Editor
from catalog.engines.community.nodes import GROUP, Node, probe
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.values import cost_with_options

_MOST_TRIALS = 60  # for one unit. Past that, the cheapest that was found stands


class _Search:
    """Each open choice is tried by itself, and the tree is left as it was."""

    def __init__(self, editor: Editor, line: Node) -> None:
        self._editor, self._line, self._trials_left = editor, line, _MOST_TRIALS

    def still_to_pay(self, pick: Node) -> Decimal:
        total = Decimal(0)
        for parent in (pick, *pick.selections()):
            for group, needed in open_groups(parent):
                total += max(0, min(self._prices(parent, group, needed), default=0))
        return total

    def first_purchase(self) -> Decimal:
        """For a unit that is free until something is picked, though its data makes nothing compulsory."""
        groups = (place for place in self._line.option.places() if place.option.is_group)
        only_ones = (group for group in groups if span_of(probe(self._line, group))[1] == 1)
        prices = (price for group in only_ones for price in self._prices(self._line, group, 1))
        return min((price for price in prices if price > 0), default=Decimal(0))

    def _prices(self, parent: Node, group: Place, count: int) -> Iterator[Decimal]:
        before = cost_with_options(self._line)
        for place in entries_in(group.members()):
            if self._trials_left > 0 and can_be_picked(parent, place):
                self._trials_left -= 1
                pick = self._editor.add(parent, place.key, count)
                price = cost_with_options(self._line) - before + self.still_to_pay(pick)
                self._editor.set_count(pick, 0)
                yield price
                if not price and parent is not self._line:
                    return


def open_groups(parent: Node) -> list[tuple[Place, int]]:
    """With how many each still needs. Filling an inner group counts towards those around it, so they are left out."""
    found: list[tuple[Place, int]] = []
    for node, is_out in walk_options(parent, only_lacking=True):
        is_around = any(node.key == outer.key for inner, _ in found for outer in inner.groups)
        if node.kind == GROUP and not is_out and not is_around and (needed := span_of(node)[0]) > 0:
            found.append((node.place, ceil(needed)))
    return found


def least_price(editor: Editor, line: Node) -> Decimal | None:
    """None where it can be fielded for what it costs now."""
    search, cost = _Search(editor, line), cost_with_options(line)
    more = search.still_to_pay(line) or (0 if cost else search.first_purchase())
    return cost + more if more else None
