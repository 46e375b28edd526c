"""The site's functions and classes that only programs written against an earlier release use."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from armybuilder.events.models import Event
from armybuilder.events.pruning import long_over
from armybuilder.exchange import json_list
from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.exchange.text_list import body_lines, headers_of, write_list
from armybuilder.play.table import status_markers
from armybuilder.printing.paper.sheets.plans import MissionSheet, OddsSheet, ReferenceSheet
from armybuilder.printing.plan_game import attacks_in, mission_sheet, odds_sheet, reference_sheet
from armybuilder.printing.subjects import Subject, listed_subject
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.creating import store_list
from armybuilder.rosters.models import Roster
from catalog.engines.authored.abilities import AuthoredScenarios
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Group, Pickable, Ruleset
from catalog.registry import rules_for
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import AttackRoll
from catalog.rules.protocol import Rules, scenarios_in
from catalog.rules.terms import Scenario
from catalog.rules.unit_search import Search


@dataclass(frozen=True)
class OptionRow:
    """Release 1's row for an option. Pages now use `catalog.rules.protocol.OptionRow`."""

    entry: Pickable
    count: int
    path: str
    groups: "tuple[GroupRows, ...]"


@dataclass(frozen=True)
class GroupRows:
    group: Group
    rows: tuple[OptionRow, ...]


def unit_counts(army: ArmyList) -> Counter[str]:
    counts: Counter[str] = Counter()
    for unit in army.force.units:
        counts[unit.key] += unit.count
    return counts


def full_units(army: ArmyList) -> set[str]:
    look = army.own_look()
    offers = (*look.offers(look.find(Search()).keys), *look.extra_offers())
    return {offer.unit.key for offer in offers if offer.is_full}


def scenarios_of(game: Ruleset | Rules) -> Mapping[str, Scenario]:
    return scenarios_in(rules_for(game))


def write_json_list(ruleset: Ruleset, choices: Choices) -> dict[str, Any]:
    return json_list.write_list(AuthoredRules(ruleset), AuthoredExchange(ruleset), choices)


def header_lines(ruleset: Ruleset, choices: Choices) -> list[str]:
    return headers_of(AuthoredRules(ruleset), choices)


def unit_lines(ruleset: Ruleset, choices: Choices) -> list[str]:
    return body_lines(AuthoredExchange(ruleset), choices)


def write_text_list(ruleset: Ruleset, choices: Choices) -> str:
    return write_list(AuthoredRules(ruleset), AuthoredExchange(ruleset), choices)


def plan_mission(ruleset: Ruleset, scenario: Scenario) -> MissionSheet:
    return mission_sheet(AuthoredScenarios(ruleset), scenario)


def plan_reference(ruleset: Ruleset) -> ReferenceSheet:
    rules = AuthoredRules(ruleset)
    return reference_sheet(rules, rules.reference)


def attack_roll(ruleset: Ruleset) -> AttackRoll:
    return attacks_in(AuthoredRules(ruleset)).roll


def plan_odds(ruleset: Ruleset, forces: Sequence[Force], against: str, enemies: Sequence[ForceUnit]) -> OddsSheet:
    return odds_sheet(attack_roll(ruleset), forces, against, enemies)


def catalog_subject(ruleset: Ruleset, choices: Choices) -> Subject:
    rules = AuthoredRules(ruleset)
    return listed_subject(rules, rules.unit_list, choices)


def markers_of(ruleset: Ruleset | None, scenario: Scenario | None) -> list[dict[str, str]]:
    return status_markers(rules_for(ruleset).reference if ruleset else None, scenario)


def prune_events() -> int:
    return long_over().delete()[1].get(Event._meta.label, 0)


def import_roster(*, keeper: Keeper, data: bytes) -> Roster:
    return store_list(keeper=keeper, army=read_list(data), data=data)
