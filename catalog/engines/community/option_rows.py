"""One unit's options as rows for the builder: what is picked, what could be, and what is wrong with each."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import ceil, floor
from urllib.parse import quote

from catalog.engines.community import sentences as say
from catalog.engines.community.bounds import bounds_of, is_on_offer, offered
from catalog.engines.community.checks import Fault
from catalog.engines.community.forces import anchor_for, path_of, tidy_name
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Place
from catalog.engines.community.units import describe
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.engines.community.wrappers import is_bare, is_wrapper
from catalog.rules.counters import Counter
from catalog.rules.force import Profile
from catalog.rules.game_parts import Rule
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import NOTHING_SAID, STATS, WEAPON, Presentation
from catalog.rules.protocol import anchor_of
from catalog.rules.shown_options import Allowance, OptionGroup, OptionRow

MAX_ROWS = 1_500
_ROWS_TO_UNWRAP = 700  # left, below which a wrapper stays a box to tick, so that other options have room
_MOST_WRAPPERS = 3  # one inside another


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
        """A brief row has only what an answer shows: its name, count, price and rules."""
        self._edition, self._currencies, self._is_brief = edition, currencies, is_brief
        self._presentation, self._line = presentation, line
        self._rows_left = MAX_ROWS
        self._wrappers: dict[Node, str] = {}  # the path of each, which holds whether or not it is picked
        self._stat_lines: Sequence[Profile] = ()
        self._told: set[Profile] = set()
        self._problems: dict[str, list[str]] = {}
        for fault in faults:
            if fault.node.top is line and fault.node is not line:
                self._problems.setdefault(anchor_for(fault.node), []).append(fault.message)

    def of_line(self, stat_lines: Sequence[Profile]) -> tuple[OptionGroup, ...]:
        """`stat_lines` are in view already. The options of a unit's one model are shown as the unit's own."""
        self._stat_lines = stat_lines
        groups = self.groups_of(self._line)
        models = [path_of(child) for child in self._line.children if child.option.counts_as == "model"]
        loose = groups[0] if groups and not groups[0].counter.name else None
        only = next((row for row in loose.rows if [row.path] == models), None) if loose else None
        if not (loose and only and only.is_fixed and only.count == 1):
            return groups
        rest = tuple(row for row in loose.rows if row is not only)
        return (*only.groups, *([replace(loose, rows=rest)] if rest else []), *groups[1:])

    def groups_of(self, node: Node) -> tuple[OptionGroup, ...]:
        rows, groups = self._contents(node)
        loose = [OptionGroup(Counter("", 0), tuple(rows))] if rows else []
        return (*loose, *groups)

    def _contents(self, node: Node) -> tuple[list[OptionRow], list[OptionGroup]]:
        rows, groups = self._members(node, node.option.places(), is_hidden_group=False)
        for lost in node.lost:
            path, problem = f"{path_of(node)}/{quote(lost.key, safe=':')}", say.OPTION_LACKING()
            rows.append(OptionRow(lost.label or lost.key, path, 1, most=1, problems=(problem,), anchor=anchor_of(path)))
        return rows, groups

    def _members(
        self, parent: Node, places: Iterable[Place], *, is_hidden_group: bool
    ) -> tuple[list[OptionRow], list[OptionGroup]]:
        rows, groups = list[OptionRow](), list[OptionGroup]()
        for place in places:
            if place.option.is_group:
                groups += filter(None, [self.group_at(parent, place, is_hidden_group)])
                continue
            nodes = self._nodes_at(parent, place, is_hidden_group)
            if len(nodes) == 1 and (unwrapped := self._unwrapped(nodes[0])):
                groups.append(unwrapped)
            else:
                rows += (self._row(node, sum(each.count for each in nodes)) for node in nodes)
        return rows, groups

    def group_at(self, parent: Node, place: Place, is_in_hidden: bool = False) -> OptionGroup | None:
        view = probe(parent, place)
        hidden = is_in_hidden or is_hidden(view)
        self._rows_left -= 1
        if not view.children and (hidden or self._rows_left < 0):
            return None
        rows, groups = self._members(parent, place.members(), is_hidden_group=hidden)
        counter = counter_of(view, tidy_name(view), sum(child.count for child in view.children))
        return self._group(view, counter, rows, groups)

    def _group(
        self, view: Node, counter: Counter, rows: list[OptionRow], groups: list[OptionGroup]
    ) -> OptionGroup | None:
        anchor = anchor_for(view)
        problems = tuple(self._problems.get(anchor, ()))
        if not rows and not groups and not problems:
            return None
        mosts = [bound for bound in bounds_of(view) if bound.constraint.is_most]
        allowances = tuple(
            Allowance(self._currencies[currency], bound.limit, Decimal(-bound.excess))
            for bound in mosts
            if (currency := bound.constraint.query.field) in self._currencies
        )
        takes_one = any(bound.limit == 1 and bound.counts_its_owner for bound in mosts)
        group = OptionGroup(
            counter,
            tuple(rows),
            tuple(groups),
            problems,
            anchor,
            is_one_of=takes_one and counter.most == 1 and counter.count <= 1,
            is_flat=view.option.has_flag("flatten") and not allowances,
            is_collapsible=view.option.has_flag("collapsible"),
            allowances=allowances,
        )
        for allowance in allowances:
            group = _with_dear_ones_marked(group, allowance.currency, allowance.left)
        return _merged(group)

    def _unwrapped(self, node: Node) -> OptionGroup | None:
        """A wrapper as a group of its gear. An empty one that is ticked, or at fault, stays a box."""
        if self._is_brief or not is_bare(node.option):
            return None
        own = counter_of(node, "", node.count)
        is_compulsory = node.count == own.least == own.most == 1
        if not node.children and (anchor_for(node) in self._problems or (node.count and not is_compulsory)):
            return None
        depth = sum(not each.count for each in node.upwards())
        if not node.count and (self._rows_left < _ROWS_TO_UNWRAP or depth > _MOST_WRAPPERS or own.is_full):
            return None
        if not (is_wrapper(node) or (is_compulsory and not node.place.groups)):
            return None
        self._wrappers[node] = self._path_by_key(node)
        group = self._group(node, Counter(tidy_name(node), 0), *self._contents(node))
        return group if group and group.has_choices else None

    def _path_by_key(self, node: Node) -> str:
        assert node.parent
        return f"{self._wrappers.get(node.parent) or path_of(node.parent)}/{quote(node.key, safe=':')}"

    def _nodes_at(self, parent: Node, place: Place, is_hidden_group: bool) -> list[Node]:
        """Its picks, or else the option as it is offered."""
        picked = [child for child in parent.children if child.key == place.key]
        self._rows_left -= 1
        if picked or is_hidden_group or self._rows_left < 0:
            return picked
        node = offered(parent, place)
        return [node] if is_on_offer(node) else []

    def _row(self, node: Node, total: int) -> OptionRow:
        parts = _compulsory_parts(node)
        profiles, rules = self._described(node, [part for part, _ in parts])
        path, anchor = path_of(node) if node.count else self._path_by_key(node), anchor_for(node)
        name, costs = tidy_name(node), self._costs(node, parts)
        if self._is_brief:
            return OptionRow(name, path, node.count, costs, profiles=profiles, rules=rules, anchor=anchor)
        counter, others = counter_of(node, "", total), total - node.count
        return OptionRow(
            name=name,
            path=path,
            count=node.count,
            costs=costs,
            least=max(0, int(counter.least) - others),
            most=None if counter.most is None else max(0, int(counter.most) - others),
            is_full=counter.is_full,
            profiles=profiles,
            rules=rules,
            groups=self.groups_of(node) if node.count else (),
            problems=tuple(self._problems.get(anchor, ())),
            anchor=anchor,
        )

    def _costs(self, node: Node, parts: list[tuple[Node, int]]) -> tuple[tuple[str, Decimal], ...]:
        """With those of its parts, where it has no others and so they get no rows."""
        are_all = [part.option for part, _ in parts] == list(node.option.members)
        priced = [(node, 1), *(parts if are_all else ())]
        costs = {name: sum(unit_cost_of(each, key) * n for each, n in priced) for key, name in self._currencies.items()}
        return tuple((name, round(Decimal(cost), 4)) for name, cost in costs.items() if cost)

    def _described(self, node: Node, parts: list[Node]) -> tuple[tuple[Profile, ...], tuple[Rule, ...]]:
        """With no profile of its own, it shows those of what it always comes with, as "Sword and shield" does."""
        profiles, rules = describe(node, self._edition, self._presentation)
        profiles = tuple(each for each in profiles if not self._is_in_view(each))
        is_member = node.option.counts_as == "model"
        if not is_member and any(each.use in (STATS, WEAPON, "") for each in profiles):
            return profiles, rules
        described = [describe(part, self._edition, self._presentation) for part in parts]
        brought = dict.fromkeys(profile for found, _ in described for profile in found if not self._is_in_view(profile))
        if not is_member:
            rules += tuple(rule for _, found in described for rule in found)
            return (*profiles, *brought), tuple(dict.fromkeys(rules))
        # A squad's models are much alike, so each stat line and weapon is told once.
        weapons = (each for each in brought if each.use == WEAPON)
        new = tuple(each for each in (*profiles, *weapons) if each not in self._told)
        self._told.update(each for each in new if each.use in (STATS, WEAPON))
        return new, rules

    def _is_in_view(self, profile: Profile) -> bool:
        """A stat line that is in view may have given some columns to the unit's badges."""
        return profile.use == STATS and any(set(line.stats) <= set(profile.stats) for line in self._stat_lines)


def _compulsory_parts(node: Node) -> list[tuple[Node, int]]:
    """Each with how many it needs. An upgrade may keep them in a group, as a lore does its spells."""
    places = list(node.option.asking)
    if node.option.type == "upgrade":
        groups = [place for place in places if place.option.is_group and not is_hidden(probe(node, place))]
        places += (place for group in groups for place in group.asking)
    return list(_needed(offered(node, place) for place in places if not place.option.is_group))


def _needed(parts: Iterable[Node]) -> Iterator[tuple[Node, int]]:
    for part in parts:
        leasts = (b.limit for b in bounds_of(part, only_least=True) if b.counts_its_owner and b.scope is part.parent)
        if (least := max(leasts, default=0)) > 0 and is_on_offer(part):
            yield part, ceil(least)


def _merged(group: OptionGroup) -> OptionGroup:
    """A group that only wraps another needs no heading of its own, and nor does one of a single compulsory pick."""
    if len(group.rows) == 1 and group.rows[0].is_fixed and not (group.groups or group.allowances):
        return replace(group, is_flat=True, is_one_of=False)
    if group.rows or len(group.groups) != 1 or group.problems or group.groups[0].problems:
        return group
    inner = group.groups[0]
    name = inner.counter.name if group.is_flat else group.counter.name
    return replace(
        inner,
        counter=replace(group.counter if str(group.counter) else inner.counter, name=name),
        is_one_of=group.is_one_of or inner.is_one_of,
        is_flat=group.is_flat and inner.is_flat,
        is_collapsible=group.is_collapsible or inner.is_collapsible,
        allowances=group.allowances + inner.allowances,
    )


def _with_dear_ones_marked(group: OptionGroup, currency: str, left: Decimal) -> OptionGroup:
    """Where a new pick replaces the old, what that cost is there to spend again."""

    def price(row: OptionRow) -> Decimal:
        return dict(row.costs).get(currency, ZERO)

    if group.is_one_of:
        left += sum(price(row) for row in group.all_rows if row.count)
    rows = tuple(replace(row, is_full=True) if price(row) > max(left, ZERO) else row for row in group.rows)
    return replace(
        group, rows=rows, groups=tuple(_with_dear_ones_marked(each, currency, left) for each in group.groups)
    )
