"""A game's units go in; the headings and the tables that a new unit should use come out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from catalog.rules import presentation as use
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.game_parts import Column
from catalog.rules.sentences import MODEL_TABLE, WEAPON_TABLE

_MOST_WEAPON_TABLES = 4
_AUTHORED_KINDS = (MODEL_TABLE, WEAPON_TABLE)
_FIGURE = re.compile(r"\d+([\"”+]?)")


@dataclass(frozen=True)
class Table:
    """`suffixes` are what follows a number in each column of a community game's, such as + or an inch sign."""

    kind: str
    columns: tuple[str, ...]
    suffixes: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Shape:
    """`stats` is None for a game whose units have no stat lines."""

    headings: tuple[str, ...] = ()
    stats: Table | None = None
    weapons: tuple[Table, ...] = ()
    # Packs' stat lines and weapons as they stand in these tables, kept for as long as the shape is.
    dressed: dict[tuple[Profile, bool], Profile] = field(default_factory=dict, compare=False, repr=False)

    def columns(self, *, for_weapons: bool) -> dict[str, str]:
        """Those of all its weapons' tables, or of its stat line, each with its suffix."""
        tables = self.weapons if for_weapons else [self.stats] if self.stats else []
        suffixes: dict[str, str] = {}
        for table in tables:
            for name, suffix in zip_longest(table.columns, table.suffixes, fillvalue=""):
                suffixes[name] = suffixes.get(name) or suffix
        return {name: suffixes[name] for name in interleaved(table.columns for table in tables)}

    def table_for(self, weapon: Profile) -> Table | None:
        """The one that has most of its columns."""
        filled = {stat.name for stat in weapon.stats if stat.value}
        return max(self.weapons, key=lambda table: len(filled.intersection(table.columns)), default=None)


def interleaved(orders: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """Each name once. One that the earlier orders lack follows the name that it follows in its own."""
    names: list[str] = []
    for order in orders:
        place = 0 if set(order).intersection(names) else len(names)
        for name in order:
            if name not in names:
                names.insert(place, name)
            place = names.index(name) + 1
    return tuple(names)


def shape_of(units: Sequence[ForceUnit], columns: Sequence[Column] = (), on_offer: Sequence[Profile] = ()) -> Shape:
    """An authored game has its `columns`. A community game's are those of its commonest tables."""
    fielded = [unit for unit in units if unit.is_unit]
    headings = tuple(dict.fromkeys(unit.role for unit in fielded if unit.role))
    if columns:
        stats, weapons = (
            Table(kind, tuple(each.name for each in columns if each.for_weapons == for_weapons))
            for kind, for_weapons in zip(_AUTHORED_KINDS, (False, True), strict=True)
        )
        return Shape(headings, stats if stats.columns else None, (weapons,) if weapons.columns else ())
    stat_tables = _commonest(profile for unit in fielded for profile in unit.profiles)
    carried = [*(each for unit in fielded for each in unit.weapons), *on_offer]
    others = [each for each in carried if each.use in (use.WEAPON, use.FIGURES)]
    weapon_tables = _commonest(each for each in others if each.use == use.WEAPON) or _commonest(others)
    return Shape(headings, next(iter(stat_tables), None), weapon_tables[:_MOST_WEAPON_TABLES])


def _commonest(profiles: Iterable[Profile]) -> tuple[Table, ...]:
    rows: dict[Table, list[Profile]] = {}
    for each in profiles:
        if each.stats:
            rows.setdefault(Table(each.heading, tuple(stat.name for stat in each.stats)), []).append(each)
    by_kind: dict[str, Table] = {}
    for table in sorted(rows, key=lambda table: -len(rows[table])):
        columns = zip(*(each.stats for each in rows[table]), strict=True)
        by_kind.setdefault(table.kind, replace(table, suffixes=tuple(map(_usual_suffix, columns))))
    return tuple(by_kind.values())


def _usual_suffix(column: Iterable[Stat]) -> str:
    suffixes = Counter(figure[1] for stat in column if (figure := _FIGURE.fullmatch(stat.value)))
    return max(suffixes, key=suffixes.__getitem__, default="")
