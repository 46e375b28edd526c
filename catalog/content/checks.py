"""What is wrong with a game's content beyond single values. Whatever passes, the builder and printer can handle."""

from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice

from catalog.campaign_labels import MOST_LABELS, check_labels
from catalog.content.schema import ROW_TABLES, TABLES, Problem, columns_for, key_of, kind_of, target_of
from catalog.models.stored import fields_of
from catalog.rules.errors import MAX_MODELS, MAX_NESTING, InputError
from catalog.rules.names import fold, listed, nearest, split_list
from catalog.rules.numbers import as_number, read_limit
from catalog.rules.rows import Content, Row

MAX_TEMPLATE_MM = 180
_MOST_BROKEN_LINKS = 50  # each is compared with every key, to offer the nearest
_CONDITION_TARGETS = ("unit", "option", "keyword", "faction")
Found = Iterator[tuple[str, str]]

# Two rows may share a name where these fields tell them apart. Map features and track marks may always share one.
NAME_SCOPES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("faction", "keyword", "ability", "equipment", "optiongroup", "scenario", "section"), ()),
    "column": ("for_weapons",),
    "unit": ("faction",),
    "option": ("group",),
    "profile": ("unit",),
    "side": ("scenario",),
    "referencecard": ("only_with",),
}


def problems_in(content: Content) -> list[Problem]:
    checker = Checker(content)
    links = (p for table in ROW_TABLES for row in content[table] for p in checker.link_problems(table, row))
    broken = list(islice(links, _MOST_BROKEN_LINKS))
    return broken or [p for table in TABLES for row in content[table] for p in checker.problems(table, row)]


class Checker:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.rows = {table: {key_of(row): row for row in rows} for table, rows in content.items()}
        self.weights: dict[str, tuple[int, int] | None] = {}

    def link_problems(self, table: str, row: Row) -> Iterator[Problem]:
        key = row["key"]
        if self.rows[table][key] is not row or (table == "option" and key in self.rows["unit"]):
            yield Problem(table, key, "key", f"The key “{key}” is used twice.")
        for name, field in fields_of(table).items():
            if target := target_of(field):
                for linked in row[name] if field.many_to_many else [row[name]]:
                    if linked not in self.rows[target] and (linked or not field.null):
                        hint = nearest(linked or "", self.rows[target])
                        yield Problem(table, key, name, f"There is no {kind_of(target)} “{linked or ''}”. {hint}")
        if row.get("stats"):
            columns = [column["key"] for column in columns_for(table, self.content)]
            for stat in row["stats"].keys() - columns:
                yield Problem(table, key, "stats", f"There is no stat column “{stat}”. {nearest(stat, columns)}")

    def problems(self, table: str, row: Row) -> Iterator[Problem]:
        check: Callable[[Row], Found] = getattr(self, f"_{table}", lambda _: iter(()))
        for field, message in (*self._name(table, row), *check(row)):
            yield Problem(table, key_of(row), field, message)

    @cached_property
    def names(self) -> Counter[tuple[object, ...]]:
        return Counter(_identity(table, row) for table in NAME_SCOPES for row in self.content[table])

    @cached_property
    def options(self) -> dict[str, list[Row]]:
        groups: dict[str, list[Row]] = {key: [] for key in self.rows["optiongroup"]}
        for option in self.content["option"]:
            groups.setdefault(option["group"], []).append(option)
        return groups

    def _name(self, table: str, row: Row) -> Found:
        if table in NAME_SCOPES and self.names[_identity(table, row)] > 1:
            yield "name", f"There is already {'an' if table[0] in 'aeo' else 'a'} {_thing(table)} called {row['name']}."
        if table in ("keyword", "ability", "equipment") and ";" in row["name"]:
            yield "name", "This name cannot hold a semicolon, which separates names in a spreadsheet."

    def _game(self, row: Row) -> Found:
        for size in split_list(row["sizes"]):
            try:
                if read_limit(size) != as_number(size):
                    raise InputError(size)
            except InputError:
                yield "sizes", f"“{size}” is not a limit. Write numbers above 0 with semicolons between: 100; 200."
        for field in MOST_LABELS:
            try:
                check_labels(field, split_list(row[field]))
            except InputError as error:
                yield field, str(error)

    def _column(self, row: Row) -> Found:
        if fold(row["name"]) in ("name", "key", *(("text",) if row["for_weapons"] else SHEET_HEADINGS)):
            yield "name", f"Spreadsheets use the heading {row['name']} already. Give the column another name."
        if row["is_totalled"] and fold(row["name"]) == fold(self.content["game"][0]["currency"]):
            yield "name", "A total cannot have the name of the game's currency."

    def _optiongroup(self, row: Row) -> Found:
        if row["most"] is not None and row["least"] > row["most"]:
            yield "least", f"The least ({row['least']}) is above the most ({row['most']})."

    def _option(self, row: Row) -> Found:
        if row["per_figure"] and row["is_model"]:
            yield "per_figure", "A member of a squad is a figure itself, so it cannot be taken for each figure."
        if row["most_count"] and row["default_count"] > row["most_count"]:
            yield "most_count", "This is fewer than are taken by default."
        yield from self._groups(row, (row["group"],))

    def _unit(self, row: Row) -> Found:
        least, most = row["least_size"], row["most_size"]
        if most is not None and least > most:
            yield "least_size", f"The fewest figures ({least}) is above the most ({most})."
        elif not least <= row["usual_size"] <= (most or MAX_MODELS):
            yield "usual_size", "A new unit must start between its fewest and its most figures."
        if row["faction"] and row["factions"]:
            yield "factions", "Give a unit one faction of its own, or the several that may take it, not both."
        for key in row["starts_with"]:
            if self.rows["option"][key]["group"] not in row["groups"]:
                yield "starts_with", f"{self.rows['option'][key]['name']} is in none of this unit's option groups."
        yield from self._groups(row, ())

    def _groups(self, row: Row, inside: tuple[str, ...]) -> Found:
        names: Counter[str] = Counter()
        for key in row["groups"]:
            group, weight = self.rows["optiongroup"][key], self._weigh(key, inside)
            names.update({fold(option["name"]) for option in self.options[key]})
            if group["whole_roster"]:
                yield "groups", f"{group['name']} is picked for the whole roster, so nothing else can hold it."
            elif weight is None:
                yield "groups", f"Options cannot contain themselves, as they do through {group['name']}."
            elif weight[0] >= MAX_NESTING or weight[1] > MAX_MODELS:
                yield "groups", f"Options nest under {MAX_NESTING} deep, with at most {MAX_MODELS:,} taken by default."
        options = (option["name"] for key in row["groups"] for option in self.options[key])
        if twice := sorted({name for name in options if names[fold(name)] > 1}):
            yield "groups", f"Two of these groups offer {listed(twice)}, so a list could not tell them apart."

    def _weigh(self, group: str, inside: tuple[str, ...]) -> tuple[int, int] | None:
        """How deep a group goes and how much it takes by default; None if it leads back to itself."""
        if group in inside:
            return None
        if len(inside) > MAX_NESTING:
            return MAX_NESTING, 0
        if group not in self.weights:
            depth = taken = 0
            for option in self.options[group]:
                below = [self._weigh(key, (*inside, group)) for key in option["groups"]]
                weights = [weight for weight in below if weight]
                if len(weights) < len(below):
                    self.weights[group] = None
                    return None
                depth = max([depth, *(weight[0] for weight in weights)])
                taken += option["default_count"] * max(1, sum(weight[1] for weight in weights))
            self.weights[group] = depth + 1, taken
        return self.weights[group]

    def _trackmark(self, row: Row) -> Found:
        if not self.rows["column"][row["column"]]["track_step"]:
            yield "column", "This column has no track. Give it a track step first."

    def _limit(self, row: Row) -> Found:
        if sum(bool(row[name]) for name in ("unit", "option", "keyword")) > 1:
            yield "unit", "Choose one of a unit, an option or a keyword, or none of them to cover everything."
        if sum(bool(row[name]) for name in ("per_unit", "per_option", "per_keyword")) > 1:
            yield "per_unit", "For a ratio, choose exactly one of a unit, an option or a keyword to count."
        is_cost = row["of_cost"] or row["is_share"]
        if is_cost + row["of_models"] + bool(row["column"]) > 1:
            yield "of_cost", "A limit measures one thing: a number, models, a cost or share, or a total."
        if row["is_share"] and Decimal(row["amount"]) > 100:
            yield "amount", "A share is a percentage, from 0 to 100."
        if row["column"] and not self.rows["column"][row["column"]]["is_totalled"]:
            yield "column", "This column is not totalled. Tick “totalled” on it first."
        if any(row[name] and row[name] == row[f"per_{name}"] for name in ("unit", "option")):
            yield "per_unit", "A ratio compares two different things."
        if not is_cost and not row["column"] and "." in row["amount"]:
            yield "amount", "A count is a whole number."
        if is_cost and not self.content["game"][0]["currency"]:
            yield "of_cost", "This game has no points."
        subject = [name for name in row if name not in ("key", "bound", "amount", "round_up")]
        for other in self.content["limit"]:
            is_opposite = other["bound"] != row["bound"] and all(other[name] == row[name] for name in subject)
            if is_opposite and self._terms("limit", row) == self._terms("limit", other):
                least, most = (row, other) if row["bound"] == "least" else (other, row)
                if Decimal(least["amount"]) > Decimal(most["amount"]):
                    yield "amount", f"The least ({least['amount']}) is above the most ({most['amount']})."

    def _terms(self, table: str, row: Row) -> set[tuple[object, ...]]:
        own = (each for each in self.content["condition"] if each[f"for_{table}"] == row["key"])
        return {tuple(each[name] for name in ("test", *_CONDITION_TARGETS)) for each in own}

    def _condition(self, row: Row) -> Found:
        if sum(bool(row[name]) for name in ("for_limit", "for_effect", "for_option")) != 1:
            yield "for_limit", "A condition belongs to exactly one limit, effect or option."
        given = [name for name in _CONDITION_TARGETS if row[name]]
        if row["test"].startswith("faction"):
            if given != ["faction"]:
                yield "faction", "Choose the faction, and nothing else."
        elif len(given) != 1 or row["faction"]:
            yield "unit", "Choose exactly one of a unit, an option or a keyword."
        elif row["option"] and row["option"] == row["for_option"]:
            yield "option", "An option cannot depend on itself."

    def _effect(self, row: Row) -> Found:
        if sum(bool(row[name]) for name in ("ability", "option", "scenario", "side")) > 1:
            yield "ability", "An effect comes with one ability, option, scenario or side, or with none to always apply."
        if row["operation"] == "grant":
            if not row["grants"] or row["column"]:
                yield "grants", "Choose the ability to grant, and no stat."
        elif row["grants"]:
            yield "grants", "To grant an ability, choose that as the operation."
        elif not row["value"] or ((row["operation"] != "set" or not row["column"]) and as_number(row["value"]) is None):
            yield "value", "Give a number, such as 2, -1 or 0.5. Only Set takes text, and only for a stat."

    def _scenario(self, row: Row) -> Found:
        first, last = row["roll_from"], row["roll_to"] or row["roll_from"]
        if last and (not first or first > last):
            yield "roll_from", "The first roll must be given, and be no higher than the last."
        elif first:
            for other in self.content["scenario"]:
                start, end = other["roll_from"], other["roll_to"] or other["roll_from"]
                if other is not row and start and start <= last and first <= end:
                    yield "roll_from", f"{other['name']} already has a roll of {max(first, start)}."
        yield from self._side(row)

    def _side(self, row: Row) -> Found:
        on_lines = {key for key, group in self.rows["optiongroup"].items() if group["whole_roster"]}
        yield from self._set_force(row["set_force"], on_lines, top=True)

    def _set_force(self, selections: list[Row], groups: set[str], *, top: bool = False) -> Found:
        for selection in selections:
            option = self.rows["option"].get(selection["key"])
            entry = option if option and option["group"] in groups else None
            entry = entry or (self.rows["unit"].get(selection["key"]) if top else None)
            if entry:
                yield from self._set_force(selection.get("options", []), set(entry["groups"]))
            else:
                problem = f"The set force takes “{selection['key']}”, which would not be on offer there."
                yield "set_force", f"{problem} Take it out of the set force first."

    def _mapfeature(self, row: Row) -> Found:
        scenario = self.rows["scenario"][row["scenario"]]
        needed = {"zone": ("edge", "size"), "marker": ("x", "y"), "radius": ("x", "y", "size")}[row["kind"]]
        across = "depth" if row["edge"] in ("top", "bottom") else "width"
        for field in needed:
            side = {"x": "width", "y": "depth", "size": across if row["kind"] == "zone" else ""}.get(field)
            if not row[field]:
                yield field, f"A {row['kind']} needs this."
            elif side and Decimal(row[field]) > Decimal(scenario[side]):
                yield field, f"{row[field]} is off the table, whose {side} is {scenario[side]}."

    def _token(self, row: Row) -> Found:
        if not 20 <= Decimal(row["size"]) * (Decimal("25.4") if row["size_unit"] == "in" else 1) <= MAX_TEMPLATE_MM:
            yield "size", f'A token is 20 to {MAX_TEMPLATE_MM} mm (7") across, to hold its name and fit a page.'


SHEET_HEADINGS = ("faction", "cost", "keywords", "equipment", "abilities")


def _identity(table: str, row: Row) -> tuple[object, ...]:
    return table, fold(row["name"]), *(scope_of(field, row[field]) for field in NAME_SCOPES[table])


def scope_of(field: str, value: object) -> object:
    """A card's condition is the same however its names are spelled and ordered."""
    return frozenset(map(fold, split_list(str(value)))) if field == "only_with" else value


def _thing(table: str) -> str:
    return "equipment item" if table == "equipment" else kind_of(table)
