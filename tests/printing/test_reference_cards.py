"""The deck of reference cards."""

from dataclasses import replace
from pathlib import Path

import pytest

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import deck_size_of, parts_for, plan
from armybuilder.printing.subjects import roster_subject
from catalog.rules.errors import MAX_CARDS, InputError
from catalog.rules.presentation import Presentation
from catalog.rules.reference_cards import ReferenceCard
from tests.helpers import SC, army, bundled, form_values, imported, listing
from tests.house.reference_cards import BRACE, DASH, LURK, PARRY, give_cards, pack_of_cards
from tests.pdfs import assert_legible, cards_of, pages_of, runs_through, squeezed

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
KIND = "reference-cards"


def subject_with(*cards):
    return replace(roster_subject(army(SC, "Marine")), reference_cards=cards)


def test_a_rosters_cards_print_by_kind_with_their_costs(run):
    give_cards(BRACE, DASH, PARRY, LURK)
    assert run("print", KIND, "list.txt", "-o", "out.pdf", text=listing(SC, "Marine")).status == 0
    brace, parry, dash = cards_of(Path("out.pdf").read_bytes())
    assert brace.text.lower().startswith(
        squeezed("brace terran 1 cp melee when: a foe charges. effect: nobody is push")
    )
    assert parry.text.startswith("Parry") and "•Climb<b>freely</b>." in dash.text
    assert max(dash.chars, key=lambda char: char["size"])["text"] == "2"


@pytest.mark.parametrize(
    ("size", "theme"), [("poker", "fantasy"), ("tarot", "historical"), ("index", "plain"), ("sheet", "science-fiction")]
)
def test_no_word_is_lost_however_long(size, theme):
    text = " ".join(f"word{n}" for n in range(480))
    long = ReferenceCard("Wide " * 15 + "end", "Two tokens or a hero", "LONG " * 15, f"Effect: {text}", "Elk; " * 39)
    foreign = ReferenceCard("Держать строй", "2 ОК", "Ход", "Когда: Отряд стоит на месте.\n" + "w" * 90)
    cards = cards_of(pdf_of(plan(KIND, subject_with(long, foreign), Options(size=size, theme=theme))))
    for card in cards:
        assert_legible(card, 2)
        assert min(char["size"] for char in card.chars) > 6.9
    for words in (long.name, long.kind, text, "Отряд стоит на месте.", "w" * 90):
        assert runs_through(words, cards)
    assert squeezed(long.cost) in cards[0].text and cards[0].text.count("Elk") == 39
    assert len(cards) > 2 or size == "sheet"


def test_in_a_pack_they_are_poker_cards_beside_a_games_datasheets():
    subject = subject_with(BRACE)
    shown_as = Presentation(card_size="sheet", parts=("cards",))
    subject = replace(subject, forces=(replace(subject.force, presentation=shown_as),))
    assert list(parts_for(subject)) == ["cards", KIND]
    job = plan("pack", subject, Options())
    assert [card.size[0] for card in cards_of(pdf_of(job))] == [186, 63] and deck_size_of(job) == "sheet"
    assert deck_size_of(plan(KIND, subject, Options())) == ""
    ganged = pages_of(pdf_of(plan("pack", subject, Options(backs=True, print_shop=True))))
    assert [page.size for page in ganged] == [(210, 297)] * 4 and "Brace" in ganged[2].text


def test_they_count_towards_the_most_cards_in_a_pdf():
    subject = subject_with(*(ReferenceCard(f"Card {n}") for n in range(MAX_CARDS)))
    assert len(plan(KIND, subject, Options()).parts[0].cards) == MAX_CARDS
    with pytest.raises(InputError, match=f"at most {MAX_CARDS} different cards, and this has {MAX_CARDS + 1}"):
        plan("pack", subject, Options())


def test_the_print_page_offers_them_and_a_game_prints_its_whole_deck(client):
    give_cards(BRACE, LURK)
    page = client.get(f"{imported(client, SC, 'Marine')}print/")
    assert page.text.count(f'value="{KIND}"') == 2  # as a kind, and as a part
    assert len(cards_of(client.get(f"/games/{SC}/print/download.pdf?kind={KIND}").content)) == 2


def test_a_pack_of_cards_alone_offers_just_those_in_its_games_theme(client):
    path = f"/games/{pack_of_cards(SC, BRACE, LURK).slug}/print/"
    page = client.get(path)
    assert form_values(page, "kind")["theme"] == [bundled(SC).theme] and page.text.count('name="kind"') == 1
    printed = client.get(f"{path}download.pdf")
    assert len(cards_of(printed.content)) == 2 and "ploys" in printed["Content-Disposition"].lower()
