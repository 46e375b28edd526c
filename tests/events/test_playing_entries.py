"""An entry is played on the event's terms, and can be anybody's opponent once it is published."""

import pytest
from django.test import Client
from lxml import html

from tests.events.club import Club
from tests.helpers import SC, imported, stored, tap, words
from tests.play.pages import data_at, shared

pytestmark = pytest.mark.django_db


def link(response, text):
    return html.fromstring(response.text).xpath("//a[text()=$text]/@href", text=text)


def test_an_entry_plays_by_the_events_scenario_and_its_roster_leads_there():
    club = Club(scenario="annihilation")
    wren = club.enter("Wren", "Name: Raiders", "3x Marine")
    for page in (club.path, wren.entry):
        assert link(wren.get(page), "Play") == [f"{wren.entry}play/"]
    data = data_at(wren, wren.entry)
    assert (data["title"], data["turns"]) == ("Wren · Raiders", 4)
    assert "DM 40 was 20" in words(wren.get(f"{wren.entry}play/"))
    assert link(wren.get(f"{wren.roster}play/"), "Play as entered") == [f"{wren.entry}play/"]
    assert club.path not in Client().get(f"/shared/{shared(wren, wren.roster)}/play/").text


def test_a_roster_that_is_as_entered_says_nothing_until_it_is_edited():
    wren = Club(scenario="annihilation").enter("Wren", "Scenario: Annihilation", "Limit: 100", "Marine")
    assert not link(wren.get(f"{wren.roster}play/"), "Play as entered")
    tap(wren, wren.roster, "add ghost")
    assert link(wren.get(f"{wren.roster}play/"), "Play as entered")
    assert len(data_at(wren, wren.entry)["army"]["lines"]) == 1


def test_new_terms_keep_an_entrys_game_and_a_new_list_starts_afresh(client):
    club = Club()
    entry = club.enter("Wren", "Marine", client=client).entry
    first = data_at(client, entry)["army"]
    club.edit(limit="150")
    second = data_at(client, entry)["army"]
    club.enter("Wren", "Zealot", client=client)
    third = data_at(client, entry)["army"]
    assert first["id"] == second["id"] != third["id"] and first["version"] < second["version"] < third["version"]


def test_a_published_entry_is_an_opponent_for_an_entry_or_a_roster(client):
    club = Club()
    wren, rook = club.enter("Wren", "Marine"), club.enter("Rook", "2x Zergling")
    mine = imported(client, SC, "Ghost")
    token = shared(client, mine)
    sides = [(wren, wren.entry), (client, mine), (Client(), f"/shared/{token}/")]
    assert [who.get(f"{path}play/against{rook.entry}").status_code for who, path in sides] == [404] * 3
    assert wren.get(f"{wren.entry}play/against/{token}/").json()["title"] == "Terran roster"
    assert rook.get(f"{wren.entry}play/against/{token}/").status_code == 404

    club.switch("publish")
    for who, path in sides:
        answer = who.get(f"{path}play/against{rook.entry}")
        assert answer.json()["title"] == "Rook · Zerg roster" and stored(rook.roster).public_id not in answer.text
    against = f"play/#against={rook.entry.strip('/')}"
    assert link(wren.get(rook.entry), "Play against this") == [wren.entry + against]
    [choosing] = link(client.get(rook.entry), "Play against this")
    assert link(client.get(choosing), "Terran roster") == [mine + against]
