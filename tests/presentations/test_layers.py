"""Where a roster's presentation comes from, and that a change reaches every roster at once."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.exchange import files
from armybuilder.exchange.lists import read_list
from catalog.datasets import kept_studies, packed_files
from catalog.models import Game
from catalog.revisions import publish
from tests.community.loading import load_game
from tests.community.small_game import FILES, SYSTEM
from tests.helpers import force_at, imported, listing, tap
from tests.presentations.presenting import bundle, edit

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
