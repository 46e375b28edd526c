"""Searching, filtering and sorting an authored game's units."""

from decimal import Decimal

from catalog.engines.authored import sentences as say
from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO, as_number
from catalog.rules.unit_search import EVERY_FACTION, Found, Search, sorts_for


def find_units(ruleset: Ruleset, search: Search) -> Found:
    faction = search.faction if search.faction in ruleset.factions else EVERY_FACTION
    units = ruleset.units_of(faction.replace(EVERY_FACTION, ""))
    used = frozenset().union(*(unit.keywords for unit in units))
    if search.keyword in used:
        units = [unit for unit in units if search.keyword in unit.keywords]
    units = _search(ruleset, units, search.words)
    sorts = sorts_for(ruleset.currency)
    columns = (column for column in ruleset.columns if not column.for_weapons)
    sorts |= {f"stat-{column.key}": say.HIGHEST(stat=column.name) for column in columns}
    if search.sort and search.sort in sorts:
        units.sort(key=lambda unit: _rank(unit, search.sort))
    if ruleset.headings:
        ranks = {ruleset.keywords[key]: rank for rank, key in enumerate(ruleset.headings)}
        units.sort(key=lambda unit: ranks.get(ruleset.heading_of(unit), len(ranks)))
    keywords = {key: name for key, name in ruleset.keywords.items() if key in used}
    return Found(tuple(unit.key for unit in units), faction, keywords, sorts)


def _search(ruleset: Ruleset, units: list[Pickable], words: list[str]) -> list[Pickable]:
    """Units that match by themselves come before those that match only through what they may take."""
    themselves, by_options = [], []
    for unit in units:
        missing = [word for word in words if word not in ruleset.search_text[unit.key]]
        if not missing:
            themselves.append(unit)
        elif all(any(word in group.search_text for group in unit.groups) for word in missing):
            by_options.append(unit)
    return themselves + by_options


def _rank(unit: Pickable, sort: str) -> tuple[Decimal, str]:
    cost = unit.cost + unit.cost_per_figure * unit.usual_size
    values = (value for line in unit.profiles for column, value in line.values if f"stat-{column.key}" == sort)
    stat = as_number(next(values, "").removeprefix("D"))
    return {"name": ZERO, "cheap": cost, "dear": -cost}.get(sort, 1 + ZERO if stat is None else -stat), fold(unit.name)
