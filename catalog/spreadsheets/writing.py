"""Tables of text go in; a workbook that explains itself comes out, with a guide, notes, examples and drop-downs."""

import re
from collections.abc import Mapping
from io import BytesIO

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from catalog.content.schema import target_of
from catalog.models.stored import fields_of
from catalog.rules.errors import MAX_SPREADSHEET_ROWS
from catalog.spreadsheets.layout import EXAMPLE, GUIDE
from catalog.spreadsheets.sheets import PAGES
from catalog.spreadsheets.values import choices_of

# Headings by the field that each holds, and rows of cells.
Table = tuple[dict[str, str], list[list[str]]]

_WIDEST_COLUMN = 60
_LAST_ROW = MAX_SPREADSHEET_ROWS + 1
_BOLD, _QUIET = Font("Calibri", 11, bold=True), Font("Calibri", 11, italic=True, color="6B7280")
_HEADER_FILL = PatternFill("solid", fgColor="DDE3EE")
_TOP, _WRAPPED = Alignment(vertical="top", horizontal="left"), Alignment(vertical="top", wrap_text=True)
_WEAPON_NOTE = "A weapon's stat. Filling it in makes this option a weapon, with no row on the Equipment sheet."
_STEPS = (
    ("Start", "Fill in Game and Units. Use the other sheets as your game needs them; any may stay empty."),
    ("Stats", "List them on Stat columns, then add a column headed with each name to Units, Options or Equipment."),
    ("Help", f"Point at a heading to read its note. Rows that start with “{EXAMPLE.strip()}” are never imported."),
    ("Names", "Put ; between several. Where two things share one, write Sword (Gear) or keyword Captain."),
    ("When", "Such as: unit has Shield; roster lacks Captain; faction is Watch. All of them must hold."),
    ("Import", "In the admin, choose “Import a game”. You see every change, or every error, before anything is saved."),
    ("Later", "Edit and import again. Rows and columns that you leave out stay as they are: delete in the admin."),
    ("Not here", "Scenarios, pictures and uploaded emblems are added in the admin, and an import leaves them alone."),
)


def write_workbook(settings: Mapping[str, str], tables: Mapping[str, Table]) -> bytes:
    workbook, out = Workbook(), BytesIO()
    _write_guide(workbook.worksheets[0])
    _write_settings(workbook.create_sheet(PAGES["game"].title), settings)
    is_template = not tables["unit"][1]
    for table, (columns, rows) in tables.items():
        sheet = workbook.create_sheet(PAGES[table].title)
        _write_table(sheet, table, columns, rows, has_example=is_template and not rows)
    for sheet in workbook.worksheets:
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    if not is_template:
        workbook.worksheets[0].sheet_view.tabSelected = False
        workbook.active = workbook.sheetnames.index(PAGES["unit"].title)
    workbook.save(out)
    return out.getvalue()


def _write_guide(sheet: Worksheet) -> None:
    sheet.title, sheet.sheet_view.showGridLines = GUIDE, False
    pages = [(page.title, page.purpose) for page in PAGES.values()]
    for row in [("A game in one workbook",), (), *_STEPS, (), ("Sheet", "What it holds"), *pages]:
        sheet.append(row)
    for title, text in sheet.iter_rows():
        title.font, title.alignment, text.alignment = _BOLD, _TOP, _WRAPPED
        if title.value == "Sheet":
            title.fill, text.fill, text.font = _HEADER_FILL, _HEADER_FILL, _BOLD
    sheet["A1"].font = Font("Calibri", 16, bold=True)
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 22, 110


def _write_settings(sheet: Worksheet, settings: Mapping[str, str]) -> None:
    own = PAGES["game"].headings
    _fill(sheet, [["Setting", "Value", "Note"], *([h.title, settings.get(h.field, ""), h.note] for h in own)])
    sheet.column_dimensions["B"].width, sheet.column_dimensions["C"].width = _WIDEST_COLUMN, 75
    for number, heading in enumerate(own, 2):
        sheet.cell(number, 3).font, sheet.cell(number, 3).alignment = _QUIET, _TOP
        _offer(sheet, "game", heading.field, f"B{number}")


def _write_table(
    sheet: Worksheet, table: str, columns: dict[str, str], rows: list[list[str]], *, has_example: bool
) -> None:
    own = {heading.field: heading for heading in PAGES[table].headings}
    if has_example:
        first, *others = (own[name].example if name in own else "" for name in columns)
        rows = [[EXAMPLE + first, *others]]
    _fill(sheet, [list(columns.values()), *rows])
    for number, name in enumerate(columns, 1):
        letter = get_column_letter(number)
        if note := own[name].note if name in own else _WEAPON_NOTE * name.startswith("weapon:"):
            sheet.cell(1, number).comment = Comment(note, "Army Builder", height=50 + len(note) // 2, width=320)
        if name in ("figures", "value", "suffix", "colour") or name not in own:
            sheet.column_dimensions[letter].number_format = "@"  # or 1-5 becomes a date, and +1 a formula
        if has_example:
            sheet.cell(2, number).font = _QUIET
        _offer(sheet, table, name, f"{letter}2:{letter}{_LAST_ROW}")


def _offer(sheet: Worksheet, table: str, name: str, cells: str) -> None:
    """Only a closed choice turns other text away, since a name may be one of several, or not be entered yet."""
    field = fields_of(table).get(name)
    choices = {"counting": ["picks", "models", "cost"], "draft": ["yes", "no"]}.get(name, [])
    choices = choices or (list(choices_of(field).values()) if field else [])
    if choices:
        source = f'"{",".join(choices)}"'
    elif field and target_of(field):
        source = f"'{PAGES[target_of(field)].title}'!$A$2:$A${_LAST_ROW}"
    else:
        return
    is_closed = bool(field and field.choices)
    rule = DataValidation(type="list", formula1=source, allow_blank=True, showErrorMessage=is_closed)
    rule.add(cells)
    sheet.add_data_validation(rule)


def _fill(sheet: Worksheet, grid: list[list[str]]) -> None:
    for r, row in enumerate(grid, 1):
        for c, text in enumerate(row, 1):
            if not text:
                continue
            cell = sheet.cell(r, c)
            if r > 1 and re.fullmatch(r"(0|[1-9][0-9]{0,8})(\.[0-9]?[1-9])?", text):
                cell.value = float(text) if "." in text else int(text)
            else:
                cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # or it reads as a character's code
                cell.data_type, cell.number_format = "s", "@"
            cell.alignment = _WRAPPED if len(text) > _WIDEST_COLUMN else _TOP
            if r == 1:
                cell.font, cell.fill = _BOLD, _HEADER_FILL
    for c, column in enumerate(zip(*grid, strict=True), 1):
        widest = max(len(text) for text in column)
        sheet.column_dimensions[get_column_letter(c)].width = min(_WIDEST_COLUMN, max(18 if c == 1 else 10, widest + 3))
    sheet.freeze_panes = "B2"
