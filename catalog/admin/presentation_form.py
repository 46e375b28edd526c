"""The presentation's form: which cells it shows, what it says beside each, and what an editor sent back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from django.core import signing
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from catalog.admin.icons import IconInput
from catalog.presentations import form, labels
from catalog.presentations.editing import LEADERS, ORDER, Cell, Layers, checked_value, said_in
from catalog.presentations.names import unfitting
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.presentation import TABLES, NameTable, Table, plain_name
from catalog.text import clean_line

_SALT = "presentation form"
_ALL_SHOWN = 30
_MOST_FOUND = 12
_MOST_EDITED = 300  # of one kind; the search finds the others
# The fields that are said of one kind of name, and so share a row.
_KINDS = {
    "categories": ("categories", "icons", "aside", LEADERS),
    "entries": ("entries", "aside"),
    "badges": ("badges", "numbers"),
    "campaign": ("campaign",),
}


@dataclass
class Sent:
    """`seen` has each cell as it was stored when the page was made. `faults` has what was typed, and what is wrong."""

    seen: dict[Cell, str] = field(default_factory=dict)
    changes: dict[Cell, str] = field(default_factory=dict)
    faults: dict[Cell, tuple[str, str]] = field(default_factory=dict)


def sent_in(data: QueryDict) -> Sent:
    try:
        sent = Sent({Cell(field, name): value for field, name, value in signing.loads(str(data["seen"]), salt=_SALT)})
    except (KeyError, signing.BadSignature):
        raise InputError(_("That page is out of date, so nothing was changed. This is the presentation now.")) from None
    for cell, seen in sent.seen.items():
        # An unticked box sends nothing. Any other cell that is not sent is not changed.
        if cell.key not in data and cell.field not in (LEADERS, "parts"):
            continue
        typed = clean_line("; ".join(data.getlist(cell.key)))
        try:
            if typed != seen and (value := checked_value(cell.field, typed)) != seen:
                sent.changes[cell] = value
        except InputError as error:
            sent.faults[cell] = typed, str(error)
    return sent


@dataclass(frozen=True)
class Control:
    """`usual` says what holds while the value is blank, and where that comes from."""

    cell: Cell
    value: str
    usual: str
    fault: str
    is_changed: bool

    @property
    def label(self) -> str:
        return str(labels.FIELDS[self.cell.field])

    @property
    def description(self) -> str:
        return f"{self.label}: {self.cell.name}" if self.cell.name else self.label

    @property
    def choices(self) -> Mapping[str, object]:
        return labels.CHOICES.get(self.cell.field, {})

    @property
    def ticked(self) -> list[str]:
        return self.value.split("; ")

    def icon_input(self) -> SafeString:
        attributes = {"placeholder": self.usual, "aria-label": self.description, "autocapitalize": "none"}
        return IconInput().render(self.cell.key, self.value, attributes)


@dataclass(frozen=True)
class Row:
    name: str
    controls: list[Control]
    columns: list["Row"] = field(default_factory=list)

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def has_changed_columns(self) -> bool:
        return any(control.is_changed for column in self.columns for control in column.controls)


class PresentationForm:
    """`stored` is what is saved, and `draft` has the editor's unsaved changes too."""

    def __init__(self, stored: Layers, draft: Layers, sent: Sent, query: str, near: Mapping[str, list[str]]) -> None:
        self._stored, self._draft, self._sent, self._query = stored, draft, sent, query
        self._controls: dict[Cell, Control] = {}
        self._tables: dict[tuple[str, str], tuple[NameTable, Table]] = {}
        self.more_found = 0
        self.unfitting = [Row(name, [self._control(field, name)]) for field, name in self._unfitting()]
        self.settings = [self._control(name) for name in (*form.CHOICES, "scores", "parts")]
        self.types, self.other_types = self._types(near.get("profiles", []))
        self.patterns = list(self._patterns())
        self.found = {kind: self._rows(kind, self._found(kind)) for kind in _KINDS}
        self.listed = {kind: self._rows(kind, self._listed(kind, near.get(kind, []))) for kind in _KINDS}
        self.other_categories = self._rows("categories", self._other_categories(near.get("headings", [])))
        self.campaign_settings = [self._control(name) for name in (*form.TEXTS, "resources", "tallies")]
        bundled = [name for name, _use in stored.bundled.campaign]
        self.campaign_names = self.listed.pop("campaign") + self._rows("campaign", bundled)

    @property
    def is_campaign_changed(self) -> bool:
        controls = [*self.campaign_settings, *(control for row in self.campaign_names for control in row.controls)]
        return any(control.is_changed for control in controls)

    @cached_property
    def seen(self) -> str:
        cells = [(*cell, self._stored.value(cell)) for cell in self._controls]
        return signing.dumps(cells, salt=_SALT, compress=True)

    def _unfitting(self) -> Iterator[tuple[str, str]]:
        """One that was cleared stays in view until that is saved."""
        in_rows = (each for each in self._unfitting_edits if each[0] not in form.SINGLES)
        return islice(in_rows, _MOST_EDITED)

    @cached_property
    def _unfitting_edits(self) -> list[tuple[str, str]]:
        return list(unfitting(self._stored.edits, self._stored.names))

    def _control(self, field: str, name: str = "") -> Control:
        cell = Cell(field, name)
        value, fault = self._sent.faults.get(cell) or (self._draft.value(cell), "")
        if field in form.SINGLES and (field, value) in self._unfitting_edits:
            fault = _("The game has no such name, so it is passed over.")
        if field == LEADERS:
            is_changed = bool(value) != self._draft.below.may_lead([name])
        else:
            is_changed = bool(value) and field != ORDER
        control = self._controls[cell] = Control(cell, value, self._usual(cell), fault, is_changed)
        return control

    def _usual(self, cell: Cell) -> str:
        sources = {"edits": _("%(value)s (by a pattern)"), "bundled": _("%(value)s (bundled)")}
        sources["guess"] = _("%(value)s (guessed)")
        for layer, sentence in sources.items():
            if said := self._said(layer, cell):
                is_games_own = cell.field == "theme" and said == self._draft.game_theme
                sentence = _("%(value)s (in Settings)") if is_games_own else sentence
                return sentence % {"value": ", ".join(labels.in_words(cell.field, each) for each in said.split("; "))}
        unsaid = {"icons": _("No icon"), "badges": _("No badge"), "aside": _("Not set aside")}
        unsaid["campaign"] = labels.in_words("campaign", form.NONE)
        return unsaid.get(cell.field, _("As usual"))

    def _said(self, layer: str, cell: Cell) -> str:
        if cell.field in (ORDER, LEADERS):
            return ""
        said = getattr(getattr(self._draft, layer), cell.field)
        if cell.field not in TABLES:
            return "" if layer == "edits" else said if cell.field in form.SINGLES else "; ".join(said)
        if (layer, cell.field) not in self._tables:
            rows = tuple(row for row in said if layer != "edits" or self._is_pattern(cell.field, row[0]))
            self._tables[layer, cell.field] = NameTable(rows), rows
        is_itself = layer == "edits" and self._is_pattern(*cell)
        return "" if is_itself else said_in(*self._tables[layer, cell.field], cell) or ""

    @staticmethod
    def _is_pattern(field: str, name: str) -> bool:
        """A column's name without its type stands for that column in every type."""
        return "*" in name or (field == "columns" and ": " not in name)

    def _types(self, on_the_card: list[str]) -> tuple[list[Row], list[Row]]:
        """Those on the card or changed, and the others, of which a game may have dozens."""
        near, others = list[Row](), list[Row]()
        for row in map(self._type, self._draft.order):
            is_changed = row.has_changed_columns or any(each.is_changed or each.fault for each in row.controls)
            (near if is_changed or row.name in on_the_card else others).append(row)
        return near, others

    def _type(self, name: str) -> Row:
        columns = [Row(each, [self._control("columns", f"{name}: {each}")]) for each in self._draft.names.types[name]]
        return Row(name, [self._control(ORDER, name), self._control("profiles", name)], columns)

    def _edited(self, field: str) -> list[str]:
        """Those with unsaved changes first, since the page is all that holds them."""
        pending = [cell.name for cell in (*self._sent.changes, *self._sent.faults) if cell.field == field]
        if field == LEADERS:
            saved = [name for name in self._stored.edits.leaders if name not in form.EMPTY_LIST]
        else:
            saved = [name for name, _said in getattr(self._stored.edits, field)]
        return pending + saved[:_MOST_EDITED]

    def _patterns(self) -> Iterator[Row]:
        for name in ("profiles", "columns"):
            for pattern in self._edited(name):
                if Cell(name, pattern) not in self._controls and self._is_pattern(name, pattern):
                    yield Row(pattern, [self._control(name, pattern)])

    def _found(self, kind: str) -> list[str]:
        if not self._query:
            return []
        pattern = self._query if "*" in self._query else f"*{self._query[: form.MAX_NAME_LENGTH - 2]}*"
        is_wanted = NameTable(((pattern, "yes"),))
        found = sorted(filter(is_wanted, self._draft.names.of(kind)), key=len)
        self.more_found += max(0, len(found) - _MOST_FOUND)
        offers_pattern = len(found) > 1 or (found and pattern == self._query)
        return ([pattern] if offers_pattern else []) + found[:_MOST_FOUND]

    def _listed(self, kind: str, near: list[str]) -> list[str]:
        spelt = {plain_name(name): name for name in self._draft.names.of(kind)}
        own = [spelt[plain_name(name)] for name in near if plain_name(name) in spelt]
        edited = [name for each in _KINDS[kind] for name in self._edited(each) if self._is_of(kind, each, name)]
        return [*own, *(spelt.get(plain_name(name), name) for name in edited)]

    def _is_of(self, kind: str, field: str, name: str) -> bool:
        """Both categories and entries can be set aside. A pattern stands with the entries."""
        return field != "aside" or (name in self._categories) == (kind == "categories")

    def _other_categories(self, headings: list[str]) -> list[str]:
        """All of them where they are few, and otherwise the faction's headings and those that may lead."""
        known, may_lead = self._draft.names.categories, self._draft.whole.may_lead
        return [name for name in known if len(known) <= _ALL_SHOWN or name in headings or may_lead([name])]

    def _rows(self, kind: str, names: Iterable[str]) -> list[Row]:
        """No cell is shown twice, however its name is spelt."""
        rows, shown = [], {(cell.field, plain_name(cell.name)) for cell in self._controls}
        for name in names:
            fields = [each for each in _KINDS[kind] if not (each == LEADERS and name not in self._categories)]
            if fields := [each for each in fields if (each, plain_name(name)) not in shown]:
                shown.update((each, plain_name(name)) for each in fields)
                rows.append(Row(name, [self._control(each, name) for each in fields]))
        return rows

    @cached_property
    def _categories(self) -> set[str]:
        return set(self._draft.names.categories)


def names_near(unit: ForceUnit | None, headings: Iterable[str]) -> dict[str, list[str]]:
    """The names on the card that the editor is watching, which are the likeliest to need a change."""
    if unit is None:
        return {"headings": list(headings)}
    prose = [profile.name for profile in unit.weapons if len(profile.stats) == 1]
    return {
        "headings": list(headings),
        "profiles": [profile.kind for profile in (*unit.profiles, *unit.weapons)],
        "categories": [unit.role, *unit.keywords],
        "entries": [unit.name, *_picked(unit.picks)],
        "badges": [*(badge.name for badge in unit.badges), *prose, *(rule.name for rule in unit.rules)],
    }


def _picked(picks: Iterable[Pick]) -> Iterator[str]:
    for pick in picks:
        yield pick.name
        yield from _picked(pick.picks)
