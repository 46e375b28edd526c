"""Every route of battles, as organiser, player, opponent and stranger, under both kinds of host."""

import pytest
from django.test import Client

from armybuilder.battles import participants, urls
from armybuilder.battles.views import files
from tests.battles.league import League
from tests.events.club import Club
from tests.events.outcomes import outcome

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.battles.league"), pytest.mark.database_free]
SCORING = dict.fromkeys(["win_points", "draw_points", "loss_points", "bye_points"], "2")
# The `outcome` for each of the four. The player has reported `battle`, in the only round. `late` has no table.
ROUTES = [
    ("standings", "standings/", None, "SSSS"),
    ("standings-csv", "standings.csv", None, "SSSS"),
    ("standings-pdf", "standings.pdf", None, "SSSS"),
    ("projector", "projector/", None, "SSSS"),
    ("scoring", "scoring/", None, "SNNN"),
    ("scoring", "scoring/", SCORING, "DNNN"),
    ("participant-drop", "participants/drop/", {"participant": "{player}"}, "DDNN"),
    ("participant-return", "participants/return/", {"participant": "{opponent}"}, "DNDN"),
    ("rounds", "rounds/", None, "SSSS"),
    ("round-pair", "rounds/pair/", {"number": "2", "system": "swiss"}, "DNNN"),
    ("rounds-confirm", "rounds/confirm/", {"seen_at": "2999-01-01T00:00Z"}, "DNNN"),
    ("rounds-confirm", "rounds/confirm/", {"seen_at": "soon"}, "RNNN"),
    ("round", "rounds/1/", None, "SSSS"),
    ("round", f"rounds/{10**30}/", None, "NNNN"),
    ("round-change", "rounds/1/change/", {"do": "seat", "one": "{late}"}, "DNNN"),
    ("round-change", "rounds/1/change/", {"do": "seat", "one": "\0"}, "RNNN"),
    ("round-take-back", "rounds/1/take-back/", {}, "RNNN"),
    ("pairings-pdf", "rounds/1/pairings.pdf", None, "SSSS"),
    ("slips-pdf", "rounds/1/slips.pdf", None, "SSSS"),
    ("battles", "battles/", None, "SSSS"),
    ("battle", "{battle}", None, "SSSS"),
    ("battle", "battles/{elsewhere}/", None, "NNNN"),
    ("battle-report", "{battle}report/", {"result0": "draw"}, "NDDN"),
    ("battle-report", "{battle}report/", {}, "NSSN"),
    ("battle-confirm", "{battle}confirm/", {}, "N-DN"),
    ("battle-confirm", "{battle}confirm/", {"own": "{opponent}"}, "N-DN"),
    ("battle-retract", "{battle}retract/", {}, "NRRN"),
    ("battle-correct", "{battle}correct/", {"result0": "both-lost"}, "DNNN"),
    ("battle-void", "{battle}void/", {}, "DNNN"),
    ("battle-reopen", "{battle}reopen/", {}, "DNNN"),
    ("from-play", "from-play/{player}/", None, "FSFF"),
]
IN_AN_EVENT = [("battle-new", "battles/new/", None, "NNNN")]
IN_A_LEAGUE = [
    ("battle-new", "battles/new/", None, "SSNN"),
    ("battle-new", "battles/new/", {"who0": "{player}", "outsider1": "Ogres", "result0": "win"}, "DDNN"),
    ("battle-new", "battles/new/", {"who0": "{late}", "outsider1": "Ogres", "result0": "win"}, "DSNN"),
    ("battle-retract", "{unpaired}retract/", {}, "NDRN"),
    ("battle-reopen", "{unpaired}reopen/", {}, "RNNN"),
]


@pytest.fixture(autouse=True)
def no_printing(monkeypatch):
    monkeypatch.setattr(files, "pdf_of", lambda job: b"")


def test_every_route_is_listed():
    assert {name for name, *_ in ROUTES + IN_AN_EVENT} == {name for *_, name in urls.ROUTES}


def check(rows, path, clients, player, opponent, battle, **places):
    participants.drop(opponent)
    other = League("A", "B")
    places.update(
        player=player.public_id,
        opponent=opponent.public_id,
        late=participants.add(player.competition, name="Late").public_id,
        battle=f"battles/{battle.public_id}/",
        elsewhere=other.report(*other.players).public_id,
    )
    found = []
    for name, route, data, _ in rows:
        sent = data and {key: value.format(**places) for key, value in data.items()}
        found.append((name, "".join(outcome(client, path + route.format(**places), sent) for client in clients)))
    assert found == [(name, wanted) for name, *_, wanted in rows]


def test_who_may_do_what_in_an_event():
    club = Club()
    clients = [club.organiser, club.enter("Wren", "Marine"), club.sign_up("Rook"), Client()]
    club.pair()
    battle = club.report("Wren", "Rook")
    check(ROUTES + IN_AN_EVENT, club.path, clients, club.player("Wren"), club.player("Rook"), battle)


def test_who_may_do_what_where_players_arrange_their_battles():
    league = League("Wren", "Rook")
    (wren, rook), _ = league.players, league.pair()
    clients, paired = [league.organiser, wren.client, rook.client, Client()], league.report(wren, rook)
    unpaired = f"battles/{league.report(wren, rook, is_another=True).public_id}/"
    check(IN_A_LEAGUE, league.path, clients, wren, rook, paired, unpaired=unpaired)
