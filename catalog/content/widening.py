"""Content before and after a deletion or an import goes in; the rules that would reach further come out."""

from collections import defaultdict
from collections.abc import Container, Iterator

from catalog.content.deletion import Address
from catalog.content.labels import Labels
from catalog.rules.names import fold
from catalog.rules.rows import Content, Row

_NARROWED_BY = {
    "unit": ("faction", "factions"),
    "limit": ("unit", "option", "keyword"),
    "effect": ("units", "keywords"),
}


def widened_rules(old: Content, new: Content, deleted: Container[Address]) -> Iterator[str]:
    """`deleted` is what the author chose to delete, as against what goes with it."""
    before, after = Labels(old), Labels(new)
    for effect in new["effect"]:
        was = before.rows["effect"][effect["key"]]
        if (was["units"] or was["keywords"]) and not (effect["units"] or effect["keywords"]):
            yield f"This effect would spread to every unit, so delete it first: {before.name('effect', effect['key'])}"
    for unit in new["unit"]:
        if before.rows["unit"][unit["key"]]["factions"] and not unit["factions"]:
            yield f"Every faction could then take {before.name('unit', unit['key'])}, so change or delete it first."
    for condition in old["condition"]:
        key = condition["key"]
        if key in after.rows["condition"] or ("condition", key) in deleted or _always_holds(condition, before, new):
            continue
        for table in ("limit", "effect", "option"):
            if (owner := condition[f"for_{table}"]) in after.rows[table]:
                sentence = before.name("condition", key) if table == "option" else before.name(table, owner)
                yield f"This {table} would lose a condition and reach further. Change or delete it first: {sentence}"


def loosened_rules(old: Content, new: Content) -> Iterator[str]:
    """For an import, where an emptied cell may be meant or may be a slip."""
    before, after = Labels(old), Labels(new)
    for table, links in _NARROWED_BY.items():
        for row in new[table]:
            was = before.rows[table].get(row["key"])
            if was and any(was[link] for link in links) and not any(row[link] for link in links):
                name = before.name(table, row["key"])
                yield (
                    f"Every faction could take {name}."
                    if table == "unit"
                    else f"This {table} would cover everything: {name}"
                )
    for table in ("limit", "effect", "option"):
        had, has = _conditions_by_owner(old, table), _conditions_by_owner(new, table)
        for key in (key for key in had if key in after.rows[table] and has[key] < had[key]):
            yield f"This {table} would lose a condition and reach further: {before.name(table, key)}"


def _conditions_by_owner(content: Content, table: str) -> dict[str, set[str]]:
    owned = defaultdict(set)
    for condition in content["condition"]:
        owned[condition[f"for_{table}"]].add(condition["key"])
    return owned


def _always_holds(condition: Row, before: Labels, new: Content) -> bool:
    """Every roster lacks what is deleted, unless it is an option whose name lives on in another group."""
    if condition["test"].endswith(("-has", "-is")):
        return False
    option = before.rows["option"].get(condition["option"])
    return not option or all(fold(other["name"]) != fold(option["name"]) for other in new["option"])
