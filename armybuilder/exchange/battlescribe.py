"""A BattleScribe or New Recruit roster tree goes in, a Force comes out. The file's own totals are kept."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from armybuilder.exchange import battlescribe_fields as bs
from armybuilder.exchange.battlescribe_fields import Node
from armybuilder.exchange.battlescribe_forces import detachments_of, with_attachments
from armybuilder.exchange.battlescribe_models import Models, is_stat_line, own_stat_lines, stat_line_types
from armybuilder.exchange.foreign import as_foreign
from catalog.rules.errors import InputError
from catalog.rules.force import Finding, Force, ForceUnit, Pick
from catalog.rules.numbers import ZERO, show
from catalog.rules.ruleset import Faction

ARMY_RULES = "Army rules"
_T = TypeVar("_T", bound=Hashable)
_Costs = dict[str, tuple[str, Decimal]]


class _FirstOrder:
    """Gives the same things the order in which the file first had them, so that alike units are equal."""

    def __init__(self) -> None:
        self._seen: dict[frozenset[Any], tuple[Any, ...]] = {}

    def __call__(self, things: Iterable[_T]) -> tuple[_T, ...]:
        distinct = tuple(dict.fromkeys(things))
        return self._seen.setdefault(frozenset(distinct), distinct)


def read_roster(tree: Node) -> Force:
    roster = _roster_in(tree)
    forces = [roster, *bs.forces_in(roster)]
    placed = [(force, selection, role) for force in forces for selection, role in bs.selections_in(force)]
    everything = [node for _, selection, _ in placed for node in bs.subtree(selection)]
    stated, summed = bs.costs_of(roster), _sum(everything + [f for f in forces[1:] if bs.items(f, "costs")])
    main = _main_cost(stated or summed, everything)
    names = {key: name for key, (name, _) in (stated or summed).items()}
    tops = [selection for _, selection, _ in placed]
    stat_lines, detachments, ordered = stat_line_types(tops), detachments_of(roster), _FirstOrder()
    units = []
    for holder, selection, role in placed:
        unit = _unit(selection, role, holder, main, names, stat_lines, ordered)
        units.append(replace(unit, detachment=detachments[id(holder)].name) if id(holder) in detachments else unit)
    units = with_attachments(units, tops)
    factions = [unit.faction for unit in units if unit.is_unit]
    faction = factions[0] if factions else Faction(name=bs.name_of(forces[-1], "catalogueName"))
    limit = bs.costs_of(roster, "costLimits", "pointsLimit").get(main, ("", ZERO))[1]
    force = Force(
        name=bs.name_of(roster),
        game="",
        game_title=bs.name_of(roster, "gameSystemName") or "Unknown game",
        revision=bs.name_of(roster, "gameSystemRevision").removesuffix(".0"),
        units=(*units, *_army_rules(forces, faction)),
        notes=bs.prose(roster, "customNotes"),
        faction=faction,
        currency=names.get(main, ""),
        total=(stated or summed)[main][1] if main else None,
        limit=limit if limit > 0 else None,
        costs=tuple(stated.values()),
        findings=tuple(_findings(stated, summed, units)),
        forces=tuple(detachments.values()),
    )
    return as_foreign(force)


def _roster_in(tree: Node) -> Node:
    for root, what in (("catalogue", "a catalogue"), ("gameSystem", "a game system")):
        if root in tree:
            raise InputError(f"This is {what}, which lists what can be picked, not a roster. Export your list instead.")
    roster = tree.get("roster")
    if not isinstance(roster, dict) or not roster.keys() & {"battleScribeVersion", "gameSystemName", "forces"}:
        raise InputError("This is not a BattleScribe or New Recruit roster: it names no game system and has no forces.")
    return roster


def _sum(nodes: Iterable[Node]) -> _Costs:
    """A selection's cost already covers all its copies, and leaves out its children."""
    totals: _Costs = {}
    for node in nodes:
        for key, (name, value) in bs.costs_of(node).items():
            totals[key] = name, totals.get(key, (name, ZERO))[1] + value
    return totals


def _main_cost(costs: _Costs, selections: Sequence[Node]) -> str:
    """Of several currencies, points are the one with the largest total. One that nothing uses is no currency."""
    used = {key for key, (_, value) in _sum(selections).items() if value}
    candidates = [key for key in costs if costs[key][1] or key in used]
    return max(candidates, key=lambda key: abs(costs[key][1]), default="")


def _unit(
    top: Node, role: str, force: Node, main: str, names: dict[str, str], stat_lines: set[str], ordered: _FirstOrder
) -> ForceUnit:
    nodes = list(bs.subtree(top))
    profiles = ordered(profile for node in nodes for profile in bs.profiles_of(node))
    models = Models(top, stat_lines)
    costs = _sum(nodes)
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


def _picks(parent: Node, copies: int, models: Models, ordered: _FirstOrder) -> tuple[Pick, ...]:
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


def _army_rules(forces: Sequence[Node], faction: Faction) -> list[ForceUnit]:
    rules = tuple(dict.fromkeys(rule for force in forces for rule in bs.rules_of(force)))
    profiles = tuple(dict.fromkeys(profile for force in forces for profile in bs.profiles_of(force)))
    army = ForceUnit(ARMY_RULES, figures=0, faction=faction, rules=rules, weapons=profiles, is_unit=False)
    return [army] if rules or profiles else []


def _findings(stated: _Costs, summed: _Costs, units: Sequence[ForceUnit]) -> Iterator[Finding]:
    if not any(unit.is_unit for unit in units):
        yield Finding("empty", "This roster is empty: it has no units.", severity="warning")
    for key, (name, total) in stated.items():
        parts = summed.get(key, (name, ZERO))[1]
        if abs(parts - total) >= Decimal("0.01"):
            message = f"The file states {show(total)} {name}, but its parts add up to {show(parts)}."
            yield Finding("total-differs", f"{message} Check it in the builder that made it.", severity="warning")
