"""House rules over a game of each kind, with no page."""

from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.exchange.lists import read_list
from catalog.house.keys import pack_key
from catalog.rules.choices import choices_from_json, choices_to_json
from catalog.rules.errors import InputError
from catalog.rules.figures import wounds_of
from catalog.rules.house_lines import HouseLine, OwnProfile, OwnRule, OwnUnit, StatChange, house_from_json
from catalog.rules.protocol import Ids, Intent
from catalog.rules.unit_search import Search
from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import SC
from tests.house.packs import make_pack, use_of, with_house, with_own_unit

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture(params=["authored", "community"])
def army(request):
    """One unit, with room for 40 more points."""
    if request.param == "authored":
        text = f"Game: {SC}\nMarine"
    else:
        text = (
            f"Game: {load_salt_marsh().slug}\nFaction: Eel Drifters\nBattle Size: Raid\nCurrent: Spring Tide\nMud Seer"
        )
    found = read_list(text)
    return replace(found, choices=replace(found.choices, limit=found.force.total + 40))


def unit_of(force):
    return next(unit for unit in force.units if unit.is_unit)


def codes(force):
    return [finding.code for finding in force.findings]


def wounds_column(army):
    return "W" if army.rules.has_datasheets else unit_of(army.force).tracks[0].name


def pack_for(army):
    shape = army.rules.shape(army.choices.faction)
    weapon = shape.weapons[0].columns[0]
    pack = make_pack(
        army.revision.game, unit_of(army.force).role or "Beasts", {wounds_column(army): "4"}, {weapon: "2"}
    )
    return pack, replace(army.choices, packs=(use_of(pack),))


def test_a_changed_stat_keeps_the_usual_figure_and_moves_the_boxes(army):
    unit, column = unit_of(army.force), wounds_column(army)
    house = HouseLine(
        stats=(StatChange(unit.profiles[0].name, column, "77"),), rules=(OwnRule("Lucky", "Rolls again."),)
    )
    force = army.rules.evaluate(with_house(army.choices, unit.line, house))
    usual = next(stat.value for stat in unit.profiles[0].stats if stat.name == column)
    assert [(s.value, s.usual) for s in unit_of(force).profiles[0].stats if s.usual] == [("77", usual)]
    assert (wounds_of(unit_of(force), force), unit_of(force).rules[-1].is_added) == (77, True)
    assert (force.verdict, force.total) == ("Legal with house rules", army.force.total)


def test_a_change_with_nothing_to_change_is_set_aside_and_says_so(army):
    house = HouseLine(stats=(StatChange("Gone", "W", "7"),))
    force = army.rules.evaluate(with_house(army.choices, unit_of(army.force).line, house))
    assert (codes(force), force.has_house_rules) == (["house-rule-set-aside"], False)


def test_the_point_limit_counts_a_changed_price_both_ways(army):
    unit = unit_of(army.force)
    dear = army.rules.evaluate(with_house(army.choices, unit.line, HouseLine(price=unit.cost + 41)))
    assert (codes(dear), unit_of(dear).usual_cost, dear.left) == (["over-limit", "house-rules"], unit.cost, -1)
    tight = replace(army.choices, limit=Decimal(5))
    assert "over-limit" in codes(army.rules.evaluate(tight))
    assert army.rules.evaluate(with_house(tight, unit.line, HouseLine(price=Decimal(5)))).legal


def test_an_own_unit_stands_under_its_heading_and_outlasts_edits_and_storing(army):
    shape, role = army.rules.shape(army.choices.faction), unit_of(army.force).role
    stats = OwnProfile("Gull", ((wounds_column(army), "2"),), shape.stats.kind)
    house = HouseLine(price=Decimal(12), unit=OwnUnit("Gull", role, 3, profiles=(stats,)))
    choices = choices_from_json(choices_to_json(with_own_unit(army.choices, house)))
    choices, _ = army.rules.apply(choices, Intent("add", key=unit_of(army.force).key), Ids(900))
    look = army.rules.look(army.rules.settle(choices, Ids(901)))
    gull = look.force.unit_on(900)
    assert (gull.cost, gull.figures, wounds_of(gull, look.force)) == (12, 3, 6)
    assert look.force.total == 2 * army.force.total + 12
    (heading,) = [each for each in look.sections()[0].headings if gull in [line.unit for line in each.lines]]
    assert heading.lines[0].unit.name == unit_of(army.force).name


def test_a_packs_unit_is_offered_priced_and_held_to_the_packs_limits(army):
    pack, choices = pack_for(army)
    rules, key, ids = army.rules, pack_key(pack.slug, "bog-troll"), Ids(50)
    assert not rules.evaluate(choices).has_house_rules
    assert key in rules.look(choices).find(Search()).keys
    assert rules.look(choices).find(Search("troll")).keys == (key,)
    choices, name = rules.apply(choices, Intent("add", key=key), ids)
    choices, _ = rules.apply(choices, Intent("option", 51, "rock", step=1), ids)
    force = rules.evaluate(choices)
    assert (name, force.total, force.verdict) == ("Bog Troll", army.force.total + 35, "Legal with house rules")
    assert rules.look(choices).offers([key])[0].is_full
    twice, _ = rules.apply(choices, Intent("add", key=key), ids)
    assert codes(rules.evaluate(twice)) == ["over-limit", "too-many", "house-rules"]


def test_a_roster_opens_when_its_pack_is_gone(army):
    pack, choices = pack_for(army)
    choices, _ = army.rules.apply(choices, Intent("add", key=pack_key(pack.slug, "bog-troll")), Ids(50))
    look = army.rules.look(replace(choices, packs=(replace(choices.packs[0], revision=99),)))
    assert (codes(look.force), look.force.total) == (["unknown-choice"], army.force.total)
    lines = [line for heading in look.sections()[0].headings for line in heading.lines]
    assert [line.unit.name for line in lines if line.is_lost] == ["Bog Troll"]


@pytest.mark.parametrize("data", [{"price": "-1"}, {"unit": {"name": " "}}, {"rules": [{"name": "A"}] * 25}, {"x": 1}])
def test_a_house_rule_from_outside_is_checked(data):
    with pytest.raises(InputError, match="This house rule cannot be used"):
        house_from_json(data)
