"""What cards and sheets have in common: any text prints whole, and both say the same of a unit."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from io import BytesIO

import pikepdf
import pytest

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.text.spans import BOLD, Style, styled
from armybuilder.printing.paper.text.wrapping import wrapped
from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import Rule
from tests.pdfs import assert_legible, cards_of, pages_of, squeezed, text_of
from tests.printing.armies import host, job_for, line, pikes, reeve

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
SCRIPTS = "😀 Ёжик Λόχος رمح end"  # those that the fonts of a plain server have


def test_a_word_that_changes_style_stays_whole_and_an_accent_stays_with_its_letter():
    lines = wrapped([styled("aaaa bbbb", 9, BOLD), styled(", c", 9)], Style(9, BOLD).width_of("aaaa bbbb"))
    assert ["".join(text for text, _ in each) for each in lines] == ["aaaa", "bbbb, c"]
    assert all(text.startswith("e") for ((text, _),) in wrapped([styled("e\u0301" * 40, 9)], 10))


@pytest.mark.parametrize(("kind", "size"), [("cards", "poker"), ("cards", "sheet"), ("roster", ""), ("summary", "")])
def test_other_scripts_a_huge_word_and_a_huge_rule_print_whole(kind, size):
    words = [f"w{number}x" for number in range(1500)]
    notes = f"{SCRIPTS} {'Q' * 600} {' '.join(words)}"
    unit = pikes(1, name=SCRIPTS, weapons=(line("Pike", "weapon", "Blades", Harm="2", Notes=notes),))
    text = text_of(pdf_of(job_for(kind, host(unit), size=size)))
    assert not Counter(squeezed(SCRIPTS * 2)) - Counter(text)
    assert text.count("Q") == 600 and all(word in text for word in words)


@pytest.mark.parametrize(("kind", "style"), [("cards", ""), ("roster", ""), ("roster", "team")])
def test_a_corrected_line_says_so(kind, style):
    force = host(pikes(1, figures=8, usual_figures=10, wounds_each=2), reeve(2), style=style)
    text = text_of(pdf_of(job_for(kind, force)))
    assert "Correctedto8models" in text and "Correctedto2woundsamodel" in text and text.count("Corrected") == 2


@pytest.mark.parametrize("kind", ["cards", "roster"])
def test_a_regiment_of_one_piece_has_boxes_to_count_its_harm(kind):
    horde = ForceUnit("Horde", profiles=(line("Horde", "stats", Nerve="19/22"),))
    text = text_of(pdf_of(job_for(kind, host(horde, style="regiments"))))
    assert "12345678910" in text and "282930" in text


def test_no_printout_names_a_currency_that_is_zero():
    costs = (("Renown", Decimal(0)), ("Favour", Decimal(3)))
    force = replace(host(reeve(1, other_costs=costs)), costs=(("pts", Decimal(45)), *costs), checked=False)
    text = text_of(pdf_of(job_for("pack", force, parts=("roster", "summary", "cards", "tokens"))))
    assert "Favour" in text and "Renown" not in text


def test_the_roster_sheets_glossary_has_tables():
    marked = "Roll **once**.\n\n| D6 | Result |\n|---|---|\n| 1-3 | Sinks |\n| 4+ | Wades on |\n\nThen stop."
    (page,) = pages_of(pdf_of(job_for("roster", host(pikes(1, rules=(Rule("Ford", "plain", marked),))))))
    assert all(text in page.text for text in ("Ford:Rollonce.", "D6Result", "1-3Sinks", "4+Wadeson", "Thenstop."))
    lefts = [page.chars[page.text.index(word)]["x0"] for word in ("Result", "Sinks", "Wades")]
    assert "|" not in page.text and max(lefts) - min(lefts) < 1.5
    assert_legible(page, 8)


def test_many_lists_embed_no_more_fonts_than_one():
    def fonts(job):
        with pikepdf.open(BytesIO(pdf_of(job))) as pdf:
            return sum(isinstance(each, pikepdf.Dictionary) and "/FontFile2" in each for each in pdf.objects)

    one = job_for("roster", host(pikes(1)))
    others = [job_for("roster", host(pikes(1, models))).parts[0] for models in (5, 6, 7)]
    assert fonts(replace(one, parts=(*one.parts, *others))) == fonts(one) > 0


def test_a_card_that_is_printed_again_has_the_size_of_its_joined_deck():
    rules = [(Rule(name, f"{name} holds fast. " * 28),) for name in ("Oak", "Elm")]
    force = host(replace(reeve(1, rules=rules[0]), name="Guard"), reeve(2, rules=rules[1], joins=1), pikes(3))

    def width(**options):
        left, _, right, _ = cards_of(pdf_of(job_for("cards", force, **options)))[0].box
        return round(right - left)

    assert width(joined=True, only=("Pikes",)) == width(joined=True) > width()
