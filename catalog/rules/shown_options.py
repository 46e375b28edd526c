"""An open line's options, as plain rows from either engine."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from catalog.rules.counters import Counter
from catalog.rules.force import Profile
from catalog.rules.game_parts import Rule
from catalog.rules.names import fold, times

_LONG_GROUP, _LONG_INNER_GROUP = 10, 6


@dataclass(frozen=True)
class OptionRow:
    """`path` names the pick where `count` is above 0, and else the way to make one. Only `Rules` reads it."""

    name: str
    path: str
    count: int = 0
    costs: tuple[tuple[str, Decimal], ...] = ()
    least: int = 0
    most: int | None = None
    is_full: bool = False
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    groups: tuple[OptionGroup, ...] = ()
    problems: tuple[str, ...] = ()
    anchor: str = ""
    remark: str = ""  # why it cannot be taken just now

    @property
    def is_fixed(self) -> bool:
        return 0 < self.count == self.least == self.most and not self.problems

    @property
    def is_toggle(self) -> bool:
        return self.most is not None and self.most <= 1 and self.count <= 1

    @property
    def has_choices(self) -> bool:
        return any(group.has_choices for group in self.groups)

    def _tells(self, part: OptionRow) -> bool:
        names = (self.name, *(profile.name for profile in self.profiles))
        return part.count == 1 and any(fold(part.name) in fold(name) for name in names)

    @property
    def carried(self) -> list[str]:
        """What it comes with, less what its own name or profiles tell."""
        rows = (row for group in self.groups for row in group.all_rows if row.count)
        return [times(row.count, row.name) for row in rows if not self._tells(row)]

    @property
    def inner_groups(self) -> list[OptionGroup]:
        """Less the same."""
        return [
            replace(group, rows=tuple(row for row in group.rows if not (group.is_given(row) and self._tells(row))))
            for group in self.groups
        ]


@dataclass(frozen=True)
class Allowance:
    """What a group's options may cost together."""

    currency: str
    most: Decimal
    left: Decimal

    @property
    def over(self) -> Decimal:
        return -self.left


@dataclass(frozen=True)
class OptionGroup:
    """A group with no name holds the options that stand in none. The data may ask that one is flat, or folds."""

    counter: Counter
    rows: tuple[OptionRow, ...]
    groups: tuple[OptionGroup, ...] = ()
    problems: tuple[str, ...] = ()
    anchor: str = ""
    is_one_of: bool = False
    is_flat: bool = False
    is_collapsible: bool = False
    allowances: tuple[Allowance, ...] = ()

    def is_given(self, row: OptionRow) -> bool:
        return row.is_fixed and not (self.is_one_of or row.costs or row.has_choices)

    @property
    def open_rows(self) -> list[OptionRow]:
        """Those with something to choose or to pay."""
        return [row for row in self.rows if not self.is_given(row)]

    @property
    def given(self) -> list[str]:
        return [times(row.count, row.name) for row in self.rows if self.is_given(row)]

    @property
    def has_choices(self) -> bool:
        rows = (not row.is_fixed or row.has_choices for row in self.rows)
        return bool(self.problems) or any(rows) or any(group.has_choices for group in self.groups)

    @property
    def all_rows(self) -> list[OptionRow]:
        return [*self.rows, *(row for group in self.groups for row in group.all_rows)]

    @cached_property
    def _height(self) -> int:
        """In rows, with its long groups folded."""
        inner = (1 if group.is_long_inside else group._height + (not group.is_flat) for group in self.groups)
        return len(self.rows) + sum(inner)

    def _folds_above(self, height: int) -> bool:
        can_fold = bool(self.counter.name) and self.counter.least <= 1 and not self.is_flat
        return can_fold and (self.is_collapsible or self._height > height)

    @property
    def is_long(self) -> bool:
        """Whether it stands folded until it is wanted. A squad's members never do."""
        return self._folds_above(_LONG_GROUP)

    @property
    def is_long_inside(self) -> bool:
        """The same for a group inside another, where the whole unit must stay in view."""
        return self._folds_above(_LONG_INNER_GROUP)

    @property
    def is_settled(self) -> bool:
        """Whether its one pick can only be replaced, and not dropped."""
        return self.is_one_of and self.counter.least == self.counter.count == 1

    @property
    def picked(self) -> list[str]:
        return [times(row.count, row.name) for row in self.all_rows if row.count]

    @property
    def has_problems(self) -> bool:
        below = (*self.groups, *(group for row in self.rows for group in row.groups))
        return bool(self.problems) or any(row.problems for row in self.rows) or any(g.has_problems for g in below)
