"""“Edit and check here” says what became of each unit of another builder's roster."""

import pytest
from django.test import Client

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import Roster
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.exchange.reviewing import rows
from tests.helpers import imported, listing, tap, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
LINES = "Faction: Wardens", "Battle Size: Skirmish", "Warden Squad", "Warden Captain", "Beacon Wagon: Ram"


@pytest.fixture
def original(client):
    load_game(FILES)
    saved = exports.as_ros(read_list(listing("lantern-war", *LINES)))
    return client.post("/import/", {"text": saved}).url.partition("?")[0]


def update_the_game(*changes):
    wardens = FILES["Wardens.cat"]
    for old, new in changes:
        assert old.encode() in wardens
        wardens = wardens.replace(old.encode(), new.encode())
    load_game({**FILES, "Wardens.cat": wardens})


def fates(page):
    return [(row.text.partition(" · ")[0], row.fate) for row in page.context["rows"]]


def test_with_nothing_to_tell_the_copy_opens_at_once(client, original):
    answer = client.post(f"{original}rebuild/")
    assert answer.url == f"{Roster.objects.latest('pk').get_absolute_url()}?tab=list"


def test_the_totals_come_first_then_each_unit_with_its_fate(client, original):
    update_the_game(('value="80"', 'value="85"'), ('"ram"', '"horn"'), ('"Ram"', '"Horn"'))
    page = client.post(f"{original}rebuild/", follow=True)
    assert fates(page) == [("Beacon Wagon", "partly-lost"), ("Warden Captain", "repriced"), ("Warden Squad", "kept")]
    assert "of the game: Ram." in rows(page)[0] and "80 → 85 pts" in rows(page)[1]
    assert words(page).index("The total was") < words(page).index("What became of each unit")


def test_a_lost_unit_is_told_from_a_renamed_one(client, original):
    update_the_game(
        ('"beacon-wagon"', '"cart"'), ('"Beacon Wagon"', '"Cart"'), ('name="Warden Captain"', 'name="Warden Lord"')
    )
    page = client.post(f"{original}rebuild/", follow=True)
    assert fates(page) == [("Beacon Wagon", "lost"), ("Warden Squad", "kept"), ("Warden Captain", "kept")]
    assert "It is called Warden Lord here." in rows(page)[2]


def test_the_page_is_the_same_after_the_copy_is_edited_and_is_its_owners_alone(client, original):
    update_the_game(('value="80"', 'value="85"'))
    address = client.post(f"{original}rebuild/").url
    before, copy = rows(client.get(address)), Roster.objects.latest("pk")
    assert tap(client, copy.get_absolute_url(), f"remove {copy.choices['selections'][-1]['line']}").status_code == 200
    assert rows(client.get(address)) == before
    assert Client().get(address).status_code == 404
    unrelated = imported(client, "starcraft-tmc", "Marine").split("/")[2]
    assert client.get(f"{original}rebuild/?copy={unrelated}").status_code == 404
