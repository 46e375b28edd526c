"""How a pack's parts come to lie on paper, and its cards as pictures."""

import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.paper.sheets.plans import ReferenceSheet
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject, roster_subject
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Faction, Rule
from tests.helpers import SC, SST, TI, army, imported, listing
from tests.pdfs import assert_legible, pages_of, printed

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
THREE_KINDS = ("3x Marine", "2x Marauder", "Medivac")
STRAY = 84  # lines
MARKS = {"roster": "Checkedagainst", "cards": "Stimpack:", "tokens": "Tokens", "odds": "Eachcellgives"}


def parts_on(pages):
    return [[part for part, mark in MARKS.items() if mark in page.text] for page in pages]


def small_pack(**options):
    return pages_of(printed("pack", army(SC, *THREE_KINDS), paper="letter", parts=tuple(MARKS), **options))


def test_three_kinds_of_unit_take_at_most_five_pages_and_400_kilobytes():
    pdf = printed("pack", army(SC, *THREE_KINDS), paper="letter")
    pages = pages_of(pdf)
    assert len(pages) <= 5 and len(pdf) <= 400_000
    assert parts_on(pages)[:2] == [["roster", "odds"], ["cards", "tokens"]]
    for page in pages[:2]:
        assert_legible(page, 4)
        assert page.text.count("50mmatactualsize") == 1


def test_the_last_few_tokens_go_beneath_the_cards():
    pdf = printed("pack", army(TI, "66x Scout"), parts=("cards", "tokens"))
    beneath_cards, full = pages_of(pdf)
    assert "Scout66" in beneath_cards.text and "Tokens" in full.text
    assert_legible(beneath_cards, 4)


def test_tokens_go_beneath_the_last_cards_that_leave_room():
    tall = [ForceUnit(name, rules=(Rule(name, f"{name} goes on.\n" * 60),)) for name in ("Heron", "Bittern")]
    force = Force("Fen", "fen", "Fen", "1", tuple(tall), checked=False)
    pages = pages_of(pdf_of(plan("pack", Subject((force,)), Options(size="sheet", parts=("cards", "tokens")))))
    assert ["Tokens" in page.text for page in pages] == [False, True]


def test_in_duplex_nothing_to_read_is_behind_something_to_cut_out():
    pages = small_pack(backs=True)
    assert parts_on(pages) == [["roster", "odds"], [], ["cards"], [], ["tokens"]]
    assert pages[1].text == ""


def test_a_print_shop_pack_has_one_size_of_page_and_every_part():
    pages = small_pack(print_shop=True, backs=True)
    assert {page.size for page in pages} == {(215.9, 279.4)}
    assert parts_on(pages) == [["roster", "odds"], [], ["cards"], [], ["tokens"]]
    assert pages[3].text.count("Terran") == 3
    assert_legible(pages[2], 8)


def test_a_sheet_never_ends_in_a_few_stray_lines():
    """At the usual 9 pt, this text runs a little over one page."""
    text = "\n".join(f"Line {n}" for n in range(STRAY))
    sheet = ReferenceSheet(((Rule("Rules", text + " long" * 300), False),), (), (), (), "", (), (), "")
    pdf = pdf_of(Job("", "Fen", "", Faction(), Options(), (sheet,)))
    (page,) = pages_of(pdf)
    assert f"Line{STRAY - 1}long" in page.text and 7.9 < page.chars[len(page.chars) // 2]["size"] < 8.1


def test_where_setting_it_closer_saves_no_page_the_last_page_is_made_a_real_one():
    """So long a turn track leaves only the score for a second page, at any size of type."""
    (mission,) = plan("mission", roster_subject(army(SC, "Marine")), Options()).parts
    bare = replace(mission, summary="", setup="", special_rules="", victory="", legend=(), set_forces=(("A", ("b",)),))
    sheet = replace(bare, phases=tuple(f"Phase {n}" for n in range(14)))
    first, last = pages_of(pdf_of(Job("", "Fen", "", Faction(), Options(), (sheet,))))
    assert "Setforce" in first.text and "Phase0" in last.text and "Winner" in last.text


def test_the_second_player_of_one_set_force_has_it_as_it_comes_in_another_colour():
    mine = army(SST, "Name: Roughnecks", "Scenario: Under Siege", 'Trooper "Eye": Railgun')
    options = Options(parts=("roster", "cards", "tokens"))
    first, second, deck, tokens = plan("pack", roster_subject(mine), options).parts
    assert [(sheet.force.title, sum(row.unit.count for row in sheet.rows)) for sheet in (first, second)] == [
        ("Roughnecks", 1),
        ("PAMI roster (second player)", 19),
    ]
    ours, theirs = first.force.faction.colour, second.force.faction.colour
    assert ours != theirs
    assert [card.unit.faction.colour for card in deck.cards] == [ours] + [theirs] * 7
    assert [each.faction.colour for each in tokens.counters if each.faction] == [ours] + [theirs] * 19


def pictures_in(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: Image.open(BytesIO(archive.read(name))) for name in archive.namelist()}


def test_each_different_card_comes_as_a_picture_cut_to_its_edge(run):
    lines = listing(SC, "3x Marine", 'Marine "Jim / ../Raynor"', "Medivac")
    run("print", "cards", "list.txt", "--png", "--each", "--backs", "-o", "cards.zip", text=lines)
    pictures = pictures_in(Path("cards.zip").read_bytes())
    assert list(pictures) == ["01-Marine.png", "02-Marine-Jim-Raynor.png", "03-Medivac.png", "back-Terran.png"]
    for picture in pictures.values():
        assert picture.size == pytest.approx((744, 1039), abs=2)  # 63 × 88 mm at 300 dots to the inch
    assert len({picture.tobytes() for picture in pictures.values()}) == 4
    assert "-o OUT.zip" in run("print", "cards", "list.txt", "--png", "-o", "cards.pdf").err


def test_the_page_and_the_api_give_pictures_too(client):
    page = client.get(imported(client, SC, "Marine", "Medivac") + "print/cards.zip?kind=cards&only=Medivac")
    api = client.post("/api/v1/print?kind=cards&png=true", listing(SC, "Medivac"), content_type="text/plain")
    assert list(pictures_in(page.content)) == list(pictures_in(api.content)) == ["01-Medivac.png"]
