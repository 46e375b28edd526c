"""Reporting and running rounds by the pages, under a host whose players arrange their own battles."""

import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from armybuilder.battles import participants
from armybuilder.battles.models import Battle, Round
from armybuilder.battles.outcomes import recorded
from armybuilder.hosting import rates
from tests.battles.league import League
from tests.helpers import form_values, words
from tests.languages import pseudo

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.battles.league"), pytest.mark.database_free]


@pytest.fixture
def league():
    return League("Wren", "Rook", "Lark")


def send_new(league, own, other=None, client=None, query="", **fields):
    fields = {"who0": own.public_id, "who1": other.public_id if other else "", "result0": "win", **fields}
    return (client or own.client).post(f"{league.path}battles/new/{query}", fields, follow=True)


def test_a_battle_is_reported_and_confirmed_and_each_goes_on_to_the_hosts_page(league):
    (wren, rook, _), league.after = league.players, "/rosters/"
    sent = send_new(league, wren, rook, score0="12", score1="7,5")
    assert sent.redirect_chain == [("/rosters/", 302)] and "Reported: Wren beat Rook, 12 to 7.5." in words(sent)
    assert "Waiting for Rook to confirm. After the battle" in words(wren.client.get(league.path))
    fields = form_values(rook.client.get(league.path), "seen")
    assert rook.client.post(f"{league.path_of(Battle.objects.get())}confirm/", fields).url == "/rosters/"
    assert Battle.objects.get().state == "confirmed" and "After the battle" in words(rook.client.get(league.path))
    league.after = ""
    assert "Against Wren" not in words(rook.client.get(league.path))


def test_the_organiser_sees_both_versions_and_takes_one(league):
    wren, rook, _ = league.players
    path = league.path_of(league.report(wren, rook, "win", 12, 7))
    rook.client.post(f"{path}report/", {"result0": "draw", "score0": "9", "score1": "9"})
    page = league.organiser.get(league.path)
    assert "of Wren Wren beat Rook, 12 to 7 Use this The version of Rook Wren drew with Rook, 9 to 9" in words(page)
    league.organiser.post(f"{path}correct/", form_values(page, "is_sure"))
    assert league.points()["Wren"] == 3
    late = rook.client.post(f"{path}report/", {"result0": "win"}, follow=True)
    assert "recorded already" in words(late) and league.points()["Wren"] == 3


def test_a_report_like_the_last_is_asked_about(league):
    wren, rook, _ = league.players
    league.play(wren, rook)
    assert "This is another battle" in words(send_new(league, rook, wren, key="a")) and Battle.objects.count() == 1
    for _ in range(2):
        send_new(league, rook, wren, key="a", another="yes")
    assert Battle.objects.count() == 2


def test_a_winner_with_the_lower_score_is_asked_about_once(league):
    wren, rook, _ = league.players
    asked = send_new(league, wren, rook, score0="3", score1="8")
    assert "winner has the lower score" in words(asked) and not Battle.objects.exists()
    wren.client.post(f"{league.path}battles/new/", form_values(asked, "is_sure"))
    assert recorded(Battle.objects.get()) == [["win", "3"], ["loss", "8"]]


def test_the_organiser_records_a_battle_of_three_with_an_outsider(league):
    wren, rook, _ = league.players
    more = {"result1": "loss", "outsider2": "<b>Ogres</b>", "result2": "loss"}
    page = send_new(league, wren, rook, league.organiser, "?sides=3", **more)
    assert "Confirmed: Wren won, Rook lost and <b>Ogres</b> lost." in words(page)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"result0": ""}, "Choose a result"),
        ({"result0": "both-lost"}, "valid choice"),
        ({"score1": "lots"}, "“lots” is not a number"),
        ({"score1": "9" * 12}, "at most 100,000,000"),
        ({"who1": ""}, "choose one from the list"),
        ({"outsider1": "Ogres"}, "and not both"),
        ({"who1": "gone"}, "has left"),
    ],
)
def test_a_faulty_report_is_explained_and_keeps_what_was_typed(league, fields, said):
    page = send_new(league, *league.players[:2], score0="41", **fields)
    assert said in words(page) and form_values(page, "key")["score0"] == ["41"] and not Battle.objects.exists()


def test_pairing_warns_of_missing_results_and_a_second_tap_pairs_nothing(league):
    def pair(number, **more):
        fields = {"number": number, "system": "swiss", **more}
        return words(league.organiser.post(f"{league.path}rounds/pair/", fields, follow=True))

    assert "Round 1 is paired" in pair(1) and "Round 1 is paired" in pair(1)
    assert "1 result is missing" in pair(2) and Round.objects.count() == 1
    assert "Round 2 is paired" in pair(2, anyway="yes") and "Round 3 is paired" in pair(3, anyway="yes")
    assert "Everybody has met" in pair(4) and "Rematch" in pair(4, anyway="yes")
    assert "Choose how" in pair("²") and Round.objects.count() == 4


def test_scoring_applies_to_the_battles_so_far(league):
    league.play(*league.players[:2], "draw")
    fields = form_values(league.organiser.get(f"{league.path}scoring/"), "win_points")
    assert "at most 1000" in words(league.organiser.post(f"{league.path}scoring/", {**fields, "win_points": "5000"}))
    changes = {"draw_points": "0,5", "tie_break0": "strength", "tie_break1": ""}
    league.organiser.post(f"{league.path}scoring/", {**fields, **changes}, follow=True)
    assert league.points()["Wren"] == 0.5 and league.competition.tie_breaks == ["strength"]


def test_the_csv_has_numbers_and_no_formulas():
    league = League("=SUM(A1)", "Rook")
    league.report(*league.players, "win", "2.5", 1)
    text = league.organiser.get(f"{league.path}standings.csv").content.decode("utf-8-sig")
    assert list(csv.reader(text.splitlines(), quoting=csv.QUOTE_NONNUMERIC))[1:] == [
        [1, "'=SUM(A1)", "", 3, 1, 1, 0, 0, 0, 2.5, 1.5, 0, "no", "yes"],
        [2, "Rook", "", 0, 1, 0, 0, 1, 0, 1, -1.5, 3, "no", "yes"],
    ]


@pytest.mark.parametrize(("action", "route"), [("battle", "battles/new/"), ("round", "rounds/pair/")])
def test_rate_limits(league, monkeypatch, action, route):
    monkeypatch.setitem(rates.ALLOWANCES, action, ("things", 0, 0))
    fields = {"who0": league.players[0].public_id, "outsider1": "Ogres", "result0": "win", "number": 1, "system": "all"}
    assert league.organiser.post(league.path + route, fields).status_code == 429 and not Battle.objects.exists()


def test_a_player_who_left_is_named_in_the_readers_language(league, tmp_path):
    league.play(*league.players[:2])
    participants.Participant.objects.filter(name="Wren").update(name="")
    with pseudo.offered(tmp_path):
        assert "‹A player who left›" in words(pseudo.speak(league.organiser).get(f"{league.path}standings/"))


def queries_of(league):
    counts = []
    for client in (league.organiser, league.players[0].client):
        for route in ("", "standings/", "standings.csv", "projector/", "battles/", "battles/new/", "rounds/1/"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(league.path + route).status_code == 200
            counts.append(len(queries))
    return counts


def test_a_large_league_costs_as_many_queries_as_a_small_one():
    small, large = League(*"ABCD"), League(*map(str, range(60)))
    for league in (small, large):
        first, *others = league.players
        for other in others:
            league.report(other, first)
        league.play(first, others[0])
        league.report(first, others[1], "win")
        league.pair()
    assert queries_of(large) == queries_of(small)
    assert "Page 1 of 2" in words(large.organiser.get(f"{large.path}battles/"))


def test_a_bye_has_the_score_that_the_organiser_gives_it(league):
    rested = league.pair().battles.get(is_bye=True).all_sides[0]
    fields = {"win_points": 3, "draw_points": 1, "loss_points": 0, "bye_points": 3, "tie_break0": "score"}
    page = league.organiser.post(f"{league.path}scoring/", {**fields, "bye_score": "12.5"}, follow=True)
    assert f"1 {rested} 3 0–0–0 +1 bye 12.5" in words(page) and "Its score is 12.5." in words(page)


def test_the_organiser_confirms_all_reports_but_one_that_came_after_the_page(league):
    league.join("Kite")
    early, late = ([side.participant for side in each.all_sides] for each in league.pair().battles.with_sides())
    league.report(*early)
    fields = form_values(league.organiser.get(league.path), "seen_at")
    league.report(*late)
    page = league.organiser.post(f"{league.path}rounds/confirm/", fields, follow=True)
    assert "1 result is confirmed." in words(page) and "1 result has only one player’s word" in words(page)
    assert [each.sides.get().battle.state for each in (early[0], late[0])] == ["confirmed", "reported"]


def test_nobody_is_chosen_beforehand_to_be_moved_and_any_two_without_a_table_can_be_seated(league):
    league.pair()
    late = [league.join(name).public_id for name in ("Kite", "Tern")]
    page = html.fromstring(league.organiser.get(f"{league.path}rounds/1/").text)
    assert page.xpath("//select[@required]/option[1]/@value") == [""] * 4
    assert {*late, "bye"} < set(page.xpath("//select[@aria-label='Their opponent']/option/@value"))
    league.organiser.post(f"{league.path}rounds/1/change/", {"do": "seat", "one": late[1], "other": "bye"})
    assert league.points()["Tern"] == 3


def test_after_a_slip_the_organiser_is_back_at_that_table(league):
    path = league.path_of(league.pair().battles.get(table=1))
    back = league.organiser.post(f"{path}correct/", {"result0": "draw"}).url
    assert back == f"{league.path}rounds/1/#table-1" and 'id="table-1"' in league.organiser.get(back).text


def test_a_battle_says_how_long_ago_it_was(league):
    battle = league.play(*league.players[:2])
    assert "A moment ago" in words(league.organiser.get(league.path))
    Battle.objects.update(played_at=battle.played_at - timedelta(hours=26))
    assert "1 day ago" in words(league.organiser.get(league.path))
