"""Lists in other apps' layouts, for authored games. One made-up game is of both kinds, and reads alike in each."""

import pytest

from armybuilder.exchange.lists import read_list
from catalog.content.diff import empty_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.listed.builder import AuthoredListBuilder
from catalog.lists.apps.exact import MOST_EXACT
from catalog.lists.apps.reading import likeliest_faction, read_as
from catalog.lists.apps.rows import rows_of
from catalog.models.stored import blank_row
from catalog.registry import rules_for
from catalog.rules.errors import InputError
from catalog.rules.game_parts import Faction
from tests.exchange.twin_games import KINDS, game_of
from tests.sixth_game import add

SIGNED = "\nCreated with Some App\n"


def read(kind, body):
    rules, exchange = game_of(kind)
    rows, builder = rows_of(f"Side\n\n{body}"), exchange.list_builder()
    reading = read_as(rows, rules, builder, likeliest_faction(rows, rules, builder), exchange)
    return reading, rules.evaluate(reading.choices)


def problems(reading):
    return [doubt.problem.template.code for outcome in reading.outcomes for doubt in outcome.doubts]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("body", "total", "models"),
    [
        ("Rider (31 points)\n• 1x Bow\n• 1x Horn", 31, 1),
        ("Band (55 points)\n• 1x Chief\n◦ 1x Horn\n• 4x Spearman", 55, 5),
        ("Band [35 pts]\n- Horn", 35, 3),
        ("5x Band (50 pts)", 50, 5),
        ("7 Mob [28 pts]", 28, 7),
        ("3x Cart (45 pts)", 45, 3),
        ("2x Rider (52 pts): Bow", 52, 2),
        ("Band (30 pts)\n• Built as: Band: Chief, 2x Spearman", 30, 3),
    ],
)
def test_both_kinds_of_game_read_it_alike(kind, body, total, models):
    reading, force = read(kind, body)
    assert (force.total, force.models, force.legal) == (total, models, True)
    assert not reading.remarks and not reading.doubtful


@pytest.mark.parametrize("kind", KINDS)
def test_a_count_is_a_squads_size_even_at_an_old_price(kind):
    reading, force = read(kind, "7x Mob (30 pts)")
    assert [(unit.count, unit.figures) for unit in force.units] == [(1, 7)] and reading.repriced == 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("Rider (20 pts)\n• 1x Trebuchet", "apps.no-such-part"),
        ("Rider (20 pts)\n• Built as: Rider: Lance\n• 1x Bow", "apps.beside-exact"),
        ("Built as: Rider: Bow\nRider (20 pts)", "apps.no-unit-above"),
    ],
)
def test_what_cannot_be_placed_is_doubted_and_costs_nothing(kind, body, code):
    reading, force = read(kind, body)
    assert (problems(reading), force.total) == ([code], 20)


@pytest.mark.parametrize("kind", KINDS)
def test_an_exact_line_cannot_make_its_unit_another(kind):
    reading, force = read(kind, "Rider (20 pts)\n• Built as: Cart")
    assert reading.doubtful == 1 and [unit.name for unit in force.units] == ["Rider"]


def test_too_many_exact_lines_are_refused():
    with pytest.raises(InputError, match="at most 100"):
        read("authored", "Cart (15 pts)\n• Built as: Cart\n" * (MOST_EXACT + 1))


@pytest.mark.parametrize(("parts", "total"), [("", 23), ("\n• Lamp", 27)])
def test_a_default_that_costs_points_is_kept_only_if_listed_or_compulsory(parts, total):
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "game", "title": "Game", "currency": "pts"}]
    for group, least, option, cost in (("Arms", 1, "Axe", "3"), ("Gear", 0, "Lamp", "4")):
        add(game, "optiongroup", group, least=least, most=1)
        add(game, "option", option, group=group.lower(), cost=cost, default_count=1)
    add(game, "unit", "Miner", cost="20", groups=["arms", "gear"])
    ruleset = compile_ruleset(checked(game), 1)
    rules = rules_for(ruleset)
    reading = read_as(rows_of(f"Miner (27 pts){parts}"), rules, AuthoredListBuilder(ruleset), Faction())
    assert rules.evaluate(reading.choices).total == total


@pytest.mark.django_db
@pytest.mark.database_free
class TestBundledGames:
    def test_the_game_faction_and_scenario_are_found(self):
        army = read_list(f"Raiders (49 points)\n\nTerran\nStandard Game\n\n2x Marine (26)\nMarauder (23){SIGNED}")
        force = army.force
        assert (force.game, force.faction.name, force.scenario) == ("starcraft-tmc", "Terran", "Standard Game")
        assert (force.name, force.total, army.remarks) == ("Raiders", 49, ())

    def test_a_game_with_no_points(self):
        force = read_list(f"PAMI\n\nTeam Leader\n• 1x Railgun\n\n2x Trooper\n• 2x Flamer{SIGNED}").force
        assert [(unit.count, unit.loadout) for unit in force.units] == [
            (1, "Railgun, Shock Stick"),
            (2, "Flamer, Pistol"),
        ]

    def test_a_pick_for_the_whole_roster_is_a_setting(self):
        force = read_list(f"Sol\nTechnology: XRD Transporters\n\nDreadnought (5 resources){SIGNED}").force
        assert {unit.name for unit in force.units} == {"XRD Transporters", "Dreadnought"}
