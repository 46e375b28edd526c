"""The example game, entered from its workbook alone."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalog.models import Game
from tests.helpers import ROOT, army, form_values, listing, stat, words

pytestmark = pytest.mark.django_db
WORKBOOK, GAME_FILE = (ROOT / "docs" / "examples" / f"ashmarket.{ending}" for ending in ("xlsx", "yaml"))
CAPTAIN, MILITIA = "Captain", "Militia (4 figures)"


@pytest.fixture
def ashmarket(run):
    assert run("import_game", WORKBOOK).status == 0


def force(*lines):
    return army("ashmarket", "Limit: 500", *lines).force


def test_the_game_file_is_the_workbooks_export(run, ashmarket):
    run("export_game", "ashmarket", "-o", "out.yaml")
    assert Path("out.yaml").read_text() == GAME_FILE.read_text()
    run("export_units", "ashmarket", "-o", "out.xlsx")
    for file in (WORKBOOK, GAME_FILE, "out.xlsx"):
        assert run("import_game", file).out == "No changes.\n"


def test_the_game_file_makes_the_same_game(run):
    assert run("import_game", GAME_FILE).status == 0
    assert run("import_units", "ashmarket", WORKBOOK).out == "No changes.\n"


def test_one_page_of_the_admin_makes_it(boss, client):
    page = "/admin/catalog/game/import/"
    preview = boss.post(page, {"file": SimpleUploadedFile("ashmarket.xlsx", WORKBOOK.read_bytes())})
    assert "At most 15 models." in words(preview) and not Game.objects.filter(slug="ashmarket").exists()
    for _ in range(2):
        boss.post(page, form_values(preview, "carried"))
    assert Game.objects.public().get(slug="ashmarket").revisions.count() == 1
    assert force(CAPTAIN, MILITIA).legal


def test_prices_and_stats(ashmarket):
    lines = [f"{MILITIA}: Sword, Shield", "Captain: Sword", "Prophet: Sword"]
    assert [force(line).total for line in lines] == [160, 65, 80]
    gear = ["Heavy Armour", "Shield", "Heavy Armour, Shield"]
    for unit in (CAPTAIN, MILITIA):
        assert [stat(force(f"{unit}: {each}").units[0], "Move").value for each in gear] == ["4", "4", "3"]


def test_renown_is_among_the_costs(run, ashmarket):
    report = json.loads(run("validate", "list.txt", "--json", text=listing("ashmarket", CAPTAIN, MILITIA, "Ogre")).out)
    assert report["costs"] == {"crowns": 240, "Renown": 50}


def test_legal_rosters(ashmarket):
    rosters = [
        [CAPTAIN, MILITIA],
        ["3x Hound"],
        [CAPTAIN, MILITIA, "Ogre"],
        [CAPTAIN, "Archers (4 figures)", "Archers (3 figures)"],
        ["Prophet", "Zealots (2 figures)", "Ogre"],
    ]
    assert [list(force(*lines).findings) for lines in rosters] == [[]] * len(rosters)


def test_illegal_rosters(ashmarket):
    for lines, said in [
        ([CAPTAIN, MILITIA, "2x Ogre"], "Hired"),
        ([CAPTAIN, f"{MILITIA}: Shield, Great Axe"], "Great Axe"),
        (["Captain: Shield, Great Axe", MILITIA], "Great Axe"),
        ([CAPTAIN, "2x Archers (4 figures)"], "7 models"),
        (["Zealots (3 figures)"], "Prophet"),
        (["2x Captain", MILITIA], "Captain"),
        (["2x Hound"], "3 models"),
        (["16x Hound"], "15 models"),
        (["Faction: Beasts", "3x Hound", "Ogre"], "Ogre"),
    ]:
        refused = force(*lines)
        assert not refused.legal and [said in finding.message for finding in refused.findings] == [True], lines
