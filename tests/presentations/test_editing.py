"""An editor's page for a presentation, used as a browser with no script does, and its commands."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html
from PIL import Image

from armybuilder.accounts.models import User
from catalog.presentations.layers import edits_in
from catalog.rules.presentation import NOTHING_SAID, Presentation
from tests.catalog.admin_pages import confirm, tool
from tests.community.loading import load_game, zipped
from tests.community.loading import loads_at_once as loads_at_once
from tests.community.small_game import FILES
from tests.helpers import JSON, SC, form_values, words
from tests.presentations.presenting import bundle, edit, file_of, said, stored

pytestmark = pytest.mark.django_db
SQUAD = {"faction": "wardens", "unit": "warden-squad"}
RENAMED = {**FILES, "Lantern War.gst": FILES["Lantern War.gst"].replace(b'name="Infantry"', b'name="Foot"')}


@pytest.fixture
def game():
    return load_game(FILES)


@pytest.fixture
def url(game):
    return tool("presentation/", game.slug)


def send(client, url, changes, page=None, button="save", **options):
    """A change to None unticks a box."""
    values = {**form_values(page or client.get(url, SQUAD), "seen"), **changes, button: ""}
    return client.post(url, {name: value for name, value in values.items() if value is not None}, **options)


def edits(game):
    return edits_in(stored(game))


def test_the_page_says_what_is_guessed_and_bundled_and_saves_only_differences(boss, game, url, settings, tmp_path):
    bundle(settings, tmp_path, "columns: {Sv: badge}\ntheme: fantasy")
    form = html.fromstring(boss.get(url).text).forms[0]
    usual = {name: form.inputs[name][0].text for name in ("columns:Unit: W", "columns:Unit: Sv", "theme")}
    assert list(usual.values()) == ["Wounds (guessed)", "Badge beside the stats (bundled)", "Fantasy (bundled)"]
    assert send(boss, url, {}).status_code == 302 and stored(game) == ""
    changes = {"columns:Unit: W": "wounds", "columns:Unit: M": "hidden", "theme": "fantasy", "style": "team"}
    changes |= {"icons:Troops": "Sword", "scores": "Lanterns; Kills", "parts": ["cards", "roster"]}
    send(boss, url, changes)
    wanted = "columns: {'Unit: M': hidden}\nicons: {Troops: sword}\nscores: [Lanterns, Kills]\nparts: [roster, cards]"
    assert edits(game) == said(f"{wanted}\nstyle: team")
    send(boss, url, {**dict.fromkeys(changes, ""), "parts": None})
    assert stored(game) == "" and game.history().count() == 1


def test_a_type_keeps_its_place_until_it_is_moved(boss, game, url):
    send(boss, url, {"profiles:Abilities": "hidden"})
    assert edits(game).profiles == (("Abilities", "hidden"),)
    send(boss, url, {"profiles:Abilities": "rule"})
    assert edits(game).profiles == (("Unit", "stats"), ("Weapon", "weapon"), ("Abilities", "rule"))
    send(boss, url, {"profiles:Abilities": "", "order:Abilities": "2"})
    assert edits(game).profiles == (("Unit", "stats"), ("Abilities", "ability"))
    send(boss, url, {"order:Abilities": "3"})
    assert stored(game) == ""


def test_a_category_or_an_entry_is_set_aside_and_each_is_listed_once(boss, game, url):
    send(boss, url, {"aside:Support": "Reserves", "aside:Warden Squad": "Retired"})
    assert dict(edits(game).aside) == {"Support": "Reserves", "Warden Squad": "Retired"}
    names = html.fromstring(boss.get(url).text).xpath("//*[@name]/@name")
    assert names.count("aside:Warden Squad") == 1 and "icons:Warden Squad" not in names


def test_leaders_are_ticked_by_category(boss, game, url, settings, tmp_path):
    bundle(settings, tmp_path, "leaders: [Comm*]")
    send(boss, url, {"leaders:Support": "yes"})
    assert edits(game).leaders == ("Commander", "Support")
    send(boss, url, {"leaders:Support": None, "leaders:Commander": None})
    assert edits(game) == said("leaders: []")
    send(boss, url, {"leaders:Commander": "yes"})
    assert stored(game) == ""


def test_unsaved_changes_outlive_searches_and_show_in_the_count(boss, game, url):
    assert "5 models 6 wounds in all" in words(boss.get(url, SQUAD))
    page = send(boss, url, {"q": "*sergeant"}, button="show")
    page = send(boss, url, {"entries:*sergeant": "crew", "q": "ogre"}, page, button="show")
    assert "entries:Hired Ogre" in page.text and "4 models 4 wounds in all" in words(page) and stored(game) == ""
    send(boss, url, {}, page)
    assert edits(game) == Presentation(entries=(("*sergeant", "crew"),))


def test_a_new_pattern_leaves_an_editors_own_names_as_they_are(boss, game, url):
    edit(game, "entries: {Warden Sergeant: model}")
    send(boss, url, {"entries:*warden*": "gear"}, send(boss, url, {"q": "warden"}, button="show"))
    assert edits(game).entry_use("Warden Sergeant") == "model" and edits(game).entry_use("Warden") == "gear"


def test_the_card_is_drawn_from_unsaved_changes(boss, game, url):
    def card(changes):
        answer = send(boss, url, changes, button="show", headers=JSON).json()
        return boss.get(html.fromstring(answer["html"]).xpath("//img/@src")[0]).content

    usual, changed = card({}), card({"columns:Unit: M": "hidden", "card_size": "poker"})
    assert Image.open(BytesIO(usual)).size != Image.open(BytesIO(changed)).size and stored(game) == ""


def test_a_faulty_cell_is_named_and_loses_nothing(boss, game, url):
    page = send(boss, url, {"icons:Troops": "swrod", "style": "team"})
    assert "Troops: There is no icon called “swrod”" in words(page) and stored(game) == ""
    send(boss, url, {"icons:Troops": "sword"}, page)
    assert edits(game) == said("style: team\nicons: {Troops: sword}")


def test_two_editors_merge_and_are_told_where_they_clash(boss, game, url):
    first, second, third = (boss.get(url, SQUAD) for _ in range(3))
    send(boss, url, {"theme": "fantasy"}, first)
    send(boss, url, {"categories:Infantry": "hidden"}, second)
    page = send(boss, url, {"theme": "historical", "style": "team"}, third)
    assert "another editor has just saved these. Theme: Fantasy" in words(page)
    assert edits(game) == said("theme: fantasy\ncategories: {Infantry: hidden}")
    send(boss, url, {}, page)
    assert edits(game) == said("theme: historical\nstyle: team\ncategories: {Infantry: hidden}")


def test_only_its_editors_reach_it(boss, game, url):
    card = html.fromstring(boss.get(url).text).xpath("//*[@id='sample']//img/@src")[0]
    other = Client()
    other.force_login(User.objects.create_user("other", is_staff=True), "django.contrib.auth.backends.ModelBackend")
    for path in (url, f"{url}export/", f"{url}import/", f"{url}reset/", card):
        assert other.get(path).status_code == other.post(path).status_code == 404
        assert Client().get(path).status_code in (302, 404)
    assert boss.get(tool("presentation/", SC)).status_code == 404


def test_export_reset_and_import_come_back_to_the_same(boss, game, url, settings, tmp_path):
    bundle(settings, tmp_path, "columns: {Sv: badge, M: text}\ntheme: fantasy")
    edit(game, "columns: {M: hidden}\nleaders: []\ntext_layout: by-regiment")
    before, exported = stored(game), boss.get(f"{url}export/").content
    assert b"Sv: badge" in exported and b"theme: fantasy" in exported
    confirm(boss, f"{url}reset/")
    assert edits(game) == NOTHING_SAID
    page = boss.post(f"{url}import/", {"file": SimpleUploadedFile("p.yaml", exported)})
    assert "“M”: text → hidden" in words(page) and stored(game) == ""
    confirm(boss, f"{url}import/", page)
    assert stored(game) == before
    page = boss.post(f"{url}import/", {"file": SimpleUploadedFile("p.yaml", file_of("", "other"))})
    assert "The field system names other" in words(page) and stored(game) == before


def test_the_commands_export_and_import(run, game):
    edit(game, "columns: {M: hidden}")
    before = stored(game)
    assert run("export_presentation", game.slug, "-o", "out.yaml").status == 0
    assert run("import_presentation", "out.yaml").out == "No changes.\n"
    done = run("import_presentation", "list.txt", "--dry-run", text=file_of("entries: {Pony: mount}"))
    assert "“Pony” under entries" in done.err and "none made" in done.out and stored(game) == before
    run("import_presentation", "list.txt")
    assert edits(game) == said("entries: {Pony: mount}")
    run("import_presentation", "out.yaml")
    assert stored(game) == before


def test_the_commands_say_what_they_cannot_use(run, game):
    refusals = {
        "Load the game first": run("import_presentation", "list.txt", text=file_of("", "unknown")),
        "Line 3, theme": run("import_presentation", "list.txt", text=file_of("theme: gothic")),
        "not a community game": run("export_presentation", SC, "-o", "out.yaml"),
    }
    assert all(done.status == 2 and cause in done.err for cause, done in refusals.items())
    assert stored(game) == "" and not Path("out.yaml").exists()


@pytest.mark.usefixtures("loads_at_once")
def test_a_name_that_an_update_drops_is_told_of_and_passed_over(boss, run, game, url):
    edit(game, "icons: {Infantry: sword, Troops: flag}")
    warning, files = "names “Infantry” under icons. These files lack it", zipped(RENAMED)
    preview = boss.post(tool("update/", game.slug), {"file": SimpleUploadedFile("new.zip", files)}, follow=True)
    Path("new.zip").write_bytes(files)
    report = run("import_catalogues", "new.zip").out
    assert warning in words(preview) and warning in report and "“Troops”" not in report
    assert "Clear one to forget it. Icon: Infantry" in words(boss.get(url))
    send(boss, url, {"icons:Infantry": ""})
    assert edits(game) == said("icons: {Troops: flag}")
