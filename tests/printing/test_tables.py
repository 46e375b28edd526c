"""An event's tables and result slips."""

import pytest

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.drawing.marks import Line, Look
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.sheets.table_bands import table_bands
from armybuilder.printing.tables import Slip, SlipSide, TableColumn, slips_job, table_job
from tests.pdfs import assert_legible, box_of, pages_of, squeezed

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]

COLUMNS = (
    TableColumn("Place", is_number=True),
    TableColumn("Player", is_bold=True),
    TableColumn("Luck", is_number=True),
)
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 3


def table(rows, **options):
    job = table_job(
        event="Fen Cup", title="Standings", stage="Round 2", columns=COLUMNS, rows=rows, options=Options(**options)
    )
    return pages_of(pdf_of(job))


def slips(names, **options):
    each = [Slip(str(number), tuple(map(SlipSide, own))) for number, own in enumerate(names, 1)]
    return pages_of(pdf_of(slips_job(event="Fen Cup", stage="Round 2", slips=each, options=Options(**options))))


def test_a_long_table_repeats_its_head_and_loses_no_name():
    names = [LONG, "Λόχος <b>", *(f"Player {number}." for number in range(254))]
    pages = table([(str(place), name, "3") for place, name in enumerate(names, 1)], paper="letter", theme="fantasy")
    assert len(pages) > 1
    for page in pages:
        assert "PlacePlayerLuck" in page.text and "FenCup·Standings·Round2" in page.text
        assert_legible(page, 8)
    text = "".join(page.text for page in pages)
    assert [text.count(squeezed(name)) for name in names] == [1] * 256


def test_a_short_table_is_in_large_type_with_its_decimal_points_in_line():
    (page,) = table([("1", "Ann", "17"), ("2", "Bo", "7.25"), ("3", "Cy", "117.1")])
    units = [char for char in page.chars if char["text"] == "7"]
    assert [round(char["size"]) for char in units] == [16] * 3
    rights = [box_of(char)[2] for char in units]
    assert max(rights) - min(rights) < 0.05


def test_one_long_surname_is_not_broken_for_the_sake_of_another_column():
    columns = (TableColumn("Player"), TableColumn("Faction"))
    rows = [(name, "Hill Clans of the North, " * 5) for name in ("Featherstonehaugh", *["Jo"] * 20)]
    job = table_job(event="Fen Cup", title="Standings", columns=columns, rows=rows, options=Options())
    bands = table_bands(job.parts[0], Look(186, "plain", "#000080", "#eeeeee"), 11)
    assert "Featherstonehaugh" in [mark.spans[0][0] for mark in bands[1].marks if isinstance(mark, Line)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_five_slips_share_a_page_and_each_is_whole(paper):
    pages = slips([(f"Ann {number}", f"Bo {number}") for number in range(1, 8)], paper=paper)
    assert [page.text.count("PlayerScoreWonDrewLostSignature") for page in pages] == [5, 2]
    assert "FenCupRound2Table6PlayerScoreWonDrewLostSignatureAnn6Bo6" in pages[1].text


def test_a_slip_grows_for_long_names_and_many_sides():
    crowd = [f"Player {number}." for number in range(30)]
    pages = slips([(LONG, "Λόχος"), crowd], theme="science-fiction", ink_saver=True)
    text = "".join(page.text for page in pages)
    assert all(squeezed(name) in text for name in (LONG, "Λόχος", *crowd))
    for page in pages:
        assert_legible(page, 8)
