"""An editor tries held edits and drafts in the builder and on Import, and nobody else sees them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.rosters.pruning import prune
from catalog import models as m
from tests.catalog.admin_pages import confirm, page_of, save, tool
from tests.community import loading, small_game
from tests.helpers import SC, force_at, imported, listing, stored, tap, words
from tests.pdfs import text_of

pytestmark = pytest.mark.django_db


def reprice(boss, cost):
    assert save(boss, page_of(m.Unit, "marauder"), cost=cost).status_code == 302


@pytest.fixture
def tested(boss):
    """The path of a play-test with one Marauder, which costs 77 in held edits."""
    m.Game.objects.filter(slug=SC).update(hold_edits=True)
    reprice(boss, "77")
    assert 'name="playtest"' in boss.get(tool("play-test/")).text
    path = boss.post(f"/games/{SC}/start/", {"playtest": "1"}).url
    tap(boss, path, "add marauder")
    return path


def test_held_edits_are_built_printed_and_imported_by_their_editor_alone(boss, client, tested):
    assert force_at(tested).total == 77 and "Play-test." in words(boss.get(tested))
    assert "Play-test" in words(boss.get("/rosters/"))
    assert "play-test1" in text_of(boss.get(f"{tested}print/download.pdf").content)
    pasted, url = {"text": listing(SC, "2x Marauder")}, f"/import/?playtest={SC}"
    assert force_at(boss.post(url, pasted).url).total == 154
    file = SimpleUploadedFile("list.json", boss.get(f"{tested}list.json").content)
    assert force_at(boss.post(url, {"file": file}).url).total == 77
    assert force_at(imported(boss, SC, "Marauder")).total != 77
    assert "cannot play-test" in words(client.post(url, pasted))
    assert client.post(f"/games/{SC}/start/", {"playtest": "1"}).status_code == 404
    assert "77" not in words(client.get(f"/games/{SC}/changes/"))
    assert "1000001" not in words(boss.get(tool("revisions/"))) + words(boss.get(tested))


def test_a_playtest_offers_each_edit_and_outlives_pruning_and_release(boss, tested):
    reprice(boss, "78")
    reprice(boss, "79")
    assert prune()["unused revisions"] == 1
    assert "Marauder 77 → 79" in words(boss.get(tested))
    boss.post(f"{tested}revisions/1000003/")
    confirm(boss, tool("release/"))
    assert m.Game.objects.get(slug=SC).current.number == 2
    assert force_at(tested).total == 79 and "Newer data" not in words(boss.get(tested))
    reprice(boss, "80")
    confirm(boss, tool("revisions/2/"))
    assert "Newer data" not in words(boss.get(tested))
    save(boss, page_of(m.Game, SC), hold_edits="")
    assert "Play-test." not in words(boss.get(tested)) and stored(tested).revision.number == 2


def test_a_playtest_gets_no_link(boss, tested):
    page = boss.post(f"{tested}share/", {"shared": "yes"}, follow=True)
    assert stored(tested).share_token is None and "A play-test cannot be shared" in words(page)


def test_a_former_editor_is_offered_no_later_held_edit(boss, tested):
    reprice(boss, "78")
    type(stored(tested).owner).objects.update(is_superuser=False)
    boss.post(f"{tested}revisions/1000002/")
    assert "→ 78" not in words(boss.get(tested)) and force_at(tested).total == 77


def test_a_draft_is_imported_by_its_editor_and_leaks_through_no_older_link(boss, client):
    path = imported(boss, SC, "Marauder")
    boss.post(f"{path}share/", {"shared": "yes"})
    save(boss, page_of(m.Game, SC), draft="on")
    save(boss, page_of(m.Unit, "marine"), name="Secret")
    assert force_at(imported(boss, SC, "Secret")).units[0].name == "Secret"
    assert client.post("/import/", {"text": listing(SC, "Secret")}).status_code == 400
    boss.get(path)  # it follows into the draft
    assert Client().post(f"/shared/{stored(path).share_token}/copy/").status_code == 404


def test_a_community_games_held_edits_are_playtested_too(boss):
    slug = loading.load_game(small_game.FILES).slug
    save(boss, page_of(m.Game, slug), hold_edits="on", title="Held Title")
    start = boss.get(tool("play-test/", slug)).context["starts"][0].value
    path = boss.post(f"/games/{slug}/start/", {"playtest": "1", "start": start}).url
    assert "Play-test." in words(boss.get(path)) and force_at(path).game_title == "Held Title"
