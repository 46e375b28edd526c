"""The form for one line's house rules, or for a unit of the player's own. What is filled in becomes a HouseLine."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from armybuilder.rosters.house_fields import HouseFields, Row
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.house_lines import (
    MOST_COLUMNS,
    HouseLine,
    OwnProfile,
    OwnRule,
    OwnUnit,
    StatChange,
    checked,
    house_from_json,
    house_to_json,
    read_price,
)
from catalog.rules.numbers import ungrouped

_EVERYTHING = "all"
NEW_UNIT = HouseLine(unit=OwnUnit(""))  # what a blank form starts from


def house_in(data: QueryDict, name: str) -> HouseLine:
    try:
        given = json.loads(data.get(name) or "")
        return NEW_UNIT if given == house_to_json(NEW_UNIT) else house_from_json(given)
    except (ValueError, RecursionError, InputError) as error:
        raise InputError(gettext("That form is not one of ours. Reload the page.")) from error


class HouseForm(HouseFields):
    """Once it is valid, `typed` is what was filled in."""

    def __init__(self, data: QueryDict | None, **about: Any) -> None:
        super().__init__(data, **about)
        self.typed = self.start
        self._dropped = data.get("drop", "") if data else ""

    def full_clean(self) -> None:
        """Taking everything back asks nothing of the fields."""
        super().full_clean()
        if self._dropped == _EVERYTHING and not self.start.unit:
            self.errors.clear()
            self.typed = HouseLine()

    def clean(self) -> None:
        typed = HouseLine(
            price=self._price(),
            stats=tuple(self._stats()),
            weapons=tuple(self._profiles(self.weapons)),
            rules=tuple(OwnRule(name, self._value(row.text)) for name, row in self._named(self.rules)),
            unit=self._unit(),
        )
        if self._strays() and self.usual:
            problem = gettext(
                "This unit has lost a stat line or a weapon that you changed. Save again to keep the rest."
            )
            self.add_error(None, problem)
            self.data = {name: self.data[name] for name in self.data if name not in self._strays()}
        if not self.errors:
            try:
                self.typed = checked(typed)
            except InputError as error:
                self.add_error(None, str(error))

    def _value(self, field: forms.BoundField | None) -> str:
        return "" if field is None else str(self.cleaned_data.get(field.name) or "")

    def _price(self) -> Decimal | None:
        if "price" not in self.fields:
            return self.start.price
        text = "" if self._dropped == "price" else self.cleaned_data.get("price", "")
        try:
            return read_price(ungrouped(text), self._currency or "") if text else None
        except InputError as error:
            self.add_error("price", str(error))
            return None

    def _stats(self) -> Iterator[StatChange]:
        """Those that the form has no field for stay as they were."""
        kept = {name: change for name, change, _ in self.changed_stats}
        for key, cell in self._usual_cells():
            name, value = cell.field.name, self._value(cell.field)
            if name not in self.data or (name in kept and value == kept[name].value):
                continue
            kept.pop(name, None)
            if value not in ("", cell.usual):
                kept[name] = replace(key, value=value)
        return (change for name, change in kept.items() if name != self._dropped)

    def _named(self, rows: Sequence[Row], otherwise: str = "") -> Iterator[tuple[str, Row]]:
        """The rows that are filled in and stay, each with its name."""
        seen = set()
        for row in rows:
            assert row.name is not None
            is_blank = not any(map(self._value, row.fields))
            if row.key == self._dropped or is_blank or row.name.name in self.errors:
                continue
            name = self._value(row.name) or otherwise
            if not name:
                self.add_error(row.name.name, gettext("Give it a name."))
            elif (row.kind, name) in seen:
                self.add_error(row.name.name, gettext("There is one called “%(name)s” already.") % {"name": name})
            else:
                seen.add((row.kind, name))
                yield name, row

    def _profiles(self, rows: Sequence[Row], otherwise: str = "") -> Iterator[OwnProfile]:
        for name, row in self._named(rows, otherwise):
            stats = tuple((cell.column, self._value(cell.field)) for cell in row.cells)
            yield OwnProfile(name, stats, row.kind, int(self._value(row.models) or 0))

    def _unit(self) -> OwnUnit | None:
        given, start = self.cleaned_data, self.start.unit
        if not start:
            return None
        text = given.get("keywords", "")
        keywords = tuple(dict.fromkeys(filter(None, (each.strip() for each in text.replace("\n", ",").split(",")))))
        keywords = start.keywords if text == ", ".join(start.keywords) else keywords  # one may hold a comma
        if len(keywords) > MOST_COLUMNS or any(len(each) > MAX_NAME_LENGTH for each in keywords):
            problem = gettext("Give at most %(most)s keywords, each of at most %(length)s characters.")
            self.add_error("keywords", problem % {"most": MOST_COLUMNS, "length": MAX_NAME_LENGTH})
        name = given.get("name", "")
        profiles = tuple(self._profiles(self.stat_lines, name or "?"))
        profiles = (*(replace(first, models=0) for first in profiles[:1]), *profiles[1:])
        if "models" in given and (further := sum(each.models for each in profiles)) > given["models"]:
            problem = gettext("This is for the whole unit, and its further stat lines alone have %(count)s.")
            self.add_error("models", problem % {"count": further})
        return OwnUnit(name, given.get("heading", ""), given.get("models", 1), keywords, profiles)
