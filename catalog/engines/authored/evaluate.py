"""The one way from a Ruleset and a player's Choices to a Force."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from catalog.engines.authored import checks
from catalog.engines.authored.conditions import met_by_roster
from catalog.engines.authored.effects import Applied, changes_cost, reaches, roster_effects, set_costs
from catalog.engines.authored.limits import in_force
from catalog.engines.authored.profiles import force_unit
from catalog.engines.authored.ruleset import Condition, Effect, Limit, Pickable, Ruleset
from catalog.engines.authored.tree import Node, resolve
from catalog.lists import refusals as refuse
from catalog.rules import effort
from catalog.rules import sentences as shared
from catalog.rules.choices import Choices, Selection, numbered
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.numbers import ZERO
from catalog.rules.terms import Scenario, Side, Terms

_UNITS_KEPT = 2_000


def terms_of(ruleset: Ruleset, choices: Choices) -> Terms:
    scenario = ruleset.scenarios.get(choices.scenario)
    side = scenario.side(choices.side) if scenario else None
    parts = [part for part in (scenario, side) if part]
    limits = [choices.limit, *(part.limit for part in reversed(parts)), *ruleset.sizes[:1]]
    return Terms(
        scenario,
        side,
        limit=next((limit for limit in limits if limit is not None), None) if ruleset.currency else None,
        set_force=scenario.force_of(side) if scenario else (),
        effects=(*ruleset.effects, *(effect for part in parts for effect in part.effects)),
        rule=" ".join(part.card_rule for part in parts if part.card_rule),
    )


def effects_in_play(terms: Terms, nodes: Iterable[Node]) -> list[Effect]:
    return sorted({*terms.effects, *roster_effects(nodes)}, key=lambda effect: effect.position)


def effects_on(node: Node, effects: Sequence[Effect]) -> list[Applied]:
    effort.step()  # every pricing of a line comes this way
    return [(effect, 1) for effect in effects if reaches(effect, node)] if node.entry.is_unit else []


@dataclass(frozen=True)
class Priced:
    """A roster's lines with their costs, and what applies to it."""

    terms: Terms
    faction: Faction
    nodes: list[Node]
    units: tuple[ForceUnit, ...]
    effects: list[Effect]
    met: frozenset[Condition]
    limits: tuple[Limit, ...]

    def offer(self, ruleset: Ruleset, selection: Selection, entry: Pickable) -> tuple[Node, ForceUnit]:
        """A line as it would stand in this roster."""
        node = resolve([selection], {entry.key: entry})[0]
        node.met = self.met
        return node, _priced_unit(ruleset, node, self.effects)


def price_roster(ruleset: Ruleset, choices: Choices) -> Priced:
    terms, nodes = terms_of(ruleset, choices), resolve(choices.selections, ruleset.pickable)
    factions = (node.entry.faction for node in nodes if node.entry.faction)
    faction = ruleset.factions.get(choices.faction) or next(factions, Faction())
    met, effects = met_by_roster(ruleset, nodes, faction.key), effects_in_play(terms, nodes)
    for node in nodes:
        node.met = met
    units = tuple(_priced_unit(ruleset, node, effects) for node in nodes)
    return Priced(terms, faction, nodes, units, effects, met, in_force(ruleset, met, terms.limit))


def evaluate(ruleset: Ruleset, choices: Choices) -> Force:
    return force_of(ruleset, choices, price_roster(ruleset, choices))


def force_of(ruleset: Ruleset, choices: Choices, priced: Priced) -> Force:
    terms, nodes = priced.terms, priced.nodes
    total = sum((node.cost * node.count for node in nodes), ZERO) if ruleset.currency else None
    names = dict.fromkeys(column.name for column in ruleset.columns if column.is_totalled)
    totals = [(name, sum((node.totals.get(name, ZERO) * node.count for node in nodes), ZERO)) for name in names]
    force = Force(
        name=choices.name,
        game=ruleset.slug,
        game_title=ruleset.title,
        revision=str(ruleset.revision),
        units=in_heading_order(ruleset, priced.units),
        notes=choices.notes,
        faction=priced.faction,
        currency=ruleset.currency,
        total=total,
        limit=terms.limit,
        costs=(*([] if total is None else [(ruleset.currency, total)]), *totals),
        limits=_caps_on_totals(priced.limits),
        scenario=terms.scenario.name if terms.scenario else "",
        side=terms.side.name if terms.side else "",
        scenario_rule=terms.rule,
        scenario_limit=terms.own_limit if ruleset.currency else None,
        theme=ruleset.theme,
    )
    return replace(force, findings=_findings(ruleset, priced, force))


def in_heading_order(ruleset: Ruleset, units: Iterable[ForceUnit]) -> tuple[ForceUnit, ...]:
    """As the builder shows them: under the author's headings, and in the player's order under each."""
    places = {ruleset.keywords[key]: place for place, key in enumerate(ruleset.headings)}
    return tuple(sorted(units, key=lambda unit: places.get(unit.role, len(places))))


def _caps_on_totals(limits: Iterable[Limit]) -> tuple[tuple[str, Decimal], ...]:
    caps = [
        (limit.column.name, limit.amount)
        for limit in limits
        if limit.column and limit.is_most and limit.target.is_everything
        if not (limit.per or limit.each or limit.within_unit or any(each.of == "unit" for each in limit.conditions))
    ]
    return tuple(dict(sorted(caps, reverse=True)).items())


def _priced_unit(ruleset: Ruleset, node: Node, effects: Sequence[Effect]) -> ForceUnit:
    applied = effects_on(node, effects)
    usual_cost = set_costs(node, node)
    if applied:
        set_costs(node, node, applied)
    # Most lines are as they were at the last tap.
    key = (node.entry, node.selection, node.selection.line, tuple(applied), node.met)
    if (unit := ruleset.kept.get(key)) is None:
        if len(ruleset.kept) > _UNITS_KEPT:
            ruleset.kept.clear()
        unit = ruleset.kept[key] = force_unit(ruleset, node, applied, usual_cost)
    node.totals = dict(unit.other_costs)
    return unit


def _findings(ruleset: Ruleset, priced: Priced, force: Force) -> tuple[Finding, ...]:
    terms, nodes = priced.terms, priced.nodes
    found = [*checks.check_points(force.total, force.limit, force.currency)]
    if not any(node.entry.is_unit for node in nodes):
        found.append(Finding("empty", shared.EMPTY()))
    if ruleset.one_faction:
        found += checks.check_factions(force.faction, nodes)
    found += checks.check_allowed(ruleset, force.faction, nodes)
    found += checks.check_limits(ruleset, nodes, priced.limits, force.faction.key)
    found += sorted(checks.check_options(ruleset, nodes, force.faction.key), key=lambda finding: finding.message)
    if terms.set_force:
        found += checks.check_set_force(ruleset, force.mission, terms.set_force, nodes)
    found += checks.check_side(terms.scenario, terms.side)
    return checks.with_lines(found, nodes)


def as_they_come(ruleset: Ruleset, entries: Iterable[Pickable], terms: Choices | None = None) -> tuple[ForceUnit, ...]:
    """Each entry by itself with its default options, as it would stand in a roster with these choices."""
    priced = price_roster(ruleset, terms or Choices())
    return tuple(_as_it_comes(ruleset, priced, entry) for entry in entries)


def _as_it_comes(ruleset: Ruleset, priced: Priced, entry: Pickable) -> ForceUnit:
    unit = priced.offer(ruleset, entry.usual(), entry)[1]
    if unit.cost is None or entry.is_model or entry.key in ruleset.pickable:
        return unit
    # Gear has no model here for its effects to change, so it shows those that any model would get.
    for effect in filter(changes_cost, entry.effects):
        is_narrowed = effect.conditions or effect.units or effect.keywords
        if effect.operation == "add" and not is_narrowed and not effect.whole_roster:
            unit = replace(unit, cost=(unit.cost or ZERO) + Decimal(effect.value))
    return unit


def set_force_choices(scenario: Scenario, side: Side | None) -> Choices:
    return Choices(scenario=scenario.key, side=side.key if side else "", selections=numbered(scenario.force_of(side)))


def refuse_too_many_models(ruleset: Ruleset, selections: Sequence[Selection]) -> None:
    """A pick that is no model still counts as one, or a roster of picks would have no bound."""
    nodes = resolve(selections, ruleset.pickable)
    models = sum(node.count * node.figures for node in nodes)
    picks = sum(node.count for node in nodes if not node.figures)
    if max(models, picks) > MAX_MODELS:
        raise InputError(refuse.too_many_models(max(models, picks)))
