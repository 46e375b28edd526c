"""What deleting rows takes from a game's content, and bringing all of that back."""

import copy
from collections.abc import Iterable, Iterator

from django.db import models

from catalog.content.checks import NAME_SCOPES
from catalog.content.schema import ROW_TABLES, columns_for, goes_with, kind_of, target_of
from catalog.models.base import new_key
from catalog.models.stored import fields_of
from catalog.rules.errors import InputError
from catalog.rules.names import fold
from catalog.rules.rows import Content, Row

# A table and a key.
Address = tuple[str, str]


def keys_taken(content: Content, table: str) -> set[str]:
    tables = ("unit", "option") if table in ("unit", "option") else (table,)
    return {row["key"] for each in tables for row in content[each]}


def _taken_with(content: Content, deleted: Iterable[Address]) -> set[Address]:
    """One pass is enough, since each table refers only to earlier ones."""
    taken = set(deleted)
    for table in ROW_TABLES:
        for name, target in goes_with(table).items():
            taken |= {(table, row["key"]) for row in content[table] if (target, row[name]) in taken}
    return taken


def without(content: Content, deleted: Iterable[Address]) -> Content:
    """The content as the database would leave it after deleting these rows."""
    taken, left = _taken_with(content, deleted), dict(content)
    for table in ROW_TABLES:
        lists = {name: target_of(field) for name, field in fields_of(table).items() if field.many_to_many}
        left[table] = [dict(row) for row in content[table] if (table, row["key"]) not in taken]
        for row in left[table]:
            for name, target in lists.items():
                row[name] = [key for key in row[name] if (target, key) not in taken]
            if "stats" in row:
                row["stats"] = {key: value for key, value in row["stats"].items() if ("column", key) not in taken}
    return left


def with_row_brought_back(content: Content, old: Content, table: str, key: str) -> Content:
    """A row of `old` returns in its place, with all that went with it and all that it needs.

    No row of `content` is overwritten. One that was made again meanwhile is kept, and regains the old one's links.
    """
    restorer = Restorer(content, old)
    if (table, key) not in restorer.old_rows:
        raise InputError(f"That revision does not have this {kind_of(table)}.")
    restorer.want((table, key))
    return restorer.restored()


class Restorer:
    def __init__(self, content: Content, old: Content) -> None:
        self.content, self.old = copy.deepcopy(content), old
        self.old_rows = {(table, row["key"]): row for table in ROW_TABLES for row in old[table]}
        self.rows = {(table, row["key"]): row for table in ROW_TABLES for row in self.content[table]}
        self.wanted: set[Address] = set()
        self.keys: dict[Address, str] = {}

    def want(self, *addresses: Address) -> None:
        missing = set(addresses)
        while missing:
            found = _taken_with(self.old, missing) - self.wanted
            self.wanted |= found
            missing = {need for address in found for need in self.lacking(address)} - self.wanted

    def lacking(self, address: Address) -> set[Address]:
        return {need for need in self._needs(address) if need in self.old_rows and need not in self.rows}

    def _needs(self, address: Address) -> Iterator[Address]:
        table, row = address[0], self.old_rows[address]
        yield from (("column", key) for key in row.get("stats", ()))
        for selection in _every_selection(row.get("set_force", [])):
            yield self._picked(selection["key"])
        for name, field in fields_of(table).items():
            if target := target_of(field):
                yield from ((target, key) for key in (row[name] if field.many_to_many else [row[name]]))

    def _picked(self, key: str) -> Address:
        return ("unit", key) if ("unit", key) in self.old_rows else ("option", key)

    def restored(self) -> Content:
        for table in ROW_TABLES:
            self._restore_rows(table)
            self._restore_links(table)
        return self.content

    def _key_now(self, table: str, key: str) -> str:
        return self.keys.get((table, key), key)

    def relinked(self, table: str, old_row: Row) -> Row:
        """A copy of an old row that names others by the keys that they have now."""
        row = copy.deepcopy(old_row)
        for name, field in fields_of(table).items():
            if field.many_to_many:
                row[name] = [self._key_now(target_of(field), key) for key in row[name]]
            elif target_of(field):
                row[name] = self._key_now(target_of(field), row[name])
        if "stats" in row:
            row["stats"] = {self._key_now("column", key): value for key, value in row["stats"].items()}
        for selection in _every_selection(row.get("set_force", [])):
            selection["key"] = self._key_now(*self._picked(selection["key"]))
        return row

    def _restore_rows(self, table: str) -> None:
        rows = self.content[table]
        never_deleted = {row["key"] for row in self.old[table] if (table, row["key"]) not in self.wanted}
        # Where names need not differ, a row that was there all along is no remake of the one beside it.
        remakes = {
            (_likeness(table, row), _terms(table, row["key"], self.content["condition"])): row["key"]
            for row in rows
            if table in NAME_SCOPES or row["key"] not in never_deleted
        }
        last_kept = None
        for old_row in self.old[table]:
            address = table, old_row["key"]
            if address not in self.wanted:
                last_kept = self.rows.get(address, last_kept)
                continue
            row = self.relinked(table, old_row)
            own = (each for each in self.old["condition"] if each.get(f"for_{table}") == old_row["key"])
            terms = _terms(table, old_row["key"], (self.relinked("condition", each) for each in own))
            if remake := remakes.get((_likeness(table, row), terms)):
                self.keys[address] = remake
                continue
            if row["key"] in (taken := keys_taken(self.content, table)):
                row["key"] = new_key(row["key"], table, taken | keys_taken(self.old, table))
            place = rows.index(last_kept) + 1 if last_kept else 0
            rows.insert(place, row)
            self.keys[address] = row["key"]
            self.rows[table, row["key"]] = last_kept = row

    def _restore_links(self, table: str) -> None:
        """Rows that outlived the deletion list again what returns, and regain their values in a column that does."""
        lists = {name: target_of(field) for name, field in fields_of(table).items() if field.many_to_many}
        columns = {column["key"] for column in columns_for(table, self.content)}
        for old_row in self.old[table]:
            row = self.rows.get((table, self._key_now(table, old_row["key"])))
            if row is None:
                continue
            for name, target in lists.items():
                returned = [self.keys[target, key] for key in old_row[name] if (target, key) in self.wanted]
                row[name] += [key for key in returned if key not in row[name]]
            for key, value in old_row.get("stats", {}).items():
                if self.keys.get(("column", key)) in columns:
                    row["stats"].setdefault(self.keys["column", key], value)


def _every_selection(selections: list[Row]) -> Iterator[Row]:
    for selection in selections:
        yield selection
        yield from _every_selection(selection.get("options", []))


def _terms(table: str, key: str, conditions: Iterable[Row]) -> frozenset[tuple[object, ...]]:
    """A limit or an effect under other conditions is another rule, and no remake."""
    own = (each for each in conditions if table in ("limit", "effect") and each[f"for_{table}"] == key)
    return frozenset(tuple(each[name] for name in ("test", "unit", "option", "keyword", "faction")) for each in own)


def _likeness(table: str, row: Row) -> tuple[object, ...]:
    """What makes a newer row the same thing as an old one, whatever their keys, numbers and text."""
    if table in NAME_SCOPES:
        return fold(row["name"]), *(row[name] for name in NAME_SCOPES[table])
    fields = fields_of(table).items()
    kinds = [name for name, f in fields if f.choices or isinstance(f, models.ForeignKey | models.BooleanField)]
    return fold(row.get("name", "")), *(row[name] for name in kinds)
