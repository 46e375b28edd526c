"""Making workbooks, importing them, and reading back what they made."""

from io import BytesIO

from openpyxl import Workbook

from catalog.content.diff import changes
from catalog.content.importer import apply_import
from catalog.content.tables import read_content
from catalog.models import Game
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.layout import is_of_scenario
from catalog.spreadsheets.merge import GameWorkbook


def workbook(**sheets):
    book, out = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def imported(data, remarks=None):
    plan = GameWorkbook(data).plan(print if remarks is None else remarks.append)
    apply_import(plan)
    return [str(change) for change in plan.changes]


def content_of(slug):
    return read_content(Game.objects.get(slug=slug))


def assert_copy_is_whole(slug):
    content = content_of(slug)
    content["game"][0]["slug"] = "copy"
    imported(export_units(content, "xlsx"))
    content.update(scenario=[], side=[], mapfeature=[])
    for table in ("effect", "token"):
        content[table] = [row for row in content[table] if not is_of_scenario(row)]
    content["section"] = [row | {"scenario": None} for row in content["section"]]
    assert changes(content, content_of("copy")) == []
