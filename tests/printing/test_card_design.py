"""What makes a deck look like one: its anatomy, its boxes to tick, its pictures, and a datasheet's glossary."""

import re
from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.cards.loadouts import brief_loadout
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.pieces import pieces_of
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.themes import THEMES
from tests.helpers import SC, SST, army
from tests.pdfs import MM, assert_legible, cards_of, printed, squeezed, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def start_of(card, text):
    """Where on its card the text begins, and its size."""
    char = [char for char in card.chars for _ in squeezed(char["text"])][card.text.index(squeezed(text))]
    across, down = char["x0"] * MM - card.box[0], char["bottom"] * MM - card.box[1]
    return round(across, 1), round(down, 1), round(char["size"], 1)


def test_stats_stand_in_the_same_place_and_only_a_full_card_steps_down():
    marine, probe, medivac = cards_of(
        printed("cards", army(SC, "Marine", 'Probe "A long name for a probe"', "Medivac"))
    )
    assert start_of(marine, "DF") == start_of(probe, "DF") == start_of(medivac, "DF")
    assert start_of(marine, "Stimpack")[2] == start_of(probe, "Particle")[2] > start_of(medivac, "Transport")[2]


@pytest.mark.parametrize("theme", THEMES)
def test_a_header_in_another_script_stands_just_as_a_latin_one(theme):
    latin, cyrillic = cards_of(printed("cards", army(SC, 'Marine "Ned"', 'Marine "Nедд"'), theme=theme))
    for text in ("N", "Marine", "13", "pts", "DF", "14", "HP20"):
        assert start_of(latin, text) == pytest.approx(start_of(cyrillic, text), abs=0.35), text


def test_each_theme_has_its_own_display_face():
    def faces(theme):
        with pikepdf.open(BytesIO(printed("cards", army(SC, "Marine"), theme=theme))) as pdf:
            fonts = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontName" in each]
            return frozenset(str(font.FontName).partition("+")[2] for font in fonts)

    assert len({faces(theme) for theme in THEMES}) == 4


def test_a_shared_card_has_boxes_for_each_of_its_tokens():
    marines, _, medivacs = cards_of(printed("cards", army(SC, "2x Marine", "Ghost", "Marine", "3x Medivac")))
    assert "HP#12010#22010#42010" in marines.text and marines.text.endswith("×3")
    assert "HP#5#6#7" in medivacs.text  # a full card has a blank box for each


def test_a_shared_card_steps_its_type_down_to_make_room_for_boxes():
    (card,) = cards_of(printed("cards", army(SC, "Scenario: Annihilation!", "4x Zergling")))
    assert "#1302010#2302010#3302010#4302010" in card.text


def test_a_shared_card_counts_ammunition_where_it_has_room():
    force = army(SST, "2x Trooper: Railgun").force
    gunners = replace(force.units[0], tracks=force.units[0].tracks[:1])
    (card,) = cards_of(printed("cards", ArmyList(replace(force, units=(gunners,)))))
    assert "RailgunAmmo#110987654321#210987654321" in card.text


def test_a_crowd_too_large_for_boxes_lists_its_numbers():
    (card,) = cards_of(printed("cards", army(SC, "400x Marine")))
    assert "#1–400" in card.text


def test_one_kept_face_serves_any_number_of_models():
    def pieces(*lines):
        return pieces_of(plan("cards", roster_subject(army(SC, *lines)), Options()))

    assert repr(pieces("Marine")[1]) == repr(pieces("Ghost", "7x Marine")[2])


def test_a_hireling_wears_the_colours_of_its_roster():
    force = army(SC, "Marine").force
    hired = replace(force, units=(replace(force.units[0], faction=Faction()),))
    (card,) = plan("cards", roster_subject(ArmyList(hired)), Options()).parts[0].cards
    assert card.unit.faction.name == "Terran"


def test_an_uploaded_emblem_keeps_its_transparency_and_is_embedded_once():
    job, logo = plan("cards", roster_subject(army(SC, "Marine", "Ghost")), Options(backs=True)), BytesIO()
    Image.new("RGBA", (8, 8), (200, 0, 0, 90)).save(logo, "PNG")
    deck = job.parts[0]
    faction = replace(job.faction, emblem_picture="logo")
    cards = tuple(replace(card, unit=replace(card.unit, faction=faction)) for card in deck.cards)
    job = replace(job, parts=(replace(deck, cards=cards),), pictures=(("logo", logo.getvalue()),))
    with pikepdf.open(BytesIO(pdf_of(job))) as pdf:
        masked = [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/SMask" in each]
        assert [image.SMask.read_bytes() for image in masked] == [bytes([90]) * 64]


def test_a_loadout_is_told_once():
    kit = (Pick("Knife"), Pick("Helm"))
    leader = Pick("Corporal", picks=(*kit, Pick("Pistol", picks=(Pick("Scope"),))), is_model=True)
    men = [Pick("Private", count, (*kit, Pick("Rifle")), is_model=True) for count in (3, 1)]
    unit = ForceUnit("Section", figures=5, picks=(Pick("Five men", picks=(leader, *men)), Pick("Radio")))
    assert brief_loadout(unit) == "Corporal (Pistol with Scope), 4× Private (Rifle). Each: Knife, Helm. Also: Radio"


def test_a_long_loadout_names_each_piece_of_gear_once():
    kit = tuple(Pick(f"Regulation pattern {thing}") for thing in ("bayonet", "haversack", "water bottle"))
    men = (
        *(Pick(rank, 2, kit, is_model=True) for rank in ("Private", "Corporal", "Sapper")),
        Pick("Piper", is_model=True),
    )
    told = brief_loadout(ForceUnit("Section", figures=7, picks=men))
    assert told.startswith("2× Private, 2× Corporal, 2× Sapper, Piper. In all: 6× Regulation pattern bayonet, 6× ")


def row(heading, name, **stats):
    return Profile(name, tuple(Stat(column, value) for column, value in stats.items()), heading)


def long_rule(name, word):
    return Rule(name, f"It {word} " + "and so on " * 12)


DRILL, OWN = long_rule("Drill", "wheels"), row("Abilities", "Stubborn", Ability="It never gives a step of ground.")
PIKES = ForceUnit(
    "Pikes",
    figures=3,
    picks=(Pick("Ensign", is_model=True), Pick("Pikeman", 2, is_model=True)),
    profiles=(row("Unit", "Pikeman", W="2", Nerve="3"), row("Unit", "Ensign", W="3", Nerve="5")),
    weapons=(
        row("Ranged", "A very long sling", Reach="12", Aim="4+", Hurt="1"),
        row("Melee", "Pike", Reach="Melee", Skill="3+", Hurt="D6+12"),
        OWN,
    ),
    rules=(DRILL, long_rule("Burst", "scatters")),
)
GUNS = tuple(ForceUnit(name, rules=(DRILL, long_rule("Burst", "cracks"))) for name in ("Saker", "Minion"))
CHARM = ForceUnit("Storm charm", cost=60, weapons=(row("Spell", "Storm", Cast="7"),), is_unit=False, figures=0)
HOST = Force("", "", "Pike and Shot", "1", (PIKES, replace(PIKES, name="Militia"), *GUNS, CHARM), datasheets=True)


@pytest.fixture
def datasheets():
    return cards_of(printed("cards", ArmyList(HOST), size="sheet"))


def test_a_datasheet_has_aligned_tables_beside_its_own_abilities(datasheets):
    pikes = datasheets[0]
    assert_legible(pikes, 3)
    ranged, melee = (start_of(replace(pikes, chars=chars), "Hurt") for chars in (pikes.chars, after(pikes, "Skill")))
    assert ranged[0] == melee[0] and ranged[1] < melee[1]
    assert start_of(pikes, "Abilities")[0] > ranged[0] and start_of(pikes, "Abilities")[1] < ranged[1]
    assert "Ability" not in pikes.text


def after(card, text):
    return card.chars[card.text.index(text) :]


def test_shared_rules_are_named_on_the_datasheets_and_printed_once(datasheets):
    everything, glossary = "".join(card.text for card in datasheets), datasheets[-1].text
    assert everything.count("Itwheels") == glossary.count("Itwheels") == 1
    assert "Rules:Drill,Burst" in datasheets[0].text and "Militia" not in datasheets[0].text
    assert "Burst(Pikes,Militia):Itscatters" in glossary and "Burst(Saker,Minion):Itcracks" in glossary
    assert everything.count("Itnevergives") == 2


def test_something_paid_for_has_a_datasheet_though_it_is_no_unit(datasheets):
    assert [card.text.startswith("Stormcharm60") for card in datasheets].count(True) == 1


def test_each_member_of_a_squad_has_boxes_from_the_chosen_column(datasheets):
    assert "EnsignW1.1321PikemanW1.2211.321" in datasheets[0].text
    assert "EnsignNerve1.154321" in text_of(printed("cards", ArmyList(HOST), size="sheet", wounds="Nerve"))


def test_a_glossary_of_several_pages_reads_down_one_column_and_then_the_other():
    rules = tuple(
        Rule(f"Law {n:02}", "\n".join(f"Clause {n}.{m} " + "holds " * 25 for m in range(n))) for n in range(1, 15)
    )
    tolls = tuple(row("Tolls", f"Bridge {n}", Foot="1", Horse="2") for n in range(20))
    laws = ForceUnit("Laws", rules=rules, weapons=tolls, is_unit=False, figures=0)
    _, *glossary = cards_of(printed("cards", ArmyList(replace(HOST, units=(PIKES, laws))), size="sheet"))
    clauses = re.findall(r"Clause(\d+)\.(\d+)", "".join(part.text for part in glossary))
    assert len(glossary) > 1 and clauses == [(str(n), str(m)) for n in range(1, 15) for m in range(n)]


def test_abilities_that_fill_both_columns_read_from_the_left():
    traits = tuple(long_rule(f"Trait {n}", f"holds {n}") for n in range(10))
    (card,) = cards_of(
        printed("cards", ArmyList(replace(HOST, units=(replace(PIKES, rules=traits, weapons=()),))), size="sheet")
    )
    places = [start_of(card, f"Trait {n}")[:2] for n in range(10)]
    assert places == sorted(places) and places[0][0] < places[-1][0]


def test_rules_that_differ_only_in_name_are_printed_once():
    units = tuple(ForceUnit(f"Rider {n}", rules=(long_rule(f"Outrider {n}", "rides"),)) for n in (6, 9))
    text = text_of(printed("cards", ArmyList(replace(HOST, units=units))))
    assert text.count("Itrides") == 1 and "Outrider6/Outrider9:Itrides" in text
