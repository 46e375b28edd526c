"""What a unit has is told truly, and alike, by its card, the summary, the roster sheet and its tokens."""

from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.printing.paper.cards.loadouts import brief_loadout
from armybuilder.printing.paper.cards.tallies import labels_of
from armybuilder.printing.paper.datasheets.stat_lines import lone_name
from armybuilder.printing.plan_roster import plan_roster
from armybuilder.printing.plan_summary import plan_summary
from armybuilder.printing.plan_tokens import plan_tokens
from armybuilder.printing.plan_units import every_card
from armybuilder.printing.subjects import Subject
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.game_parts import Rule
from tests.printing.armies import SLING, host, line, pikes, reeve, stars

pytestmark = pytest.mark.database_free


def model(name, count=1, *picks):
    return Pick(name, count, picks, is_model=True)


def card_of(unit, **said):
    return every_card(host(unit, **said), "")[0]


def summary_of(unit, **said):
    force = host(unit, **said)
    return plan_summary(Subject((force,)), force).groups[0][0]


def sheet_of(unit):
    force = host(unit)
    return plan_roster(Subject((force,)), force, stands_alone=False)


def test_gear_inside_its_namesake_is_counted_once():
    band = ForceUnit("Band", figures=3, picks=(model("Lad", 3), Pick("Sling", 2, (Pick("Sling"),))), weapons=(SLING,))
    assert brief_loadout(band) == "3× Lad. Also: 2× Sling"
    assert sheet_of(band).rows[0].loadout == "3× Lad, 2× Sling"
    assert card_of(band).unit.weapons[0].name == summary_of(band).weapons[0].name == "2× Sling"


def test_a_name_that_only_lists_its_gear_gives_way_to_it():
    picks = (Pick("Axe and two knives", 1, (Pick("Axe"), Pick("Knives", 2))), Pick("Long bow", 1, (Pick("Bow"),)))
    assert brief_loadout(ForceUnit("Scout", picks=picks)) == "Axe, 2× Knives, Long bow (Bow)"


@pytest.mark.parametrize(("weapon", "pick"), [("Sling - lobbed", "Sling"), ("Staff Sling (SS)", "SS")])
def test_a_weapon_is_counted_under_the_name_that_it_was_picked_by(weapon, pick):
    unit = ForceUnit("Cart", picks=(Pick(pick, 2),), weapons=(replace(SLING, name=weapon),))
    assert card_of(unit).unit.weapons[0].name == f"2× {weapon}"


def test_an_officer_keeps_his_rank_when_he_has_men():
    officer = ForceUnit("Officer", figures=3, picks=(model("Major", 1, Pick("Cane"), model("Runner", 2)),))
    assert brief_loadout(officer) == "Major (Cane), 2× Runner"
    assert summary_of(officer).rule_names == ("Major", "2× Runner", "Cane")


def test_a_pick_keeps_its_parent():
    cart = ForceUnit("Cart", picks=tuple(Pick(name, 1, (Pick("Fore"),)) for name in ("Sling", "Ram")), weapons=(SLING,))
    assert brief_loadout(cart) == ", ".join(summary_of(cart).rule_names) == "Sling (Fore), Ram (Fore)"


def test_a_heros_dog_has_neither_his_gear_nor_his_nickname():
    hero = reeve(1, nickname="Odo", figures=2, picks=(Pick("Cap"), model("Dog")))
    assert brief_loadout(hero) == "Reeve (Cap), Dog"
    force = host(hero, pikes(2, models=1, nickname="Reds"))
    assert [counter.name for counter in plan_tokens(Subject((force,)), [force]).counters] == ["Odo", "Dog", "Reds"]


def test_followers_stand_in_their_heros_table_and_his_boxes_name_him_once():
    lines = (*reeve(1).profiles, line("Lad", "stats", "Follower", M='4"', W="1"))
    hero = replace(reeve(1, figures=3, picks=(model("Reeve"), model("Lad", 2))), profiles=lines)
    assert [[stat.value for stat in each.stats] for each in sheet_of(hero).rows[0].profiles] == [
        ['5"', "3", "2"],
        ['4"', "1", "-"],
    ]
    assert labels_of(card_of(hero)) == ["Reeve W", "Luck", "Lad W"]


def test_alike_stat_lines_are_one():
    unit = pikes(
        1, profiles=tuple(line(name, "stats", W=w) for name, w in (("Ensign", "1"), ("Ox", "4"), ("Lad", "1")))
    )
    for lines in (card_of(unit).unit.profiles, sheet_of(unit).rows[0].profiles, summary_of(unit).lines):
        assert [each.name for each in lines] == ["Ensign / Lad", "Ox"]


def test_hired_players_title_their_card_and_their_summary():
    card = card_of(stars(1), style="team")
    assert card.unit.name == summary_of(stars(1), style="team").name == "Hob & Nob"
    assert card.members == ("Hirelings",) and card_of(stars(1), style="army").unit.name == "Hirelings"


def test_a_hidden_heading_and_a_cost_of_nothing_are_not_printed():
    free = pikes(1, cost=Decimal(0))
    card = card_of(free, categories=(("Foot", "hidden"),))
    assert (card.unit.role, card.unit.cost, card_of(free).unit.role) == ("", None, "Foot")
    force = replace(host(free), total=Decimal(0))
    sheet = plan_roster(Subject((force,)), force)
    assert (sheet.size, sheet.rows[0].unit.cost) == ("10 models", None)


def test_a_rule_that_a_stat_line_lists_is_not_named_again():
    names = ("Hardy(X)", "Dim* (Passive)", "Aloof (X+)* (Passive)", "~Mend", "Hard")
    stats = line("Ox", "stats", W="6", Skills="Hardy(6), Dim, Aloof (4+), ~Mend (2)")
    ox = ForceUnit("Ox", profiles=(stats,), rules=tuple(Rule(name, f"{name} works.", is_core=True) for name in names))
    assert [rule.name for rule in card_of(ox).unit.rules] == list(summary_of(ox).rule_names) == ["Hard"]


def test_a_stat_lines_sorting_letter_does_not_make_it_another_name():
    assert lone_name(ForceUnit("Pikes", profiles=(line("A: Pikes", "stats", W="1"),))) == ""
