"""Workbooks saved as .ods."""

import zipfile
from io import BytesIO

import pytest

from catalog.rules.errors import InputError
from catalog.spreadsheets.cells import Unreadable
from catalog.spreadsheets.reading import read_sheets

pytestmark = pytest.mark.database_free
SPACES = " ".join(
    f'xmlns:{name[:2]}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def cell(text, attributes=""):
    return f"<ta:table-cell {attributes}><te:p>{text}</te:p></ta:table-cell>"


def row(*cells, times=1):
    return f'<ta:table-row ta:number-rows-repeated="{times}">{"".join(cells)}</ta:table-row>'


def document(*rows):
    out, sheet = BytesIO(), f'<ta:table ta:name="Units">{"".join(rows)}</ta:table>'
    with zipfile.ZipFile(out, "w") as archive:
        body = f"<of:body><of:spreadsheet>{sheet}</of:spreadsheet></of:body>"
        archive.writestr("content.xml", f"<of:document-content {SPACES}>{body}</of:document-content>")
    return out.getvalue()


def test_cells_read_as_they_do_in_xlsx():
    first = [
        cell("Reed<te:s/><te:span>Wader</te:span>"),
        cell("Mire", 'ta:number-rows-spanned="2"'),
        cell("1.500", 'of:value-type="float" of:value="1500" ta:number-columns-repeated="2"'),
        cell("3+", 'of:value-type="float" of:value="3"'),
        cell("25,00 %", 'of:value-type="percentage" of:value="0.25"'),
        cell("WAHR", 'of:value-type="boolean" of:boolean-value="true"'),
        cell("01/05/26", 'of:value-type="date"'),
    ]
    blank = row(cell("", 'ta:number-columns-repeated="16384"'), times=1_000_000)
    (sheet,) = read_sheets(document(row(cell("Name")), row(times=3), row(*first), row(cell("Heron")), blank))
    (number, cells), (_, below) = sheet.rows
    assert (number, cells[:7]) == (5, ["Reed Wader", "Mire", "1500", "1500", "3+", "25%", "True"])
    assert isinstance(cells[7], Unreadable) and below[:2] == ["Heron", "Mire"]


@pytest.mark.parametrize(("rows", "said"), [(row(cell("Heron"), times=10**9), "10,000 rows"), ("<oops>", "damaged")])
def test_too_many_rows_and_damage_are_refused(rows, said):
    with pytest.raises(InputError, match=said):
        read_sheets(document(row(cell("Name")), rows))
