"""A game's content goes in; a CSV file or a workbook comes out, in which no text is a formula."""

import csv
from io import StringIO

from catalog.content.schema import target_of
from catalog.models.stored import fields_of
from catalog.rules.errors import InputError
from catalog.rules.rows import Content, Row
from catalog.spreadsheets.layout import NO_ITEM, guarded, headings, is_of_scenario, workbook_headings
from catalog.spreadsheets.naming import PICKS, RowNames
from catalog.spreadsheets.sheets import PAGES
from catalog.spreadsheets.unit_conditions import conditions_of_units
from catalog.spreadsheets.values import when_blank, write_figures, write_plain
from catalog.spreadsheets.when import conditions_by_owner, write_when
from catalog.spreadsheets.writing import Table, write_workbook

_ALWAYS_SHOWN = ("cost", "operation", "size", "size_unit", "count")


def export_units(content: Content, kind: str, *, is_draft: bool = False) -> bytes:
    cells = _Cells(content)
    if kind == "csv":
        columns, rows = cells.table("unit", headings("unit", content))
        text = StringIO()
        csv.writer(text).writerows([guarded(cell) for cell in row] for row in [list(columns.values()), *rows])
        return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark
    if kind != "xlsx":
        raise InputError("The file's name must end in .csv or .xlsx.")
    game = content["game"][0]
    settings = {name: write_plain(field, game[name]) for name, field in fields_of("game").items() if game["slug"]}
    tables = {table: cells.table(table, workbook_headings(table, content)) for table in PAGES if table != "game"}
    return write_workbook(settings | {"draft": "yes" * is_draft}, tables)


class _Cells:
    def __init__(self, content: Content) -> None:
        self.content, self.names, self.conditions = content, RowNames(content), conditions_by_owner(content)
        self.limits_on_units_sheet: set[str] = set()
        for unit, conditions in conditions_of_units(content).items():
            self.conditions["unit", unit] = list(conditions.values())
            self.limits_on_units_sheet.update(conditions)

    def table(self, table: str, columns: dict[str, str]) -> Table:
        elsewhere = self.limits_on_units_sheet if table == "limit" else set()
        rows = (row for row in self.content[table] if not is_of_scenario(row) and row["key"] not in elsewhere)
        return columns, [[self._cell(table, row, name) for name in columns] for row in rows]

    def _cell(self, table: str, row: Row, name: str) -> str:
        kind, _, column = name.partition(":")
        if column:  # a weapon's stats are written once, on the Equipment sheet
            return str(row["stats"].get(column, "")) if kind == "stat" else ""
        if name == "when":
            return write_when(self.conditions[table, row["key"]], self.names)
        is_price = name in ("cost", "cost_per_figure") and table != "referencecard"
        if is_price and not self.content["game"][0]["currency"]:
            return ""
        special = self._limit(row, name) if table == "limit" else self._special(table, row, name)
        return self._field(table, row, name) if special is None else special

    def _field(self, table: str, row: Row, name: str) -> str:
        field, value = fields_of(table)[name], row[name]
        if target := target_of(field):
            return "; ".join(
                self.names.written(target, key) for key in (value if field.many_to_many else [value]) if key
            )
        return "" if value == when_blank(field) and name not in _ALWAYS_SHOWN else write_plain(field, value)

    def _special(self, table: str, row: Row, name: str) -> str | None:
        if name == "figures":
            return write_figures(row)
        if name == "usual_size":
            return "" if row[name] == row["least_size"] else str(row[name])
        if (table, name) == ("option", "equipment") and not row[name] and self.names.called(name, row["name"]):
            return NO_ITEM
        if (table, name) == ("effect", "column") and not row[name] and row["operation"] != "grant":
            return "" if self.names.called("column", "Cost") else "Cost"
        return None

    def _limit(self, row: Row, name: str) -> str | None:
        if name in ("least", "most"):
            return str(row["amount"]) + "%" * row["is_share"] if row["bound"] == name else ""
        if name == "counting":
            if row["column"]:
                return f"total {self.names.written('column', row['column'])}"
            return "cost" if row["of_cost"] or row["is_share"] else "models" if row["of_models"] else "picks"
        if name == "option" and row[name]:
            return self.names.written(name, row[name], any_list=row["any_list"])
        if name != "per":
            return None
        if table := next((table for table in PICKS if row[f"per_{table}"]), None):
            what = self.names.written(table, row[f"per_{table}"], among=PICKS, any_list=row["any_list"])
            return f"{row['per_count']} {what}"
        return str(row["per_count"]) if row["per_count"] > 1 else ""
