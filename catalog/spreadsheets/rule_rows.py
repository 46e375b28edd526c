"""The Limits and Effects sheets laid over a draft. Their rows have no name, so they are known by what they say."""

import re
from collections import defaultdict
from dataclasses import replace

from catalog.content.values import read_value
from catalog.models.stored import blank_row, fields_of
from catalog.rules.errors import InputError
from catalog.rules.names import fold, nearest
from catalog.rules.numbers import as_number
from catalog.rules.rows import Row
from catalog.spreadsheets.draft import ContentDraft, SheetRow
from catalog.spreadsheets.entries import entries_of
from catalog.spreadsheets.naming import PICKS
from catalog.spreadsheets.reading import Sheet
from catalog.spreadsheets.values import stat_from
from catalog.spreadsheets.when import Term, meaning_of, read_when

_COUNTS = ("", "picks", "pick", "units", "unit", "squads", "options", "number", "count")
_MODELS = ("models", "model", "figures", "figure")
_COSTS = ("cost", "costs", "points", "pts", "share")
_PER = re.compile(r"(\d+)(?:\s*[x×]\s+|×|\s+|$)(.*)")
# What may change while a row with no Key stays the same rule.
_ADJUSTABLE = ("key", "amount", "is_share", "round_up", "per_count", "value", "any_list")


class RuleRows:
    def __init__(self, sheet: Sheet, draft: ContentDraft) -> None:
        self.sheet, self.table, self.draft, self.names = sheet, sheet.table, draft, draft.names
        self.unclaimed: dict[tuple[object, ...], list[Row]] = defaultdict(list)

    def merge(self) -> None:
        entries = list(entries_of(self.sheet, self.draft))
        keys = {entry.cells.get("key", "").lower() for entry in entries}
        for row in self.draft.content[self.table]:
            if row["key"].lower() not in keys and (self.table, row["key"]) not in self.draft.entries:
                self.unclaimed[self._subject(row, self.draft.terms_of(self.table, row["key"]))].append(row)
        for entry in entries:
            self._row(entry)

    def _row(self, entry: SheetRow) -> None:
        key, terms = "", list[Term]()
        with self.draft.reading(entry, "key"):
            key = self.draft.key_in(self.table, entry)
        old = self.names.by_key[self.table].get(key)
        rule = dict(old or blank_row(self.table))
        for name, text in sorted(entry.cells.items()):  # so Counting is known before For every
            with self.draft.reading(entry, name):
                if name == "when":
                    terms = read_when(text, self.names)
                elif name not in ("key", "least", "most", "value"):
                    rule |= self._cell(name, text, rule)
        if old and "when" not in entry.cells:
            terms = self.draft.terms_of(self.table, key)
        rules = self._bounds(rule, entry) if self.table == "limit" else [self._effect(rule, entry)]
        if not entry.is_sound:
            return
        # The key of a row with both bounds stays with the bound that had it.
        keyed = next((each for each in rules if old and each.get("bound") == old.get("bound")), rules[0])
        for each in rules:
            self._store(each, terms, entry, key if each is keyed else "")

    def _cell(self, name: str, text: str, rule: Row) -> Row:
        if name == "counting":
            return self._counting(text)
        if name == "per":
            return self._per(text, rule)
        if name == "option" and text and self.table == "limit":
            return self._target("", ("option",), text, rule)
        if name == "column" and self._means_cost(text) and not self.names.matches(["column"], text):
            return {"column": None}
        return {name: self.draft.value(self.table, name, text)}

    def _means_cost(self, text: str) -> bool:
        return bool(text) and fold(text) in (*_COSTS, fold(self.draft.currency))

    def _counting(self, text: str) -> Row:
        plain = {"of_cost": False, "of_models": False, "column": None}
        totals = [row for row in self.draft.content["column"] if row["is_totalled"]]
        if fold(text) in _COUNTS:
            return plain
        if fold(text) in _MODELS:
            return plain | {"of_models": True}
        if self._means_cost(text):
            return plain | {"of_cost": True}
        found = self.names.matches(["column"], text) or self.names.matches(["column"], re.sub(r"(?i)^total ", "", text))
        if not found:
            hint = nearest(text, ["picks", "models", "cost", *(row["name"] for row in totals)])
            raise InputError(f"“{text[:80]}” is nothing that can be counted. {hint}")
        return plain | {"column": next((row for _, row in found if row in totals), found[0][1])["key"]}

    def _per(self, text: str, rule: Row) -> Row:
        match = None if self.names.matches(PICKS, text) else _PER.fullmatch(text)
        count, what = match.groups() if match else ("1", text)
        values = {f"per_{table}": None for table in PICKS} | {
            "per_count": self.draft.value("limit", "per_count", count)
        }
        if what and (self.names.matches(PICKS, what) or fold(what) not in (*_COUNTS, *_MODELS)):
            return values | self._target("per_", PICKS, what, rule)
        if what and (values["per_count"] == 1 or (fold(what) in _MODELS) != rule["of_models"]):
            raise InputError("a ratio to everything is for every 2 or more of what is counted, models or units.")
        return values

    def _target(self, prefix: str, tables: tuple[str, ...], text: str, rule: Row) -> Row:
        """An option that several groups offer counts in all of them, unless the cell names its group."""
        found = self.names.find(tables, text, any_list=True)
        table, row = next((each for each in found if each[1]["key"] == rule[prefix + each[0]]), found[0])
        has_namesakes = table == "option" and len(self.names.called(table, row["name"])) > 1
        return {prefix + table: row["key"]} | ({"any_list": len(found) > 1} if has_namesakes else {})

    def _bounds(self, rule: Row, entry: SheetRow) -> list[Row]:
        limits = []
        for bound in (bound for bound in ("least", "most") if entry.cells.get(bound)):
            with self.draft.reading(entry, bound):
                text = entry.cells[bound]
                share = re.fullmatch(r"(?i)([^%]+)%(?: of (?:the )?(?:limit|points))?", text)
                amount = self.draft.value("limit", "amount", share[1] if share else text)
                limits.append(rule | {"bound": bound, "amount": amount, "is_share": bool(share)})
        if not limits and entry.is_sound and not (rule["key"] and entry.cells.keys().isdisjoint(("least", "most"))):
            with self.draft.reading(entry, "most"):
                raise InputError("a limit needs a number under At least, At most or both.")
        return limits or [rule]

    def _effect(self, rule: Row, entry: SheetRow) -> Row:
        with self.draft.reading(entry, "operation"):
            if entry.is_sound and not entry.cells.get("operation", rule["key"]):
                raise InputError("say what changes: Set, Add to, Multiply or Grant an ability.")
        with self.draft.reading(entry, "value"):
            text = entry.cells.get("value", str(rule["value"]))
            suffix = self.names.by_key["column"].get(rule["column"], {}).get("suffix", "")
            value = text if as_number(text) is not None else stat_from(text, rule["value"], suffix, is_csv=False)
            rule["value"] = read_value(fields_of("effect")["value"], value)
        return rule

    def _subject(self, rule: Row, terms: list[Term]) -> tuple[object, ...]:
        said = {name: value for name, value in rule.items() if name not in _ADJUSTABLE}
        if self.table == "limit":
            said["of_cost"] = rule["of_cost"] or rule["is_share"]
            for name in (name for name in ("option", "per_option") if rule[name] and rule["any_list"]):
                said[name] = self.names.called("option", self.names.by_key["option"][rule[name]]["name"])[0]["key"]
        values = (frozenset(said[name]) if isinstance(said[name], list) else said[name] for name in sorted(said))
        return *values, frozenset(meaning_of(term, self.names) for term in terms)

    def _store(self, rule: Row, terms: list[Term], entry: SheetRow, key: str) -> None:
        row = self.names.by_key[self.table].get(key)
        if not row and (alike := self.unclaimed[self._subject(rule, terms)]):
            same = (each for each in alike if all(each.get(name) == rule.get(name) for name in ("amount", "value")))
            row = next(same, alike[0])
            alike.remove(row)
            rule = row | {name: rule[name] for name in _ADJUSTABLE if name in rule and name != "any_list"}
            if self.table == "limit" and row["is_share"] and not rule["is_share"]:
                rule["of_cost"] = True
        row = row or self.draft.new(self.table, key or _stem(rule), {})
        if rule.get("is_share"):  # which is a cost whether or not it says so
            rule["of_cost"] = row["of_cost"]
        row.update(rule, key=row["key"])
        if self.table == "limit":
            entry = replace(entry, labels={**entry.labels, "amount": entry.labels[row["bound"]]})
        self.draft.entries[self.table, row["key"]] = entry
        self.draft.set_conditions(self.table, row["key"], terms, entry)


def _stem(rule: Row) -> str:
    if "bound" not in rule:
        return f"{rule['operation']} {rule['grants'] or rule['column'] or 'cost'}"
    measure = rule["column"] or ("models" if rule["of_models"] else "cost" if rule["of_cost"] else "picks")
    return f"{rule['bound']} {rule['unit'] or rule['option'] or rule['keyword'] or measure}"
