"""The limits, effects and conditions that name a unit: which of them a duplicate gets, and which it cannot."""

from catalog.content.deletion import keys_taken
from catalog.content.labels import Labels
from catalog.content.schema import with_row
from catalog.models.base import new_key
from catalog.rules.rows import Content, Row


def with_rules_copied(content: Content, unit: str, copy: str) -> Content:
    """What holds for the unit itself then holds for the copy, by itself."""
    original = content
    for table in ("limit", "effect"):
        for rule in original[table]:
            if _is_about(original, table, rule, unit) and not _is_demand(table, rule):
                content = _with_copy(content, table, rule, unit, copy)
            elif unit in rule.get("units", ()):
                content = with_row(content, table, rule | {"units": [*rule["units"], copy]})
    for condition in original["condition"]:
        if (condition["test"], condition["unit"]) == ("unit-lacks", unit):  # what it is kept from, its copy is too
            content, _ = _with_new(content, "condition", condition | {"unit": copy})
    return content


def rules_left_behind(content: Content, unit: str) -> list[str]:
    """The sentences of those that name the unit, and that will pay no heed to a copy."""
    left = [("limit", rule["key"]) for rule in content["limit"] if _leaves_out_copies(content, rule, unit)]
    for condition in (row for row in content["condition"] if row["unit"] == unit):
        owner = next(table for table in ("limit", "effect", "option") if condition[f"for_{table}"])
        if condition["test"].startswith("roster") or (owner, condition["test"]) == ("option", "unit-has"):
            left.append(("condition", condition["key"]) if owner == "option" else (owner, condition[f"for_{owner}"]))
    labels = Labels(content)
    return list(dict.fromkeys(labels.name(*each) for each in left))


def _leaves_out_copies(content: Content, limit: Row, unit: str) -> bool:
    return limit["per_unit"] == unit or (_is_about(content, "limit", limit, unit) and _is_demand("limit", limit))


def _is_demand(table: str, rule: Row) -> bool:
    """A copy of this would make every roster illegal until it took the new unit."""
    return table == "limit" and rule["bound"] == "least" and not rule["within_unit"]


def _conditions(content: Content, table: str, rule: Row) -> list[Row]:
    return [row for row in content["condition"] if row[f"for_{table}"] == rule["key"]]


def _says_unit_is(condition: Row, unit: str) -> bool:
    return bool(condition["test"] == "unit-has" and condition["unit"] == unit)


def _is_about(content: Content, table: str, rule: Row, unit: str) -> bool:
    return rule.get("unit") == unit or any(_says_unit_is(each, unit) for each in _conditions(content, table, rule))


def _with_copy(content: Content, table: str, rule: Row, unit: str, copy: str) -> Content:
    new = dict(rule)
    if rule.get("unit") == unit:
        new["unit"] = copy
    if unit in rule.get("units", ()):
        new["units"] = [copy]
    conditions = _conditions(content, table, rule)
    content, key = _with_new(content, table, new)
    for condition in conditions:
        subject = {"unit": copy} if _says_unit_is(condition, unit) else {}
        content, _ = _with_new(content, "condition", condition | subject | {f"for_{table}": key})
    return content


def _with_new(content: Content, table: str, row: Row) -> tuple[Content, str]:
    key = new_key(row["key"], table, keys_taken(content, table))
    return with_row(content, table, row | {"key": key}), key
