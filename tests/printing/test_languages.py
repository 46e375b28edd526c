"""Which language a printout is in, and that nothing kept from one language shows in another."""

import json
from dataclasses import replace
from decimal import Decimal
from io import BytesIO

import pikepdf
import pytest
from django.test import Client
from django.utils import translation

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.drawing import writing
from armybuilder.printing.paper.drawing.marks import Line
from armybuilder.printing.paper.fonts import is_usual
from armybuilder.printing.paper.text.spans import styled
from catalog.rules.game_parts import Rule
from tests.campaigns.club import Club as CampaignClub
from tests.events.club import Club
from tests.helpers import SC, army, imported, listing
from tests.languages.compiling import compile_into, entry, only_this_german, speaking
from tests.languages.pseudo import speak
from tests.pdfs import assert_legible, pages_of, printed, squeezed, text_of
from tests.printing.armies import host, job_for, pikes, reeve
from tests.printing.print_page import job_of, sent

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
GERMAN = {
    "50 mm at actual size": "50 mm in Originalgröße",
    "was %(usual)s": "vorher %(usual)s",
    "revision %(number)s": "Version %(number)s",
    "%(name)s: cards": "%(name)s: Karten",
    "This roster is empty, so there are no cards to print.": "Diese Liste ist leer.",
    "unnamed-roster|%(faction)s roster": "Liste der %(faction)s",
    "table.weapon|Weapon": "Waffe",
    "Record sheet": "Kampagnenbogen",
    "printout.roster|Roster sheet": "Listenblatt",
    "size.total|%(total)s": "insgesamt %(total)s",
    "verdict.not-legal|Not legal": "Nicht legal",
    "over-limit|%(over)s over the limit of %(limit)s.": "%(over)s über dem Limit von %(limit)s.",
}
OVER, TOO_DEAR = "0,5 pts über dem Limit von 12,5.", listing(SC, "Limit: 12.5", "Marine")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    compile_into(made := tmp_path_factory.mktemp("locale"), "de", only_this_german(GERMAN))
    return made


@pytest.fixture(autouse=True)
def a_little_german(folder):
    with speaking(folder, {"en": "English", "de": "Deutsch"}):
        yield


def language_of(pdf):
    with pikepdf.open(BytesIO(pdf)) as opened:
        return str(opened.Root.Lang)


def test_kept_pieces_and_workers_serve_each_language_its_own():
    roster = army(SC, "Scenario: Annihilation!", "Marine")
    english = text_of(printed("cards", roster))
    with translation.override("de"):
        german = text_of(printed("cards", roster))
    again = text_of(printed("cards", roster, paper="letter", backs=True))
    for ours, theirs in (
        ("was", "vorher"),
        ("revision", "Version"),
        ("Weapon", "Waffe"),
        ("atactualsize", "Originalgröße"),
    ):
        assert ours in english and ours in again and theirs in german
        assert ours not in german and theirs not in again


def test_a_job_is_drawn_in_the_language_that_it_was_planned_in():
    force = replace(host(pikes(1, wounds="2"), reeve(2)), total=Decimal("12500.5"))
    with translation.override("de"):
        job = job_for("pack", force, parts=("roster", "cards"))
    pdf = pdf_of(job)
    assert "insgesamt12.500,5pts" in text_of(pdf) and "Originalgröße" in text_of(pdf)
    with pikepdf.open(BytesIO(pdf)) as opened, opened.open_outline() as outline:
        assert (opened.Root.Lang, outline.root[0].title) == ("de", "Listenblatt")


def test_a_corrected_translation_makes_kept_pieces_stale(tmp_path):
    with speaking(tmp_path, {"en": "English", "de": "Deutsch"}):
        for ruler in ("Maßstab", "Lineal von 50 mm"):
            compile_into(tmp_path, "de", [entry(None, "50 mm at actual size", ruler)])
            job = replace(job_for("tokens", host(reeve(1))), language="de")
            assert squeezed(ruler) in text_of(pdf_of(job))


@pytest.mark.parametrize("theme", ["science-fiction", "fantasy"])
def test_german_french_and_spanish_are_written_directly(theme):
    text = "Größe „Äöü“ Œuf «\xa0cœur à côté\u202f!\xa0» ¿Señal? ¡Él!"
    assert is_usual(text) and not writing._is_laid_out(Line(0, 0, 0, 0, (styled(text, 9),)))
    force = replace(host(pikes(1, name="Œil Größe\u202f!", rules=(Rule("Ñu", text),))), name=text)
    for kind in ("roster", "cards"):
        (page,) = pages_of(pdf_of(job_for(kind, force, theme=theme)))
        assert squeezed(text) in page.text and "ŒilGröße!" in page.text
        assert_legible(page, 4)


def test_the_print_page_follows_its_language_until_another_is_chosen(client, settings):
    path = imported(client, SC, "Marine") + "print/"

    def language(page_language):
        return job_of(speak(client, page_language).get(path)).language

    sent(client, client.get(path), "progress", kind="cards")
    assert [language("de"), language("en")] == ["de", "en"]
    answer = sent(client, client.get(path), "download.pdf", kind="cards", language="de")
    assert language_of(answer.content) == "de" and "Karten.pdf" in answer["Content-Disposition"]
    assert "Version" in text_of(answer.content) and language("en") == "de"
    page = client.get(path)
    assert page.context["is_tuned"] and "Originalgröße" not in page.text
    settings.LANGUAGES = [("en", "English")]
    assert language("en") == "en"


def test_a_refusal_is_in_the_pages_language(client):
    path = imported(client, SC) + "print/download.pdf?kind=cards&language="
    assert "This roster is empty" in client.get(f"{path}de").text
    assert "Diese Liste ist leer" in speak(client, "de").get(f"{path}en").text
    assert "Language of the printout: Select a valid choice. tlh" in speak(client, "en").get(f"{path}tlh").text


def test_an_events_and_a_campaigns_pdfs_follow_the_page_or_their_address():
    club, player = Club(), CampaignClub().founded("Crows")
    club.enter("Wren", "Marine")
    player.client.get(f"{player.builder}print/progress?language=de")
    for client, path in ((club.organiser, f"{club.path}lists.pdf"), (player.client, f"{player.path}record.pdf")):
        answers = client.get(path), client.get(f"{path}?language=de"), speak(client, "de").get(path)
        assert [language_of(answer.content) for answer in answers] == ["en", "de", "de"]
        assert client.get(f"{path}?language=tlh").status_code == 400
    assert "Kampagnenbogen".lower() in text_of(answers[1].content).lower()


def test_a_cards_picture_is_kept_only_under_an_address_that_names_its_language(client):
    path = f"/games/{SC}/units/marine/"
    assert "card.webp?language=de" in speak(Client(), "de").get(path).text
    english, german = client.get(f"{path}card.webp"), client.get(f"{path}card.webp?language=de")
    assert english.content != german.content == speak(client, "de").get(f"{path}card.webp").content
    assert "no-cache" in english["Cache-Control"] and "max-age" in german["Cache-Control"]


def test_the_commands_speak_a_language_only_if_asked(run, tmp_path):
    english = run("validate", "list.txt", "--json", text=TOO_DEAR).out
    with translation.override("de"):
        assert run("validate", "list.txt", "--json").out == english
    told = run("validate", "list.txt", "--language", "de")
    assert told.status == 1 and f"12,5 pts. Nicht legal.\n- {OVER}" in told.out
    report = json.loads(run("validate", "list.txt", "--json", "--language", "de").out)
    assert report["findings"][0].pop("message").startswith(OVER) and report["limit"] == 12.5
    assert OVER in run("print", "roster", "list.txt", "-o", "out.pdf", "--language", "de_AT").err
    sheet = text_of((tmp_path / "out.pdf").read_bytes())
    assert squeezed(OVER) in sheet and "ListederTerran" in sheet
    refused = run("validate", "list.txt", "--language", "tlh")
    assert (refused.status, refused.err) == (2, "There is no language “tlh” here. There are: en, de.\n")


def test_the_api_speaks_a_language_only_if_asked():
    def post(route, accepted="de"):
        return speak(Client(), accepted).post(f"/api/v1/{route}", TOO_DEAR, content_type="text/plain")

    for route in ("validate", "print?kind=roster"):
        assert post(route).content == post(route, "en").content
    assert post("validate?language=de-AT", "en").json()["findings"][0]["message"].startswith(OVER)
    assert squeezed(OVER) in text_of(post("print?kind=roster&language=de", "en").content)
    for route in ("validate", "print"):
        refused = post(f"{route}?language=tlh")
        assert refused.status_code == 400 and "no language “tlh”" in refused.json()["detail"]
