"""The table's figures, against sums done by hand."""

from decimal import Decimal

import pytest

from armybuilder.battles import participants, reporting
from armybuilder.battles.outcomes import Outcome
from armybuilder.battles.standings import standings_of
from tests.battles.league import League

pytestmark = pytest.mark.django_db


def table(league, *figures):
    rows = standings_of(league.competition)
    return [(row.participant.name, *(getattr(row, name) for name in figures)) for row in rows]


@pytest.fixture
def league():
    league = League("Wren", "Rook", "Lark", "Tern")
    wren, rook, lark, tern = league.players
    league.play(wren, rook, "win", 20, 19)
    league.play(lark, tern, "win", 10, 0)
    league.play(rook, tern, "draw", 5, 5)
    league.report(rook, "A visitor", "win", 1)
    return league


def test_the_figures(league):
    assert table(league, "points", "played", "score", "difference", "strength") == [
        ("Rook", 4, 3, 25, -1, Decimal("1.75")),
        ("Wren", 3, 1, 20, 1, Decimal("1.33")),
        ("Lark", 3, 1, 10, 10, Decimal("0.5")),
        ("Tern", 1, 2, 5, -10, Decimal("2.17")),
    ]


@pytest.mark.parametrize(
    ("tie_breaks", "middle"),
    [
        (["difference", "score"], [("Lark", 2), ("Wren", 3)]),
        (["strength"], [("Wren", 2), ("Lark", 3)]),
        ([], [("Lark", 2), ("Wren", 2)]),
    ],
)
def test_tie_breaks_are_tried_in_order(league, tie_breaks, middle):
    league.competition.tie_breaks = tie_breaks
    assert table(league, "rank") == [("Rook", 1), *middle, ("Tern", 4)]


def test_among_several_sides_a_difference_is_from_the_best_of_the_others():
    league = League("Wren", "Rook", "Lark")
    told = map(Outcome, league.players, ["win", "loss", "loss"], map(Decimal, [9, 7, 2]))
    reporting.report(league, own=league.players[0], outcomes=list(told))
    assert table(league, "difference", "is_provisional") == [("Wren", 2, True), ("Rook", -2, True), ("Lark", -7, True)]


@pytest.mark.parametrize(("system", "points"), [("swiss", Decimal("1.5")), ("all", 0)])
def test_a_bye_earns_points_only_in_swiss(system, points):
    league = League("Wren", "Rook", "Lark")
    league.competition.bye_points = Decimal("1.5")
    league.pair(system)
    assert sorted(league.points().values()) == [0, 0, points]


def test_one_who_drops_out_stays_in_the_table_if_they_have_played(league):
    before = table(league, "points", "strength")
    for each in (league.players[1], league.join("Latecomer")):
        participants.drop(each)
    assert table(league, "points", "strength") == before


def test_accented_names_that_are_level_stand_in_their_letters_place():
    league = League("Zoe", "Ñandú", "Azor", "Águila", "Oca")
    assert table(league) == [("Águila",), ("Azor",), ("Ñandú",), ("Oca",), ("Zoe",)]
