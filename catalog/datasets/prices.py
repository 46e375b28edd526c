"""A faction's files go in; its units come out, with the costs that the files state for them and for their parts."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from catalog.datasets.outlines import Outline, Root, storable
from catalog.engines.community.logic import number_in


class UnitPrices(TypedDict):
    name: str
    cost: str
    parts: dict[str, str]


class PriceList:
    """For one system. A unit that many factions share is priced once."""

    def __init__(self, files: Sequence[Outline]) -> None:
        self._currencies = {key: name for file in files for key, name in file.currencies.items()}
        self._parts: dict[tuple[Outline, str], dict[str, str]] = {}

    def units(self, files: Sequence[Outline]) -> dict[str, UnitPrices]:
        """`files` are a faction's: its catalogue first, and the system last."""
        units: dict[str, UnitPrices] = {}
        for file, root in _roots(files):
            home = next((each for each in (file, *files) if root.target in each.holders), None)
            if home and storable(root.target) not in units:
                entry = home.holders[root.target]
                cost, parts = self._in_words(entry.costs | root.costs), self._priced_parts(home, root.target)
                units[storable(root.target)] = {"name": storable(entry.name), "cost": cost, "parts": parts}
        return units

    def _in_words(self, costs: dict[str, str]) -> str:
        amounts = ((number_in(value), self._currencies.get(key)) for key, value in sorted(costs.items()))
        return ", ".join(f"{amount.normalize():f} {name}" for amount, name in amounts if amount and name)

    def _priced_parts(self, file: Outline, key: str) -> dict[str, str]:
        """Those in the unit's own file, two levels down: its models and their choices, and no shared tree."""
        if (file, key) not in self._parts:
            near = [file.holders[part] for part in file.holders[key].parts if part in file.holders]
            near += [file.holders[part] for holder in near for part in holder.parts if part in file.holders]
            costs = ((holder.name, self._in_words(holder.costs)) for holder in near if holder.costs)
            self._parts[file, key] = {storable(name): cost for name, cost in costs if cost}
        return self._parts[file, key]


def _roots(files: Sequence[Outline]) -> Iterator[tuple[Outline, Root]]:
    by_id, offering = {file.id: file for file in files}, [files[0]]
    for file in offering:
        linked = (by_id.get(link.target) for link in file.links if link.imports_roots)
        offering += [each for each in dict.fromkeys(linked) if each and each not in offering]
    for file in dict.fromkeys([*offering, files[-1]]):
        yield from ((file, root) for root in file.roots if root.is_exported or file is files[0])
