"""Choosing what is printed and how, on the command line, in the API and on the Print page."""

from dataclasses import replace

import pytest
from lxml import html

from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.pieces import pieces_of
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject, roster_subject
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from tests.helpers import SC, SST, TI, army, imported, listing
from tests.pdfs import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def planned(kind, *lines, game=SC, **options):
    return plan(kind, roster_subject(army(game, *lines)), Options(**options))


def titles(job):
    return [part.title for part in job.parts]


def test_the_theme_is_the_games_until_another_is_chosen():
    subject = Subject((replace(army(SC, "Marine").force, theme="fantasy"),))
    assert plan("roster", subject, Options()).options.theme == "fantasy"
    job = plan("roster", subject, Options(theme="Science Fiction"))
    sheet, _footer = pieces_of(job)
    assert sheet.job.options.theme == "science-fiction"


def test_a_pack_holds_the_chosen_parts_in_its_own_order():
    assert titles(planned("pack", "Marine", parts=("Tokens, cards", "odds"))) == ["Cards", "Tokens", "Odds"]


def test_a_unit_is_found_as_it_was_typed():
    job = planned("cards", "Marine", 'Ghost "Nova"', "Siege Tank", only=("siege tanks", "Nova"))
    assert job.options.only == ("Siege Tank", "Nova")


def test_the_wounds_column_is_one_that_holds_whole_numbers():
    eel = ForceUnit("Eel", profiles=(Profile("Eel", (Stat("Slither", '6"'), Stat("Grit", "3"))),))
    subject = Subject((Force("", "fen", "Fen", "1", (eel,), checked=False),))
    assert plan("roster", subject, Options(wounds="grit")).options.wounds == "Grit"
    with pytest.raises(InputError, match=r"“Slither”\. Choose from Grit"):
        plan("roster", subject, Options(wounds="Slither"))


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (SC, "cards --theme gothic", "plain, science-fiction, fantasy or historical"),
        (SC, "cards --only Marien", "Did you mean Marine?"),
        (SC, "pack --parts cards,rooster", "Did you mean roster?"),
        (SC, "cards --parts roster", "Only a pack"),
        (SC, "pack --parts roster --only Marine", "a print that has cards"),
        (SC, "cards --blanks 91", "from 0 to 90"),
        (SC, "cards --blanks -1", "from 0 to 90"),
        (SC, "cards --wounds HP", "its own boxes"),
        (TI, "pack --parts cards,odds", "no attack roll"),
    ],
)
def test_a_wrong_choice_is_refused_by_name(run, game, arguments, message):
    kind, *flags = arguments.split()
    result = run(
        "print", kind, "list.txt", "-o", "o.pdf", *flags, text=listing(game, "Marine" if game == SC else "Scout")
    )
    assert result.status == 2 and message in result.err


def test_the_api_takes_the_same_choices(client):
    def post(query):
        return client.post(f"/api/v1/print?{query}", listing(SC, "Marine"), content_type="text/plain")

    text = text_of(post("parts=roster,tokens&theme=plain").content)
    assert "Tokens" in text and "Turntrack" not in text
    assert "no unit in this list called “Thor”" in post("only=Marine&only=Thor").json()["detail"]


def test_the_page_leaves_out_what_it_hides(client):
    path = imported(client, SC, "Marine", "Ghost") + "print/"

    def options(query):
        form = client.get(f"{path}?{query}").context["order"].form
        return form.options() if form.is_valid() else form.errors

    assert options("").parts == ()
    chosen = "parts=&parts=cards&parts=odds&only=Ghost&blanks=2"
    pack, cards, odds = (options(f"kind={kind}&{chosen}") for kind in ("pack", "cards", "odds"))
    assert (pack.parts, pack.only, pack.blanks) == (("cards", "odds"), (), 2)
    assert (cards.parts, cards.only, cards.blanks) == ((), ("Ghost",), 2)
    assert (odds.parts, odds.only, odds.blanks) == ((), (), 0)
    assert options("kind=pack&parts=") == {"parts": ["Tick at least one."]}


def test_a_scenarios_print_page_leads_back_to_the_game(client):
    page = html.fromstring(client.get(f"/games/{SST}/print/?scenario=under-siege").text)
    assert page.xpath("//a[@class='back']/text()") == ["Back to the game"]
