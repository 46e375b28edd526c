"""Whole games as fixtures: out, in, and across a release."""

import shutil
from pathlib import Path

import pytest
from django.core.management import call_command

from armybuilder.paths import FIXTURES_DIR
from catalog.artwork.pictures import make_picture
from catalog.bundled import sync_bundled_games
from catalog.content.fixture import write_fixture
from catalog.content.importer import export_game
from catalog.models import Game, Picture, Revision, Unit
from tests.helpers import ANTS, GAMES, ROOT, SC, army, bundled, change_unit, form_values, png, words
from tests.sixth_game import SIXTH, sixth_game

pytestmark = pytest.mark.django_db


def fixture(slug):
    return (FIXTURES_DIR / f"{slug}.yaml").read_text()


@pytest.mark.parametrize("slug", GAMES)
def test_an_export_is_the_fixture_and_imports_as_no_change(run, slug):
    run("export_game", slug, "-o", "out.yaml")
    assert Path("out.yaml").read_bytes() == (FIXTURES_DIR / f"{slug}.yaml").read_bytes()
    assert run("import_game", "out.yaml").out == "No changes.\n"


@pytest.mark.parametrize("slug", GAMES)
def test_loaddata_reads_the_fixture(slug):
    Game.objects.filter(slug=slug).delete()
    call_command("loaddata", slug, verbosity=0)
    assert export_game(Game.objects.get(slug=slug)) == fixture(slug)


def test_a_game_moves_with_its_pictures(run, sixth):
    picture = make_picture(png())
    picture.save()
    change_unit("mortar", SIXTH, picture=picture)
    run("export_game", SIXTH, "-o", "out.yaml")
    Game.objects.get(slug=SIXTH).delete()
    Picture.objects.all().delete()
    assert "none made" in run("import_game", "out.yaml", "--dry-run").out and not Picture.objects.exists()
    run("import_game", "out.yaml")
    assert export_game(Game.objects.get(slug=SIXTH)) == Path("out.yaml").read_text()
    assert bytes(Picture.objects.get().data) == picture.data


def test_an_import_changes_and_removes_as_one_revision(run, sixth):
    content = sixth_game()
    content["unit"][1]["cost"] = "10"
    del content["unit"][4]
    content["unit"].reverse()
    result = run("import_game", "list.txt", text=write_fixture(content, {}))
    assert "Changed unit Warden: cost 9 → 10" in result.out and "Removed unit Mob" in result.out
    assert Revision.objects.filter(game__slug=SIXTH).count() == 2
    assert export_game(Game.objects.get(slug=SIXTH)) == write_fixture(content, {})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "format is 2"),
        ("model: catalog.section", "model: accounts.user", "cannot hold accounts.user"),
        ("game: [mecha-ants]\n    key: clamp", "game: [starcraft-tmc]\n    key: clamp", "must belong"),
        ("faction: [mecha-ants, ants]", "faction: [starcraft-tmc, terran]", "within this game"),
        ("faction: [mecha-ants, ants]", "faction: [mecha-ants, antz]", "ants"),
        ("format: 1", "format: 1\n    editors: [1]", "no such field"),
        ("token_mm: 50", "cost: -1", "negative"),
        ("token_mm: 50", "picture: abc", "missing from the file"),
        ("size: '18'", "size: '40'", "off the table"),
        ("name: Spear", "name: swipe", "already"),
        ("key: web", "key: spear", "used twice"),
        ("default_count: 1", "groups: [[mecha-ants, special-attack]]", "contain themselves"),
        ("least: 1", "least: 2", "above the most"),
        ("- key: cyberspider", "- key: wasp", "set force"),
        ("name: Spear", "name: [", "not valid YAML"),
        ("name: Spear", "name: &a x\n    text: *a", "aliases"),
        ("name: Spear", "name: " + "x" * 81, "80 characters"),
    ],
)
def test_a_bad_file_changes_nothing(run, old, new, message):
    assert old in fixture(ANTS)
    result = run(
        "import_game", "list.txt", text=fixture(ANTS).replace("title: Mecha", "title: Mega").replace(old, new, 1)
    )
    assert result.status == 2 and message in result.err
    assert export_game(Game.objects.get(slug=ANTS)) == fixture(ANTS)


@pytest.mark.parametrize(("length", "status"), [(20_000, 0), (20_001, 2)])
def test_the_longest_rule(run, length, status):
    content = sixth_game()
    content["ability"][0]["text"] = "a" * length
    assert run("import_game", "list.txt", text=write_fixture(content, {})).status == status


@pytest.fixture
def new_release(settings, tmp_path):
    """Fixtures in which the Marine costs 14."""
    folder = shutil.copytree(FIXTURES_DIR, tmp_path / "fixtures")
    (folder / f"{SC}.yaml").write_text(
        fixture(SC).replace("name: Marine\n    cost: '13'", "name: Marine\n    cost: '14'")
    )
    settings.FIXTURE_DIRS = [folder]


def test_an_unedited_game_updates_itself(new_release):
    assert list(sync_bundled_games()) == ["Updated StarCraft Tactical Miniatures Combat."]
    assert (army(SC, "Marine").force.total, list(sync_bundled_games())) == (14, [])


@pytest.mark.parametrize(("answer", "total"), [({}, 14 + 24), ({"decline": "1"}, 13 + 30)])
def test_an_edited_game_is_offered_the_update(boss, new_release, answer, total):
    change_unit("ghost", cost=30)
    list(sync_bundled_games())
    assert army(SC, "Marine", "Ghost").force.total == 13 + 30
    assert "Newer data came with this release" in words(boss.get("/admin/"))
    url = f"/admin/catalog/game/{Game.objects.get(slug=SC).pk}/upgrade/"
    page = boss.get(url)
    assert "Marine Cost: 13 → 14" in words(page) and "Ghost Cost: 30 → 24" in words(page)
    boss.post(url, {**form_values(page, "agreed"), **answer})
    assert list(sync_bundled_games()) == [] and "Newer data" not in words(boss.get("/admin/"))
    assert army(SC, "Marine", "Ghost").force.total == total


def test_a_restart_undoes_no_edit():
    change_unit("marine", cost=15)
    Game.objects.get(slug=ANTS).delete()
    assert list(sync_bundled_games()) == []
    assert (Unit.objects.get(key="marine").cost, Game.objects.count()) == (15, 4)


def test_no_code_or_template_names_a_game_or_unit():
    everyday = {"Carrier", "Transport", "Probe", "Scout", "Queen"}
    names = {
        name for slug in GAMES for name in (slug, bundled(slug).title, *(u.name for u in bundled(slug).units.values()))
    }
    sources = [
        p
        for d in ("armybuilder", "catalog", "templates")
        for p in (ROOT / d).rglob("*")
        if p.suffix in (".py", ".html", ".js")
    ]
    assert len(sources) > 100
    assert [
        (p.name, name) for p in sources for name in (names - everyday) | {"StarCraft"} if name in p.read_text()
    ] == []
