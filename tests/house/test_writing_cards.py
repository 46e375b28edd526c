"""Reference cards in the admin, a workbook, a CSV file and a game file."""

from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from catalog import models as m
from catalog.content.fixture import read_fixture
from catalog.content.importer import export_game
from catalog.content.tables import read_content
from catalog.revisions import current_rules
from catalog.rules.errors import InputError
from catalog.rules.reference_cards import ReferenceCard
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.merge import import_units
from catalog.spreadsheets.reading import read_sheets
from tests.catalog.admin_pages import confirm, page_of, save, tool
from tests.helpers import SC, TI, form_values, words
from tests.house.reference_cards import BRACE, DASH, LURK, PARRY, give_cards, pack_of_cards, stored_cards

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
STRATAGEMS = (
    "\ufeffName;CP;Type;Phase;Faction;Detachment;When;Target;Effect\r\n"
    'Brace;1;Ploy;Melee;Terran;Marine;A foe charges.;-;"On a 1; 2; or 3:\r\n- hold"\r\n'
    "Brace;2CP;Ploy;;Zerg;Core;When: Now.;A unit.;Burrow.\r\n"
)


def take(data, game=SC):
    """The changes and the remarks."""
    remarks = []
    data = data.encode() if isinstance(data, str) else data
    return [str(each) for each in import_units(m.Game.objects.get(slug=game), data, remark=remarks.append)], remarks


def test_a_csv_of_stratagems_is_previewed_and_then_imported(boss):
    address = tool("import-units/")
    preview = boss.post(address, {"file": SimpleUploadedFile("cards.csv", STRATAGEMS.encode())})
    assert "Brace (Zerg)" in words(preview) and not stored_cards()
    confirm(boss, address, preview)
    assert stored_cards() == [
        ReferenceCard(
            "Brace", "1 CP", "Melee", "Type: Ploy\nWhen: A foe charges.\nEffect: On a 1; 2; or 3:\n- hold", "Marine"
        ),
        ReferenceCard("Brace", "2CP", "Ploy", "When: Now.\nTarget: A unit.\nEffect: Burrow.", "Zerg"),
    ]
    assert take(STRATAGEMS.replace("Marine", "MARINE"))[0] == [
        "Changed reference card Brace (MARINE): only with Marine → MARINE"
    ]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Name,Cost,Type,Description\nZap,3,Spell,It hurts.", ("3", "Spell", "It hurts.")),
        ("Spell\tCasting value\tEffect\nZap\t7+\tIt hurts.", ("Casting value 7+", "", "It hurts.")),
        (
            'Our ploys\n\nName,Cost (CP),Text\nZap,1,"Roll.\nOn 1, 2, or 3, run."',
            ("1 CP", "", "Roll.\nOn 1, 2, or 3, run."),
        ),
        ("name|cp_cost|phase|description\nZap|0.0|Any|Go.", ("0 CP", "Any", "Go.")),
    ],
)
def test_cards_are_known_by_their_headings_even_in_a_game_with_no_points(text, card):
    take(text, TI)
    assert stored_cards(TI) == [ReferenceCard("Zap", *card)]


@pytest.mark.parametrize(
    "header", ["Name,Cost", "Name,CP,Move", "Name,Cost,Move,Description", "Name,CP,Effect,Equipment,Abilities"]
)
def test_a_csv_of_units_is_not_taken_for_cards(header):
    assert [sheet.table for sheet in read_sheets(header.encode())] == ["unit"]


def test_a_sheet_of_any_title_may_hold_cards():
    book, out = Workbook(), BytesIO()
    for row in (("Stratagem", "CP", "Effect", "Page"), ("Zap", 2, "It hurts.", 41)):
        book.active.append(row)
    book.save(out)
    assert "Passed over Sheet sheet, column Page: a card has a name" in take(out.getvalue())[1][0]
    assert stored_cards() == [ReferenceCard("Zap", "2 CP", "", "It hurts.")]


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ("Zap,1,Now,Go\nZap,2,Later,Stay", "Row 3, column Name: Zap is already on row 2"),
        (f"Zap,{'x' * 21},Now,Go", "Row 2, column CP: Ensure this value has at most 20"),
        ("Zap,02-Jan,Now,Go", "Row 2, column CP: “02-Jan”: the spreadsheet turned this into a date"),
        ("Zap,1,Now,Go,Stay", "Row 2, column E: “Stay” is under no heading"),
        ('Zap,1,Now,"Go\nPow,2,Later,"Stay, there"', "Row 2, column D: the quote before “Go” is not closed"),
        (",1,Now,Go", "Row 2, column Name: The name is blank"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(rows, error):
    with pytest.raises(InputError, match=error):
        take(f"Name,CP,When,Effect\n{rows}")
    assert not stored_cards()


def test_a_condition_that_names_nothing_gets_a_caution_except_in_a_pack():
    text = "Name,Text,Only with\nZap,Go.,Terran; Ghoost"
    assert take(text)[1] == ["Zap is only with “Ghoost”, but nothing in this game has that name. Did you mean Ghost?"]
    assert take(text, pack_of_cards(SC).slug)[1] == []


@pytest.mark.parametrize("slug", [SC, TI])
def test_a_workbook_and_a_game_file_carry_them_unchanged(slug):
    odd = ReferenceCard("Total", "-", "-", "=1+1", "All")
    game = give_cards(BRACE, DASH, PARRY, LURK, replace(LURK, only_with=""), odd, game=slug)
    content, cards = read_content(game), stored_cards(slug)
    workbook = export_units(content, "xlsx")
    assert take(workbook, slug)[0] == []
    assert read_fixture(export_game(game).encode()).content["referencecard"] == content["referencecard"]
    m.ReferenceCard.objects.all().delete()
    take(workbook, slug)
    assert stored_cards(slug) == cards


def test_an_author_adds_duplicates_and_deletes_a_card(boss):
    game = m.Game.objects.get(slug=TI)
    listing = "/admin/catalog/referencecard/"
    adding = f"{listing}add/?game={game.pk}"
    save(boss, adding, name="Zap", cost="1 CP", only_with="Nobody; Else")
    assert "Zap is only with “Nobody”" in words(boss.get(listing))
    assert "already a reference card called zap" in words(save(boss, adding, name="zap", only_with="else;nobody"))
    assert save(boss, adding, name="Zap").status_code == 302
    boss.post(listing, {"action": "duplicate", "_selected_action": m.ReferenceCard.objects.get(key="zap").pk})
    boss.post(page_of(m.ReferenceCard, "zap", TI).replace("change", "delete"), {"post": "yes"})
    cards = current_rules(m.Game.objects.get(slug=TI)).reference.cards
    assert [(card.name, card.cost) for card in cards] == [("Zap", ""), ("Zap (copy)", "1 CP")]
    assert "Removed reference card Zap (Nobody; Else)" in words(boss.get(tool("revisions/", TI)))


def test_a_cards_unsaved_form_is_drawn_for_its_editors_alone(boss, client):
    give_cards(BRACE, DASH)
    page = boss.get(page_of(m.ReferenceCard, "brace"))
    assert 'data-url="/print/card-preview.png"' in page.text
    typed = form_values(page, "_game") | {"text": "More words. " * 130}
    drawn = boss.post("/print/card-preview.png", typed)
    assert drawn.content.startswith(b"\x89PNG") and drawn["X-Cards"] == "2"
    assert boss.post("/print/card-preview.png", {"_game": typed["_game"]})["X-Cards"] == "1"
    assert client.post("/print/card-preview.png", typed).status_code == 302
    assert stored_cards() == [BRACE, DASH]
