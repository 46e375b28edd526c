"""Pairing a round, changing it by hand, and taking it back."""

import pytest

from armybuilder.battles import pairing, participants, reporting, rounds, seating
from armybuilder.battles.models import Battle, Round
from catalog.rules.errors import Conflict, InputError
from tests.battles.league import League

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return League(*"ABCDE")


def seats(of):
    """Participants by table, and the bye's under None."""
    return {battle.table: [side.participant for side in battle.all_sides] for battle in of.battles.with_sides()}


def test_winners_meet_and_the_bye_moves_on(league):
    first = seats(league.pair())
    league.play(*first[1], "win", 9, 0)
    league.play(*first[2], "win", 5, 4)
    second = seats(league.pair())
    assert second[1] == [first[1][0], first[2][0]] and second[None] == [first[1][1]]


def test_a_round_is_made_once(league):
    assert rounds.pair_round(league.competition, number=1) == rounds.pair_round(league.competition, number=1)
    with pytest.raises(Conflict, match="rounds changed"):
        rounds.pair_round(league.competition, number=3)
    assert Battle.objects.count() == 3


def test_a_drop_while_the_round_is_being_paired_is_heeded(league, monkeypatch):
    swiss = pairing.swiss

    def drop_and_pair(*arguments, **options):
        participants.drop(league.players[0])
        return swiss(*arguments, **options)

    monkeypatch.setattr(pairing, "swiss", drop_and_pair)
    tables = seats(league.pair())
    assert tables.keys() == {1, 2} and {*tables[1], *tables[2]} == set(league.players[1:])


def test_one_player_is_not_a_round():
    with pytest.raises(InputError, match="at least two"):
        League("A").pair()


def test_a_late_arrival_plays_the_bye(league):
    made = league.pair()
    (waiting,), late = seats(made)[None], league.join("Late")
    seating.seat(made, late, waiting)
    assert seats(made)[3] == [late, waiting] and set(league.points().values()) == {0}
    with pytest.raises(Conflict, match="has a table"):
        seating.seat(made, late, None)


def test_a_swap_keeps_the_tables_and_refuses_a_report_of_the_old_pairing(league):
    made = league.pair()
    before, old, seen = seats(made), made.battles.get(table=1), rounds.stamp_of(made.battles.all())
    seating.swap(made, before[1][0], before[None][0], seen=seen)
    assert seats(made) == {1: [before[None][0], before[1][1]], 2: before[2], None: [before[1][0]]}
    with pytest.raises(Conflict, match="round changed"):
        seating.swap(made, before[1][0], before[None][0], seen=seen)
    with pytest.raises(Conflict, match="battle is gone"):
        league.report(*before[1], battle=old)


def test_the_opponent_of_one_who_has_not_come_is_given_a_bye(league):
    made = league.pair()
    absent, present = seats(made)[1]
    seating.unseat(made, absent)
    seating.seat(made, present, None)
    assert (league.points()[present.name], absent.sides.count()) == (3, 0)


def test_no_result_is_lost_to_a_swap_or_to_taking_back(league):
    made = league.pair()
    tables = seats(made)
    first, second = (league.report(*tables[number]) for number in (1, 2))
    with pytest.raises(Conflict, match="Table 1 has a result"):
        seating.swap(made, tables[1][0], tables[None][0])
    with pytest.raises(Conflict, match="has results"):
        rounds.take_back(made)
    reporting.reopen(first)
    reporting.void(second)
    for _ in range(2):
        rounds.take_back(made)
    assert not Round.objects.exists() and list(Battle.objects.all()) == [second]


def test_only_the_latest_round_changes(league):
    first, _ = league.pair(), league.pair()
    for change in (lambda: rounds.take_back(first), lambda: seating.unseat(first, league.players[0])):
        with pytest.raises(Conflict, match="latest round"):
            change()


def test_who_may_come_back(league):
    left, dropped = league.players[:2]
    participants.drop(left)
    participants.drop(dropped)
    participants.drop(dropped, by_organiser=True)
    participants.drop(dropped)
    participants.bring_back(league, left)
    with pytest.raises(Conflict, match="ask them"):
        participants.bring_back(league, dropped)
    assert league.competition.participants.playing().count() == 4
    participants.bring_back(league, dropped, by_organiser=True)
    assert league.competition.participants.playing().count() == 5
