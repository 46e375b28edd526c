"""The printouts that come from a Ruleset: mission sheets, the rules reference and the odds table."""

from collections.abc import Sequence

from armybuilder.printing.paper.job import MissionSheet, OddsSheet, OddsTable, ReferenceSheet
from catalog import summaries
from catalog.maps import draw_map
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.numbers import show
from catalog.rules.odds import Attack, Odds, attacks_of, defence_of, odds
from catalog.rules.ruleset import AttackRoll, Rule, Ruleset, Scenario

MAX_ODDS_CELLS = 4_000


def plan_mission(ruleset: Ruleset, scenario: Scenario) -> MissionSheet:
    drawn = draw_map(scenario, ruleset.length_unit)
    zones = [feature.label for feature in scenario.features if feature.kind == "zone"]
    players = tuple(dict.fromkeys([side.name for side in scenario.sides] or zones))
    if len(players) < 2 and not scenario.sides:
        players = ("Player A", "Player B")
    card_rules = [scenario.card_rule, *(f"{side.name}: {side.card_rule}" for side in scenario.sides if side.card_rule)]
    return MissionSheet(
        title=scenario.name,
        summary=scenario.summary,
        setup=scenario.setup,
        special_rules=scenario.special_rules or "\n".join(filter(None, card_rules)),
        victory=scenario.victory,
        rulings=summaries.rulings(ruleset, scenario),
        map_svg=str(drawn.svg),
        legend=drawn.legend,
        limits=summaries.point_limits(ruleset, scenario),
        set_forces=summaries.set_forces(ruleset, scenario),
        turns=scenario.turns,
        phases=scenario.phases or players,
        players=players,
        scores=scenario.scores or ("Score",),
    )


def plan_reference(ruleset: Ruleset) -> ReferenceSheet:
    return ReferenceSheet(
        sections=tuple((Rule(s.name, s.text), s.lists_weapons) for s in ruleset.sections if not s.is_ruling),
        weapons=summaries.weapons(ruleset),
        stats=summaries.stat_meanings(ruleset),
        limits=summaries.roster_rules(ruleset),
        scenario_dice=ruleset.scenario_dice,
        scenario_table=summaries.scenario_table(ruleset),
        rulings=summaries.rulings(ruleset),
        credits=ruleset.credits,
    )


def attack_roll(ruleset: Ruleset) -> AttackRoll:
    if ruleset.attack is None:
        raise InputError(f"{ruleset.title} defines no attack roll, so it has no odds.")
    return ruleset.attack


def _cell(result: Odds) -> tuple[str, str]:
    return ("–", "no hit") if result.needs is None else (str(result.needs), result.percent)


def plan_odds(ruleset: Ruleset, forces: Sequence[Force], against: str, enemies: Sequence[ForceUnit]) -> OddsSheet:
    rule = attack_roll(ruleset)
    attackers: dict[tuple[str, str], Attack] = {}
    for unit in (unit for force in forces for unit in force.units):
        for attack in attacks_of(unit):
            attackers[unit.name if attack.name == unit.name else f"{unit.name}: {attack.name}", show(attack.value)] = (
                attack
            )
    targets = {(u.name, show(d), u.cover_bonus): u for u in enemies if (d := defence_of(u)) is not None}
    if not attackers or not targets:
        raise InputError("There are no odds to print: one side has nothing that can attack or be attacked.")
    if len(attackers) * len(targets) > MAX_ODDS_CELLS:
        raise InputError(f"An odds table holds at most {MAX_ODDS_CELLS:,} pairs of units. Choose one enemy faction.")
    has_cover = rule.cover_bonus is not None
    covers, labels = (False, True) if has_cover else (False,), list(attackers)
    table_count = -(-len(labels) // 6)
    per_table, tables = -(-len(labels) // table_count), []
    for start in range(0, len(labels), per_table):
        shown = labels[start : start + per_table]
        rows = tuple(
            (name, defence, tuple(_cell(odds(rule, attackers[a], unit, cover=c)) for a in shown for c in covers))
            for (name, defence, _), unit in targets.items()
        )
        tables.append(OddsTable(tuple(f"{name} ({value})" for name, value in shown), rows))
    return OddsSheet(against, rule.dice.upper(), has_cover, tuple(tables), rule.leaves_out)
