"""A spreadsheet's rows laid over a game's content. What it leaves out stays, and all its errors come at once."""

import copy
import difflib
import re
from collections import ChainMap, defaultdict
from collections.abc import Callable

from django.db import transaction
from openpyxl.utils import get_column_letter

from catalog.content.checks import problems_in
from catalog.content.diff import Change, changes
from catalog.content.importer import describe
from catalog.content.schema import blank_row, columns_for, fields_of, put_in_order
from catalog.content.tables import read_content, write_content
from catalog.content.values import read_stat, read_value
from catalog.models import Game
from catalog.models.base import new_key
from catalog.revisions import lock, publish_unless_held
from catalog.rules.compile import Content, Row
from catalog.rules.errors import InputError
from catalog.rules.names import fold, listed, nearest
from catalog.rules.numbers import as_number, read_amount, show
from catalog.rules.ruleset import UNIQUE_KEYWORD
from catalog.spreadsheets.cells import Formatted, Unreadable, refuse_mangled
from catalog.spreadsheets.layout import LINKS, headings
from catalog.spreadsheets.reading import Sheet, read_sheets

_MOST_ERRORS = 500
_ATTEMPTS = 3
_FIGURE = re.compile(r"[+\-−]?(?:[0-9]+(?:[.,][0-9]+)?|[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?)")
_KEEP = object()
_TOTALS = ("total", "totals", "grandtotal", "sum")
_OTHER_HEADINGS = {"unit": "name", "points": "cost", "pts": "cost", "keyword": "keywords", "ability": "abilities"}


def import_units(
    game: Game, data: bytes, *, remark: Callable[[str], object], author: str = "", dry_run: bool = False
) -> list[Change]:
    """`remark` hears of each column and row that is passed over, or that may be a slip.

    Only the writing holds a lock. If somebody edited the game meanwhile, the sheets are laid over it again.
    """
    sheets = read_sheets(data)
    for attempt in range(_ATTEMPTS):
        before = read_content(Game.objects.get(pk=game.pk))
        content = put_in_order(_Merger(before, (lambda _: None) if attempt else remark).merge(sheets))
        found = changes(before, content)
        if dry_run or not found or _write_if_unchanged(game, before, content, author):
            return found
    raise InputError("Somebody kept editing this game during the import, so nothing was imported. Try again.")


@transaction.atomic
def _write_if_unchanged(game: Game, before: Content, content: Content, author: str) -> bool:
    game = lock(game)
    if read_content(game) != before:
        return False
    write_content(game, content, before)
    publish_unless_held(game, author=author, note="Imported from a spreadsheet.")
    return True


class _Merger:
    def __init__(self, content: Content, remark: Callable[[str], object]) -> None:
        self.content, self.remark = copy.deepcopy(content), remark
        self.currency = content["game"][0]["currency"]
        self.first_counts = {table: len(rows) for table, rows in content.items()}
        self.errors: list[str] = []
        self.unpriced: list[str] = []
        self.places: dict[tuple[str, str], str] = {}
        self.by_key = {
            table: {row["key"]: row for row in rows} for table, rows in self.content.items() if table != "game"
        }
        self.by_name: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for table, rows in self.by_key.items():
            for row in rows.values():
                self.by_name[table, fold(row.get("name", ""))].append(row)

    def merge(self, sheets: list[Sheet]) -> Content:
        for sheet in sheets:
            for remark in sheet.remarks:
                self.remark(remark)
            columns = self._columns(sheet)
            for number, cells in sheet.rows:
                if len(self.errors) >= _MOST_ERRORS:
                    raise InputError(*self.errors, f"Stopped after {_MOST_ERRORS} errors.")
                self._row(sheet, f"{sheet.where}row {number}", columns, cells)
            self._refuse_unpriced(sheet)
        for problem in problems_in(self.content):
            place = self.places.get((problem.table, problem.key))
            self.errors.append(
                f"{place}, column {problem.field.capitalize()}: {problem.message}"
                if place
                else describe(problem, self.content)
            )
        if self.errors:
            raise InputError(*self.errors)
        return self.content

    def _refuse_unpriced(self, sheet: Sheet) -> None:
        if self.unpriced:
            more = [f"{len(self.unpriced) - 3:,} more"] if len(self.unpriced) > 3 else []
            self.errors.append(
                f"{sheet.where}row {sheet.header[0]}: new units need a cost, and none is given for "
                f"{listed([*self.unpriced[:3], *more])}. Put it in a column headed Cost, with 0 for something free."
            )
        self.unpriced = []

    def _new(self, table: str, name: str, key: str = "", **values: object) -> Row:
        taken = ChainMap(self.by_key[table], self.by_key["option"] if table == "unit" else {})
        name = read_value(fields_of(table)["name"], name)
        row: Row = {**blank_row(table), **values, "name": name, "key": new_key(key or name, table, taken)}
        self.content[table].append(row)
        self.by_key[table][row["key"]] = row
        self.by_name[table, fold(name)].append(row)
        return row

    def _columns(self, sheet: Sheet) -> dict[int, tuple[str, str]]:
        """What each column holds, and its heading. A game with no stat columns yet takes them from the sheet."""
        known = headings(sheet.table, self.content)
        by_heading = {fold(heading): name for name, heading in known.items()}
        takes_new = sheet.table != "ability" and not columns_for(sheet.table, self.content)
        columns: dict[int, tuple[str, str]] = {}
        for index, heading in enumerate(sheet.header[1]):
            bare = fold(re.sub(r"\s*\(.*\)$", "", heading))
            other = "cost" if self.currency and bare == fold(self.currency) else _OTHER_HEADINGS.get(bare)
            name = by_heading.get(fold(heading)) or by_heading.get(bare) or (other if other in known else None)
            try:
                if heading and not name and takes_new:
                    name = f"stat:{self._new('column', heading, for_weapons=sheet.table == 'equipment')['key']}"
                    by_heading[fold(heading)] = name
                if heading and not name:
                    if difflib.get_close_matches(fold(heading[:80]), by_heading, cutoff=0.7):
                        raise InputError(f"this game has no such column. {nearest(heading, known.values())}")
                    self.remark(f"Passed over {sheet.where}column {heading[:80]}: {self._why_unknown(bare)}")
                if name and any(name == taken for taken, _ in columns.values()):
                    raise InputError("this column is there twice. Keep one.")
            except InputError as error:
                self.errors.append(f"{sheet.where}row {sheet.header[0]}, column {heading}: {error}")
                name = None
            if heading:
                columns[index] = name or "", heading
        return columns

    def _why_unknown(self, heading: str) -> str:
        if columns := self.by_name.get(("column", heading)):
            return f"it is a stat of {'weapons, on the Equipment sheet' if columns[0]['for_weapons'] else 'units'}."
        if heading == UNIQUE_KEYWORD or self.by_name.get(("keyword", heading)):
            return "it is a keyword, so write it in the Keywords column."
        return "this game has no such stat."

    def _row(self, sheet: Sheet, place: str, columns: dict[int, tuple[str, str]], cells: list[str]) -> None:
        if stray := next((index + 1 for index, cell in enumerate(cells) if cell and index not in columns), 0):
            advice = "Give the column a heading, or put quotes round a value that holds the separator."
            self.errors.append(
                f"{place}, column {get_column_letter(stray)}: “{cells[stray - 1][:40]}” is under no heading. {advice}"
            )
            return
        given = {name: cells[index] for index, (name, _) in columns.items() if name and index < len(cells)}
        if self._is_total(sheet.table, given):
            self.remark(f"Passed over {place}, which looks like a total.")
            return
        labels, values = dict(columns.values()), dict[str, object]()
        for name, text in given.items():
            try:
                if isinstance(text, Unreadable):
                    raise InputError(text)
                if not name.startswith("stat:"):
                    values[name] = self._value(sheet.table, name, text)
            except InputError as error:
                self.errors.append(f"{place}, column {labels[name]}: {error}")
        if any(name in given and name not in values for name in ("name", "key")):
            return
        units_before = len(self.content["unit"])
        try:
            row = self._match(sheet.table, values, place, is_sound=given.keys() & {"faction"} <= values.keys())
        except InputError as error:
            self.errors.append(f"{place}, column {labels.get('name', 'Key')}: {error}")
            return
        if self.currency and "cost" not in given and len(self.content["unit"]) > units_before:
            self.unpriced.append(row["name"])
        row.update(
            (name, value) for name, value in values.items() if name not in ("key", "name") and value is not _KEEP
        )
        for name, text in given.items():
            try:
                if name.startswith("stat:") and not isinstance(text, Unreadable):
                    self._set_stat(row, name.removeprefix("stat:"), text, is_csv=sheet.is_csv)
            except InputError as error:
                self.errors.append(f"{place}, column {labels[name]}: {error}")

    def _is_total(self, table: str, given: dict[str, str]) -> bool:
        name = fold(given.get("name", ""))
        return name in _TOTALS and not (given.get("key") or given.get("faction") or self.by_name.get((table, name)))

    def _value(self, table: str, name: str, text: str) -> object:
        if name in LINKS:
            return [
                key
                for part in re.split(r"[;\n]", text)
                if part.strip()
                for key in self._keys(LINKS[name], part.strip())
            ]
        if name == "faction":
            return self._key("faction", text) if text else None
        if name == "cost":
            text = text.number if isinstance(text, Formatted) else text.strip("$€£ ") or text
            if text and not self.currency and read_amount(text):
                raise InputError("this game has no points. Give it a currency in its settings, or clear the costs.")
            if not text and self.currency:
                raise InputError("the cost is blank. Write 0 for something free.")
            return read_value(fields_of(table)[name], show(read_amount(text, self.currency))) if text else _KEEP
        if name == "key":
            return text if text in self.by_key[table] else text.lower()
        return read_value(fields_of(table)[name], text) if text else ""

    def _keys(self, table: str, text: str) -> list[str]:
        """People also type commas between names."""
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if not self.by_name.get((table, fold(text))) and (
            table == "keyword" or all(self.by_name.get((table, fold(p))) for p in parts)
        ):
            return [self._key(table, part) for part in parts]
        return [self._key(table, text)]

    def _key(self, table: str, name: str) -> str:
        """A new faction or keyword is made by naming it, unless it looks like a slip for one that was there."""
        if rows := self.by_name.get((table, fold(name))):
            return str(rows[0]["key"])
        names = [row["name"] for row in self.content[table]]
        if table in ("equipment", "ability"):
            what = "item" if table == "equipment" else table
            raise InputError(f"there is no {what} called “{name[:80]}”. {nearest(name, names)}")
        older = [fold(each) for each in names[: self.first_counts[table]]]
        if difflib.get_close_matches(fold(name[:80]), older, cutoff=0.8):
            raise InputError(
                f"there is no {table} called “{name}”. {nearest(name, names)} If it is new, add it in the admin."
            )
        return str(self._new(table, name)["key"])

    def _match(self, table: str, values: dict[str, object], place: str, *, is_sound: bool) -> Row:
        key, name = str(values.get("key", "")), str(values.get("name", ""))
        row = self.by_key[table].get(key)
        if row and (table, key) in self.places:
            raise InputError(f"the key “{key}” is already on {self.places[table, key]}. Clear the Key of a copied row.")
        if row and name:
            self.by_name[table, fold(row["name"])].remove(row)
            self.by_name[table, fold(name)].append(row)
            row["name"] = name
        elif not row and not name:
            raise InputError(
                f"nothing has the key “{key}”, and a new row needs a name." if key else "the name is blank."
            )
        elif not row:
            alike = [
                r
                for r in self.by_name[table, fold(name)]
                if values.get("faction", r.get("faction")) == r.get("faction")
            ]
            if len(alike) > 1 and is_sound:
                factions = listed(
                    [self.by_key["faction"].get(r["faction"], {}).get("name", "no faction") for r in alike]
                )
                raise InputError(f"there is a {name} in {factions}. Add a Faction or Key column to say which.")
            if not alike and is_sound and not values.get("faction") and self.by_name[table, fold(name)]:
                self.remark(
                    f"The faction on {place} is blank, so it makes a second {name}, which any faction may take."
                )
            row = alike[0] if alike else self._new(table, name, key)
        if (table, row["key"]) in self.places:
            raise InputError(f"{row['name']} is already on {self.places[table, row['key']]}. Keep one.")
        self.places[table, row["key"]] = place
        return row

    def _set_stat(self, row: Row, key: str, text: str, *, is_csv: bool) -> None:
        """A number is read however it was saved, and one that has not changed keeps its spelling, such as +2."""
        value, old, suffix = read_stat(text), row["stats"].get(key, ""), self.by_key["column"][key]["suffix"]
        if value == old:
            return
        if is_csv:
            refuse_mangled(value)
        figure = re.sub("[”″]", '"', value).removesuffix(suffix).strip() if suffix else value
        if _FIGURE.fullmatch(figure):
            number = read_amount(figure)
            value = old if number == as_number(old) and figure[0] != "+" else "+" * (figure[0] == "+") + show(number)
        row["stats"][key] = value
