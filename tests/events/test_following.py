"""Rosters that are being built for an event follow a change in its terms."""

import pytest

from tests.events.club import Club
from tests.helpers import SC, force_at, imported, tap, words

pytestmark = pytest.mark.django_db
OTHER_TERMS = "This roster’s terms are not the event’s"


def test_a_roster_started_for_the_event_takes_its_new_limit_and_scenario(client):
    club = Club()
    roster = client.post(f"{club.path}start/", {"start": "terran"}).url
    tap(client, roster, "add marine")
    club.edit(limit="150")
    assert force_at(roster).size == "13 / 150 pts" and OTHER_TERMS not in words(client.get(roster))
    club.edit(limit="", scenario="invasion")
    assert force_at(roster).scenario == "Invasion!" and force_at(roster).total == 13
    club.edit(limit="80")
    assert (force_at(roster).scenario, force_at(roster).size) == ("", "13 / 80 pts")


def test_following_neither_hides_an_edit_that_is_unsubmitted_nor_invents_one(client):
    club = Club(limit="", scenario="invasion")
    lines = ("Scenario: Invasion", "Side: Defender", "Marine")
    wren, rook = club.enter("Wren", *lines), club.enter("Rook", *lines)
    tap(rook, rook.roster, "add marine")
    club.edit(limit="150")
    assert force_at(wren.roster).size == "13 / 150 pts"
    assert ["edited the roster" in words(each.get(club.path)) for each in (wren, rook)] == [False, True]


def test_a_roster_with_its_own_limit_or_a_second_event_is_left_and_its_builder_says_so(client):
    club, other = Club(), Club(title="Thaw Cup")
    wren, shared = club.enter("Wren", "Limit: 300", "Marine"), imported(client, SC, "Limit: 100", "Marine")
    for each in (club, other):
        client.post(each.submit_path(shared), {"player": "Rook"})
    club.edit(limit="150")
    assert [force_at(path).limit for path in (wren.roster, shared)] == [300, 100]
    assert OTHER_TERMS in words(wren.get(wren.roster)) and words(client.get(shared)).count(OTHER_TERMS) == 1
