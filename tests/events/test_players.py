"""Signing up before a list exists, the cap, and players whom the organiser adds."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html

from armybuilder.battles import participants
from armybuilder.events.models import Entry
from armybuilder.hosting import rates
from armybuilder.rosters.models import Roster
from tests.events.club import Club, signed_in
from tests.helpers import SC, SST, form_values, imported, listing, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club(most_players="3")


def names(club):
    return list(club.event.participants.playing().order_by("pk").values_list("name", flat=True))


def add(club, name):
    """Gives the path of their page."""
    return club.organiser.post(f"{club.path}players/", {"player": name, "with_list": "yes"}).url


def test_a_list_that_comes_later_is_the_same_players(club):
    wren = club.sign_up("Wren")
    before = club.player("Wren")
    assert "You are signed up as Wren" in words(wren.get(club.path)) and "Frost Cup" in words(wren.get("/events/"))
    assert "1 player without a list Wren" in words(club.organiser.get(club.path))
    roster = imported(wren, SC, "Marine")
    assert "This would take Wren out" in words(club.submit(wren, roster, "Rook"))
    club.submit(wren, roster, "wren")
    assert Entry.objects.get().participant == before and names(club) == ["wren"]


def test_a_name_is_one_players_however_they_came(club):
    wren = club.sign_up("Wren")
    assert "under that name" in words(Client().post(f"{club.path}sign-up/", {"player": "WREN"}))
    assert "of that name" in words(club.organiser.post(f"{club.path}players/", {"player": "wren"}))
    assert "already, as Wren" in words(wren.post(f"{club.path}sign-up/", {"player": "Rook"}, follow=True))
    assert names(club) == ["Wren"]


def test_the_cap_holds_for_every_way_in(club, client):
    wren, _, _ = club.sign_up("Wren"), club.enter("Rook", "Marine"), add(club, "Lark")
    refusals = [
        client.post(f"{club.path}sign-up/", {"player": "Tern"}, follow=True),
        club.submit(client, imported(client, SC, "Marine"), "Tern"),
        club.organiser.post(f"{club.path}players/", {"player": "Tern"}),
    ]
    assert all("at most 3 players" in words(each) for each in refusals)
    assert "Your list is in" in words(club.submit(wren, imported(wren, SC, "Marine"), "Wren"))
    participants.drop(club.player("Wren"))
    club.sign_up("Tern")
    back = wren.post(f"{club.path}participants/return/", {"participant": club.player("Wren").public_id}, follow=True)
    assert "at most 3 players" in words(back) and names(club) == ["Rook", "Lark", "Tern"]


def test_the_organiser_enters_lists_after_the_deadline_and_keeps_no_roster(club):
    club.pass_the_deadline()
    lark, tern = add(club, "Lark"), add(club, "Tern")
    club.organiser.post(lark, {"file": SimpleUploadedFile("list.txt", listing(SC, "2x Marine").encode())})
    asked = club.organiser.post(tern, {"text": "Marine\n2x Ghots"})
    assert "1 thing to settle" in words(asked) and Entry.objects.count() == 1
    club.organiser.post(tern, {**form_values(asked, "left_out"), "text": "9x Marine"})
    assert [(row[0], *row[2:4]) for row in club.table()] == [
        ("Lark", "26 / 100 pts", "Legal"),
        ("Tern", "117 / 100 pts", "Not legal"),
    ]
    refused = club.organiser.post(lark, {"text": listing(SST)})
    assert refused.status_code == 200 and club.table()[0][2] == "26 / 100 pts" and not Roster.objects.exists()


def test_the_organiser_chooses_the_side_of_a_list():
    club = Club(scenario="invasion", limit="")
    club.organiser.post(f"{add(club, 'Lark')}?side=defender", {"text": "Marine"})
    assert Entry.objects.get().choices["side"] == "defender"


def test_a_place_is_handed_to_a_phone_once(club):
    page = add(club, "Lark")
    club.organiser.post(page, {"text": "Marine"})
    link = html.fromstring(club.organiser.get(page).text).get_element_by_id("link").value
    lark = Client()
    shown = words(lark.post(link, follow=True))
    assert "You are in as Lark" in shown and "The organiser entered this list" in shown
    assert Client().post(link).status_code == 404
    signed_in("lark", lark)
    assert Entry.objects.get().owner.username == "lark" and 'id="link"' not in club.organiser.get(page).text


def test_a_sign_up_joins_the_account_unless_that_is_in_already(club):
    signed_in("wren", club.sign_up("Wren"))
    signed_in("wren", club.enter("Rook", "Marine"))
    assert club.player("Wren").owner.username == "wren"
    assert club.player("Rook").owner is None and Entry.objects.get().guest == club.player("Rook").guest


def test_withdrawing_before_any_round_leaves_nothing(club):
    wren, rook = club.sign_up("Wren"), club.enter("Rook", "Marine")
    wren.post(f"{club.path}players/{club.player('Wren').public_id}/remove/")
    rook.post(f"{rook.entry}remove/")
    assert not club.event.participants.exists()


@pytest.mark.parametrize(("action", "route"), [("entry", "sign-up/"), ("player", "players/")])
def test_rate_limits(club, monkeypatch, action, route):
    monkeypatch.setitem(rates.ALLOWANCES, action, ("things", 0, 0))
    assert club.organiser.post(club.path + route, {"player": "Wren"}).status_code == 429 and names(club) == []
