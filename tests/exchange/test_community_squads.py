"""Sizes and prices in a community game's list, as other builders and people write them."""

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from catalog.rules.errors import InputError
from tests.community.loading import load_game
from tests.community.small_game import FILES

WARDENS, MIREFOLK = (f"Game: lantern-war\nFaction: {name}\n" for name in ("Wardens", "Mirefolk"))
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def game(db):
    return load_game(FILES)


def squads(army):
    return [(unit.count, unit.figures, unit.total) for unit in army.force.units if unit.is_unit]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WARDENS + "10 Warden Squad (170 pts)", [(1, 10, 170)]),
        (WARDENS + "5x Warden Squad - 90 points", [(1, 5, 90)]),
        (WARDENS + "5x Warden Squad (90 pts each)", [(5, 5, 450)]),
        (WARDENS + "5x Warden Squad (450 pts)", [(5, 5, 450)]),
        (WARDENS + "2x Warden Squad (90 pts)", [(2, 5, 180)]),
        (WARDENS + "2x Warden Squad (10 models) [340 pts]", [(2, 10, 340)]),
        (WARDENS + "Warden Squad (10 models, 175 pts): Warden with Flare Gun", [(1, 10, 175)]),
        (WARDENS + "Warden Squad (175 pts)\n• Warden Sergeant\n• 8x Warden\n• Warden with Flare Gun", [(1, 10, 175)]),
        (WARDENS + "- Warden Squad\n  • 9x Warden\n- Warden Squad", [(1, 10, 170), (1, 5, 90)]),
        (WARDENS + "Warden Squad\n• 10x Warden Squad", [(1, 10, 170)]),
        (WARDENS + "Warden Squad\n• 2x Warden Squad", [(1, 5, 90), (2, 5, 180)]),
        (MIREFOLK + "Reed Stalkers (120 points)\n• 10x Reed Stalker", [(1, 10, 120)]),
        (MIREFOLK + "• Reed Stalkers\n• 2x Reed Stalker", [(1, 3, 36), (2, 3, 72)]),
        (MIREFOLK + "Reed Stalkers\n• Bog Witch (1 model), Hired Ogre", [(1, 1, 70), (1, 3, 36), (1, 1, 60)]),
        (MIREFOLK + "Bog Witch (1 model)\n• Hired Ogre", [(1, 1, 70), (1, 1, 60)]),
    ],
)
def test_a_squad_has_the_size_that_its_lines_give(text, expected):
    army = read_list(text)
    assert squads(army) == expected
    assert not [remark for remark in army.remarks if " gives " in remark or " costs " in remark]
    again = read_list(exports.as_text(army))
    assert (again.force, again.remarks) == (army.force, ())


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("Warden Squad (170 pts)", "Line 3: Warden Squad costs 90 here, and 170 in the list."),
        ("20 Warden Squad (1,000 pts)", "20× Warden Squad costs 1800 here, and 1000"),
        ("Hired Ogre, Beacon Wagon\nWarden Captain - 85 pts", "Line 4: Warden Captain costs 80 here, and 85"),
        ("10 Warden Squad (170 pts)", "Line 3 was read as one unit of Warden Squad with 10 models"),
        ("10 Warden Squad", "Line 3 was read as 10 units of Warden Squad. For one of 10 models, write"),
        ("Warden Squad (10 models): 6x Warden, Warden Sergeant", "10 models for Warden Squad, but with its options it"),
    ],
)
def test_what_differs_or_was_assumed_is_remarked(line, remark):
    (found,) = read_list(WARDENS + line).remarks
    assert remark in found


def test_a_size_that_is_not_allowed_is_kept_for_the_checks():
    assert squads(read_list(MIREFOLK + "Reed Stalkers (20 models)")) == [(1, 20, 240)]


def test_a_leader_joins_a_squad_that_was_counted_by_its_models():
    army = read_list(WARDENS + "10 Warden Squad (170 pts)\nWarden Captain\nJoins: Warden Squad")
    assert [unit.attached_to for unit in army.force.units if unit.attached_to] == ["Warden Squad"]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Beacon Wagon (2 models)", "write “2x Beacon Wagon”"),
        ("Warden Squad\n• 9x Warden\n◦ 9x Carbine", "Line 5: “Carbine” is neither a unit nor a model of Warden Squad"),
        ("Warden Squad\n• Beacon Wagn", "Did you mean Beacon Wagon"),
        ("Warden Squad (0 models)", "1 to 1,000 models"),
        ("Warden Captain\n• Great Maul", "Line 4.*as in “Warden Captain: Great Maul”"),
    ],
)
def test_what_cannot_be_a_size_is_refused_by_its_cause(line, problem):
    with pytest.raises(InputError, match=problem):
        read_list(WARDENS + line)


def test_numbered_units_are_not_a_note():
    army = read_list(WARDENS + "Warden Squad #1, Warden Squad #2\nWarden Squad #3: 9x Warden")
    assert squads(army) == [(1, 5, 90), (1, 5, 90), (1, 10, 170)]
