"""A community game's rosters as text, JSON and .ros, through the commands, the pages and the API."""

import json
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import game_subject, roster_subject
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from catalog.datasets import open_factions
from catalog.rules.errors import InputError
from tests.community import builders as b
from tests.community.loading import load_game
from tests.community.small_game import FILES

HEAD = "Game: lantern-war\nFaction: Wardens\n"
SMALL = HEAD + "Battle Size: Skirmish\nDoctrine: Night Watch\nWarden Captain: Warlord\n2x Warden Squad\n"
LARGE = f"""Name: Dusk
{HEAD}Limit in Favour: 4
Force: Army
Battle Size: Battle
Doctrine: Night Watch
Warden Squad
Warden Squad "The ""Few"": #1" (175 pts): 8x Warden, Warden with Flare Gun "Pip" "aims high" # hold, then run
Warden Captain: Warlord, Great Maul, Ember Lantern
Joins: Warden Squad (no. 2)
Subforce: Vanguard
Beacon Wagon: Ram
Force: Allied Force "Friends": Mirefolk
Reed Stalkers: 5x Reed Stalker [no Spear]
"""
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def game(db):
    return load_game(FILES)


def update_the_game():
    """The captain costs more, and the wagon has lost its ram."""
    wardens = FILES["Wardens.cat"].replace(b'value="80"', b'value="85"').replace(b'"ram"', b'"horn"')
    return load_game({**FILES, "Wardens.cat": wardens.replace(b'"Ram"', b'"Horn"')})


def test_a_typed_list_has_defaults_and_the_limit_of_its_battle_size(run):
    done = run("validate", "list.txt", "--json", text=SMALL)
    report = json.loads(done.out)
    assert (done.status, report["legal"], report["total"], report["limit"]) == (0, True, 260, 500)
    assert report["costs"] == {"pts": 260, "Favour": 0}


@pytest.mark.parametrize("write", [exports.as_text, exports.as_json, exports.as_ros])
def test_forces_limits_names_and_attachments_read_back(write):
    army = read_list(LARGE)
    assert (army.force.total, army.force.limit, army.force.limits) == (580, 1000, (("Favour", 4),))
    assert [unit.attached_to for unit in army.force.units if unit.attached_to] == ['Warden Squad “The "Few": #1”']
    again = read_list(write(army).encode(), rebuild=True)
    assert (again.force, again.remarks) == (army.force, ())
    assert exports.as_text(again) == exports.as_text(army)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (HEAD + "Warden Sqad", "Line 3.*Did you mean Warden Squad"),
        (HEAD + "Warden Captain: Grate Maul", "option of Warden Captain.*Great Maul"),
        (HEAD + "Force: Armee", "kind of force.*Army"),
        (HEAD + "Hired Ogre\nForce: Vanguard", "Subforce: Vanguard"),
        (HEAD + "Warden Captain\nJoins: Nobody", "no “Nobody” to join"),
        (HEAD + "5000x Warden Squad", "at most 1,000 models"),
        (HEAD + "Scenario: Raid\nHired Ogre", "has no scenarios"),
        ("Game: lantern-war\nHired Ogre", "needs a line such as “Faction:"),
    ],
)
def test_a_mistake_is_named(text, problem):
    with pytest.raises(InputError, match=problem):
        read_list(text)


def test_only_a_faction_opens_a_games_files(client, monkeypatch):
    assert read_list("Faction: Mirefolk\nBog Witch").force.total == 70
    monkeypatch.setattr("catalog.datasets.kind.system_of", pytest.fail)
    monkeypatch.setattr(open_factions, "_document", pytest.fail)
    assert read_list("2 marines\n1 ghost").force.game == "starcraft-tmc"
    assert "lantern-war" in [each["slug"] for each in client.get("/api/v1/games").json()]


def test_rebuilding_says_what_changed_and_json_keeps_what_is_lost(run):
    saved = run("convert", "list.txt", "--to", "ros", text=LARGE).out
    assert run("convert", "list.txt", "--to", "ros", text=saved).out == saved
    update_the_game()
    assert json.loads(run("validate", "list.txt", "--json").out)["legal"] is None
    done = run("convert", "list.txt", "--to", "json", "--rebuild")
    assert "Warden Captain was repriced: 105 → 110 pts." in done.err
    assert "Ram" in done.err
    assert run("convert", "list.txt", "--to", "json", text=done.out).out == done.out
    assert "unknown-choice" in run("validate", "list.txt").out
    other = run("validate", "list.txt", "--rebuild", text=saved.replace('"lantern-war"', '"other"'))
    assert (other.status, "not among the games here" in other.err) == (2, True)


def test_a_built_army_prints_as_the_same_army_imported_but_for_where_its_core_rules_stand():
    """A roster's file does not say which rules are the game's own, so one that a single unit has stays on its card."""
    built = read_list(SMALL.replace("2x ", ""))
    jobs = [plan("cards", roster_subject(army), Options()) for army in (built, read_list(exports.as_ros(built)))]
    decks = [[card.unit for card in job.parts[0].cards] for job in jobs]
    figures = [[(u.name, [(p.name, p.stats) for p in (*u.profiles, *u.weapons)]) for u in deck] for deck in decks]
    assert figures[0] == figures[1]
    places = [{(r.name, r.text): unit.name for unit in deck for r in unit.rules if r.text} for deck in decks]
    assert places[0].keys() == places[1].keys()
    moved = {rule[0]: (place, places[1][rule]) for rule, place in places[0].items() if place != places[1][rule]}
    assert moved == {"Steadfast": ("Army rules", "Warden Squad")}
    assert jobs[0].options == jobs[1].options


def test_a_deck_is_a_factions_and_what_the_game_lacks_is_refused_by_its_cause(game, run, client):
    names = {unit.name for unit in game_subject(game.current, {"faction": "Mirefolk"}).force.units if unit.is_unit}
    assert names == {"Bog Witch", "Reed Stalkers", "Hired Ogre"}
    assert {unit["name"] for unit in client.get("/api/v1/games/lantern-war/units?faction=mirefolk").json()} == names
    assert client.get("/api/v1/games/lantern-war/units").status_code == 400
    assert "?faction=mirefolk" in client.get("/games/lantern-war/print/").text
    assert "Mirefolk units" in client.get("/games/lantern-war/print/?faction=mirefolk").text
    assert "Name a faction" in run("print", "cards", "--game", "lantern-war", "-o", "out.pdf").err
    assert "no attack roll" in run("odds", "lantern-war", "Bog Witch", "Hired Ogre").err
    assert "The data of Lantern War" in run("print", "mission", "list.txt", "-o", "out.pdf", text=SMALL).err


def test_a_link_holder_downloads_an_imported_roster_and_edits_a_copy(client):
    saved = exports.as_ros(read_list(LARGE)).encode()
    client.post("/import/", {"file": SimpleUploadedFile("dusk.ros", saved)})
    client.post(f"{Roster.objects.get().get_absolute_url()}share/", {"shared": "yes"})
    link, friend = f"/shared/{Roster.objects.get().share_token}/", Client()
    update_the_game()
    page = friend.get(link).text
    assert "Edit and check here" in page
    assert "3 / 4</b> Favour" in page
    assert zipfile.ZipFile(BytesIO(friend.get(f"{link}list.rosz").content)).read("Dusk.ros") == saved
    assert "Warden Captain was repriced" in friend.post(f"{link}rebuild/", follow=True).text
    assert [army_of(each).force.total for each in Roster.objects.order_by("pk")] == [580, 575]
    assert client.post("/api/v1/validate?rebuild=true", saved, "text/xml").json()["total"] == 575


def test_a_roster_stays_on_its_revision_until_its_owner_has_seen_the_changes(client):
    client.post("/import/", {"text": SMALL})
    path = Roster.objects.get().get_absolute_url()
    client.post(f"{path}share/", {"shared": "yes"})
    number = update_the_game().current.number
    shared = client.get(f"/api/v1/shared/{Roster.objects.get().share_token}").json()
    assert (shared["total"], shared["newer_data_exists"], "2x Warden Squad" in shared["text"]) == (260, True, True)
    assert "Warden Captain 80 → 85" in client.get(f"{path}revisions/{number}/").text
    assert army_of(Roster.objects.get()).force.total == 260
    client.post(f"{path}revisions/{number}/")
    assert army_of(Roster.objects.get()).force.total == 265


def test_download_all_comes_back_whole(client):
    client.post("/import/", {"text": LARGE})
    Client().post("/import/", {"file": SimpleUploadedFile("all.zip", client.get("/rosters.zip").content)})
    first, second = map(army_of, Roster.objects.all())
    assert first.force == second.force
    assert "### › Vanguard\n\n#### Support\n" in exports.as_markdown(second)


@pytest.mark.parametrize(("cost", "is_legal"), [(0, True), (5, False)])
def test_rebuilding_adds_a_free_fixed_part_that_the_data_has_gained(cost, is_legal):
    def load(revision, *parts):
        system = b.system_file("Fair", b.currency("pts"), b.force("Troupe"))
        acts = b.catalogue_file("Acts", "fair", b.model("Juggler", b.cost(7), *parts), revision=revision)
        load_game({"Fair.gst": system, "Acts.cat": acts})

    load(1)
    saved = exports.as_ros(read_list("Game: fair\nFaction: Acts\nJuggler"))
    load(2, b.entry("Club", *b.exactly(3), b.cost(cost)))
    force = read_list(saved, rebuild=True).force
    assert (force.legal, force.total) == (is_legal, 7)


def test_writing_a_ros_warns_of_the_choices_that_it_cannot_hold(run, client):
    saved = run("convert", "list.txt", "--to", "ros", text=LARGE)
    assert "leaves out" not in saved.err
    update_the_game()
    warning = "leaves out what the game lacks. Ram of Beacon Wagon is not in this revision"
    assert warning in run("convert", "list.txt", "--to", "ros", "--rebuild", text=saved.out).err
    kept = run("convert", "list.txt", "--to", "json", "--rebuild").out
    path = client.post("/import/", {"text": kept}).url.partition("?")[0]
    assert warning in client.get(f"{path}share/").text
