"""Two requests at once. The second is sent just before the first writes, and ought to be kept waiting."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.test import Client

from armybuilder.battles import pairing
from armybuilder.battles.models import Battle, Competition, Participant, Round
from tests.battles.league import League
from tests.events.club import Club, signed_in
from tests.helpers import PASSWORD, SC, imported

pytestmark = pytest.mark.django_db(transaction=True)


def _alone(action):
    try:
        return action()
    finally:
        connection.close()


def at_once(first, second, *, before):
    """`before` starts the first's SQL. Gives both results."""
    started = []
    with ThreadPoolExecutor(1) as pool:

        def let_the_second_in(execute, sql, *more):
            if sql.startswith(before) and not started:
                started.append(pool.submit(_alone, second))
                wait(started, timeout=0.4)
            return execute(sql, *more)

        with connection.execute_wrapper(let_the_second_in):
            return first(), started[0].result()


@pytest.mark.parametrize(("second", "state"), [("loss", "confirmed"), ("win", "disputed")])
def test_both_players_report(second, state):
    league = League("Wren", "Rook")
    wren, rook = league.players
    reports = (lambda: league.report(wren, rook), lambda: league.report(rook, wren, second))
    at_once(*reports, before='INSERT INTO "battles_battle"')
    assert Battle.objects.get().state == state


def test_one_report_is_sent_twice():
    league = League("Wren")
    first, second = at_once(*[lambda: league.report(*league.players, "Ogres", key="k")] * 2, before="INSERT")
    assert first == second == Battle.objects.get()


def test_two_devices_pair_one_round():
    league = League(*"ABCD")
    first, second = at_once(league.pair, league.pair, before='INSERT INTO "battles_round"')
    assert first == second == Round.objects.get() and Battle.objects.count() == 2


def test_a_result_goes_in_while_a_round_is_being_paired(monkeypatch):
    league, swiss, reported = League(*"ABCD"), pairing.swiss, []

    def pair_slowly(*arguments, **options):
        if not reported:
            with ThreadPoolExecutor(1) as pool:
                reported.append(pool.submit(_alone, lambda: league.report(league.players[3], "Ogres")).result(20))
        return swiss(*arguments, **options)

    monkeypatch.setattr(pairing, "swiss", pair_slowly)
    assert league.pair().battles.get(table=1).all_sides[0].participant == league.players[3]


def test_a_sign_up_and_a_list_for_the_last_place():
    club, rook = Club(most_players="2"), Client()
    club.sign_up("Lark")
    roster = imported(rook, SC, "Marine")
    comers = (lambda: club.sign_up("Wren"), lambda: club.submit(rook, roster, "Rook"))
    _, refused = at_once(*comers, before='INSERT INTO "battles_participant"')
    assert "at most 2 players" in refused.text and Participant.objects.count() == 2


def test_a_report_while_the_event_is_being_deleted():
    club = Club()
    wren, _, organiser = club.sign_up("Wren"), club.sign_up("Rook"), club.organiser
    path = f"{club.path}battles/{club.pair().battles.get().public_id}/report/"
    requests = (lambda: organiser.post(f"{club.path}delete/"), lambda: wren.post(path, {"result0": "win"}))
    deleted, reported = at_once(*requests, before='DELETE FROM "battles_side"')
    assert (deleted.status_code, reported.status_code) == (302, 302) and not Competition.objects.exists()


def test_a_sign_up_while_the_account_is_being_deleted():
    club, phone, laptop = Club(), signed_in("wren"), signed_in("wren")
    requests = (lambda: laptop.post("/account/delete/", {"password": PASSWORD}), lambda: club.sign_up("Wren", phone))
    at_once(*requests, before='DELETE FROM "accounts_user" ')
    assert not Participant.objects.exists()
