"""The home page, starting a roster and My rosters, with community games among the others."""

import gzip
import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.rosters import popularity
from armybuilder.rosters.models import Roster
from catalog.engines.community.rules import CommunityRules
from catalog.models import Game
from catalog.pages.game_index import families
from catalog.rules.game_parts import Faction
from catalog.rules.starts import faction_start
from tests.community import loading
from tests.helpers import JSON, SC, words

pytestmark = pytest.mark.django_db
ODD = "Odd/One: 50% v1.2"


def test_a_faction_starts_whatever_signs_its_key_holds(client):
    game = loading.load_game({**loading.moss_wars(), "Odd.cat": loading.catalogue(ODD, loading.units(Slug=3))})
    assert "Moss Wars" in words(client.get("/"))
    page = client.get(f"/games/{game.slug}/")
    value = next(start.value for start in page.context["starts"] if start.label == ODD)
    assert "Slug" in words(client.post(f"/games/{game.slug}/start/", {"start": value}, follow=True))
    assert Roster.objects.get().choices["faction"] == ODD.lower()


@pytest.mark.parametrize("value", ["", "hirelings", "nobody", "snails/ambush/", "snails//north"])
def test_what_a_game_lacks_starts_nothing(client, value):
    game = loading.load_game(loading.moss_wars())
    assert "Reload the page" in words(client.post(f"/games/{game.slug}/start/", {"start": value}))
    assert not Roster.objects.exists()


def load_large_game(number, factions=10):
    system = f"system-{number}"
    clans = {
        f"{n}.cat": loading.catalogue(f"North - Clan {n}", loading.units(Scout=5), system) for n in range(factions)
    }
    return loading.load_game({"game.gst": loading.system(id=system, name=f"Saga {number}"), **clans})


def queries_for(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in queries]


def test_the_home_page_reads_no_data_file_and_no_more_for_more_games(client):
    load_large_game(0, factions=40)
    with_one = queries_for(client, "/")
    for number in range(1, 30):
        load_large_game(number, factions=40)
    cache.clear()
    with_thirty = queries_for(client, "/")
    assert len(with_thirty) == len(with_one) and not any("datafile" in query for query in with_thirty)
    page = client.get("/")
    text = words(page)
    assert all(text.count(f"Saga {number} 40 factions") == 1 for number in range(30))
    assert len(gzip.compress(page.content)) < 15_000
    assert "Terran" in text and "Clan" not in text


def test_own_games_come_first_with_the_factions_played(client):
    client.post(f"/games/{load_large_game(7).slug}/start/", {"start": "north%20-%20clan%203"})
    text = words(client.get("/"))
    assert text.index("Saga 7") < text.index("Clan 3 North") < text.index("StarCraft") and "Clan 4" not in text


def test_the_home_page_finds_a_faction_by_its_name_and_its_games(client):
    load_large_game(8)
    text = words(client.get("/?q=SAGA+clan-5"))
    assert "Clan 5" in text and "Clan 6" not in text and "Terran" not in text
    assert "No game or faction matches" in words(client.get("/?q=nobody"))


def test_an_administrator_is_told_how_to_load_the_first_community_game(boss, client):
    assert "Load a community game" in words(boss.get("/"))
    assert "Load a community game" not in words(client.get("/"))
    loading.load_game(loading.moss_wars())
    assert "Load a community game" not in words(boss.get("/"))


def test_factions_are_sorted_into_families():
    names = ["Ants", "Ants - Red", "Bees - Wild - Mason", "Bees - Wild - Miner", "(Old) Moths", "[Old] Flies", "A - B"]
    starts = [faction_start(Faction(name, name)) for name in names]

    def shown(query=""):
        return {family: [start.label for start in members] for family, members in families(starts, query)}

    assert shown() == {"": ["B"], "Ants": ["Ants", "Red"], "Bees · Wild": ["Mason", "Miner"], "Old": ["Moths", "Flies"]}
    assert shown("bees min") == {"Bees · Wild": ["Miner"]}


def test_a_tile_leads_with_open_and_print(client):
    builder = client.post(f"/games/{SC}/start/", {"start": "terran//"}).url
    client.post(f"{builder}edit/", {"do": "add marine"})
    assert re.search("13 / 100 pts Legal .{10,11} Open Print Delete", words(client.get("/rosters/")))


def test_my_rosters_has_each_total_without_opening_the_game(client, monkeypatch):
    def listed():
        with monkeypatch.context() as shut:
            shut.delattr(CommunityRules, "system")
            return words(client.get("/rosters/"))

    game = loading.load_game(loading.moss_wars())
    builder = client.post(f"/games/{game.slug}/start/", {"start": "snails"}).url
    assert "0 pts" in listed()
    client.post(f"{builder}edit/", {"do": "add slider"}, follow=True)
    assert "10 pts" in listed()
    client.post(f"{builder}edit/", {"do": "add shell"}, headers=JSON)
    assert "Legal" in listed() and "35 pts" in listed() and "Newer" not in listed()
    loading.load_game(loading.moss_wars(Slider=11, Shell=25))
    assert re.search("35 pts Legal .{10,11} · Newer data exists", listed())


def test_a_tile_catches_up_with_an_edit_whose_page_never_loaded(client):
    game = loading.load_game(loading.moss_wars())
    builder = client.post(f"/games/{game.slug}/start/", {"start": "snails"}).url
    client.post(f"{builder}edit/", {"do": "add shell"})
    assert "25 pts" in words(client.get("/rosters/"))


def play(game, players, rosters=1, faction="north - clan 3", **fields):
    choices = {"name": "", "faction": faction}
    fields = {"revision": game.current, "choices": choices, "version": 1, **fields}
    Roster.objects.bulk_create(Roster(guest=f"guest-{n}", **fields) for n in range(players) for _ in range(rosters))


def leading(client):
    cache.clear()
    return [(game.title, [start.label for start in starts]) for game, starts in client.get("/").context["popular"]]


def test_the_games_with_most_players_lead(client):
    sagas = [load_large_game(number) for number in range(4)]
    play(sagas[0], players=1, rosters=100)
    play(sagas[3], players=5, version=0)
    play(sagas[3], players=5, deleted_at=timezone.now())
    play(sagas[3], players=5, updated_at=timezone.now() - 2 * popularity.RECENT)
    assert leading(client) == []
    play(sagas[1], players=2, rosters=9)
    play(sagas[2], players=3, faction="north - clan 7")
    play(sagas[2], players=1)
    assert leading(client) == [("Saga 2", ["Clan 7", "Clan 3"]), ("Saga 1", ["Clan 3"])]
    text = words(client.get("/"))
    assert text.index("Saga 1") < text.index("StarCraft") and text.count("Saga 1") == 1


def test_only_the_newest_rosters_are_counted_and_not_at_every_visit(client, monkeypatch):
    monkeypatch.setattr(popularity, "ROSTERS_COUNTED", 2)
    play(load_large_game(0), players=5)
    play(load_large_game(1), players=2)
    assert leading(client) == [("Saga 1", ["Clan 3"])]
    Roster.objects.all().delete()
    assert "Most played here" in words(client.get("/"))


def test_a_game_that_was_withdrawn_does_not_lead(client):
    game = load_large_game(0)
    play(game, players=2)
    assert leading(client)
    Game.objects.filter(pk=game.pk).update(draft=True)
    assert "Saga 0" not in words(client.get("/"))


def test_with_many_games_only_the_first_has_a_panel(client):
    for number in range(4):
        load_large_game(number, factions=3)
    page = client.get("/")
    assert len(page.context["shelved"]) == 8 and "Terran" in words(page) and "Clan" not in words(page)
