"""The printouts that come from the game: mission sheets, the rules reference and the odds table."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import ceil

from django.utils.translation import gettext

from armybuilder.printing.paper.sheets.plans import MissionSheet, OddsSheet, OddsTable, ReferenceSheet
from armybuilder.printing.plan_house_rules import starred, what_a_star_means
from catalog.artwork.maps import draw_map
from catalog.rules.abilities import Attacks, Reference, Scenarios
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import AttackRoll, Rule
from catalog.rules.numbers import grouped, show, with_thousands
from catalog.rules.odds import Attack, Odds, attacks_of, defence_of, odds
from catalog.rules.protocol import Rules
from catalog.rules.terms import Scenario

MAX_ODDS_CELLS = 4_000
_MOST_SINGLE_ROWS = 16
_ATTACKERS_ACROSS = 6

_Column = tuple[tuple[tuple[str, str], ...], ...]  # for each target, its cells


def mission_sheet(scenarios: Scenarios, scenario: Scenario) -> MissionSheet:
    drawn, briefing = draw_map(scenario, scenarios.length_unit), scenarios.briefing(scenario)
    zones = [feature.label for feature in scenario.features if feature.kind == "zone"]
    players = tuple(dict.fromkeys([side.name for side in scenario.sides] or zones))
    if len(players) < 2 and not scenario.sides:
        players = (gettext("Player A"), gettext("Player B"))
    card_rules = [scenario.card_rule, *(f"{side.name}: {side.card_rule}" for side in scenario.sides if side.card_rule)]
    return MissionSheet(
        title=scenario.name,
        summary=scenario.summary,
        setup=scenario.setup,
        special_rules=scenario.special_rules or "\n".join(filter(None, card_rules)),
        victory=scenario.victory,
        rulings=briefing.rulings,
        map_svg=str(drawn.svg),
        legend=drawn.legend,
        limits=briefing.limits,
        set_forces=briefing.set_forces,
        turns=scenario.turns,
        phases=scenario.phases or players,
        players=players,
        scores=tuple(map(_score_name, scenario.scores)) or (gettext("Score"),),
    )


def _score_name(name: str) -> str:
    """Those that Play counts by itself are our words, and not the game's."""
    ours = {
        "Points left": gettext("Points left"),
        "Units left": gettext("Units left"),
        "Models left": gettext("Models left"),
    }
    return ours.get(name, name)


def reference_sheet(rules: Rules, reference: Reference) -> ReferenceSheet:
    return ReferenceSheet(
        sections=tuple((Rule(s.name, s.text), s.lists_weapons) for s in reference.sections if not s.is_ruling),
        weapons=reference.weapons(),
        stats=reference.stat_meanings(),
        limits=reference.roster_rules(),
        scenario_dice=rules.scenarios.dice if rules.scenarios else "",
        scenario_table=rules.scenarios.table() if rules.scenarios else (),
        rulings=reference.rulings(),
        credits=rules.credits,
    )


def attacks_in(rules: Rules) -> Attacks:
    if rules.attacks is None:
        raise InputError(gettext("%(game)s defines no attack roll, so it has no odds.") % {"game": rules.title})
    return rules.attacks


def _cell(result: Odds) -> tuple[str, str]:
    # Translators: in a small cell of the odds table, where no roll can hit.
    return ("–", gettext("no hit")) if result.needs is None else (str(result.needs), result.percent)


def _odds_rows(targets: Iterable[ForceUnit]) -> list[tuple[str, ForceUnit]]:
    """A row for each target. Where there are many, those that are as hard to hit share one, the easiest first."""
    units = list(targets)
    if len(units) <= _MOST_SINGLE_ROWS:
        return [(starred(unit.name, unit), unit) for unit in units]
    alike: dict[tuple[Decimal | None, int | None], list[ForceUnit]] = {}
    for unit in sorted(units, key=lambda unit: (defence_of(unit), unit.name)):
        alike.setdefault((defence_of(unit), unit.cover_bonus), []).append(unit)
    return [(", ".join(starred(unit.name, unit) for unit in group), group[0]) for group in alike.values()]


def odds_sheet(rule: AttackRoll, forces: Sequence[Force], against: str, enemies: Sequence[ForceUnit]) -> OddsSheet:
    attackers: dict[tuple[str, str], Attack] = {}
    for unit in (unit for force in forces for unit in force.units):
        for attack in attacks_of(unit):
            name = starred(unit.name, unit)
            attackers[name if attack.name == unit.name else f"{name}: {attack.name}", grouped(attack.value)] = attack
    targets = {(starred(u.name, u), show(d), u.cover_bonus): u for u in enemies if (d := defence_of(u)) is not None}
    if not attackers or not targets:
        raise InputError(gettext("There are no odds to print: one side has nothing that can attack or be attacked."))
    if len(attackers) * len(targets) > MAX_ODDS_CELLS:
        refusal = gettext("An odds table holds at most %(most)s pairs of units. Choose one enemy faction.")
        raise InputError(refusal % {"most": with_thousands(MAX_ODDS_CELLS)})
    has_cover = rule.cover_bonus is not None
    covers, rows = (False, True) if has_cover else (False,), _odds_rows(targets.values())
    columns: dict[tuple[str, _Column], list[str]] = {}  # attackers with the same odds share one
    for (name, value), attack in attackers.items():
        column = tuple(tuple(_cell(odds(rule, attack, unit, cover=cover)) for cover in covers) for _, unit in rows)
        columns.setdefault((value, column), []).append(f"{name} ({value})")
    headed = [(", ".join(names), column) for (_, column), names in columns.items()]
    per_table = ceil(len(headed) / ceil(len(headed) / _ATTACKERS_ACROSS))
    tables = (_odds_table(rows, headed[start : start + per_table]) for start in range(0, len(headed), per_table))
    has_stars = any(force.has_house_rules for force in forces) or any(unit.house_mark for unit in enemies)
    legend = what_a_star_means() if has_stars else ""
    return OddsSheet(against, rule.dice.upper(), has_cover, tuple(tables), rule.leaves_out, legend=legend)


def _odds_table(rows: Sequence[tuple[str, ForceUnit]], columns: Sequence[tuple[str, _Column]]) -> OddsTable:
    lines = (
        (name, grouped(defence_of(unit) or 0), tuple(cell for _, column in columns for cell in column[number]))
        for number, (name, unit) in enumerate(rows)
    )
    return OddsTable(tuple(heading for heading, _ in columns), tuple(lines))
