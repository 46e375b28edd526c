"""A sheet of units, options or anything else that has a name, laid over a draft."""

import re

from catalog.content.checks import NAME_SCOPES, scope_of
from catalog.models.stored import fields_of
from catalog.rules.errors import InputError
from catalog.rules.names import fold, listed
from catalog.rules.numbers import as_number
from catalog.rules.rows import Row
from catalog.spreadsheets.draft import ContentDraft, SheetRow
from catalog.spreadsheets.entries import entries_of
from catalog.spreadsheets.layout import NO_ITEM
from catalog.spreadsheets.reading import Sheet
from catalog.spreadsheets.values import number_in, read_figures, stat_from

_TOTALS = ("total", "totals", "grandtotal", "sum")
_SCOPES = {**NAME_SCOPES, "trackmark": ("unit", "column", "at"), "token": ()}


class NamedRows:
    def __init__(self, sheet: Sheet, draft: ContentDraft) -> None:
        self.sheet, self.table, self.draft, self.names = sheet, sheet.table, draft, draft.names
        self.is_bought = self.table in ("unit", "option")
        self.unpriced: list[str] = []
        self.weapon_stats: dict[tuple[str, str], str] = {}

    def merge(self) -> None:
        for entry in entries_of(self.sheet, self.draft):
            if self._is_total(entry.cells):
                self.draft.remark(f"Passed over {entry.place}, which looks like a total.")
            else:
                self._row(entry)
        if self.unpriced:
            more = [f"{len(self.unpriced) - 3:,} more"] if len(self.unpriced) > 3 else []
            self.draft.refuse(
                f"{self.sheet.where}row {self.sheet.header[0]}: new {self.table}s need a cost, and none is given for "
                f"{listed([*self.unpriced[:3], *more])}. Put it in a column headed Cost, with 0 for something free."
            )

    def _is_total(self, cells: dict[str, str]) -> bool:
        name = cells.get("name", "")
        is_placed = cells.get("key") or cells.get("faction") or cells.get("group") or self.table == "column"
        return fold(name) in _TOTALS and not (is_placed or self.names.called(self.table, name))

    def _row(self, entry: SheetRow) -> None:
        values = self._values(entry)
        if entry.cells.get("name") and "name" not in values:
            return
        row, count = None, len(self.draft.content[self.table])
        with self.draft.reading(entry, "name" if "name" in entry.cells else "key"):
            row = self._match(entry, values)
        if row is None:
            return
        is_new = len(self.draft.content[self.table]) > count
        is_priced = "cost" in entry.cells or "cost_per_figure" in values
        if is_new and self.is_bought and self.draft.currency and entry.is_sound and not is_priced:
            self.unpriced.append(row["name"])
        row.update((name, value) for name, value in values.items() if name != "name")
        for name, text in entry.cells.items():
            if name.startswith("stat:"):
                with self.draft.reading(entry, name):
                    row["stats"][name.removeprefix("stat:")] = self._stat(row, name.removeprefix("stat:"), text)
        if self.table == "unit":
            _settle_size(row, entry)
        if self.table == "option":
            self._equip(row, entry, is_new=is_new)
        if is_new:
            self._refuse_missing(row, entry)

    def _values(self, entry: SheetRow) -> Row:
        values: Row = {}
        if self.table == "unit":
            self._share_between_factions(entry)
        for name, text in entry.cells.items():
            with self.draft.reading(entry, name):
                if name == "figures":
                    values |= read_figures(text)
                elif name in ("cost", "cost_per_figure") and self.is_bought:
                    values |= self._cost(name, text, entry)
                elif name == "equipment" and text.lower() == NO_ITEM:
                    values[name] = []
                elif name in fields_of(self.table) and name != "key" and (text or name != "name"):
                    values[name] = self.draft.value(self.table, name, text)
        return values

    def _share_between_factions(self, entry: SheetRow) -> None:
        """`Watch or Cult` under Faction is no new faction."""
        text = entry.cells.get("faction", "")
        parts = [part.strip() for part in re.split(r"(?i)[;,/\n]| or | and | & ", text) if part.strip()]
        if len(parts) < 2 or self.names.matches(["faction"], text):
            return
        if ";" in text or " or " in text or all(self.names.matches(["faction"], part) for part in parts):
            if not entry.cells.get("factions"):
                entry.labels = {**entry.labels, "factions": entry.labels["faction"]}
            entry.cells.update(faction="", factions=";".join([*parts, entry.cells.get("factions", "")]))

    def _cost(self, name: str, text: str, entry: SheetRow) -> Row:
        if not self.draft.currency:
            if text and number_in(text) != "0":
                raise InputError("this game has no points. Give it a currency in its settings, or clear the costs.")
            return {name: "0"} if text else {}
        if not text and name == "cost" and not entry.cells.get("cost_per_figure"):
            raise InputError("the cost is blank. Write 0 for something free.")
        return {name: self.draft.value(self.table, name, text)}

    def _match(self, entry: SheetRow, values: Row) -> Row:
        key, name = self.draft.key_in(self.table, entry), values.get("name", "")
        row = self.names.by_key[self.table].get(key)
        if row and name:
            self.names.rename(self.table, row, name)
        elif not row and not name:
            raise InputError(
                f"nothing has the key “{key}”, and a new row needs a name." if key else "the name is blank."
            )
        elif not row:
            row = self._namesake(entry, values) or self.draft.new_named(self.table, name, key)
        if earlier := self.draft.entries.get((self.table, row["key"])):
            raise InputError(f"{row['name']} is already on {earlier.place}. Keep one.")
        self.draft.entries[self.table, row["key"]] = entry
        return row

    def _namesake(self, entry: SheetRow, values: Row) -> Row | None:
        name, scope = values["name"], _SCOPES[self.table]
        namesakes = self.names.by_name[self.table, fold(name)]
        alike = [row for row in namesakes if all(_agrees(row, values, field) for field in scope)]
        if self.table == "token":  # those of scenarios are not in a workbook, and others may share a name
            free = (row for row in alike if not row["scenario"] and ("token", row["key"]) not in self.draft.entries)
            return next(free, None)
        if any(field in entry.cells and field not in values for field in scope):
            return next((row for row in alike if (self.table, row["key"]) not in self.draft.entries), None)
        if len(alike) > 1:
            scopes = listed([self.names.scope(self.table, row) for row in alike])
            where = f"a {name} in {scopes}" if self.table in ("unit", "option") else f"more than one {name}"
            raise InputError(f"there is {where}. Add a {entry.labels[scope[0]]} or Key column to say which.")
        if self.table == "unit" and namesakes and not (alike or values.get("faction") or values.get("factions")):
            self.draft.remark(
                f"The faction on {entry.place} is blank, so it makes a second {name}, which any faction may take."
            )
        return alike[0] if alike else None

    def _refuse_missing(self, row: Row, entry: SheetRow) -> None:
        for name, field in fields_of(self.table).items():
            if row[name] is None and not field.null and entry.is_sound:
                with self.draft.reading(entry, name):
                    raise InputError("a new row needs this. Add the column.")

    def _stat(self, row: Row, key: str, text: str) -> str:
        column, old = self.names.by_key["column"][key], row["stats"].get(key, "")
        value = stat_from(text, old, column["suffix"], is_csv=self.sheet.is_csv)
        if column["is_totalled"] and value not in ("", old) and as_number(value) is None:
            self.draft.remark(f"{column['name']} is totalled, and “{value}” for {row['name']} will count as 0.")
        return value

    def _equip(self, option: Row, entry: SheetRow, *, is_new: bool) -> None:
        """An option brings the item of its own name, which weapon stats on its row make or change."""
        stats = {name: text for name, text in entry.cells.items() if name.startswith("weapon:") and text}
        item = next(iter(self.names.called("equipment", option["name"])), None)
        if stats and not item:
            item = self.draft.new_named("equipment", option["name"])
        if not item:
            return
        if stats or entry.cells.get("equipment", "" if is_new else None) == "":
            option["equipment"] = [*option["equipment"], item["key"]]
        for name, text in stats.items():
            with self.draft.reading(entry, name):
                self._set_weapon_stat(item, name.removeprefix("weapon:"), text, entry)

    def _set_weapon_stat(self, item: Row, key: str, text: str, entry: SheetRow) -> None:
        value, own_row = self._stat(item, key, text), self.draft.entries.get(("equipment", item["key"]))
        earlier = self.weapon_stats.get((item["key"], key))
        earlier = earlier or (own_row.place if own_row and own_row.cells.get(f"stat:{key}") else None)
        if earlier and value != item["stats"].get(key):
            raise InputError(f"{item['name']} has {item['stats'].get(key)} on {earlier}. Give its stats in one place.")
        item["stats"][key] = value
        self.weapon_stats.setdefault((item["key"], key), entry.place)


def _agrees(row: Row, values: Row, field: str) -> bool:
    return field not in values or scope_of(field, values[field]) == scope_of(field, row[field])


def _settle_size(unit: Row, entry: SheetRow) -> None:
    if entry.cells.get("usual_size") == "":
        unit["usual_size"] = unit["least_size"]
    elif "usual_size" not in entry.cells:
        unit["usual_size"] = max(unit["least_size"], min(unit["usual_size"], unit["most_size"] or unit["usual_size"]))
