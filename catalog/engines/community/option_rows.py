"""One unit's options as rows for the builder: what is picked, what could be, and what is wrong with each."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, floor
from urllib.parse import quote

from catalog.engines.community.bounds import bounds_of, is_on_offer, offered
from catalog.engines.community.checks import Fault
from catalog.engines.community.forces import anchor_for, path_of, tidy_name
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Place
from catalog.engines.community.units import describe
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.rules.force import Profile
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.protocol import Counter, OptionGroup, OptionRow, anchor_of

MAX_ROWS = 1_500


def counter_of(node: Node, name: str, count: int) -> Counter:
    """Its tightest bounds. A most that it shares with others leaves it what they have not used."""
    least, most = 0, None
    for bound in bounds_of(node):
        if bound.counts_its_owner and not bound.constraint.query.is_percent:
            own = bound.limit - bound.found + count
            if bound.constraint.is_most:
                most = max(0, floor(own)) if most is None or own < most else most
            elif bound.scope.top is node.top:  # another unit could meet a wider least, as with a general
                least = max(least, ceil(own))
    return Counter(name, count, least, most)


class OptionRows:
    def __init__(
        self,
        edition: Hashable,
        currencies: dict[str, str],
        faults: Sequence[Fault],
        line: Node,
        *,
        is_brief: bool = False,
        presentation: Presentation = NOTHING_SAID,
    ) -> None:
        """A brief row has only what a button shows: its name, count and price."""
        self._edition, self._currencies, self._is_brief = edition, currencies, is_brief
        self._presentation = presentation
        self._rows_left = MAX_ROWS
        self._problems: dict[str, list[str]] = {}
        for fault in faults:
            if fault.node.top is line and fault.node is not line:
                self._problems.setdefault(anchor_for(fault.node), []).append(fault.message)

    def groups_of(self, node: Node) -> tuple[OptionGroup, ...]:
        rows, groups = self._members(node, node.option.places(), is_hidden_group=False)
        for lost in node.lost:
            path, problem = f"{path_of(node)}/{quote(lost.key, safe=':')}", "This revision of the game lacks it."
            rows.append(OptionRow(lost.label or lost.key, path, 1, most=1, problems=(problem,), anchor=anchor_of(path)))
        loose = [OptionGroup(Counter("", 0), tuple(rows))] if rows else []
        return (*loose, *groups)

    def _members(
        self, parent: Node, places: Iterable[Place], *, is_hidden_group: bool
    ) -> tuple[list[OptionRow], list[OptionGroup]]:
        rows, groups = list[OptionRow](), list[OptionGroup]()
        for place in places:
            if not place.option.is_group:
                rows += self._rows(parent, place, is_hidden_group)
            elif group := self.group_at(parent, place, is_hidden_group):
                groups.append(group)
        return rows, groups

    def group_at(self, parent: Node, place: Place, is_in_hidden: bool = False) -> OptionGroup | None:
        view = probe(parent, place)
        hidden = is_in_hidden or is_hidden(view)
        self._rows_left -= 1
        if not view.children and (hidden or self._rows_left < 0):
            return None
        rows, groups = self._members(parent, place.members(), is_hidden_group=hidden)
        anchor = anchor_for(view)
        problems = tuple(self._problems.get(anchor, ()))
        if not rows and not groups and not problems:
            return None
        counter = counter_of(view, tidy_name(view), sum(child.count for child in view.children))
        is_one_of = (
            counter.most == 1
            and counter.count <= 1
            and any(
                bound.constraint.is_most and bound.limit == 1 and bound.counts_its_owner for bound in bounds_of(view)
            )
        )
        if not rows and len(groups) == 1 and not problems and not groups[0].problems:
            # A group that only wraps another needs no heading of its own.
            inner = groups[0]
            counter = counter if str(counter) else replace(inner.counter, name=counter.name)
            return replace(inner, counter=counter, is_one_of=is_one_of or inner.is_one_of)
        return OptionGroup(counter, tuple(rows), tuple(groups), problems, anchor, is_one_of)

    def _rows(self, parent: Node, place: Place, is_hidden_group: bool) -> Iterator[OptionRow]:
        picked = [child for child in parent.children if child.key == place.key]
        total = sum(child.count for child in picked)
        for child in picked:
            yield self._row(child, total)
        self._rows_left -= 1
        if not picked and not is_hidden_group and self._rows_left >= 0:
            node = offered(parent, place)
            if is_on_offer(node):
                yield self._row(node, 0)

    def _row(self, node: Node, total: int) -> OptionRow:
        prices = ((name, round(unit_cost_of(node, key), 4)) for key, name in self._currencies.items())
        costs = tuple((name, cost) for name, cost in prices if cost)
        if self._is_brief:
            return OptionRow(tidy_name(node), path_of(node), node.count, costs)
        counter, others = counter_of(node, "", total), total - node.count
        profiles, rules = describe(node, self._edition, self._presentation)
        anchor = anchor_for(node)
        return OptionRow(
            name=tidy_name(node),
            path=path_of(node),
            count=node.count,
            costs=costs,
            least=max(0, int(counter.least) - others),
            most=None if counter.most is None else max(0, int(counter.most) - others),
            is_full=counter.is_full,
            profiles=profiles or self._bundled_profiles(node),
            rules=rules,
            groups=self.groups_of(node) if node.count else (),
            problems=tuple(self._problems.get(anchor, ())),
            anchor=anchor,
        )

    def _bundled_profiles(self, node: Node) -> tuple[Profile, ...]:
        """Those of what it always comes with, as "Sword and shield" does, so that it can be compared with others."""
        if node.option.type != "upgrade":
            return ()
        places = (place for place in node.option.places() if place.option.infos and not place.option.is_group)
        parts = (offered(node, place) for place in places if any(not c.is_most for c in place.option.constraints))
        needed = (part for part in parts if any(b.limit > 0 and not b.constraint.is_most for b in bounds_of(part)))
        return tuple(
            profile
            for part in needed
            if is_on_offer(part)
            for profile in describe(part, self._edition, self._presentation)[0]
        )
