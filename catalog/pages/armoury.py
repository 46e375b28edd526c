"""The weapons that a unit could take go in; tables of them come out, with a column for the price."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.safestring import SafeString

from catalog.pages.stat_table import stat_tables
from catalog.rules.force import Profile, Stat
from catalog.rules.numbers import grouped
from catalog.rules.unit_search import Armoury

_MOST_UNFOLDED = 12


@dataclass(frozen=True)
class WeaponTables:
    tables: list[SafeString]
    count: int
    is_whole: bool
    are_free: bool

    @property
    def is_folded(self) -> bool:
        return self.count > _MOST_UNFOLDED


def weapon_tables(armoury: Armoury, currency: str) -> WeaponTables:
    are_free = not any(price for _, price in armoury.weapons)
    kinds: dict[str, list[Profile]] = {}
    for weapon, price in armoury.weapons:
        row = weapon if are_free else replace(weapon, stats=(*weapon.stats, Stat(currency, _added(price))))
        kinds.setdefault(weapon.kind, []).append(row)
    tables = [stat_tables(tuple(rows), rows[0].heading) for rows in kinds.values()]
    return WeaponTables(tables, len(armoury.weapons), armoury.is_whole, are_free and bool(currency))


def _added(price: Decimal) -> str:
    return f"+{grouped(price)}" if price > 0 else grouped(price)
