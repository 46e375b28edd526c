"""Sheets that are drawn directly: breaking lines, turning pages, and letters that our own font lacks."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import Line
from armybuilder.printing.paper.drawing.paging import Margins, paged
from armybuilder.printing.paper.text.spans import BOLD, styled, width_of
from armybuilder.printing.paper.text.wrapping import wrapped
from catalog.rules.themes import THEMES
from tests.pdfs import assert_legible, pages_of, squeezed, text_of
from tests.printing.armies import host, job_for, pikes

MARGINS = Margins(top=10, side=10, bottom=10, stray=40)


@given(st.lists(st.text("Wil,é語 \n\t", max_size=60), max_size=4), st.integers(8, 80))
def test_lines_hold_every_letter_and_none_is_too_wide(texts, room):
    lines = wrapped([styled(text, 9, BOLD, is_framed=place == 1) for place, text in enumerate(texts)], room)
    assert squeezed("".join(text for line in lines for text, _ in line)) == squeezed("".join(texts))
    assert all(width_of(*line) <= room + 0.02 for line in lines)


def band_of(lines, **more):
    band = Band(**more)
    band.write([styled("\n".join(["word"] * lines), 9)], 0, 0, 50)
    return band


@given(st.lists(st.tuples(st.integers(1, 200), st.sampled_from([0, 90])), max_size=6))
def test_pages_hold_every_line_above_the_margin(sizes):
    pages = paged([band_of(lines, column_step=step) for lines, step in sizes], 30, 297, MARGINS)
    feet = [y + mark.y + mark.height for page in pages for _, y, band in page.bands for mark in band.marks]
    assert len(feet) == sum(lines for lines, _ in sizes) and max(feet, default=0) <= 287.01


def test_a_tables_head_is_repeated_and_never_left_alone():
    head = band_of(1, stays_with_next=True)
    pages = paged([band_of(62), head, *(band_of(10, head=head) for _ in range(9))], 30, 297, MARGINS)
    assert [page.bands[0][2] is head for page in pages] == [False, True, True]
    assert len(pages[0].bands) == 1 and isinstance(head.marks[0], Line)


@pytest.mark.django_db
@pytest.mark.database_free
@pytest.mark.parametrize("theme", THEMES)
def test_every_further_letter_is_written_as_itself(theme):
    letters = "".join(letter for letter in map(chr, [*range(0xC0, 0x17F), *range(0x400, 0x460)]))
    role = letters[:80].replace("×", "") + letters[-96:]
    force = host(pikes(1, role=role, note=" ".join(letters.replace("\u0149", ""))))
    text = text_of(pdf_of(job_for("roster", force, theme=theme)))
    assert squeezed(role) in text and squeezed(force.units[0].note) in text


@pytest.mark.django_db
@pytest.mark.database_free
def test_a_line_in_another_script_is_laid_over_its_page_and_stays_text():
    units = (*(pikes(n, name=f"Company {n}") for n in range(1, 20)), pikes(20, name="Λόχος <b>"))
    pages = pages_of(pdf_of(job_for("roster", replace(host(*units), name="Στρατός"))))
    assert "Στρατός" in pages[0].text and "Λόχος<b>" in pages[1].text
    for page in pages:
        assert_legible(page, 8)
