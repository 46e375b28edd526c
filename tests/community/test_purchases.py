"""What a roster's line says was bought."""

import pytest

from tests.community import builders as b
from tests.community.rosters import rules_with, typed


def told(unit, line, *others):
    return typed(rules_with(unit, *others), line).units[0].as_bought


def test_a_hero_names_his_choices_and_neither_himself_nor_his_issue():
    mount = b.entry("Wyvern", b.most(1), b.cost(90), b.entry("Claws", *b.exactly(1)))
    relics = b.entry("Relics", b.most(1), b.entry("Thorn Blade", b.most(1), b.cost(30)))
    baron = b.model("Baron", *b.exactly(1), b.entry("Dagger", *b.exactly(1)), mount, relics, id="baron-model")
    unit = b.unit("Baron", b.cost(50), baron)
    assert told(unit, "Baron") == ""
    assert told(unit, "Baron: Baron [Wyvern, Relics [Thorn Blade]]") == "Wyvern, Thorn Blade"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Levy Band", "5 models, Spear"),
        ("Levy Band: 12x Levy [Bow], Drummer", "13 models, 12× Bow, Drummer"),
        ("Levy Band: 8x Levy [Bow], 2x Net", "8 models, Bow, 2× Net"),
    ],
)
def test_a_squad_gives_its_size_and_the_default_that_could_have_been_otherwise(line, wanted):
    arms = b.group("Arms", *b.exactly(1), b.entry("Spear"), b.entry("Bow"), default="spear")
    armour = b.group("Armour", *b.exactly(1), b.entry("Jerkin"))
    levy = b.model("Levy", b.least(5), b.cost(4), arms, armour)
    assert told(b.unit("Levy Band", levy, b.model("Drummer", b.most(1)), b.entry("Net", b.most(3))), line) == wanted


def test_what_a_modifier_makes_compulsory_is_left_out():
    needed = b.modifier("set", "saddles", 1, b.when("atLeast", 1, "horse"))
    saddle = b.entry("Saddle", b.least(0, id="saddles"), b.most(1), needed)
    scout = b.model("Scout", b.cost(5), b.entry("Horse", b.most(1)), saddle)
    assert (told(scout, "Scout: Saddle"), told(scout, "Scout: Horse, Saddle")) == ("Saddle", "Horse")


def test_a_general_is_named_even_if_he_must_be_one():
    office = b.category("Chief", b.least(1, "roster", deep=True), id="is-chief")
    king = b.model("King", b.cost(5), b.entry("Chief", *b.exactly(1), b.tagged("is-chief")))
    assert told(king, "King", office) == "Chief"


def test_gear_inside_an_offer_of_the_same_name_counts_once():
    offer = b.entry("Mortar", b.most(2), b.cost(20), b.entry("Mortar", *b.exactly(1), id="the-mortar"))
    assert told(b.unit("Section", b.model("Private", b.least(5)), offer), "Section: 2x Mortar") == "5 models, 2× Mortar"


def test_a_setting_tells_its_answer_though_it_could_have_no_other():
    stance = b.entry("Stance", b.group("Stances", *b.exactly(1), b.entry("Hold the Ford")))
    assert told(stance, "Stance: Hold the Ford") == "Hold the Ford"
