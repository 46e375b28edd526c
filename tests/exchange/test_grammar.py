"""Every way to type a line reads the same in an authored game and in a community game."""

from decimal import Decimal

import pytest

from catalog.lists.outcomes import Repricing
from tests.exchange.twin_games import KINDS, below_faction, units_in

pytestmark = [pytest.mark.database_free, pytest.mark.parametrize("kind", KINDS)]
RIDER, CART = (1, "Rider", 20), (1, "Cart", 15)

FORMS = [
    (
        [(3, "Rider", 60)],
        *("3x Rider", "3 riders", "three Riders", "Rider x3", "Rider (x3)", "- **3x Rider**", "1. **3 Riders**"),
        *("3x Rider (60 pts)", "3x Rider [60]", "3x Rider - 60", "3x Rider: 60", "3x Rider, 60 points", "3x Rider 60p"),
        *("3x Rider (20 pts each) = 60 pts", "3x Rider @ 20", "3x Rider: 60 pts", "3x Rider (Side)", "Rider x3 (Side)"),
        *("3x Rider (no. 1)", "#1 3x Rider", "3x Rider: Lance (Arms)"),
    ),
    (
        [(1, "Rider", 31)],
        *("Rider: Bow, Horn", "Rider with Bow and Horn", "rider w/ a bow & a horn", "Rider (Bow, Horn)"),
        *("Rider [Bow; Horn]", "Rider: Bow + Horn", "Rider: Bow, and Horn", "Rider: Bow / Horn", "Rider #1: Bow, Horn"),
        *("Rider (31 pts): Bow (6 pts), Horn [5]", "Rider (Bow, Horn) - 31", "Rider with Bow, Horn (31 pts)"),
        *("Rider: Bow, Horn (5 pts)", "Rider: Bow, Horn, 31 pts", "**Rider**: **Bow**, Horn, no Lance"),
        "Rider: Bow, Horn (31,0 pts)",
    ),
    (
        [(1, "Rider", 26, "Ash")],
        *('Rider "Ash": Bow', "Rider 'Ash' (Bow)", "Rider ‘Ash’ with Bow", "Rider «Ash»: Bow", 'Rider (Bow) "Ash"'),
    ),
    ([(1, "Rider", 20, 'A, "b": #1', "hold, then: run")], 'Rider "A, ""b"": #1" # hold, then: run'),
    ([(1, "Rider", 20, "Ash", "aims high")], 'Rider "Ash" "aims high"'),
    ([(1, "Cart", 15, "1: holds the door")], "Cart #1: holds the door"),
    ([(1, "Rider", 25)], "Rider: Cloak and Dagger, Rope, long", "Rider with Cloak and Dagger and Rope, long"),
    ([(1, "Rider", 30)], "Rider: 2x Horn", "Rider with two horns"),
    ([(1, "Kane, the Elder", 50), CART], "Kane, the Elder, Cart", "kane the elder and a cart"),
    ([(1, "Rider with Hawk", 35), CART], "Rider with Hawk, Cart"),
    ([(1, "Old 'Un", 9, "Bo")], '''Old 'Un "Bo"''', "Old Un 'Bo'"),
    (
        [(1, "Mob", 40)],
        *("Mob (10 models)", "Mob [10 models]", "Mob (10 figures)", "Mob (10 models, 40 pts)", "Mob: 10 models"),
        "Mob (10 figs) [40]",
    ),
    (
        [(1, "Band", 55)],
        *("Band: Chief [Horn], 4x Spearman", "Band with Chief [Horn] and 4 spearmen"),
        *("Band (Chief [Horn], 4x Spearman)", "Band\n• Chief: Horn\n• 4x Spearman"),
        "- Band (55 pts)\n  • Chief with Horn\n  • 4 Spearmen",
    ),
    (
        [(3, "Rider", 78), CART],
        *(
            "3 riders with bow, 1 cart",
            "3 riders w/ a bow and a cart",
            "3x Rider: Bow; Cart",
            "3x Rider (Bow), **Cart**",
        ),
    ),
    ([RIDER, CART], "Rider #1, Cart #2", "Rider (20 pts) + Cart (15 pts)", "Rider\n• Cart"),
]


@pytest.mark.parametrize(("text", "units"), [(text, units) for units, *texts in FORMS for text in texts])
def test_a_form_reads_with_nothing_to_say(kind, text, units):
    found = below_faction(kind, text)
    assert (found.problems, found.remarks) == ([], [])
    assert units_in(found) == units


def test_an_option_may_have_a_nickname_where_the_game_keeps_one(kind):
    found = below_faction(kind, 'Band "Reds": Chief "Pip" [Horn]')
    assert units_in(found) == [(1, "Band", 35, "Reds")]
    kept = [option.nickname for option in found.choices.selections[0].options if option.nickname]
    assert (kept, len(found.remarks)) == ((["Pip"], 0) if kind == "community" else ([], 1))


def test_a_number_and_then_no_option_is_a_note_which_is_pointed_out(kind):
    found = below_faction(kind, "Band #1: holds the door")
    assert units_in(found) == [(1, "Band", 30, "1: holds the door")]
    assert found.remarks == ["Line 2 has the note “1: holds the door”, which names no option of Band."]


@pytest.mark.parametrize(
    ("line", "name", "ours", "stated"),
    [
        ("Rider (18 pts)", "Rider", 20, 18),
        ("Rider - 19", "Rider", 20, 19),
        ("Rider with Bow (25 pts)", "Rider", 26, 25),
        ("2x Rider [45 pts]", "2× Rider", 40, 45),
        ("2x Rider (22 pts each), Cart (15 pts)", "Rider", 20, 22),
    ],
)
def test_a_price_that_differs_is_given_beside_ours(kind, line, name, ours, stated):
    found = below_faction(kind, line)
    assert found.remarks == [f"Line 2: {name} costs {ours} here, and {stated} in the list."]
    assert found.outcomes[1].repricings == (Repricing(name, Decimal(stated), Decimal(ours)),)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Rider: Bow [Horn", "never closed"),
        ("Mob (0 models)", "1 to 1,000 models"),
        (f'Cart "{"a" * 81}"', "nickname holds 80"),
        ("Rider\n• Horn", "as in “Rider: Horn”"),
        ("Band\n• Sperman", "neither a unit nor a model of Band"),
        ("Rider #1: Hoorn", "no option of Rider"),
        ("Rider: Horn (2)", "write “2x Horn”"),
    ],
)
def test_a_mistake_is_refused_by_its_cause(kind, text, problem):
    ((_, said),) = below_faction(kind, text).problems
    assert problem in said
