"""What can be added to a roster and how it is searched, as plain rows from either engine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.force import ForceUnit, Profile
from catalog.rules.messages import pgettext_lazy
from catalog.rules.names import fold

EVERY_FACTION = "*"
_SORTS = {"": pgettext_lazy("sort.usual", "Usual order")(), "name": pgettext_lazy("sort.name", "Name")()}
_BY_PRICE = {"cheap": pgettext_lazy("sort.cheap", "Cheapest")(), "dear": pgettext_lazy("sort.dear", "Dearest")()}


@dataclass(frozen=True)
class Offer:
    """Something to add, as it would come. `is_full` says that one more would be too many.

    `shelf` is where it is kept apart from the faction's usual units. `remark` is what its name leaves unsaid.
    """

    unit: ForceUnit
    heading: str = ""
    count: int = 0
    is_full: bool = False
    most: int | None = None
    shelf: str = ""
    remark: str = ""

    @property
    def price(self) -> Decimal:
        """The least that it can be fielded for."""
        return self.unit.least_cost or self.unit.cost or Decimal(0)

    @property
    def tally(self) -> str:
        return f"{self.count}/{self.most}" if self.most and self.most < 10 else str(self.count)


@dataclass(frozen=True)
class Search:
    """With no `shelf`, or with a query, every shelf is searched. "" is the usual units, and those in the force."""

    query: str = ""
    faction: str = ""
    keyword: str = ""
    sort: str = ""
    force: int = 0
    shelf: str | None = None

    @property
    def words(self) -> list[str]:
        return [fold(word).removesuffix("s") for word in self.query.split()]


@dataclass(frozen=True)
class Shelf:
    """Units that are out of the way until they are asked for: one ally's, or those that a presentation sets aside."""

    name: str
    size: int
    is_ally: bool = False


@dataclass(frozen=True)
class Found:
    """The keys of what matches, in order, and what else could be asked for.

    `withheld` names some units that match, and that this force cannot take just now.
    """

    keys: tuple[str, ...]
    faction: str
    keywords: Mapping[str, str]
    sorts: Mapping[str, str]
    page_size: int = 0
    shelves: tuple[Shelf, ...] = ()
    shelf: str = ""  # the one that the keys are from
    withheld: tuple[str, ...] = ()
    is_large: bool = False  # the faction has too many units to show the stats of each


@dataclass(frozen=True)
class Armoury:
    """The weapons that a unit could take, beyond those that it comes with, each with its price."""

    weapons: tuple[tuple[Profile, Decimal], ...] = ()
    is_whole: bool = True


def sorts_for(currency: str) -> dict[str, str]:
    return {**_SORTS, **(_BY_PRICE if currency else {})}
