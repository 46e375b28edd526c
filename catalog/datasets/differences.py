"""Two versions of a community game go in; the factions and units that were added, removed or repriced come out."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cachetools import LRUCache, cached

from catalog.content.diff import NOTHING, Change, FieldChange
from catalog.datasets.content import SETTINGS, about_of
from catalog.datasets.prices import UnitPrices
from catalog.models import DataSet, Game
from catalog.rules.change_words import COST_OF, FACTIONS, MORE_FILES, UNIT_IN, word_for
from catalog.rules.sentences import all_of

_FACTIONS_NAMED = 3
_FILES_NAMED = 8
_CHANGES_KEPT = 20_000
_NAME, _COST = word_for("name"), word_for("cost")


class _FileChange(Change):
    is_of_files = True

    @property
    def kind(self) -> str:
        return "the data of"


def content_changes(old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    before, after, has_same_files = about_of(old), about_of(new), old["data_set"] == new["data_set"]
    fields = tuple(
        FieldChange(word_for(getattr(Game, name).field.verbose_name), before[name] or NOTHING, after[name] or NOTHING)
        for name in ((*SETTINGS, "source") if has_same_files else SETTINGS)
        if before[name] != after[name]
    )
    found = [Change("game", after["slug"], after["title"], "changed", fields)] if fields else []
    return found if has_same_files else found + _stored_changes(old["data_set"], new["data_set"])


@cached(LRUCache(_CHANGES_KEPT, lambda found: len(found) + 1), lock=threading.Lock())
def _stored_changes(old: str, new: str) -> list[Change]:
    sets = DataSet.objects.in_bulk([old, new])
    return data_changes(sets[old], sets[new])


def data_changes(old: DataSet, new: DataSet) -> list[Change]:
    before, after = ({each["id"]: each["name"] for each in side.listing["factions"]} for side in (old, new))
    found = [Change("faction", key, name, "added") for key, name in after.items() if key not in before]
    found += [Change("faction", key, name, "removed") for key, name in before.items() if key not in after]
    # A unit that many factions share is told of once.
    units: dict[Change, list[str]] = {}
    for key, name in after.items():
        if key in before:
            if before[key] != name:
                found.append(Change("faction", key, name, "changed", (FieldChange(_NAME, before[key], name),)))
            for change in _unit_changes(old.prices[key], new.prices[key]):
                units.setdefault(change, []).append(name)
    for change, factions in units.items():
        where = all_of(factions) if len(factions) <= _FACTIONS_NAMED else FACTIONS(count=len(factions))
        found.append(replace(change, name=UNIT_IN(unit=change.name, factions=where)))
    return found + _file_changes(old.listing, new.listing, is_explained=bool(found))


def _file_changes(old: dict[str, Any], new: dict[str, Any], *, is_explained: bool) -> list[Change]:
    """Files hold much that is not a price, so a changed one is named even where no unit's cost moved."""
    changed = [key for key, name in new["files"].items() if old["files"].get(key, name) != name]
    if not changed and not is_explained:
        changed = list(old["files"].keys() ^ new["files"].keys())
    names = sorted((old["names"] | new["names"])[key] for key in changed)
    if len(names) > _FILES_NAMED + 1:
        names[_FILES_NAMED:] = [MORE_FILES(count=len(names) - _FILES_NAMED)]
    return [_FileChange("game", "", all_of(names), "changed")] if names else []


def _unit_changes(old: dict[str, UnitPrices], new: dict[str, UnitPrices]) -> Iterator[Change]:
    gone = {key: unit for key, unit in old.items() if key not in new}
    # To a player, a unit that was remade under another id is the same unit.
    remade = {unit["name"]: key for key, unit in gone.items()}
    for key, unit in sorted(new.items(), key=_by_name):
        was = old.get(key) or gone.pop(remade.get(unit["name"], ""), None)
        if was is None:
            cost = (FieldChange(_COST, NOTHING, unit["cost"]),) if unit["cost"] else ()
            yield Change("unit", key, unit["name"], "added", cost)
        elif fields := tuple(_changed_fields(was, unit)):
            yield Change("unit", key, unit["name"], "changed", fields)
    for key, unit in sorted(gone.items(), key=_by_name):
        yield Change("unit", key, unit["name"], "removed")


def _by_name(item: tuple[str, UnitPrices]) -> tuple[str, str]:
    return item[1]["name"], item[0]


def _changed_fields(old: UnitPrices, new: UnitPrices) -> Iterator[FieldChange]:
    pairs = [(_NAME, old["name"], new["name"]), (_COST, old["cost"], new["cost"])]
    for part in sorted(old["parts"] | new["parts"]):
        pairs.append((COST_OF(part=part), old["parts"].get(part, ""), new["parts"].get(part, "")))
    return (FieldChange(label, was or NOTHING, now or NOTHING) for label, was, now in pairs if was != now)
