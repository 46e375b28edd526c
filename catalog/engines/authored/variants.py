"""The ways to equip an entry that its option groups and squad sizes allow, the default first, within a bound."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, combinations_with_replacement, product

from catalog.engines.authored.ruleset import Group, Pickable, options_within
from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS

_MAX_STEPS = 150_000


@dataclass(frozen=True, eq=False)
class _Way:
    options: tuple[Selection, ...]
    weight: int  # how many selections it holds, at every depth


@dataclass
class _Ways:
    found: list[_Way] = field(default_factory=list)
    is_all: bool = True


class VariantFinder:
    """Finds up to `most` variants of each entry. It works a group out once, and all entries share its steps."""

    def __init__(self, most: int, *, do_sizes_count: bool = False) -> None:
        """`do_sizes_count` is for a game in which a squad's size matters even where it is free."""
        self.most, self.do_sizes_count = most, do_sizes_count
        self.steps = 0
        self._by_group: dict[Group, _Ways] = {}

    def of(self, entry: Pickable) -> tuple[list[Selection], bool]:
        """The variants, and whether they are all that there are."""
        ways, found = self._of_entry(entry), {entry.usual(): None}
        sizes = range(entry.least_size, (entry.most_size or MAX_MODELS) + 1)
        varies = (
            entry.cost_per_figure
            or self.do_sizes_count
            or any(each.per_figure for each in options_within(entry.groups))
        )
        for way in ways.found:
            options = in_order(way.options)
            for size in sizes if varies else [entry.usual_size]:
                variant = Selection(entry.key, 1, size, options=options)
                if variant not in found and (len(found) >= self.most or not self._spend(1 + way.weight)):
                    return list(found), False
                found[variant] = None
        return list(found), ways.is_all

    def _spend(self, steps: int) -> bool:
        self.steps += steps
        return self.steps <= _MAX_STEPS

    def _of_entry(self, entry: Pickable) -> _Ways:
        groups = [self._of_group(group) for group in entry.groups]
        if any(ways.is_all and not ways.found for ways in groups):
            return _Ways()
        result = _Ways(is_all=all(ways.is_all for ways in groups))
        for parts in product(*(ways.found for ways in groups)):
            options = tuple(chain.from_iterable(part.options for part in parts))
            if not self._keep(result, _Way(options, sum(part.weight for part in parts)), len(parts)):
                break
        return result

    def _of_group(self, group: Group) -> _Ways:
        if group not in self._by_group:
            self._by_group[group] = self._picks(group)
        return self._by_group[group]

    def _picks(self, group: Group) -> _Ways:
        result, pool = _Ways(), list[tuple[str, _Way]]()
        for option in group.options:
            ways = self._of_entry(option)
            result.is_all &= ways.is_all
            pool += [(option.key, way) for way in ways.found]
        if group.least > MAX_MODELS:
            return _Ways(is_all=False)
        most = MAX_MODELS if group.most is None else group.most
        caps = {option.key: option.most_count for option in group.options if option.most_count}
        if len(caps) == len(group.options):
            most = min(most, sum(caps.values()))
        for count in range(group.least, (most if pool else 0) + 1):
            for picked in combinations_with_replacement(pool, count):
                if caps and any(n > caps.get(key, n) for key, n in Counter(key for key, _ in picked).items()):
                    if self._spend(1 + count // 20):
                        continue
                    result.is_all = False
                    return result
                copies = Counter(picked)
                options = tuple(Selection(key, n, options=way.options) for (key, way), n in copies.items())
                if not self._keep(result, _Way(options, sum(1 + way.weight for _, way in copies)), count // 20 + 1):
                    return result
        return result

    def _keep(self, ways: _Ways, way: _Way, steps: int) -> bool:
        """Add a way, or else mark the list as cut short."""
        if len(ways.found) > self.most or way.weight > MAX_MODELS or (steps and not self._spend(steps)):
            ways.is_all = False
            return False
        ways.found.append(way)
        return True
