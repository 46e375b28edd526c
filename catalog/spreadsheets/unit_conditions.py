"""The When column of Units, in and out. A unit has no conditions of its own, so each is kept as a limit.

`roster has Captain` on Guards is the limit "at most 0 Guards, if the roster lacks Captain".
"""

from collections import defaultdict

from django.utils.translation import gettext

from catalog.models.stored import blank_row
from catalog.rules.rows import Content, Row
from catalog.spreadsheets.draft import ContentDraft, SheetRow
from catalog.spreadsheets.when import Term, conditions_by_owner, meaning_of, read_when, term_of

# Limits that were entered as limits stay on their own sheet, where a blank When cell cannot remove them.
_KEY_START = "when-"
_PAIRS = (("unit-has", "unit-lacks"), ("roster-has", "roster-lacks"), ("faction-is", "faction-not"))
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def _none_of(unit: str) -> Row:
    return {"bound": "most", "amount": "0", "unit": unit}


def conditions_of_units(content: Content) -> dict[str, dict[str, Row]]:
    """By unit, then by the key of the limit that stands for it: each condition as the unit's cell has it."""
    owned, blank = conditions_by_owner(content), blank_row("limit")
    found: dict[str, dict[str, Row]] = defaultdict(dict)
    for limit in content["limit"]:
        key, unit, conditions = limit["key"], limit["unit"], owned["limit", limit["key"]]
        is_plain = limit == blank | _none_of(unit) | {"key": key}
        if key.startswith(_KEY_START) and unit and is_plain and len(conditions) == 1:
            found[unit][key] = conditions[0] | {"test": _OPPOSITE[conditions[0]["test"]]}
    return found


def set_conditions_of_units(draft: ContentDraft) -> None:
    """Call it after every sheet, since a cell may name any option or unit."""
    stored = conditions_of_units(draft.content)
    for (table, unit), entry in list(draft.entries.items()):
        if table == "unit" and "when" in entry.cells:
            with draft.reading(entry, "when"):
                _set(draft, unit, read_when(entry.cells["when"], draft.names), stored[unit], entry)


def _set(draft: ContentDraft, unit: str, terms: list[Term], stored: dict[str, Row], entry: SheetRow) -> None:
    wanted = {meaning_of(term, draft.names): term for term in terms}
    for key, condition in stored.items():
        if wanted.pop(meaning_of(term_of(condition), draft.names), None):
            draft.entries.setdefault(("limit", key), entry)
        elif ("limit", key) not in draft.entries:
            _remove(draft, key, entry)
            if not terms:
                message = gettext("The When cell on %(place)s is blank, so %(unit)s would lose a condition.")
                draft.remark(message % {"place": entry.place, "unit": draft.names.by_key["unit"][unit]["name"]})
    for test, table, target in wanted.values():
        key = draft.new("limit", f"{_KEY_START}{unit} {test} {target}", _none_of(unit))["key"]
        draft.entries["limit", key] = entry
        draft.set_conditions("limit", key, [(_OPPOSITE[test], table, target)], entry)


def _remove(draft: ContentDraft, key: str, entry: SheetRow) -> None:
    draft.set_conditions("limit", key, [], entry)
    draft.content["limit"].remove(draft.names.by_key["limit"][key])
