"""A line's house rules and its game's tables go in; the fields of their form come out, in rows."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from catalog.house.shapes import Shape, Table
from catalog.house.starting import has_figures
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.house_lines import (
    LONGEST_STAT,
    MOST_ADDED,
    MOST_COLUMNS,
    HouseLine,
    OwnProfile,
    OwnRule,
    OwnUnit,
    StatChange,
    house_to_json,
    tidy_text,
)
from catalog.rules.numbers import for_a_field, ungrouped
from catalog.rules.presentation import DETAIL
from catalog.rules.protocol import anchor_of
from catalog.text import clean_line

_SHORT_FIGURE, _SHORT_PHRASE = 5, 16  # characters, past which a stat's field is wider, and takes a whole row


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (tidy_text if isinstance(self.widget, forms.Textarea) else clean_line)(value or "")


class _Count(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        """Django alone would read a German's 1.000 as 1."""
        return super().to_python(ungrouped(str(value or "").strip()))


@dataclass(frozen=True)
class Cell:
    """`usual` is the game's figure, which holds while the field is blank."""

    field: forms.BoundField
    column: str
    usual: str = ""

    @property
    def width(self) -> str:
        length = max(len(self.usual), len(str(self.field.value() or "")), len(self.column))
        return "whole" if length > _SHORT_PHRASE else "wide" if length > _SHORT_FIGURE else ""


@dataclass(frozen=True)
class Row:
    """A stat line, a weapon or a rule. One of the game's has no `name` field, and only a rule has a `text`."""

    key: str
    title: str
    kind: str = ""
    cells: tuple[Cell, ...] = ()
    name: forms.BoundField | None = None
    text: forms.BoundField | None = None
    is_new: bool = False
    models: forms.BoundField | None = None  # of a stat line after the first

    @property
    def fields(self) -> list[forms.BoundField]:
        named = (each for each in (self.name, self.text, self.models) if each is not None)
        return [*named, *(cell.field for cell in self.cells)]

    @property
    def is_filled(self) -> bool:
        return any(each.value() for each in self.fields)


class HouseFields(forms.Form):
    """Its rows and first values are those of `start`. Only what then differs from `shown` is to be saved.

    `usual` is the line's unit with no house rules. A `currency` of None is for a game with no points.
    """

    def __init__(
        self,
        data: QueryDict | None,
        *,
        start: HouseLine,
        shown: HouseLine,
        shape: Shape,
        usual: ForceUnit | None,
        currency: str | None,
    ) -> None:
        super().__init__(data, auto_id="house-%s", use_required_attribute=False)
        self.start, self.shown, self.usual, self._currency = start, shown, usual, currency
        if start.unit:
            self._add_unit_fields(start.unit, shape)
        if currency is not None:
            self._add_price(currency)
        self.usual_rows = list(self._usual_rows(usual)) if usual else []
        own_lines = start.unit.profiles if start.unit else ()
        self.stat_lines = self._own_rows("model", own_lines, [shape.stats] if shape.stats and start.unit else [])
        for place, row in enumerate(self.stat_lines[1:], 1):
            models = own_lines[place].models if place < len(own_lines) else 0
            self.stat_lines[place] = replace(row, models=self._models_of_line(row, models))
        self.weapons = self._own_rows("weapon", start.weapons, shape.weapons or [Table("", ())])
        self.rules = [self._rule_row(f"rule-{place}", rule) for place, rule in enumerate(start.rules)]
        if len(start.rules) < MOST_ADDED:
            self.rules.append(self._rule_row("rule-new", None))

    @property
    def carried(self) -> dict[str, str]:
        """Hidden fields. They include what was typed for stats that the line does not have just now."""
        houses = {name: json.dumps(house_to_json(getattr(self, name))) for name in ("start", "shown")}
        return {**houses, **self._strays()}

    def _strays(self) -> dict[str, str]:
        names = (name for name in self.data if name.startswith("stat-") and name not in self.fields)
        return {name: self.data[name] for name in names if self.data[name].strip()}

    def _text(self, name: str, label: str, value: str, most: int, **attributes: str) -> forms.BoundField:
        """The browser is told no length, since it would cut a pasted text short in silence.

        Nor is its autocomplete turned off, since it would then forget what was typed on going Back.
        """
        widget = forms.Textarea({"rows": 4, **attributes}) if most == MAX_NOTE_LENGTH else forms.TextInput(attributes)
        self.fields[name] = _Text(label=label, required=False, initial=value, max_length=most, widget=widget)
        widget = self.fields[name].widget
        del widget.attrs["maxlength"]
        widget.attrs["class"] = "form-control"
        return self[name]

    def _add_unit_fields(self, unit: OwnUnit, shape: Shape) -> None:
        self._text("name", gettext("Name"), unit.name, MAX_NAME_LENGTH)
        self.fields["name"].required = True
        if headings := [each for each in dict.fromkeys([*shape.headings, unit.heading]) if each]:
            self.fields["heading"] = forms.ChoiceField(
                label=gettext("Heading"),
                choices=[*((each, each) for each in headings), ("", gettext("None of these"))],
                initial=unit.heading,
                required=False,
                widget=forms.Select({"class": "form-select"}),
            )
        self.fields["models"] = _Count(
            label=gettext("Models"),
            initial=unit.models,
            min_value=1,
            max_value=MAX_MODELS,
            widget=forms.TextInput({"class": "form-control", "inputmode": "numeric"}),
        )
        label = gettext("Keywords, with commas between")
        self._text("keywords", label, ", ".join(unit.keywords), MAX_NOTE_LENGTH, rows="3")

    def _models_of_line(self, row: Row, models: int) -> forms.BoundField:
        name, label = f"{row.key}-models", gettext("Models with %(name)s") % {"name": row.title}
        widget = forms.TextInput({"class": "form-control", "inputmode": "numeric", "aria-label": label})
        self.fields[name] = _Count(
            label=label, required=False, initial=models or None, min_value=0, max_value=MAX_MODELS, widget=widget
        )
        return self[name]

    def _add_price(self, currency: str) -> None:
        cost = self.usual.cost if self.usual else None
        value = "" if self.start.price is None else for_a_field(self.start.price)
        label = gettext("Price in %(currency)s") % {"currency": currency}
        self._text("price", label, value, 40, inputmode="decimal", placeholder=for_a_field(cost or 0))

    def _usual_rows(self, unit: ForceUnit) -> Iterator[Row]:
        """Rows that share a name and a table are changed together."""
        rows = (*unit.profiles, Profile(unit.name, unit.badges), *unit.weapons)
        for profile in (each for each in rows if has_figures(each) or each.use == DETAIL):
            title, cells = clean_line(profile.name), []
            for stat in profile.stats:
                key = StatChange(title, clean_line(stat.name), "", profile.heading)
                if _field_for(key) not in self.fields and len(stat.value) <= LONGEST_STAT:
                    value = next((each.value for each in self.start.stats if _is_same_stat(each, key)), "")
                    field = self._cell(_field_for(key), key.column, title, value, placeholder=stat.value or "-")
                    cells.append(Cell(field, key.column, stat.value or "-"))
            if cells:
                yield Row("", title, profile.heading, tuple(cells))

    def _cell(self, name: str, column: str, of: str, value: str, **attributes: str) -> forms.BoundField:
        label = gettext("%(column)s of %(name)s") % {"column": column, "name": of}
        return self._text(name, label, value, LONGEST_STAT, **attributes, **{"aria-label": label})

    def _own_rows(self, prefix: str, profiles: Sequence[OwnProfile], tables: Sequence[Table]) -> list[Row]:
        """Those that it has, and then a blank one for each of the game's tables."""
        rows = [self._own_row(f"{prefix}-{place}", each) for place, each in enumerate(profiles)]
        for place, table in enumerate(tables if len(profiles) < MOST_ADDED else ()):
            blank = OwnProfile("", tuple((column, "") for column in table.columns[:MOST_COLUMNS]), table.kind)
            rows.append(self._own_row(f"{prefix}-new-{place}", blank))
        return rows

    def _own_row(self, key: str, profile: OwnProfile) -> Row:
        """A stat line with no name of its own has its unit's."""
        unit = self.start.unit if key.startswith("model") else None
        title = profile.name or (gettext("the new stat line") if unit else gettext("the new weapon"))
        value = "" if unit and profile.name == unit.name else profile.name
        label = gettext("Name of the stat line") if unit else gettext("Name of the weapon")
        placeholder = gettext("The same as the unit’s") if unit else ""
        name = self._text(f"{key}-name", label, value, MAX_NAME_LENGTH, placeholder=placeholder)
        cells = (
            Cell(self._cell(f"{key}-{place}", column, title, text), column)
            for place, (column, text) in enumerate(profile.stats)
        )
        return Row(key, title, profile.kind, tuple(cells), name, is_new=not profile.name)

    def _rule_row(self, key: str, rule: OwnRule | None) -> Row:
        name = self._text(f"{key}-name", gettext("Name of the rule"), rule.name if rule else "", MAX_NAME_LENGTH)
        text = self._text(f"{key}-text", gettext("What it does"), rule.text if rule else "", MAX_NOTE_LENGTH)
        return Row(key, rule.name if rule else "", name=name, text=text, is_new=not rule)

    @property
    def added_rows(self) -> list[Row]:
        return [row for row in (*self.weapons, *self.rules) if not row.is_new]

    @property
    def weapon_tables(self) -> int:
        return sum(row.is_new for row in self.weapons)

    @property
    def changed_stats(self) -> list[tuple[str, StatChange, str]]:
        """Each with what takes it back, and the usual figure. That is blank for one that is set aside."""
        usual = {cell.field.name: cell.usual for row in self.usual_rows for cell in row.cells}
        names = ((self._name_of(each), each) for each in self.start.stats)
        return [(name, each, usual.get(name, "")) for name, each in names]

    def _name_of(self, change: StatChange) -> str:
        """A typed list may give no table."""
        keys = (key for key, _ in self._usual_cells())
        return _field_for(next((key for key in keys if _is_same_stat(change, key)), change))

    def _usual_cells(self) -> Iterator[tuple[StatChange, Cell]]:
        for row in self.usual_rows:
            yield from ((StatChange(row.title, cell.column, "", row.kind), cell) for cell in row.cells)


def _field_for(stat: StatChange) -> str:
    return f"stat-{anchor_of(stat.kind, stat.profile, stat.column)}"


def _is_same_stat(change: StatChange, key: StatChange) -> bool:
    return (change.profile, change.column) == (key.profile, key.column) and change.kind in ("", key.kind)
