"""Where a roster's presentation comes from, and that a change reaches every roster at once."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.exchange import files
from armybuilder.exchange.lists import read_list
from catalog.datasets import kept_studies, packed_files
from catalog.models import Game
from catalog.presentations.operations import plan_replacing
from catalog.revisions import publish
from tests.community import builders as b
from tests.community.loading import load_game
from tests.community.small_game import FILES, SYSTEM
from tests.events.club import Club
from tests.helpers import JSON, force_at, imported, listing, tap, words
from tests.presentations.presenting import bundle, edit, said

pytestmark = pytest.mark.django_db
LINES = ("Faction: Wardens", "Beacon Wagon")
SAVED = f"""<roster battleScribeVersion="2.03" name="Saved" gameSystemId="{SYSTEM}" gameSystemName="Lantern War">
<forces><force name="Army" catalogueName="Wardens"><selections>
<selection name="Beacon Wagon" type="model" number="1"><profiles><profile name="Beacon Wagon" typeName="Unit">
<characteristics><characteristic name="M">8</characteristic><characteristic name="W">10</characteristic>
</characteristics></profile></profiles></selection></selections></force></forces></roster>"""


@pytest.fixture
def game():
    return load_game(FILES)


def columns(force):
    wagon = next(unit for unit in force.units if unit.name == "Beacon Wagon")
    return [stat.name for stat in wagon.profiles[0].stats]


def test_editors_come_before_the_bundled_one_and_that_before_the_guess(client, game, settings, tmp_path):
    path = imported(client, game.slug, *LINES)
    assert columns(force_at(path)) == ["M", "Sv", "W"]
    bundle(settings, tmp_path, "columns: {M: hidden, Sv: hidden}\nscores: [Lanterns]")
    assert columns(force_at(path)) == ["W"]
    edit(game, "columns: {Sv: plain}\nscores: []")
    assert columns(force_at(path)) == ["Sv", "W"] and force_at(path).presentation.scores == ()
    assert publish(game) is None


def test_a_theme_that_an_editor_chose_wins_over_the_bundled_one(client, game, settings, tmp_path):
    def theme():
        return read_list(listing(game.slug, *LINES)).force.theme, read_list(SAVED).force.theme

    bundle(settings, tmp_path, "theme: fantasy")
    assert theme() == ("fantasy", "fantasy")
    Game.objects.filter(pk=game.pk).update(theme="historical")
    publish(game)
    assert theme() == ("historical", "historical")
    edit(game, "theme: plain")
    assert theme() == ("plain", "plain")


def test_a_change_reaches_a_roster_of_an_older_revision(client, game):
    path = imported(client, game.slug, *LINES)
    load_game({**FILES, "Wardens.cat": FILES["Wardens.cat"].replace(b'"140"', b'"150"')})
    edit(game, "columns: {M: hidden}")
    assert (force_at(path).revision, columns(force_at(path))) == ("1", ["Sv", "W"])


def test_a_change_reaches_an_imported_roster(client, game):
    path = client.post("/import/", {"text": SAVED}).url.partition("?")[0]
    assert force_at(path).legal is None and columns(force_at(path)) == ["M", "W"]
    edit(game, "columns: {M: hidden}")
    assert columns(force_at(path)) == ["W"]


@pytest.mark.parametrize("padding", [0, files._LARGE_BYTES])
def test_a_bundled_one_needs_no_loaded_game(settings, tmp_path, padding):
    bundle(settings, tmp_path, "columns: {M: hidden}")
    assert columns(read_list(SAVED + " " * padding).force) == ["W"]


def test_a_change_reaches_the_factions_page(client, game):
    page = f"/games/{game.slug}/factions/wardens/"
    assert "Battle Size" not in client.get(page).text
    edit(game, "categories: {Configuration: unit}")
    assert "Battle Size" in client.get(page).text


def test_a_browser_keeps_a_units_card_only_until_it_changes(client, game):
    address = f"/games/{game.slug}/factions/wardens/units/beacon-wagon/card.webp"
    kept = {"If-None-Match": client.get(address)["ETag"]}
    assert client.get(address, headers=kept).status_code == 304
    edit(game, "columns: {M: hidden}")
    assert client.get(address, headers=kept).status_code == 200


def test_a_kept_play_page_learns_that_it_is_outdated(client, game):
    path = imported(client, game.slug, *LINES)
    before = client.get(f"{path}play/")["X-Edition"]
    edit(game, "columns: {M: hidden}")
    assert client.get(f"{path}play/")["X-Edition"] != before


def test_an_open_builder_gets_its_offers_again_with_its_next_tap(client, game):
    path = imported(client, game.slug, *LINES)
    setting = tap(client, path, "add warden-squad").json()["setting"]

    def gets_offers():
        answer = client.post(f"{path}edit/", {"do": "add warden-squad"}, headers={**JSON, "X-Setting": setting})
        return "offers" in answer.json()["regions"]

    assert not gets_offers()
    edit(game, "icons: {Troops: sword}")
    assert gets_offers()


def test_what_is_kept_of_a_list_with_no_costs_is_counted_again(client):
    riders = b.unit("Riders", b.model("Rider", *b.exactly(2)), b.model("Pony", *b.exactly(2)))
    system = b.system_file("Fen", b.force("Army"))
    game = load_game({"Fen.gst": system, "Eels.cat": b.catalogue_file("Eels", "fen", riders)})
    club = Club(game.slug, limit="")
    club.enter("Ann", "Faction: Eels", "Riders", client=client)
    assert "4 models" in words(client.get("/rosters/")) and "4 models" in words(club.organiser.get(club.path))
    plan_replacing(game, said("entries: {Pony: mount}")).apply()
    assert "2 models" in words(club.organiser.get(club.path)) and "2 models" in words(client.get("/rosters/"))


def test_a_tap_asks_nothing_more_of_the_database(client, game):
    path = imported(client, game.slug, *LINES)
    edit(game, "columns: {M: hidden}")
    with CaptureQueriesContext(connection) as queries:
        assert tap(client, path, "add warden-squad").status_code == 200
    assert not [each["sql"] for each in queries if 'FROM "catalog_' in each["sql"]]


def test_the_guess_is_kept_from_loading_and_made_again_when_lost(client, game, monkeypatch):
    opened, read = [], packed_files.read
    monkeypatch.setattr(packed_files, "read", lambda name: opened.append(name) or read(name))
    kept_studies.guess_of.cache_clear()
    kept = kept_studies.guess_of(game.data_set_id), kept_studies.names_of(game.data_set_id)
    assert kept[1].types["Unit"] == ("M", "Sv", "W") and {"Warden", "Wardens"} <= set(kept[1].entries)
    caches["packed-files"].clear()
    kept_studies.guess_of.cache_clear()
    assert all(client.get(page).status_code == 200 for page in ("/", f"/games/{game.slug}/", "/api/v1/games"))
    assert not opened
    assert (kept_studies.guess_of(game.data_set_id), kept_studies.names_of(game.data_set_id)) == kept


def test_an_upgrade_makes_each_missing_guess_once(game):
    caches["packed-files"].clear()
    said_first, said_next = [], []
    kept_studies.study_anew(said_first.append)
    kept_studies.study_anew(said_next.append)
    assert (len(said_first), said_next) == (1, [])
    assert game.title in said_first[0]
