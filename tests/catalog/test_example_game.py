"""The example game, entered from its workbook alone."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from catalog.models import Game
from catalog.spreadsheets.merge import import_units
from tests.catalog.workbooks import workbook
from tests.helpers import ROOT, army, form_values, listing, stat, words
from tests.pdfs import cards_of, printed

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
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


def test_gear_is_taken_once(ashmarket):
    assert not force("Captain: 2x Sword", MILITIA).legal


def previewed(boss, file, **cells):
    """Each keyword is a sheet, with new values by cell."""
    book, saved = load_workbook(file), BytesIO()
    for title, values in cells.items():
        for cell, value in values.items():
            book[title][cell] = value
    book.save(saved)
    return words(boss.post("/admin/catalog/game/import/", {"file": SimpleUploadedFile("a.xlsx", saved.getvalue())}))


def test_a_new_games_preview_has_its_prices(run):
    said = run("import_game", WORKBOOK, "--dry-run").out
    assert "Captain: cost 60\n" in said and "Militia: cost per figure 25\n" in said
    assert "Sword (Captain's Gear): cost 5; for each figure yes\n" in said


def test_a_unit_renamed_with_no_key_shows_its_price_and_what_stays(boss, ashmarket):
    said = previewed(boss, WORKBOOK, Units={"A3": "Levy"})
    assert "no row for the unit Militia." in said
    assert "Cost per figure: 25" in said and "Most figures: 5" in said and "Cost: 0" not in said


def test_a_rule_typed_twice_is_remarked_on(boss, ashmarket):
    row = {"A": "Add to", "B": "Move", "C": 2, "D": "unit is Hound"}
    said = previewed(boss, WORKBOOK, Effects={f"{column}{n}": row[column] for column in row for n in (3, 4)})
    assert said.count("repeats another") == 1 and "Effects sheet, row 4 repeats another effect" in said


def test_an_emptied_cell_that_widens_a_rule_is_remarked_on(run, boss, ashmarket):
    said = previewed(boss, WORKBOOK, Units={"B8": None}, Options={"F3": None})
    assert "Every faction could take Ogre." in said and "and reach further: Shield (Gear)" in said
    run("export_units", "ashmarket", "-o", "out.xlsx")
    cells = [cell for row in load_workbook("out.xlsx")["Limits"] for cell in row]
    emptied = {cell.coordinate: None for cell in cells if cell.value in ("Archers", "faction is Cult")}
    said = previewed(boss, "out.xlsx", Limits=emptied)
    assert "would cover everything: At most 7 models of Archers." in said
    assert "reach further: At least 1 Prophet, if the roster is Cult." in said
    assert "reach further" not in previewed(boss, WORKBOOK, Options={"F3": "unit lacks Sword"})


def test_players_can_read_the_effects_that_are_always_in_play(boss, client, ashmarket):
    rules = "/games/ashmarket/rules/"
    assert "in a turn. Move is 3, if the unit has Heavy Armour and the unit has Shield." in words(client.get(rules))
    sheet = [
        ["Change", "Stat", "Value", "Only these units", "Or these keywords"],
        ["Add", "Cost", -5, "Hound", "Hired"],
    ]
    import_units(Game.objects.get(slug="ashmarket"), workbook(Effects=sheet), remark=print)
    assert "Cost is 5 less for Hound and Hired units." in words(client.get(rules))


def test_a_units_page_says_what_figures_and_gear_cost_and_who_may_take_it(ashmarket, client):
    militia = words(client.get("/games/ashmarket/units/militia/"))
    assert "1 to 5 figures, at 25 crowns each" in militia and "Sword +10 crowns a figure" in militia
    assert "Only for Watch or Cult." in words(client.get("/games/ashmarket/units/ogre/"))


def test_cards_say_a_heading_and_a_total_once(ashmarket):
    captain, militia = (card.text for card in cards_of(printed("cards", army("ashmarket", CAPTAIN, MILITIA))))
    assert (captain.count("Heroes"), captain.count("Renown")) == (1, 1)
    assert "Inall:20Renown" in militia
