"""A game's rows by name: how a cell finds one, and how an export writes one so that it is found again."""

import re
from collections import defaultdict
from collections.abc import Sequence

from catalog.content.schema import ROW_TABLES, kind_of
from catalog.rules.errors import InputError
from catalog.rules.names import fold, listed, nearest, spellings
from catalog.rules.rows import Content, Row

Found = tuple[str, Row]
PICKS = ("unit", "option", "keyword")
_BY_KEY = re.compile(r"(\w+) \[([\w-]+)\]")
_WITH_SCOPE = re.compile(r"(.+?)\s*\(([^()]+)\)")


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]


class RowNames:
    """Namesakes are told apart as `Sword (Gear)`, `keyword Captain` or, at worst, `option [sword-2]`."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.by_key = {table: {row["key"]: row for row in content[table]} for table in ROW_TABLES}
        self.by_name: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._by_former_name: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for table in ROW_TABLES:
            for row in content[table]:
                self.by_name[table, fold(row.get("name", ""))].append(row)

    def add(self, table: str, row: Row) -> None:
        self.content[table].append(row)
        self.by_key[table][row["key"]] = row
        self.by_name[table, fold(row.get("name", ""))].append(row)

    def rename(self, table: str, row: Row, name: str) -> None:
        """The other sheets may go on using the old name."""
        if fold(name) != fold(row["name"]):
            self.by_name[table, fold(row["name"])].remove(row)
            self._by_former_name[table, fold(row["name"])].append(row)
            self.by_name[table, fold(name)].append(row)
        row["name"] = name

    def called(self, table: str, name: str) -> list[Row]:
        return self.by_name.get((table, fold(name))) or self._by_former_name.get((table, fold(name)), [])

    def scope(self, table: str, row: Row) -> str:
        if table == "column":
            return "weapon" if row["for_weapons"] else "unit"
        if table == "option":
            return str(self.by_key["optiongroup"].get(row["group"], {}).get("name", ""))
        return str(self.by_key["faction"].get(row.get("faction"), {}).get("name", "no faction"))

    def matches(self, tables: Sequence[str], text: str) -> list[Found]:
        by_key = _BY_KEY.fullmatch(text)
        if by_key and by_key[1] in tables and by_key[2] in self.by_key[by_key[1]]:
            return [(by_key[1], self.by_key[by_key[1]][by_key[2]])]
        kind, _, rest = text.partition(" ")
        found = self._named(tables, text)
        return found or (self._named([kind.lower()], rest) if kind.lower() in tables else [])

    def _named(self, tables: Sequence[str], text: str) -> list[Found]:
        found = [(table, row) for table in tables for row in self.called(table, text)]
        if not found and len(text) < 200 and (scoped := _WITH_SCOPE.fullmatch(text)):
            namesakes = [(table, row) for table in tables for row in self.called(table, scoped[1])]
            return [each for each in namesakes if fold(self.scope(*each)) == fold(scoped[2])]
        return found

    def find(self, tables: Sequence[str], text: str, *, any_list: bool = False) -> list[Found]:
        """One row, or with `any_list` the options of one name. A plural finds its singular."""
        found = self.matches(tables, text)
        for spelling in spellings(fold(text))[1:]:
            found = found or self._named(tables, spelling)
        if not found:
            what = listed(["item" if table == "equipment" else kind_of(table) for table in tables], "or")
            hint = nearest(text, (row["name"] for table in tables for row in self.content[table]))
            raise InputError(f"there is no {what} called “{text[:80]}”. {hint}")
        if len(found) > 1 and not (any_list and all(table == "option" for table, _ in found)):
            ways = [self.written(table, row["key"], among=tables) for table, row in found[:6]]
            raise InputError(f"“{text}” could mean several things. Write {listed(ways, 'or')}.")
        return found

    def written(self, table: str, key: str, *, among: Sequence[str] = (), any_list: bool = False) -> str:
        row = self.by_key[table][key]
        plain, scoped = row["name"], f"{row['name']} ({self.scope(table, row)})"
        ways = (plain, f"{table} {plain}", scoped, f"{table} {scoped}")
        for way in (way for way in ways if ";" not in way):
            found = self.matches(among or [table], way)
            is_alone = len(found) == 1 or (any_list and all(each == "option" for each, _ in found))
            if is_alone and any(each is row for _, each in found):
                return str(way)
        return f"{table} [{key}]"
