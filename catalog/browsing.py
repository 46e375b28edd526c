"""Searching, filtering, sorting and paging a game's units, for its public page and for the builder."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.core.paginator import Page, Paginator

from catalog.rules.choices import Choices
from catalog.rules.evaluate import as_they_come
from catalog.rules.force import ForceUnit
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO, as_number
from catalog.rules.ruleset import Entry, Ruleset

PAGE_SIZE = 48
EVERY_FACTION = "*"


@dataclass(frozen=True)
class Listing:
    query: str
    faction: str
    keyword: str
    sort: str
    sorts: Mapping[str, str]
    keywords: Mapping[str, str]
    page: "Page[Entry]"
    units: tuple[ForceUnit, ...]


def list_units(ruleset: Ruleset, asked: Mapping[str, str], choices: Choices, faction: str = "") -> Listing:
    """Only the page shown is priced, so a game of thousands of units costs little more than one of a dozen."""
    faction = asked.get("faction") or faction
    faction = faction if faction in ruleset.factions else EVERY_FACTION
    query, keyword, sort = (asked.get(name, "").strip()[:100] for name in ("q", "keyword", "sort"))
    units = ruleset.units_of(faction.replace(EVERY_FACTION, ""))
    used = frozenset().union(*(unit.keywords for unit in units))
    if keyword in used:
        units = [unit for unit in units if keyword in unit.keywords]
    units = _search(ruleset, units, query)
    sorts = {"": "Usual order", "name": "Name"}
    if ruleset.currency:
        sorts.update({"cheap": "Cheapest", "dear": "Dearest"})
    sorts.update(
        {f"stat-{column.key}": f"Highest {column.name}" for column in ruleset.columns if not column.for_weapons}
    )
    if sort and sort in sorts:
        units.sort(key=lambda unit: _rank(unit, sort))
    page = Paginator(units, PAGE_SIZE).get_page(asked.get("page"))
    keywords = {key: name for key, name in ruleset.keywords.items() if key in used}
    return Listing(query, faction, keyword, sort, sorts, keywords, page, as_they_come(ruleset, page, choices))


def _search(ruleset: Ruleset, units: list[Entry], query: str) -> list[Entry]:
    """Units that match by themselves come before those that match only through what they may take."""
    words = [fold(word).removesuffix("s") for word in query.split()]
    themselves, by_options = [], []
    for unit in units:
        missing = [word for word in words if word not in ruleset.search_text[unit.key]]
        if not missing:
            themselves.append(unit)
        elif all(any(word in group.search_text for group in unit.groups) for word in missing):
            by_options.append(unit)
    return themselves + by_options


def _rank(unit: Entry, sort: str) -> tuple[Decimal, str]:
    cost = unit.cost + unit.cost_per_figure * unit.usual_size
    values = (value for line in unit.profiles for column, value in line.values if f"stat-{column.key}" == sort)
    stat = as_number(next(values, "").removeprefix("D"))
    return {"name": ZERO, "cheap": cost, "dear": -cost}.get(sort, 1 + ZERO if stat is None else -stat), fold(unit.name)
