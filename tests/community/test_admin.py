import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from armybuilder.accounts.models import User
from armybuilder.hosting.bodies import size_advice
from armybuilder.rosters.pruning import prune
from catalog.datasets.open_factions import manifest_of
from catalog.models import DataFile, Game, Keyword
from tests.community.loading import load_game, local_github, moss_wars, system, units, zipped
from tests.community.loading import loads_at_once as loads_at_once

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("loads_at_once")]
IMPORT = "/admin/catalog/game/community/"


def at(name, *arguments):
    return reverse(f"admin:{name}", args=arguments)


def upload(client, files, url=IMPORT):
    return client.post(url, {"file": SimpleUploadedFile("moss.zip", zipped(files))}, follow=True)


def values(text, name):
    return re.findall(rf'name="{name}" value="([^"]*)"', text)


def agree(client, text, url=IMPORT, **more):
    return client.post(url, {"agreed": values(text, "agreed"), "step": values(text, "step"), **more}, follow=True)


def editor_of(*games):
    user, client = User.objects.create_user("editor", is_staff=True), Client()
    user.edited_games.set(games)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def test_an_upload_is_shown_first_and_loads_once(boss):
    assert IMPORT in boss.get("/admin/").text
    assert "BSData/gaslands" in boss.get(at("community-import")).text
    shown = upload(boss, moss_wars() | {"<b>.cat": "<oops"}).text
    assert "2 factions, 4 units, 4 files" in shown
    assert "&lt;b&gt;.cat</b>: This XML is cut off" in shown
    assert not Game.objects.filter(slug="moss-wars").exists()
    for _ in range(2):
        assert "Loaded Moss Wars." in agree(boss, shown, draft="on").text
    game = Game.objects.get(slug="moss-wars")
    assert (game.draft, game.revisions.get().author) == (True, "boss")
    assert Client().get("/games/moss-wars/changes/").status_code == 404


def test_only_ticked_systems_load(boss):
    files = moss_wars() | {"pond.gst": system(units(Frog=1), id="pond", name="Pond")}
    shown = upload(boss, files).text
    agree(boss, shown, step=values(shown, "step")[1])
    assert [game.slug for game in Game.objects.exclude(system_id="")] == ["pond"]


def test_an_upload_may_be_larger_than_any_other():
    for url in (IMPORT, at("community-update", 1)):
        assert size_advice(url) == "A file can be at most 100 MB."


def test_a_refused_upload_says_why_and_keeps_nothing(boss):
    assert "format 1.15" in upload(boss, {"old.gst": system().replace("2.03", "1.15")}).text
    assert "Choose a file" in boss.post(IMPORT).text
    assert "out of date" in boss.post(IMPORT, {"agreed": 1, "step": "made up"}).text
    assert not DataFile.objects.exists()


@pytest.mark.parametrize("meanwhile", [prune, lambda: load_game(moss_wars(Slider=2))])
def test_agreeing_to_what_is_no_longer_so_changes_nothing(boss, meanwhile):
    game = load_game(moss_wars())
    shown = upload(boss, moss_wars(Slider=1)).text
    meanwhile()
    count = game.revisions.count()
    assert "changed meanwhile" in agree(boss, shown).text
    assert game.revisions.count() == count


def test_an_editor_updates_their_own_game_from_github_and_no_other(settings, boss):
    game = load_game(moss_wars(), source="github:moss/wars")
    other = load_game({"p.gst": system(units(Frog=1), id="pond", name="Pond")})
    editor, url = editor_of(game), at("community-update", game.pk)
    assert "Update from GitHub" in editor.get("/admin/").text
    assert (editor.get(IMPORT).status_code, editor.get(at("community-update", other.pk)).status_code) == (403, 404)
    newer_pond = {"p.gst": system(units(Frog=2), id="pond", name="Pond")}
    assert "cannot update Moss Wars" in upload(editor, newer_pond, url).text
    assert agree(editor, upload(boss, newer_pond).text, url).status_code == 403
    with local_github(settings) as github:
        github.repositories["moss/wars"] = zipped(moss_wars(Slider=11, Shell=25))
        shown = editor.post(url, {"repository": "moss/wars"}, follow=True).text
    assert "<ins>11 pts</ins>" in shown
    assert "Updated Moss Wars." in agree(editor, shown, url).text
    assert game.revisions.count() == 2


def save(client, game, **fields):
    url = at("catalog_game_change", game.pk)
    seen = values(client.get(url).text, "seen")
    assert client.post(url, {"title": game.title, "seen": seen, "_game": game.pk, **fields}).status_code == 302
    game.refresh_from_db()


def test_saving_settings_keeps_the_files(boss):
    game = load_game(moss_wars())
    save(boss, game)
    assert game.current.number == 1
    save(boss, game, title="Moss", credits="Thanks, all.")
    manifest = manifest_of(game.current)
    assert (manifest.title, manifest.revision, len(manifest.factions)) == ("Moss", 2, 2)
    assert manifest.credits.startswith("Thanks, all.\n\nCommunity data from test-data.zip")
    assert load_game(moss_wars(Slider=1)).title == "Moss"


def test_a_held_update_waits_for_its_release_and_can_be_put_back(boss):
    game = load_game(moss_wars())
    first = game.data_set_id
    save(boss, game, hold_edits="on")
    assert load_game(moss_wars(Slider=11, Shell=25)).current.number == 1
    prune()
    assert "<ins>11 pts</ins>" in boss.get(at("game-history", game.pk)).text
    url = at("game-release", game.pk)
    assert "Released as revision 2" in agree(boss, boss.get(url).text, url).text
    save(boss, game)
    url = at("game-restore", game.pk, 1)
    assert "<ins>10 pts</ins>" in agree(boss, boss.get(url).text, url).text
    game.refresh_from_db()
    assert (game.current.number, game.current.data_set_id) == (3, first)


def test_tools_for_tables_are_hidden_and_refused(boss):
    game = load_game(moss_wars())
    tools = [at("game-export", game.pk, kind) for kind in ("yaml", "csv")]
    tools += [at("game-copy", game.pk), at("game-import-units", game.pk)]
    index = boss.get("/admin/").text
    for url in tools:
        assert url not in index
        assert "is a community game" in boss.get(url).text
    page = boss.post(f"{at('catalog_keyword_add')}?game={game.pk}", {"name": "Slimy", "_game": game.pk}).text
    assert ("to which game?" in page, "Moss Wars" in page) == (True, False)
    assert not Keyword.objects.filter(game=game).exists()


def test_a_game_can_be_deleted_and_loaded_again(boss):
    game = load_game(moss_wars())
    assert boss.post(at("catalog_game_delete", game.pk), {"post": "yes"}).status_code == 302
    assert load_game(moss_wars()).pk != game.pk
