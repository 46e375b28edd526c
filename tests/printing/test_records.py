"""A campaign roster's record sheet."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.drawing.marks import Look, Rect
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.sheets.record_bands import record_bands
from armybuilder.printing.paper.sheets.record_tallies import boxes_shown
from armybuilder.printing.records import Count, Individual, Record, record_job
from catalog.rules.force import ForceUnit, Profile, Stat
from tests.pdfs import assert_legible, pages_of, squeezed
from tests.printing.armies import host, line, pikes, reeve, stars

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def record_of(*individuals, **books):
    return Record(host(*(each.unit for each in individuals)), "Fen War", individuals=individuals, **books)


def printed(record, **options):
    return pages_of(pdf_of(record_job(record, Options(**options))))


def test_it_has_the_books_each_individual_and_rows_for_recruits():
    lame = Profile("Reeve", (Stat("M", '4"', usual='5"'), Stat("W", "3")), use="stats")
    hero = Individual(
        replace(reeve(1, nickname="Oswin"), profiles=(lame,)),
        gear=("Axe", "Lamp"),
        state="captured",
        tallies=(Count("Fame", 7), Count("Kills", 2)),
        advances=("Sly",),
        injuries=("Lame",),
    )
    books = {"treasury": Decimal(65), "resources": (Count("Eels", 3),), "rating": Decimal(112), "battles": 4}
    (page,) = printed(record_of(hero, player="Ann", stash=(Count("Net", 2),), dead=("Wat",), **books))
    for text in (
        "Ann · Fen War",
        "Treasury (pts) Eels Rating Battles fought 65 3 112 4",
        "Stash 2× Net The fallen Wat",
        "1 Oswin Reeve · 45 pts Ready Recovering Captured",
        'M W 4" 3 (5") Ward 5+ Gear Axe, Lamp Advances Sly Injuries Lame Fame 7',
        "Kills 2",
    ):
        assert squeezed(text) in page.text
    assert page.text.count("NameType") == page.text.count("Fame") - 1 >= 2


def test_a_game_with_no_points_or_stats_has_no_treasury():
    (page,) = printed(record_of(Individual(ForceUnit("Scout", line=1))))
    assert "ScoutReady" in page.text and "Treasury" not in page.text and "Rating" not in page.text


def test_rows_are_numbered_as_cards_are():
    twins, trio = reeve(1, count=2), reeve(2, count=3)
    one = Individual(replace(twins, count=1))
    record = Record(host(twins, trio), "Fen War", individuals=(one, one, Individual(trio)))
    (sheet,) = record_job(record, Options()).parts
    assert [(row.number, row.facts) for row in sheet.rows] == [
        ("1", "45 pts"),
        ("2", "45 pts"),
        ("3–5", "3 models · 135 pts"),
    ]


@given(st.integers(-5, 100_000), st.sampled_from([20, 25, 40, 50]))
def test_the_next_boxes_are_always_there_to_fill(earned, room):
    boxes = boxes_shown(earned, room)
    assert len(boxes) == room and boxes[0] % 10 == 1
    assert boxes[0] <= max(earned, 0) + 1 and boxes[-1] >= earned + 10


@pytest.mark.parametrize(("earned", "filled"), [(0, 0), (24, 24), (140, 30)])
def test_the_boxes_earned_are_filled(earned, filled):
    (sheet,) = record_job(record_of(Individual(reeve(1), tallies=(Count("Fame", earned),))), Options()).parts
    bands, _ = record_bands(sheet, Look(186, "plain", "#000080", "#eeeeee"))
    small = [mark for mark in bands[-1].marks if isinstance(mark, Rect) and mark.width == mark.height < 3]
    assert sum(mark.fill == "#000080" for mark in small) == filled


def test_a_team_of_sixteen_fits_both_sides_of_a_sheet():
    stats = line("Runner", "stats", MA="6", ST="3", AG="3+", AV="9+", Skills="Block, Dodge, Sure Hands", Fame="")
    team = [Individual(ForceUnit("Runner", profiles=(stats,), line=n), tallies=(Count("Fame", 0),)) for n in range(16)]
    pages = printed(record_of(*team))
    assert len(pages) == 2
    assert "".join(page.text for page in pages).count("MASTAGAV633+9+SkillsBlock,Dodge,SureHandsGear") == 16


@pytest.mark.parametrize(("paper", "theme"), [("a4", "science-fiction"), ("letter", "fantasy")])
def test_nothing_is_lost_or_overprinted_however_much_there_is(paper, theme):
    long = "Unpronounceable" * 5
    wide = line("Ogre", "stats", **{f"S{n}": "10+" for n in range(20)})
    tallies = tuple(Count(name, 1_000_000) for name in (long, "Kills", "Λάφυρα", long[:40], "Feuds", "Oaths"))
    gear = tuple(f"Trinket {n}." for n in range(250))
    crowded = Individual(ForceUnit(long, nickname=f"Λόχος <b> {long}", profiles=(wide,), line=1), gear, "", tallies)
    dead = tuple(f"Soul {n}." for n in range(40))
    record = record_of(crowded, Individual(pikes(2)), Individual(stars(3)), resources=tallies * 2, dead=dead)
    pages = printed(record, paper=paper, theme=theme)
    text = "".join(page.text for page in pages)
    assert all(squeezed(each) in text for each in (*dead, "Λόχος <b>", "S19", "10 models", "Skills (Nob) Duck"))
    assert text.count("Trinket") == 250
    for page in pages:
        assert_legible(page, 8)
