"""In each language that the site speaks, every printout keeps its letters apart and its words whole."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils import translation

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.sheets.plans import RosterSheet
from armybuilder.printing.plan import plan
from armybuilder.printing.print_options import PARTS
from armybuilder.printing.records import Count, Individual, Record, record_job
from armybuilder.printing.subjects import roster_subject
from armybuilder.printing.tables import TableColumn, table_job
from tests.events.club import Club
from tests.helpers import SC, army
from tests.house.marked import house_army
from tests.pdfs import assert_legible, cards_of, pages_of, split_words
from tests.printing.armies import host, job_for, line, pikes, reeve, stars

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
_FOR_ANY_GAME = ("roster", "summary", "cards", "tokens")


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES if code != "en"])
def language(request):
    with translation.override(request.param):
        yield request.param


def our_words(language):
    path = Path(settings.LOCALE_PATHS[0], translation.to_locale(language), "LC_MESSAGES", "django.mo")
    texts = (text for entry in polib.mofile(str(path)) for text in (entry.msgstr, *entry.msgstr_plural.values()))
    return set(re.findall(r"[^\W\d_]+", " ".join(texts)))


def assert_whole(pdf, language):
    vocabulary = our_words(language)
    for page in pages_of(pdf):
        assert_legible(page, 4)
        assert split_words(page, vocabulary) == []


def test_a_word_that_is_split_is_found():
    word, columns = "Wolfeschlegelsteinhausenbergerdorff", [TableColumn("Player")] * 6
    job = table_job(event="Fen Cup", title="Standings", columns=columns, rows=[[word] * 6], options=Options())
    (page,) = pages_of(pdf_of(job))
    assert split_words(page, {word, "Player", "Standings"}) == [word] * 6


def test_an_authored_games_pack(language):
    roster = army(SC, "Scenario: Annihilation!", "Limit: 10", "3x Marine", "Ghost", "Medivac", "Thor")
    subject = roster_subject(roster, share_url="https://club.example/shared/abc/", is_outdated=True)
    parts = tuple(part for part in PARTS if part != "reference-cards")
    assert_whole(pdf_of(plan("pack", subject, Options(parts=parts, backs=True))), language)
    for card in cards_of(pdf_of(plan("cards", subject, Options()))):
        assert_legible(card, 2.5)


def test_a_community_games_pack_with_house_rules(language):
    subject, options = roster_subject(house_army("community")), Options(size="poker", theme="fantasy")
    job = plan("pack", subject, replace(options, parts=_FOR_ANY_GAME))
    sheets = [job_for("roster", host(pikes(1), stars(2), style=style)).parts[0] for style in ("team", "regiments")]
    assert all(isinstance(sheet, RosterSheet) for sheet in sheets)
    assert_whole(pdf_of(replace(job, parts=(*job.parts, *sheets))), language)
    for card in cards_of(pdf_of(plan("cards", subject, options))):
        assert_legible(card, 2.5)


def test_a_record_sheet(language):
    wide = line("Reeve", "stats", **{f"S{number}": "10+" for number in range(13)})
    hero = Individual(replace(reeve(1), profiles=(wide,)), ("Axe",), "captured", (Count("Fame", 7),), ("Sly",))
    resources = tuple(Count(name, 3) for name in ("Eels", "Peat", "Salt"))
    record = Record(host(hero.unit), "Fen War", "Ann", Decimal(65), resources, Decimal(112), individuals=(hero,))
    assert_whole(pdf_of(record_job(replace(record, extras=("Boat",)), Options(theme="fantasy"))), language)


def test_an_events_sheets(language):
    club = Club()
    for name in ("Wren", "Rook", "Featherstonehaugh"):
        club.enter(name, "Marine")
    club.pair()
    for route in ("standings.pdf", "rounds/1/pairings.pdf", "rounds/1/slips.pdf"):
        assert_whole(club.organiser.get(f"{club.path}{route}?language={language}").content, language)
