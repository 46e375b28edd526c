"""A BattleScribe or New Recruit roster tree goes in, a Force comes out. The file's own totals are kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from armybuilder.exchange import refusals as refuse
from armybuilder.exchange.foreign import as_foreign
from armybuilder.exchange.sentences import UNKNOWN_GAME
from catalog.rosterfile import fields as bs
from catalog.rosterfile.evidence import evidence_of_roster
from catalog.rosterfile.fields import Node
from catalog.rosterfile.forces import detachments_of, with_attachments
from catalog.rosterfile.guessing import guessed
from catalog.rosterfile.units import Costs, Reading, army_rules, summed_costs, unit_from
from catalog.rules.errors import InputError
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.messages import pgettext_lazy
from catalog.rules.numbers import ZERO, show
from catalog.rules.presentation import NOTHING_SAID, Presentation

_EMPTY = pgettext_lazy("imported.empty", "This roster is empty: it has no units.")
_TOTAL_DIFFERS = pgettext_lazy(
    "imported.total-differs",
    "The file states %(stated)s %(currency)s, but its parts add up to %(summed)s. "
    "Check it in the builder that made it.",
)


def read_roster(tree: Node, presentation: Presentation = NOTHING_SAID) -> Force:
    """What its game's presentation does not say is guessed from the roster itself."""
    roster = _roster_in(tree)
    forces = [roster, *bs.forces_in(roster)]
    placed = [(force, selection, role) for force in forces for selection, role in bs.selections_in(force)]
    everything = [node for _, selection, _ in placed for node in bs.subtree(selection)]
    stated, summed = bs.costs_of(roster), summed_costs(everything + [f for f in forces[1:] if bs.items(f, "costs")])
    main = _main_cost(stated or summed, everything)
    names = {key: name for key, (name, _) in (stated or summed).items()}
    tops = [selection for _, selection, _ in placed]
    presentation = presentation.over(guessed(evidence_of_roster(tops)))
    reading, detachments = Reading(presentation, main, names), detachments_of(roster)
    units = []
    for holder, selection, role in placed:
        unit = replace(unit_from(selection, role, reading), faction=Faction(name=bs.name_of(holder, "catalogueName")))
        units.append(replace(unit, detachment=detachments[id(holder)].name) if id(holder) in detachments else unit)
    units = with_attachments(units, tops)
    factions = [unit.faction for unit in units if unit.is_unit]
    faction = factions[0] if factions else Faction(name=bs.name_of(forces[-1], "catalogueName"))
    limits = bs.costs_of(roster, "costLimits", "pointsLimit")
    limit = limits.pop(main, ("", ZERO))[1]
    force = Force(
        name=bs.name_of(roster),
        game="",
        game_title=bs.name_of(roster, "gameSystemName") or UNKNOWN_GAME(),
        revision=bs.name_of(roster, "gameSystemRevision").removesuffix(".0"),
        units=(*units, *army_rules(forces, faction, presentation)),
        notes=bs.prose(roster, "customNotes"),
        faction=faction,
        currency=names.get(main, ""),
        total=(stated or summed)[main][1] if main else None,
        limit=limit if limit > 0 else None,
        costs=tuple(stated.values()),
        findings=tuple(_findings(stated, summed, units)),
        forces=tuple(detachments.values()),
        limits=tuple((names.get(key, name), most) for key, (name, most) in limits.items() if most > 0),
        theme=presentation.theme,
    )
    return replace(as_foreign(force), presentation=presentation)


def _roster_in(tree: Node) -> Node:
    for root, refusal in (("catalogue", refuse.CATALOGUE()), ("gameSystem", refuse.GAME_SYSTEM())):
        if root in tree:
            raise InputError(refusal)
    roster = tree.get("roster")
    if not isinstance(roster, dict) or not roster.keys() & {"battleScribeVersion", "gameSystemName", "forces"}:
        raise InputError(refuse.NO_ROSTER())
    return roster


def _main_cost(costs: Costs, selections: Sequence[Node]) -> str:
    """Of several currencies, points are the one with the largest total. One that nothing uses is no currency."""
    used = {key for key, (_, value) in summed_costs(selections).items() if value}
    candidates = [key for key in costs if costs[key][1] or key in used]
    return max(candidates, key=lambda key: abs(costs[key][1]), default="")


def _findings(stated: Costs, summed: Costs, units: Sequence[ForceUnit]) -> Iterator[Finding]:
    if not any(unit.is_unit for unit in units):
        yield Finding("empty", _EMPTY(), severity="warning")
    for key, (name, total) in stated.items():
        parts = summed.get(key, (name, ZERO))[1]
        if abs(parts - total) >= Decimal("0.01"):
            message = _TOTAL_DIFFERS(stated=show(total), currency=name, summed=show(parts))
            yield Finding("total-differs", message, severity="warning")
