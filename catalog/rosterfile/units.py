"""A saved selection goes in, a unit comes out. Imported and built rosters both come through here, and print alike."""

import zlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from catalog.artwork.emblems import EMBLEMS
from catalog.rosterfile import fields as bs
from catalog.rosterfile.fields import Node
from catalog.rosterfile.models import Models, is_stat_line, own_stat_lines
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.game_parts import Faction
from catalog.rules.numbers import ZERO

ARMY_RULES = "Army rules"
Costs = dict[str, tuple[str, Decimal]]
_T = TypeVar("_T", bound=Hashable)
_COLOURS = ("#1d5296", "#7d2430", "#235c3f", "#5a3480", "#7a4a10", "#13596b", "#3b4656")


def faction_called(name: str) -> Faction:
    """The file has no colours, so a name always gets the same one of ours."""
    spread = zlib.crc32(name.encode(errors="replace"))
    return Faction(name=name, colour=_COLOURS[spread % len(_COLOURS)], emblem=list(EMBLEMS)[spread % len(EMBLEMS)])


class FirstOrder:
    """Gives the same things the order in which the file first had them, so that alike units are equal."""

    def __init__(self) -> None:
        self._seen: dict[frozenset[Any], tuple[Any, ...]] = {}

    def __call__(self, things: Iterable[_T]) -> tuple[_T, ...]:
        distinct = tuple(dict.fromkeys(things))
        return self._seen.setdefault(frozenset(distinct), distinct)


def summed_costs(nodes: Iterable[Node]) -> Costs:
    """A selection's cost already covers all its copies, and leaves out its children."""
    totals: Costs = {}
    for node in nodes:
        for key, (name, value) in bs.costs_of(node).items():
            totals[key] = name, totals.get(key, (name, ZERO))[1] + value
    return totals


def unit_of(
    top: Node, role: str, force: Node, main: str, names: dict[str, str], stat_lines: set[str], ordered: FirstOrder
) -> ForceUnit:
    nodes = list(bs.subtree(top))
    profiles = ordered(profile for node in nodes for profile in bs.profiles_of(node))
    models = Models(top, stat_lines)
    costs = summed_costs(nodes)
    cost = costs.get(main, ("", ZERO))[1]
    # A selection's type is no guide by itself: settings and real units alike can be "upgrade".
    may_be_unit = cost or profiles or not (main and stat_lines)
    types = ("model", "unit") if may_be_unit else ("model",)
    is_unit = any(bs.raw_text(node, "type") in types for node in nodes) or any(
        is_stat_line(profile) and (profile.kind in stat_lines or not stat_lines) for profile in profiles
    )
    own = [profile for profile in profiles if profile.kind in stat_lines]
    if cost and not own and (own := [profile for profile in own_stat_lines(top) if len(profile.stats) > 5]):
        is_unit = True
    categories = (bs.name_of(category) for node in nodes for category in bs.items(node, "categories"))
    figures = models.count or max(1, bs.number_of(top))
    return ForceUnit(
        name=bs.name_of(top) or "Unnamed",
        nickname=bs.name_of(top, "customName"),
        note="\n".join(filter(None, (bs.prose(node, "customNotes") for node in nodes))),
        figures=figures if is_unit else 0,
        cost=cost if main and (cost or is_unit) else None,
        other_costs=tuple((names[key], v) for key, (_, v) in costs.items() if v and key != main and key in names),
        faction=Faction(name=bs.name_of(force, "catalogueName")),
        role=role,
        keywords=ordered(name for name in categories if name and name != role),
        picks=_picks(top, 1, models, ordered),
        profiles=tuple(own),
        weapons=tuple(profile for profile in profiles if profile not in own),
        rules=ordered(rule for node in nodes for rule in bs.rules_of(node)),
        is_unit=is_unit,
    )


def _picks(parent: Node, copies: int, models: Models, ordered: FirstOrder) -> tuple[Pick, ...]:
    """Counts are for one copy of the parent where they divide evenly, and alike picks are joined."""
    counts: dict[Pick, int] = {}
    for child in bs.items(parent, "selections"):
        number, custom = bs.number_of(child), bs.name_of(child, "customName")
        name = bs.name_of(child) + (f" “{custom}”" if custom else "")
        if number % copies:
            name, number = f"{name} ({number} in all)", copies
        pick = Pick(name, 1, _picks(child, max(1, bs.number_of(child)), models, ordered), models.includes(child))
        counts[pick] = counts.get(pick, 0) + number // copies
    return ordered(replace(pick, count=count) for pick, count in counts.items())


def army_rules(forces: Sequence[Node], faction: Faction) -> list[ForceUnit]:
    rules = tuple(dict.fromkeys(rule for force in forces for rule in bs.rules_of(force)))
    profiles = tuple(dict.fromkeys(profile for force in forces for profile in bs.profiles_of(force)))
    army = ForceUnit(ARMY_RULES, figures=0, faction=faction, rules=rules, weapons=profiles, is_unit=False)
    return [army] if rules or profiles else []
