"""Spend what is left in a community game, through its page and its command."""

import json

import pytest
from django.test import Client

from armybuilder.hosting import rates
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import force_at, form_values, imported, listing, stored, tap, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]

GAME = "lantern-war"
ARMY = (
    *("Faction: Wardens", "Limit: 265", "Battle Size: Skirmish (500 Point limit)", "Doctrine: Night Watch"),
    *("Warden Captain: Warlord", "Warden Squad"),
)


@pytest.fixture
def path(client):
    load_game(FILES)
    return imported(client, GAME, *ARMY)


def take(client, path, page, place=0):
    value = page.context["suggestions"][place][-1]
    return client.post(f"{path}edit/", {**form_values(page, "only_if"), "do": value}, follow=True)


def test_taking_a_suggestion_is_one_edit_and_one_undo(client, path):
    before = stored(path).choices
    assert f'href="{path}fill/"' in client.get(path).text
    page = client.get(f"{path}fill/")
    assert "a closer fit may exist" in words(page)
    assert len(page.context["suggestions"][0][0].parts) > 1
    take(client, path, page)
    assert (force_at(path).size, force_at(path).legal, stored(path).version) == ("265 / 265 pts", True, 1)
    assert "Ember Lantern for Warden Captain" in tap(client, path, "undo", version=1).json()["detail"]
    assert stored(path).choices == before


def test_a_second_sending_or_a_stale_page_adds_nothing(client, path):
    page, other_device = client.get(f"{path}fill/"), Client()
    other_device.cookies["guest"] = client.cookies["guest"].value
    other_page = other_device.get(f"{path}fill/")
    take(client, path, page)
    take(client, path, page)
    assert "nothing was added" in words(take(other_device, path, other_page, 1))
    assert (force_at(path).total, stored(path).version) == (265, 1)


def test_a_suggestion_for_a_line_that_has_gone_says_why_not(client, path):
    value = client.get(f"{path}fill/").context["suggestions"][0][-1]
    tap(client, path, f"remove {next(u.line for u in force_at(path).units if u.name == 'Warden Captain')}")
    answer = tap(client, path, value)
    assert (answer.status_code, stored(path).version) == (409, 1)
    assert "no longer fits" in answer.json()["detail"]


def test_searches_are_rationed_and_private(client, path, monkeypatch, settings):
    settings.RATE_FACTOR = 1
    monkeypatch.setitem(rates.ALLOWANCES, "long-fill", ("searches", 1, 10))
    assert [client.get(f"{path}fill/").status_code for _ in range(2)] == [200, 429]
    assert Client().get(f"{path}fill/").status_code == 404


def test_the_command_names_each_part(run):
    load_game(FILES)
    text = listing(GAME, *ARMY).replace("265", "185")
    assert run("fill", "list.txt", text=text).out.startswith("185 pts: add Ember Lantern for Warden Captain\n")
    lantern = {"name": "Ember Lantern", "count": 1, "cost": 15, "for": "Warden Captain"}
    assert json.loads(run("fill", "list.txt", "--json").out)[0] == {"total": 185, "add": [lantern]}
