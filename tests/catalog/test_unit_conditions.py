"""The When column of the Units sheet."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from catalog.rules.errors import InputError
from catalog.spreadsheets.export import export_units
from tests.catalog.workbooks import assert_copy_is_whole, content_of, imported, workbook
from tests.helpers import army, codes

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def moor(when, **sheets):
    units = [["Name", "Cost", "When"], ["Hounds", 5, when], ["Huntsman", 20], ["Wolf", 9]]
    return workbook(Game=[["Setting", "Value"], ["Title", "Moor"], ["Currency", "pts"]], Units=units, **sheets)


def test_a_unit_is_taken_only_where_all_its_conditions_hold():
    imported(moor("roster has Huntsman; roster lacks Wolf"))
    assert army("moor", "Huntsman", "2x Hounds").force.legal
    assert codes(army("moor", "Huntsman", "Hounds", "Wolf").force) == ["too-many"]
    (finding,) = army("moor", "Hounds").force.findings
    assert finding.message == "Hounds can be taken only if the roster has Huntsman. Remove Hounds, or add Huntsman."


def test_an_export_has_them_in_the_same_cell_and_nowhere_else():
    data = moor("roster has Huntsman; roster lacks Wolf", Limits=[["At most", "Unit"], [2, "Wolf"]])
    imported(data)
    exported, remarks = export_units(content_of("moor"), "xlsx"), []
    book = load_workbook(BytesIO(exported))
    assert "roster has Huntsman; roster lacks Wolf" in [cell.value for cell in book["Units"][2]]
    assert book["Limits"].max_row == 2
    assert imported(data, remarks) == imported(exported, remarks) == remarks == []
    assert_copy_is_whole("moor")


def test_the_cell_can_be_changed_and_cleared():
    imported(moor("roster has Huntsman"))
    imported(moor("roster has Wolf"))
    assert army("moor", "Wolf", "Hounds").force.legal and not army("moor", "Huntsman", "Hounds").force.legal
    remarks = []
    imported(moor(None, Limits=[["At most", "Unit"]]), remarks)
    assert "Hounds would lose a condition" in remarks[0] and "not in the workbook" not in "".join(remarks)
    assert army("moor", "Hounds").force.legal and content_of("moor")["condition"] == []


def test_a_blank_cell_leaves_a_limit_that_was_entered_as_one():
    imported(moor(None, Limits=[["At most", "Unit", "When"], [0, "Hounds", "roster lacks Huntsman"]]))
    assert imported(moor(None)) == []
    assert not army("moor", "Hounds").force.legal


def test_a_slip_is_reported_at_its_cell():
    with pytest.raises(InputError, match=r"Units sheet, row 2, column When: .*Huntsman"):
        imported(moor("roster has Huntsmn"))
