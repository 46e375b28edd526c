"""What the site makes of a report that Play has kept on a device."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.battles import participants, reporting, rounds
from armybuilder.battles.models import Battle, ReportKey, State
from armybuilder.battles.outcomes import head_to_head
from tests.battles.league import League, a_guest

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.battles.league")]
HOUR = 3600


@pytest.fixture
def league():
    return League("Wren", "Rook")


@pytest.fixture
def event(league):
    league.takes_unpaired_battles, league.most_sides = False, 2
    return league


def address(league, own):
    return f"{league.path}from-play/{own.public_id}/"


def send(league, own, other, result="win", scores=("3", "1"), client=None, **more):
    theirs = {"win": "loss", "loss": "win", "draw": "draw"}[result]
    who = {"name": other} if isinstance(other, str) else {"id": other.public_id}
    sides = [{"result": result, "score": scores[0]}, {**who, "result": theirs, "score": scores[1]}]
    body = {"key": "k1", "age": 0, "sides": sides, **more}
    return (client or own.client).post(address(league, own), json.dumps(body), "application/json")


def place(league, own):
    return own.client.get(address(league, own)).json()


def next_round(league, hours_ago=0):
    battle = league.pair().battles.get()
    Battle.objects.filter(pk=battle.pk).update(played_at=F("played_at") - timedelta(hours=hours_ago))
    return battle


def states():
    return list(Battle.objects.order_by("pk").values_list("state", flat=True))


def test_sent_twice_and_by_both_it_is_one_battle_with_its_time_and_its_fallen(league):
    (wren, rook), league.after = league.players, "/after/"
    first, again = (send(league, wren, rook, age=2 * HOUR, fallen={"4": 2}).json() for _ in range(2))
    assert first == again and first["after"] == "/after/" and states() == [State.REPORTED]
    theirs = send(league, rook, wren, "loss", ("1", "3"), age=2 * HOUR).json()
    assert theirs["words"] == "Confirmed: Wren beat Rook, 3 to 1."
    assert wren.client.get(address(league, wren), {"key": "k1"}).json()["receipt"] == theirs
    battle = Battle.objects.get()
    assert battle.side_of(wren).fallen == {"4": 2} and theirs["page"] == league.path_of(battle)
    assert round((timezone.now() - battle.played_at) / timedelta(hours=1)) == 2


def test_games_in_a_row_are_each_a_battle_and_an_outsider_needs_no_score(league):
    wren, rook = league.players
    for key, other in (("a", rook), ("b", rook), ("c", " Kite ")):
        assert send(league, wren, other, scores=("", ""), key=key).status_code == 200
    assert states() == [State.REPORTED, State.REPORTED, State.CONFIRMED]
    assert str(Battle.objects.last().all_sides[1]) == "Kite"


@pytest.mark.parametrize("who", ["organiser", "opponent", "stranger"])
def test_only_its_keeper_reads_or_reports_for_a_participant(league, who):
    wren, rook = league.players
    client = {"organiser": league.organiser, "opponent": rook.client, "stranger": a_guest()}[who]
    assert client.get(address(league, wren)).status_code == 403
    assert send(league, wren, rook, client=client).status_code == 403 and states() == []


def test_an_event_names_nobody_before_its_first_round_and_then_offers_what_awaits_a_result(event):
    wren, rook = event.players
    assert place(event, wren)["others"] == []
    battle = next_round(event)
    assert [each["label"] for each in place(event, wren)["pairings"]] == ["Round 1: Rook"]
    send(event, wren, rook, battle=battle.public_id)
    now = place(event, wren)
    assert (now["pairings"], now["known"]) == ([], [battle.public_id]) and len(place(event, rook)["pairings"]) == 1


def test_a_report_of_a_round_that_was_taken_back_does_not_land_on_the_new_one(event):
    old = next_round(event)
    rounds.take_back(old.round)
    next_round(event)
    refusal = send(event, *event.players, battle=old.public_id)
    assert refusal.status_code == 409 and "changed the pairings" in refusal.json()["detail"]
    assert states() == [State.PAIRED]


def test_a_late_report_keeps_to_its_round_and_changes_no_settled_result(event):
    wren, rook = event.players
    first = reporting.correct(next_round(event), outcomes=head_to_head(rook, wren, "win"))
    next_round(event)
    assert send(event, wren, rook, battle=first.public_id).json()["words"] == "Confirmed: Rook beat Wren."
    assert states() == [State.CONFIRMED, State.PAIRED]


def test_a_round_that_the_page_had_not_heard_of_is_found_and_one_that_it_knew_is_left_alone(event):
    wren, rook = event.players
    first = event.report(rook, wren, battle=next_round(event))
    known = place(event, wren)["known"]
    assert send(event, wren, rook, known=known).status_code == 409
    second = next_round(event)
    assert "several rounds" in send(event, wren, rook).json()["detail"]
    receipts = [send(event, wren, rook, known=known).json()["battle"] for _ in range(2)]
    assert receipts == [second.public_id] * 2 and not Battle.objects.get(pk=first.pk).side_of(wren).claim


def test_a_game_is_not_of_a_round_that_was_paired_after_it_ended(event):
    next_round(event, hours_ago=1)
    assert send(event, *event.players, age=2 * HOUR).status_code == 409
    assert send(event, *event.players, age=HOUR // 2).status_code == 200


def test_one_who_has_dropped_reports_a_pairing_and_nothing_new_and_one_who_is_removed_is_told(league):
    wren, rook = league.players
    battle, kite = next_round(league), league.join("Kite")
    participants.drop(wren)
    assert "dropped out" in send(league, wren, kite).json()["detail"] and place(league, wren)["others"] == []
    assert send(league, wren, rook, battle=battle.public_id).status_code == 200
    participants.remove(kite)
    assert "no longer take part" in send(league, kite, rook).json()["detail"]
    assert "still here" in send(league, rook, kite).json()["detail"]


def test_a_damaged_report_is_refused_whole(league):
    wren, rook = league.players
    faults = [{"key": ""}, {"key": "k" * 101}, {"age": -1}, {"sides": []}, {"fallen": {"x": 1}}, {"fallen": {"1": -1}}]
    faults += [{"scores": (score, "1")} for score in ("NaN", "1e30", "0.001", "many")]
    assert {send(league, wren, rook, **fault).status_code for fault in faults} == {400}
    assert {send(league, wren, other).status_code for other in (wren, "\0", "x" * 81)} == {400}
    assert wren.client.post(address(league, wren), b"\xff{", "application/json").status_code == 400
    assert states() == [] and not ReportKey.objects.exists()


def test_many_players_cost_as_many_queries_as_two(league):
    def queries():
        with CaptureQueriesContext(connection) as made:
            place(league, league.players[0])
        return len(made)

    league.pair()
    few = queries()
    for number in range(6):
        league.join(f"Player {number}")
    league.pair()
    assert queries() == few
