"""What becomes of each line of a typed list, and how a doubt is settled, in both kinds of game."""

import pytest

from catalog.lists.outcomes import Fate
from tests.exchange.twin_games import KINDS, below_faction, reading, units_in

pytestmark = [pytest.mark.database_free, pytest.mark.parametrize("kind", KINDS)]
RIDER, CART = (1, "Rider", 20), (1, "Cart", 15)


def doubts_in(found):
    return [(outcome.number, doubt) for outcome in found.outcomes for doubt in outcome.doubts]


def test_every_line_has_its_outcome(kind):
    lines = [
        ("Hello!", Fate.PASSED_OVER, ""),
        ("Kim — Today at 19:02", Fate.LAYOUT, ""),
        ("faction: side", Fate.READ, "Faction: Side"),
        ("----", Fate.LAYOUT, ""),
        ("## Horse", Fate.LAYOUT, ""),
        ("2 riders 'Ash' with bow, cart", Fate.READ, "2× Rider “Ash”: Bow, Cart"),
        ("band", Fate.READ, "Band"),
        ("• 4 spearmen", Fate.READ, "4× Spearman"),
        ("~~Mob~~", Fate.PASSED_OVER, ""),
        ("Rider: Hron, Flag", Fate.DOUBTFUL, "Rider: Flag"),
        ("Wyvern", Fate.DOUBTFUL, ""),
        ("Total: 141/200", Fate.READ, "Limit: 200"),
        ("thanks!", Fate.PASSED_OVER, ""),
    ]
    found = reading(kind, "\n\n".join(text for text, _, _ in lines), lenient=True)
    assert [(each.fate, each.read_as) for each in found.outcomes] == [(fate, said) for _, fate, said in lines]
    assert [each.number for each in found.outcomes] == list(range(1, 2 * len(lines), 2))


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("2x Ridr (40 pts)", [(2, "Rider", 40)]),
        ("Ridr with Bow", [(1, "Rider", 26)]),
        ("Rider with Hwk", [(1, "Rider with Hawk", 35)]),
        ("Rider: Hron, Flag", [(1, "Rider", 29)]),
        ("Rider: Cloak and Daggr", [(1, "Rider", 23)]),
        ("Rider: Bow, no Lanse", [(1, "Rider", 26)]),
        ("Band: Chief [Hron]", [(1, "Band", 35)]),
        ("Band\n• 4x Sperman", [(1, "Band", 50)]),
        ("Cart, 2 ridrs", [CART, (2, "Rider", 40)]),
        ("Rider: Bow, 2 Carrts", [(1, "Rider", 26), (2, "Cart", 30)]),
        ("Kane the Eldr", [(1, "Kane, the Elder", 50)]),
        *((text, [(3, "Rider", 60)]) for text in ("Rider 3", "Ridr 3", "Rider (3)", "- Rider - 3", "Rider: 3")),
        ("Rider (3): Bow", [(3, "Rider", 78)]),
        ("I'll take 3 riders", [(3, "Rider", 60)]),
        ("I'll take 3 riders with bow, and a cart", [(3, "Rider", 78), CART]),
        ("my list with two riders", [(2, "Rider", 40)]),
        ("Rider\nthen I'd add a cart!", [RIDER, CART]),
        ("Limt: 50\nCart", [CART]),
    ],
)
def test_the_nearest_name_in_place_of_a_doubts_words_makes_the_list_read(kind, text, units):
    text = f"Faction: Side\n{text}"
    ((number, doubt),) = doubts_in(reading(kind, text, lenient=True))
    ((_, refusal),) = reading(kind, text).problems
    assert doubt.problem in refusal
    assert doubt.nearest[0] in refusal
    lines = text.split("\n")
    assert doubt.words in lines[number - 1]
    lines[number - 1] = lines[number - 1].replace(doubt.words, doubt.nearest[0], 1)
    settled = reading(kind, "\n".join(lines))
    assert (settled.problems, units_in(settled)) == ([], units)


def test_a_bare_number_may_be_a_squads_size(kind):
    ((_, doubt),) = doubts_in(below_faction(kind, "Mob (5)", lenient=True))
    assert doubt.nearest == ("5x Mob", "Mob (5 models)")


def test_each_unknown_part_is_doubted_and_the_rest_is_kept(kind):
    found = below_faction(kind, "Rider: Bow, Hron, Flg\nWyvern, Cart", lenient=True)
    assert units_in(found) == [(1, "Rider", 26), CART]
    assert [(number, doubt.words) for number, doubt in doubts_in(found)] == [(2, "Hron"), (2, "Flg"), (3, "Wyvern")]


def test_models_below_a_unit_that_was_not_read_go_to_no_other(kind):
    found = below_faction(kind, "Band\nBnad\n• 9x Spearman", lenient=True)
    assert units_in(found) == [(1, "Band", 30)]
    assert [number for number, _ in doubts_in(found)] == [3, 4]


def test_many_doubts_lose_nothing_below_them(kind):
    found = below_faction(kind, "2x Wyvern\n" * 100 + "Cart", lenient=True)
    assert (units_in(found), len(doubts_in(found))) == ([CART], 100)


@pytest.mark.parametrize(("lenient", "line"), [(True, "2x " + "w" * 9_000), (False, "2x Wyvern")], ids=["long", "many"])
def test_a_reading_that_gives_up_says_so_of_every_line_left(kind, lenient, line):
    found = below_faction(kind, f"{line}\n" * 30 + "Cart", lenient)
    assert "not read from here on" in found.problems[-1][1]
    assert [each.fate for each in found.outcomes[1:]] == [Fate.DOUBTFUL] * 31


def test_a_bad_header_is_a_doubt(kind):
    found = reading(kind, "Faction: Sied\nLimit: lots\nCart", lenient=True)
    (_, faction), (number, limit), *_ = doubts_in(found)
    assert (found.is_whole, faction.words, faction.nearest) == (True, "Sied", ("Side",))
    assert (number, "not a number" in limit.problem) == (2, True)


@pytest.mark.parametrize("talk", ["Hello!", "hello", "thanks!", "Thanks all", "cheers", "any thoughts?"])
def test_courtesy_is_no_misspelt_unit(kind, talk):
    found = reading(kind, f"{talk}\nFaction: Side\n{talk}\nRider\n{talk}")
    assert (found.problems, units_in(found)) == ([], [RIDER])
    assert [each.number for each in found.outcomes if each.fate is Fate.PASSED_OVER] == [1, 3, 5]


@pytest.mark.parametrize("line", ["Helion!", "3 wyverns!", "- Wyvern?", "thanks, 2 carts too", "Wyvern"])
def test_what_may_be_a_unit_is_doubtful_however_it_is_said(kind, line):
    assert below_faction(kind, f"Rider\n{line}", lenient=True).outcomes[-1].fate is Fate.DOUBTFUL


@pytest.mark.parametrize("start", ["Cart, ", "Rider: Horn, "])
def test_a_line_of_endless_unknown_parts_ends_in_one_doubt_for_the_rest(kind, start):
    found = below_faction(kind, start + "zz, " * 2_000 + "last words", lenient=True)
    *others, (_, last) = doubts_in(found)
    assert (len(units_in(found)), len(others) < 30, last.words.endswith("zz, last words")) == (1, True, True)


@pytest.mark.parametrize("line", ["Ridr 'Ash'", "**3 Ridrs**", "Ridr 20 pts", "Rider 'Ash': Hron"])
def test_a_mistyped_unit_is_no_talk_on_the_first_line_either(kind, line):
    assert reading(kind, f"{line}\nFaction: Side\nCart", lenient=True).outcomes[0].fate is Fate.DOUBTFUL


def test_an_option_whose_number_is_unclear_is_kept_once_as_its_line_says(kind):
    found = below_faction(kind, "Rider: Horn (2)", lenient=True)
    outcome = found.outcomes[1]
    assert (units_in(found), outcome.read_as) == ([(1, "Rider", 25)], "Rider: Horn")
    assert outcome.doubts[0].nearest == ("2x Horn",)
