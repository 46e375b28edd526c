"""What a search found in the game and in its packs goes in; one list comes out, a heading at a time."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from cachetools import LRUCache, cached

from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import Column
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO, as_number
from catalog.rules.protocol import Rules
from catalog.rules.translating import get_language

_UNITS_KEPT, _WEIGHT_OF_RULES = 50_000, 500


@dataclass(frozen=True)
class Hit:
    key: str
    heading: str
    unit: ForceUnit


@cached(
    LRUCache(_UNITS_KEPT, lambda kept: len(kept[1]) + _WEIGHT_OF_RULES),
    key=lambda rules: (id(rules.ruleset), get_language()),
    lock=threading.Lock(),
)
def _listed(rules: Rules) -> tuple[Rules, dict[str, ForceUnit]]:
    """The rules are kept too, so that no other ruleset can take the id."""
    units = rules.unit_list.as_they_come(rules.unit_list.keys_of("")) if rules.unit_list else ()
    return rules, {unit.key: unit for unit in units}


def listed_units(rules: Rules) -> Mapping[str, ForceUnit]:
    """An authored game's or a pack's, priced once for all rosters. A tap then prices only the page that it shows."""
    return _listed(rules)[1] if rules.unit_list else {}


def merged(games: Sequence[Hit], packs: Sequence[Hit], sort: str, columns: Sequence[Column]) -> tuple[str, ...]:
    """In the usual order a pack's units lead their heading, where their player will see them."""
    headings = {name: rank for rank, name in enumerate(dict.fromkeys(each.heading for each in (*games, *packs)))}
    column = next((each.name for each in columns if sort == f"stat-{each.key}"), "")

    def rank(hit: Hit) -> tuple[int, Decimal, str]:
        return headings[hit.heading], *_rank(hit.unit, sort, column)

    return tuple(hit.key for hit in sorted((*packs, *games), key=rank))


def _rank(unit: ForceUnit, sort: str, column: str) -> tuple[Decimal, str]:
    if column:
        values = (stat.value for profile in unit.profiles for stat in profile.stats if stat.name == column)
        number = as_number(next(values, "").strip('D"+'))
        return Decimal(1) if number is None else -number, ""
    price = unit.least_cost or unit.cost or ZERO
    return {"name": (ZERO, fold(unit.name)), "cheap": (price, ""), "dear": (-price, "")}.get(sort, (ZERO, ""))
