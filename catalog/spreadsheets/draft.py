"""A game's content while sheets are laid over it, with where each row came from and every error so far."""

import copy
import difflib
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from catalog.content.checks import Checker, problems_in
from catalog.content.planning import describe
from catalog.content.schema import Problem, put_in_order, target_of
from catalog.content.values import read_value
from catalog.models.base import new_key
from catalog.models.stored import blank_row, fields_of
from catalog.rules import effort
from catalog.rules.errors import InputError
from catalog.rules.names import fold, nearest
from catalog.rules.rows import Content, Row
from catalog.spreadsheets.naming import RowNames, parts_of
from catalog.spreadsheets.sheets import PAGES
from catalog.spreadsheets.values import read_plain
from catalog.spreadsheets.when import Term, conditions_by_owner, meaning_of, term_of

# What people type in a cell that links to nothing.
_NOTHING = ("-", "–", "—", "n/a", "none")
_ANY_FACTION = ("any", "all", "any faction", "all factions")
_MOST_ERRORS = 500
# The cell that holds a field which has no column of its own.
_CELL_OF = {
    **dict.fromkeys(("least_size", "most_size"), "figures"),
    **dict.fromkeys(("of_cost", "column"), "counting"),
    "per_unit": "per",
}


@dataclass
class SheetRow:
    """One row of a sheet: its cells and their headings, by field. A cell that could not be read is left out."""

    place: str
    cells: dict[str, str]
    labels: dict[str, str]
    is_sound: bool = True

    def at(self, field: str) -> str:
        field = field if field in self.labels else _CELL_OF.get(field, field)
        return f"{self.place}, column {self.labels.get(field, field.capitalize())}"


class ContentDraft:
    def __init__(self, content: Content, remark: Callable[[str], object]) -> None:
        self.content, self.remark = copy.deepcopy(content), remark
        self.names = RowNames(self.content)
        self.conditions = conditions_by_owner(self.content)
        self.errors: list[str] = []
        self.entries: dict[tuple[str, str], SheetRow] = {}
        # How many rows of each table were there before, or on their own sheet, and not made by being named.
        self.declared = {table: len(rows) for table, rows in content.items()}

    @property
    def currency(self) -> str:
        return str(self.content["game"][0]["currency"])

    def refuse(self, problem: str) -> None:
        if len(self.errors) >= _MOST_ERRORS:
            raise InputError(*self.errors, f"Stopped after {_MOST_ERRORS} errors.")
        self.errors.append(problem)

    @contextmanager
    def reading(self, entry: SheetRow, field: str) -> Iterator[None]:
        """What goes wrong inside is put down to this cell, and the import reads on."""
        effort.step()
        try:
            yield
        except InputError as error:
            entry.is_sound = False
            for problem in error.problems:
                self.refuse(f"{entry.at(field)}: {problem}")

    def _problems(self) -> list[Problem]:
        """A row whose group or unit was mistyped is reported already, and must not hide what else is wrong."""
        unlinked = {place for place in self.entries if self.errors and self._lacks_link(*place)}
        if not unlinked:
            return problems_in(self.content)
        checker = Checker(self.content)
        places = (place for place in self.entries if place not in unlinked and place[0] != "game")
        return [problem for table, key in places for problem in checker.problems(table, self.names.by_key[table][key])]

    def _lacks_link(self, table: str, key: str) -> bool:
        needed = (name for name, field in fields_of(table).items() if target_of(field) and not field.null)
        return any(self.names.by_key[table][key][name] is None for name in needed)

    def finished(self) -> Content:
        for problem in self._problems():
            entry = self.entries.get((problem.table, problem.key))
            if not entry:
                self.errors.append(describe(problem, self.content))
                continue
            place = entry.at("when" if problem.table == "condition" else problem.field)
            if not any(error.startswith(f"{place}:") for error in self.errors[:_MOST_ERRORS]):
                self.errors.append(f"{place}: {problem.message}")
        if self.errors:
            raise InputError(*self.errors)
        return put_in_order(self.content)

    def new(self, table: str, key: str, values: Row) -> Row:
        by_key = self.names.by_key
        taken = ChainMap(by_key["unit"], by_key["option"]) if table in ("unit", "option") else by_key[table]
        row: Row = {**blank_row(table), **values, "key": new_key(key, table, taken)}
        self.names.add(table, row)
        return row

    def new_named(self, table: str, name: str, key: str = "", **values: object) -> Row:
        name = read_value(fields_of(table)["name"], name)
        return self.new(table, key or name, {**values, "name": name})

    def key_in(self, table: str, entry: SheetRow) -> str:
        text = entry.cells.get("key", "")
        key = text if text in self.names.by_key[table] else text.lower()
        if earlier := self.entries.get((table, key)):
            raise InputError(f"the key “{key}” is already on {earlier.place}. Clear the Key of a copied row.")
        return key

    def value(self, table: str, name: str, text: str) -> object:
        field = fields_of(table)[name]
        target, may_add = target_of(field), table in ("unit", "option")
        if target and self._stands_for_blank(table, target, text):
            text = ""
        if field.many_to_many:
            names = (each for part in parts_of(text) for each in self._split(target, part))
            return [self._link(target, each, may_add=may_add) for each in names]
        if target and not text and not field.null:
            raise InputError("this cannot be blank.")
        if target:
            return self._link(target, text, may_add=may_add) if text else None
        return read_plain(field, text, self.currency)

    def _stands_for_blank(self, table: str, target: str, text: str) -> bool:
        words = (*_NOTHING, *_ANY_FACTION) if (table, target) == ("unit", "faction") else _NOTHING
        return text.lower() in words and not self.names.called(target, text)

    def _split(self, table: str, text: str) -> list[str]:
        """People also type commas between names."""
        parts = [part.strip() for part in text.split(",") if part.strip()]
        is_list = table == "keyword" or all(self.names.matches([table], part) for part in parts)
        return parts if is_list and not self.names.matches([table], text) else [text]

    def _link(self, table: str, name: str, *, may_add: bool) -> str:
        """A new faction or keyword is made by naming it, unless it looks like a slip for one that was there."""
        if not may_add or table not in ("faction", "keyword") or self.names.matches([table], name):
            return str(self.names.find([table], name)[0][1]["key"])
        names = [row["name"] for row in self.content[table]]
        if difflib.get_close_matches(fold(name[:80]), [fold(each) for each in names[: self.declared[table]]], 1, 0.8):
            raise InputError(
                f"there is no {table} called “{name}”. {nearest(name, names)} "
                f"If it is new, add it in the admin or on a workbook's {PAGES[table].title} sheet."
            )
        return str(self.new_named(table, name)["key"])

    def terms_of(self, table: str, key: str) -> list[Term]:
        return [term_of(row) for row in self.conditions[table, key]]

    def set_conditions(self, table: str, key: str, terms: list[Term], entry: SheetRow) -> None:
        """Those that mean what they did stay as they are."""
        wanted = {meaning_of(term, self.names): term for term in terms}
        had = set()
        for row in self.conditions[table, key]:
            had.add(meaning := meaning_of(term_of(row), self.names))
            if meaning not in wanted:
                self.content["condition"].remove(row)
        for test, target, target_key in (term for meaning, term in wanted.items() if meaning not in had):
            values = {f"for_{table}": key, "test": test, target: target_key}
            self.entries["condition", self.new("condition", f"{key} {test} {target_key}", values)["key"]] = entry
