"""The options that a typed line names go in; they come out picked, in place of the defaults that they replace."""

from collections.abc import Sequence

from catalog.engines.community.lists.building import Building
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Place, is_model
from catalog.engines.community.values import cost_with_options
from catalog.lists.doubts import refuse_a_count_as_price
from catalog.lists.items import Item
from catalog.lists.outcomes import LineReport


class TypedOptions:
    def __init__(self, building: Building) -> None:
        self._building = building
        self._named: list[Node] = []  # at every depth

    def take(self, parent: Node, items: Sequence[Item], report: LineReport) -> list[Node]:
        """Returns the picks that were named."""
        if not items:
            return []
        building, names = self._building, self._building.names(parent)
        named, dropped, of_its_model = [], set(), []
        model = _only_model(parent)
        for item in items:
            with report.doubting():
                # The words are matched again, since only here is it known which of several namesakes has them.
                if model and not names.match(parent, item.words) and building.names(model).match(model, item.words):
                    of_its_model.append(item)
                elif item.is_dropped:
                    dropped.add(names.find(parent, item.words)[0].key)
                else:
                    named.append((*names.find(parent, item.words), item))
        defaults = building.make_way(parent, [place for place, *_ in named])
        building.drop(default for default in defaults if default.key in dropped)
        picks = [self.pick(parent, place, count, item, report) for place, count, item in named]
        self._named += picks
        if of_its_model:
            self.take(_only_model(parent) or parent, of_its_model, report)
        return picks

    def pick(self, parent: Node, place: Place, count: int, item: Item, report: LineReport) -> Node:
        """If it raises, nothing was picked."""
        node = self._building.add(parent, place, count)
        node.nickname, node.note = item.nickname, item.note
        with self._building.dropping_if_refused([node]):
            if item.possible_count:
                with report.doubting():
                    refuse_a_count_as_price(item, cost_with_options(node) / node.number or None)
            self.take(node, item.options, report)
        return node

    def settle(self) -> None:
        """What a roster has just one of goes to the unit that the list gives it to."""
        named = set(self._building.tree.root.selections()).intersection(self._named)
        for pick in filter(named.__contains__, self._named):
            self._building.editor.give_way_to(pick, keep=named)


def _only_model(unit: Node) -> Node | None:
    """Players name its options as the unit's own."""
    stacks = [child for child in unit.children if is_model(child.place)]
    return stacks[0] if len(stacks) == 1 else None
