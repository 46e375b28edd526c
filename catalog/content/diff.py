"""Two versions of a game's content go in; what differs comes out, in the author's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from catalog.content.labels import Labels
from catalog.content.schema import TABLES, goes_with, kind_of, target_of
from catalog.content.sentences import Wording
from catalog.models.stored import blank_row, fields_of
from catalog.rules import effort
from catalog.rules.change_words import NO, YES, word_for
from catalog.rules.change_words import NOTHING as NOTHING
from catalog.rules.names import times
from catalog.rules.rows import Content, Row

# What a new row shows of itself, unless that is the default. A whole new game has too many rows for more than prices.
_PRICES: tuple[str, ...] = ("cost", "cost_per_figure", "per_figure")
_DETAILS = (
    *("faction", "factions", "stats", "keywords", "equipment", "abilities", "text"),
    *("groups", "least_size", "most_size", "most_count", "is_totalled"),
)
_OF_A_CARD: tuple[str, ...] = ("cost", "kind", "text", "only_with")


@dataclass(frozen=True)
class FieldChange:
    label: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.label} {self.old} → {self.new}"


@dataclass(frozen=True)
class Change:
    table: str
    key: str
    name: str
    action: str
    fields: tuple[FieldChange, ...] = ()
    # False for a row that went with another, and returns with it.
    can_be_brought_back: bool = False

    @property
    def kind(self) -> str:
        return word_for(kind_of(self.table))

    def __str__(self) -> str:
        details = "; ".join(f"{f.label} {f.new}" if self.action == "added" else str(f) for f in self.fields)
        return f"{self.action.capitalize()} {self.kind} {self.name}" + (f": {details}" if details else "")


def empty_content() -> Content:
    return {table: [] for table in TABLES}


def changes(old: Content, new: Content) -> list[Change]:
    before, after = Labels(old), Labels(new)
    found = []
    for table in TABLES:
        old_rows, new_rows = before.rows[table], after.rows[table]
        for key, row in new_rows.items():
            if (was := old_rows.get(key)) is None:
                if _is_told_with_its_owner(table, row, before):
                    continue
                names = (*_PRICES, *_DETAILS) if old["game"] and table != "condition" else _PRICES
                names = _OF_A_CARD if old["game"] and table == "referencecard" else names
                shown = tuple(_added_fields(table, row, after, names))
                found.append(Change(table, key, _name(table, key, after), "added", shown))
            elif was != row:
                effort.step()
                fields = tuple(_changed_fields(table, was, row, before, after))
                found.append(Change(table, key, _name(table, key, after), "changed", fields))
        for key in (key for key in old_rows if key not in new_rows):
            if _is_told_with_its_owner(table, old_rows[key], after):
                continue
            owners = [(target, old_rows[key][name]) for name, target in goes_with(table).items()]
            went_alone = all(owner in after.rows[target] for target, owner in owners if owner)
            found.append(Change(table, key, _name(table, key, before), "removed", can_be_brought_back=went_alone))
        kept = [key for key in old_rows if key in new_rows]
        if moved := next(
            (a for a, b in zip((k for k in new_rows if k in old_rows), kept, strict=True) if a != b), None
        ):
            found.append(Change(table, moved, after.name(table, moved), "moved"))
    return found


def _rule_of(table: str, row: Row) -> tuple[str, str] | None:
    """The limit or effect that a condition belongs to."""
    owners = ((owner, row[f"for_{owner}"]) for owner in ("limit", "effect") if table == "condition")
    return next(((owner, key) for owner, key in owners if key), None)


def _is_told_with_its_owner(table: str, row: Row, other_side: Wording) -> bool:
    """The sentence of a limit or effect that comes or goes has its conditions in it."""
    rule = _rule_of(table, row)
    return rule is not None and rule[1] not in other_side.rows[rule[0]]


def _name(table: str, key: str, wording: Wording) -> str:
    name, rule = wording.name(table, key), _rule_of(table, wording.rows[table][key])
    return f"“{name.removesuffix('.')}” of the {rule[0]} “{wording.name(*rule).removesuffix('.')}”" if rule else name


def _added_fields(table: str, row: Row, after: Wording, names: tuple[str, ...]) -> Iterator[FieldChange]:
    blank = blank_row(table)
    plain = row | {name: blank[name] for name in names if name in row}
    is_bought = "cost" in row and table != "referencecard"
    if is_bought and after.currency and row.get("cost_per_figure") == blank.get("cost_per_figure"):
        plain["cost"] = None  # so that something free says so
    return _changed_fields(table, plain, row, after, after)


def _changed_fields(table: str, old: Row, new: Row, before: Wording, after: Wording) -> Iterator[FieldChange]:
    for name, field in fields_of(table).items():
        if old[name] == new[name]:
            continue
        if name == "stats":
            for key, column in {**before.rows["column"], **after.rows["column"]}.items():
                if old[name].get(key) != new[name].get(key):
                    yield FieldChange(column["name"], old[name].get(key, NOTHING), new[name].get(key, NOTHING))
        else:
            yield FieldChange(
                word_for(field.verbose_name), _show(table, name, old, before), _show(table, name, new, after)
            )


def _show(table: str, name: str, row: Row, wording: Wording) -> str:
    value, target = row[name], target_of(fields_of(table)[name])
    if isinstance(value, bool):
        return YES if value else NO
    if value in (None, "", []):
        return NOTHING
    if target:
        return "; ".join(wording.name(target, key) for key in (value if isinstance(value, list) else [value]))
    if name == "test":
        return str(dict(fields_of(table)[name].flatchoices)[value]).lower()
    if name == "set_force":
        return _selections(value, wording)
    return f"#{value[:6]}" if name in ("picture", "emblem_picture") else str(value)


def _selections(selections: list[Any], wording: Wording) -> str:
    parts = []
    for selection in selections:
        table = "unit" if selection["key"] in wording.rows["unit"] else "option"
        inner = f" [{_selections(selection['options'], wording)}]" if selection.get("options") else ""
        parts.append(times(selection.get("count", 1), wording.name(table, selection["key"])) + inner)
    return ", ".join(parts)
