"""An editor's changes to a presentation, one cell at a time, and the least that must be stored for them.

A cell is one thing that can be said, such as the use of one column. Its value is text, and "" leaves it to the layers
below. Two editors who change different cells never clash.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from catalog.presentations import form
from catalog.presentations.names import GameNames
from catalog.presentations.reading import checked_list, checked_single, checked_use, refuse_long
from catalog.rules.errors import InputError
from catalog.rules.names import split_list
from catalog.rules.presentation import HIDDEN, TABLES, NameTable, Presentation, Table, plain_name

ORDER, LEADERS = "order", "leaders"  # a type's place on a card, and whether one category may lead
YES = "yes"


class Cell(NamedTuple):
    field: str
    name: str = ""

    @property
    def key(self) -> str:
        return f"{self.field}:{self.name}" if self.name else self.field


def said_in(table: NameTable, rows: Table, cell: Cell) -> str | None:
    """None where no row fits, which differs from a row that says none."""
    names = (cell.name, cell.name.rpartition(": ")[2]) if cell.field == "columns" else (cell.name,)
    place = table.place(*names)
    return rows[place][1] or form.NONE if place < len(rows) else None


@dataclass(frozen=True)
class Layers:
    """`bundled` includes `game_theme`, the one in the game's settings, where somebody chose it."""

    edits: Presentation
    bundled: Presentation
    guess: Presentation
    names: GameNames
    game_theme: str = ""

    @cached_property
    def below(self) -> Presentation:
        return self.bundled.over(self.guess)

    @cached_property
    def whole(self) -> Presentation:
        return self.edits.over(self.below)

    @cached_property
    def _own_rows(self) -> dict[Cell, str]:
        rows = ((field, row) for field in TABLES for row in getattr(self.edits, field))
        return {Cell(field, plain_name(name)): said or form.NONE for field, (name, said) in rows}

    @cached_property
    def order(self) -> list[str]:
        """The game's types. Hiding one does not move it."""
        shown = tuple(row for row in self.edits.profiles if row[1] != HIDDEN)
        return sorted(self.names.types, key=NameTable(shown + self.below.profiles).place)

    def value(self, cell: Cell) -> str:
        field, name = cell
        if field == ORDER:
            return str(self.order.index(name) + 1) if name in self.order else ""
        if field == LEADERS:
            return YES if self.whole.may_lead([name]) else ""
        if field in TABLES:
            own = self._own_rows.get(Cell(field, plain_name(name)), "")
            # Such a row is there only for the order.
            is_filler = field == "profiles" and name in self.names.types and own == self.below.profile_use(name)
            return "" if is_filler else own
        said = getattr(self.edits, field)
        return str(said) if field in form.SINGLES else form.NONE if said == form.EMPTY_LIST else "; ".join(said)

    def changed(self, changes: Mapping[Cell, str]) -> Layers:
        """The values must have been through `checked_value`."""
        edits: dict[str, Any] = {}
        for field in dict.fromkeys(cell.field for cell in changes):
            own = {cell.name: value for cell, value in changes.items() if cell.field == field}
            if field in (ORDER, "profiles"):
                edits["profiles"] = self._profiles(changes)
            elif field == LEADERS:
                edits[field] = self._leaders(own)
            elif field in TABLES:
                edits[field] = self._table(field, own)
            else:
                edits[field] = self._setting(field, own[""])
        return replace(self, edits=replace(self.edits, **edits))

    def _setting(self, field: str, value: str) -> str | tuple[str, ...]:
        if field in form.SINGLES:
            return "" if value == getattr(self.bundled, field) else value
        names = form.EMPTY_LIST if value == form.NONE else tuple(split_list(value))
        return () if names == getattr(self.bundled, field) else names

    def _table(self, field: str, changes: Mapping[str, str]) -> Table:
        """A changed name comes first, and a changed pattern before the other patterns, so that the narrower wins."""
        changed = set(map(plain_name, changes))
        kept = tuple(row for row in getattr(self.edits, field) if plain_name(row[0]) not in changed)
        under = kept + getattr(self.below, field)
        table, rows = NameTable(under), []
        for name, value in changes.items():
            is_so_already = "*" not in name and value == (said_in(table, under, Cell(field, name)) or form.NONE)
            if value and not is_so_already:
                rows.append((name, "" if value == form.NONE else value))
        refuse_long(len(rows) + len(kept))
        names, patterns = [row for row in rows if "*" not in row[0]], [row for row in rows if "*" in row[0]]
        first_pattern = next((place for place, row in enumerate(kept) if "*" in row[0]), len(kept))
        return (*names, *kept[:first_pattern], *patterns, *kept[first_pattern:])

    def _profiles(self, changes: Mapping[Cell, str]) -> Table:
        """Rows give the order too, so every type above the last one that differs needs a row."""
        uses = {cell.name: value for cell, value in changes.items() if cell.field == "profiles"}
        rows = self._table("profiles", uses)
        use_of, known = NameTable(rows + self.below.profiles), set(map(plain_name, self.names.types))
        wanted = tuple((name, use_of(name)) for name in self._reordered(changes) if use_of(name) not in ("", HIDDEN))
        rest = tuple(row for row in rows if row[1] == HIDDEN or plain_name(row[0]) not in known)

        def is_enough(count: int) -> bool:
            table = NameTable(wanted[:count] + rest + self.below.profiles)
            shown = sorted(self.names.types, key=table.place)
            return wanted == tuple((name, table(name)) for name in shown if table(name) not in ("", HIDDEN))

        return wanted[: bisect_left(range(len(wanted)), True, key=is_enough)] + rest

    def _reordered(self, changes: Mapping[Cell, str]) -> list[str]:
        """Each that was given a place takes it, and the others close up around it."""
        places = {cell.name: int(value) for cell, value in changes.items() if cell.field == ORDER and value}
        order = [name for name in self.order if name not in places]
        for name in sorted((name for name in self.order if name in places), key=places.__getitem__):
            order.insert(places[name] - 1, name)
        return order

    def _leaders(self, changes: Mapping[str, str]) -> tuple[str, ...]:
        """The list replaces the one below, so its patterns are spelt out as the game's categories."""
        ticks = {plain_name(name): value for name, value in changes.items()}
        own = [name for name in self.edits.leaders if "*" not in name and name not in form.EMPTY_LIST]
        names = {plain_name(name): name for name in (*own, *self.names.categories)}.values()
        wanted = tuple(sorted(name for name in names if ticks.get(plain_name(name), self.whole.may_lead([name]))))
        refuse_long(len(wanted))
        usual = {plain_name(name) for name in self.names.categories if self.below.may_lead([name])}
        return () if set(map(plain_name, wanted)) == usual else wanted or form.EMPTY_LIST


def checked_value(field: str, typed: str) -> str:
    """By the rules of a file, so that whatever is saved can be exported and read again."""
    if not typed:
        return ""
    if field in TABLES:
        return checked_use(field, typed) or form.NONE
    if field in form.SINGLES:
        return checked_single(field, typed)
    if field == LEADERS:
        return YES
    if field == ORDER:
        return str(checked_place(typed))
    if field in form.LABEL_LISTS and typed.lower() == form.NONE:
        return form.NONE
    names = checked_list(field, list(split_list(typed)))
    return form.NONE if names == form.EMPTY_LIST else "; ".join(names)


def checked_place(typed: str) -> int:
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 5 and int(typed)):
        raise InputError(_("A place is a whole number, from 1."))
    return int(typed)
