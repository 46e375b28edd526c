"""Rows such as `Total: 500` and `Attached to: Spearmen` go in; the listed army, or the unit above, gains their say."""

import re

from catalog.lists.apps import sentences as say
from catalog.lists.apps import words
from catalog.lists.apps.attaching import Attachments, Group, Naming
from catalog.lists.apps.listed import Lexicon, ListedArmy, ListedForce, ListedPart, ListedUnit, Stated
from catalog.lists.apps.report import Report
from catalog.lists.apps.rows import Row, amount_in
from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import app_words
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.line_changes import read_correction

_CURRENCY = re.compile(r"(?<=\d) ?[^\W\d]{1,20}$")
INSTEAD_OF = " instead of "
_ONLY_OF_A_UNIT = (words.EXACT, words.NICKNAME, words.CORRECTED)


class Labels:
    def __init__(self, army: ListedArmy, attachments: Attachments, report: Report, *, has_scenarios: bool) -> None:
        self._army, self._attachments, self._report = army, attachments, report
        self._has_scenarios = has_scenarios
        self._summaries: list[Row] = []

    def take(self, row: Row, unit: ListedUnit | None, group: Group | None, *, has_units: bool) -> bool:
        """`unit` is the one that the row stands below, if any."""
        kind, _ = row.label
        if kind in _ONLY_OF_A_UNIT and not unit:
            self._report.doubt(row.number, say.NO_UNIT_ABOVE())
            return True
        is_taken = (
            (unit and self._take_units(row, unit, group))
            or self._take_armys(row)
            or (not has_units and self._take_opening(row))
        )
        if is_taken:
            self._report.read(row.number, "")
        return is_taken

    def _take_units(self, row: Row, unit: ListedUnit, group: Group | None) -> bool:
        kind, value = row.label
        if kind == words.NOTE and (unit.exact or not unit.is_setting):
            unit.note = f"{unit.note} {value}".strip()[:MAX_NOTE_LENGTH]
        elif kind == words.NICKNAME:
            unit.nickname = value[:MAX_NAME_LENGTH]
        elif kind == words.EXACT and unit.exact:
            self._report.doubt(row.number, say.NO_UNIT_ABOVE())
        elif kind == words.EXACT:
            unit.exact = Stated(row.number, value)
        elif kind == words.CORRECTED:
            self._correct(row, unit)
        elif kind == words.ROLE:
            if group and app_words().is_host(value):
                group.host = unit
        elif kind in (words.JOINS, words.LED):
            self._attachments.namings.append(Naming(row.number, unit, value, kind == words.LED))
        else:
            return False
        return True

    def _correct(self, row: Row, unit: ListedUnit) -> None:
        label, _, text = row.text.lower().partition(":")
        value, _, usual = text.strip().partition(INSTEAD_OF)
        name = "models" if "models" in label else "wounds"
        try:
            unit.changes = unit.changes.corrected({name: read_correction(name, value, usual)})
        except InputError as error:
            self._report.doubt(row.number, str(error))

    def _take_armys(self, row: Row) -> bool:
        (kind, value), army = row.label, self._army
        amount = row.price.amount if row.price else amount_in(_CURRENCY.sub("", value))
        last = army.entries[-1] if army.entries else None
        if amount is not None and (kind == words.TOTAL or not row.head):
            army.total, army.total_number = amount, row.number
            army.limit = (row.price and row.price.limit) or army.limit
        elif kind == words.LIMIT and (amount is not None or value.lower() == words.NONE):
            army.limit, army.has_no_limit = amount, amount is None
        elif kind == words.FURTHER_LIMIT:
            currency = row.text.partition(":")[0].split(maxsplit=2)[-1]
            army.further_limits[currency] = Stated(row.number, value)
        elif kind == words.NOTE:
            army.notes.append(value)
        elif kind == words.FORCE_NOTE and isinstance(last, ListedForce):
            last.note = value[:MAX_NOTE_LENGTH]
        elif kind == words.WITHOUT:
            army.left_out.append(Stated(row.number, value))
        elif kind == words.SCENARIO and self._has_scenarios:
            army.scenario = Stated(row.number, value)
        elif kind == words.SIDE and self._has_scenarios:
            army.side = Stated(row.number, value)
        else:
            return False
        return True

    def _take_opening(self, row: Row) -> bool:
        kind, value = row.label
        if kind == words.NAME:
            self._army.name = value[:MAX_NAME_LENGTH]
        elif kind == words.SUMMARY or (self._summaries and row.text.startswith("& ")):
            self._summaries.append(row)
        else:
            return False
        return True

    def apply_summaries(self, lexicon: Lexicon) -> None:
        """`Warlord: Captain` above the units holds where no unit's own rows say who that is."""
        units = self._army.units
        for row in self._summaries:
            label, *_, name = (row.text + ":").removesuffix(":").split(":") if ":" in row.text else ("", "")
            key = key_of(label)
            alike = [unit for unit in units if unit.key == key_of(name)]
            alike.sort(key=lambda unit: not (unit.tag and unit.tag in row.text))
            is_said = any(part.key == key for unit in units for part in unit.all_parts)
            is_open = alike and not is_said and not any(unit.exact for unit in alike)
            if is_open and key in lexicon.parts_of(alike[0].key).names:
                alike[0].parts.append(ListedPart(row.number, key, label))
