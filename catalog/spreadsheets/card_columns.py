"""A sheet of reference cards goes in, with the columns that people have; it comes out with one for each field.

Several columns may make one field, as When, Target and Effect make the text. It takes the place of the first of them,
and the rest are emptied, so that an error still names the right column.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from catalog.rules.errors import InputError
from catalog.rules.names import fold
from catalog.spreadsheets import card_headings as titles
from catalog.spreadsheets.cells import Unreadable, refuse_mangled
from catalog.spreadsheets.layout import fields_by_title
from catalog.spreadsheets.naming import parts_of
from catalog.spreadsheets.reading import Sheet

_NOTHING = ("-", "–", "—", "n/a")
_EVERY_ROSTER = ("any", "all", "core", "none", "generic", "universal")
_COSTS = {fold(title): wording for title, wording in titles.COSTS.items()}
_LABELS = {fold(title) for title in titles.LABELS}
_RANKS = {fold(title): rank for rank, title in enumerate((*titles.KINDS, *titles.CONDITIONS), 1)}
_PLAIN_HEADINGS = ("text", "kindorphase", "onlywith")


class _Cell(NamedTuple):
    heading: str
    text: str

    @property
    def title(self) -> str:
        return titles.bare(self.heading)


def with_one_column_a_field(sheet: Sheet) -> Sheet:
    number, header = sheet.header
    fields, places = fields_by_title("referencecard"), dict[str, list[int]]()
    folded = [fold(heading) for heading in header]
    for place, heading in enumerate(header):
        field = fields.get(titles.bare(heading), "")
        # The importer refuses a heading that is there twice.
        if field in ("cost", "kind", "text", "only_with") and folded.index(folded[place]) == place:
            places.setdefault(field, []).append(place)
    emptied = {place for own in places.values() for place in own[1:]}
    lines = sheet.rows
    if sheet.is_csv:
        lines = [(line, _with_costs_checked(cells, places.get("cost", ()))) for line, cells in lines]
    rows = [(line, _row(header, cells, places, emptied)) for line, cells in lines]
    return replace(sheet, header=(number, _without(header, emptied)), rows=rows)


def _with_costs_checked(cells: list[str], places: Sequence[int]) -> list[str]:
    """A spreadsheet may have turned a cost of 1/2 into a date, which a CSV file does not say."""
    checked = list(cells)
    for place in (place for place in places if place < len(cells)):
        try:
            refuse_mangled(cells[place])
        except InputError as error:
            checked[place] = Unreadable(error)
    return checked


def _without(cells: Sequence[str], emptied: set[int]) -> list[str]:
    return ["" if place in emptied else cell for place, cell in enumerate(cells)]


def _row(header: Sequence[str], cells: Sequence[str], places: dict[str, list[int]], emptied: set[int]) -> list[str]:
    given = {
        field: [_Cell(header[place], cells[place]) for place in own if place < len(cells)]
        for field, own in places.items()
    }
    values = _values(given, has_one_text=len(places.get("text", ())) == 1)
    row = _without(cells, emptied)
    for field, own in given.items():
        if own:
            unreadable = (cell.text for cell in own if isinstance(cell.text, Unreadable))
            row[places[field][0]] = next(unreadable, values[field])
    return row


def _is_filled(cell: _Cell) -> bool:
    """Under our own headings a cell means just what it says, so that an export reads back as it was."""
    return bool(cell.text) and (cell.title in (*_PLAIN_HEADINGS, "cost") or cell.text.lower() not in _NOTHING)


def _values(given: dict[str, list[_Cell]], *, has_one_text: bool) -> dict[str, str]:
    def filled(field: str) -> list[_Cell]:
        return sorted(filter(_is_filled, given.get(field, ())), key=lambda cell: _RANKS.get(cell.title, 0))

    kinds = filled("kind")
    conditions = [
        cell for cell in filled("only_with") if cell.title in _PLAIN_HEADINGS or cell.text.lower() not in _EVERY_ROSTER
    ]
    paragraphs = [
        _labelled(cell) if cell.title in _LABELS and not has_one_text else cell.text for cell in filled("text")
    ]
    return {
        "cost": ", ".join(map(_cost, filled("cost"))),
        "kind": kinds[0].text if kinds else "",
        "only_with": _condition(conditions[0].text) if conditions else "",
        # A card with both a phase and a type is filed under its phase, and still tells its type.
        "text": "\n".join([*map(_labelled, kinds[1:]), *paragraphs]),
    }


def _condition(text: str) -> str:
    return "; ".join(parts_of(text)) if "\n" in text else text


def _labelled(cell: _Cell) -> str:
    label = cell.heading.strip(": ").capitalize()
    if cell.text.lstrip("*").casefold().startswith(f"{label.casefold()}:"):
        return cell.text
    starts_a_list = cell.text.startswith(("- ", "• ", "|"))
    return f"{label}:\n{cell.text}" if starts_a_list else f"{label}: {cell.text}"


def _cost(cell: _Cell) -> str:
    wording = _COSTS.get(fold(cell.heading)) or _COSTS.get(cell.title, "{}")
    if wording == "{}" or any(map(str.isalpha, cell.text)):
        return cell.text
    return wording.format(re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", cell.text))
