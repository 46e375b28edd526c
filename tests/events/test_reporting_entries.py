"""Whose Play page offers to report an event's battle."""

import json

import pytest
from lxml import html

from armybuilder.battles.rounds import pair_round
from tests.events.club import Club
from tests.helpers import SC, imported

pytestmark = pytest.mark.django_db


def pairings(client, path):
    """Each one's label and its opponent's token, or None where the page has no panel."""
    page = client.get(f"{path}play/")
    assert page.status_code == 200
    found = html.fromstring(page.text).xpath("//*[@id='places']/text()")
    places = json.loads(found[0]) if found else []
    return [(each["label"], each["other"]["token"]) for each in places[0]["pairings"]] if places else None


def test_only_an_entrys_keeper_is_offered_its_pairing_on_the_entry_or_its_roster():
    club = Club()
    wren, rook = club.enter("Wren", "Marine"), club.enter("Rook", "Zergling")
    pair_round(club.event.competition, number=1)
    assert pairings(wren, wren.entry) == pairings(wren, wren.roster) == [("Round 1: Rook", rook.entry.strip("/"))]
    assert pairings(rook, wren.entry) is pairings(club.organiser, wren.entry) is None
    assert pairings(wren, imported(wren, SC, "Ghost")) is None


def test_an_event_that_is_long_past_is_offered_only_while_a_result_is_awaited():
    club = Club()
    wren, _ = club.enter("Wren", "Marine"), club.enter("Rook", "Zergling")
    club.pass_the_deadline(days=60)
    assert pairings(wren, wren.roster) is None
    pair_round(club.event.competition, number=1)
    assert len(pairings(wren, wren.roster)) == 1
