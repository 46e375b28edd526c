"""How a community game is counted and shown: what a person knows of it, and its files may not say.

A presentation holds names from the game's data, and none of its figures. It never changes a price or a verdict.
"""

from __future__ import annotations

import fnmatch
import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

# Names, each with what is said of it. `*` in a name stands for any text, and the first name that fits is taken.
Table = tuple[tuple[str, str], ...]

HIDDEN = "hidden"
# A type of profile. An ability stays on its unit's card, and a rule may go to the glossary.
STATS, WEAPON, FIGURES, ABILITY, RULE, DETAIL = "stats", "weapon", "figures", "ability", "rule", "detail"
PROFILE_USES = (STATS, WEAPON, FIGURES, ABILITY, RULE, DETAIL, HIDDEN)
PART = "part"  # the stat line of a mount, a crew or a champion, which is no model of its own
# A column. A track has boxes to tick that are not wounds, and a remark stands in brackets after its profile's name.
WOUNDS, MODELS, TRACK, BADGE = "wounds", "models", "track", "badge"
KEYWORDS, TEXT, REMARK, PLAIN = "keywords", "text", "remark", "plain"
COLUMN_USES = (WOUNDS, MODELS, TRACK, BADGE, KEYWORDS, TEXT, REMARK, PLAIN, HIDDEN)
# A category. The heading that a unit stands under is one of its keywords only where that is said.
SETTING, UNIT, KEYWORD = "setting", "unit", "keyword"
CATEGORY_USES = (SETTING, UNIT, KEYWORD, HIDDEN)
# An entry, or each entry of a group. A mount adds its wounds to its rider's, and a crew does not.
# A hidden one is not listed, though what is in it is, and it may be a profile or a rule too.
MODEL, MOUNT, CREW, GEAR = "model", "mount", "crew", "gear"
ENTRY_USES = (MODEL, MOUNT, CREW, GEAR, UNIT, SETTING, HIDDEN)
# What stands on the table, which decides the usual tokens and boxes.
SKIRMISH, ARMY, REGIMENTS, TEAM = "skirmish", "army", "regiments", "team"
STYLES = (SKIRMISH, ARMY, REGIMENTS, TEAM)
# How a game's own app lays a list out.
TEXT_LAYOUTS = ("datasheets", "attached-units", "by-regiment", "by-category")
DATASHEETS, ATTACHED_UNITS, BY_REGIMENT, BY_CATEGORY = TEXT_LAYOUTS
# In place of a label, for a heading that is set aside because its units are other factions'.
ALLIES = "allies"


def plain_name(name: str) -> str:
    return " ".join(name.casefold().split())


class NameTable:
    """A table, ready to be asked. Case and spacing do not matter."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._places: dict[str, int] = {}
        self._patterns: list[tuple[int, re.Pattern[str]]] = []
        for place, (name, _) in enumerate(table):
            if "*" in name:
                pattern = "*".join(map(glob.escape, plain_name(name).split("*")))
                self._patterns.append((place, re.compile(fnmatch.translate(pattern))))
            else:
                self._places.setdefault(plain_name(name), place)

    def place(self, *names: str) -> int:
        """That of the first row which fits any of the names, or else one past the last."""
        plain = [plain_name(name) for name in names]
        exact = min((self._places.get(name, len(self._table)) for name in plain), default=len(self._table))
        fitting = (place for place, pattern in self._patterns if place < exact and any(map(pattern.match, plain)))
        return next(fitting, exact)

    def __call__(self, *names: str) -> str:
        place = self.place(*names)
        return self._table[place][1] if place < len(self._table) else ""


@dataclass(frozen=True)
class Presentation:
    """What is left empty is not said, and is taken from the layer below."""

    profiles: Table = ()  # types of profile in the order of a card, each with one of PROFILE_USES
    columns: Table = ()  # "Column" or "Type: Column", each with one of COLUMN_USES
    badges: Table = ()  # abilities, rules and keywords whose figure stands beside the stats, each with its label
    categories: Table = ()  # each with one of CATEGORY_USES
    entries: Table = ()  # each with one of ENTRY_USES
    icons: Table = ()  # categories, each with an icon's name
    leaders: tuple[str, ...] = ()  # the categories whose units a player may attach to others
    style: str = ""
    theme: str = ""
    card_size: str = ""
    parts: tuple[str, ...] = ()  # of the usual pack
    scores: tuple[str, ...] = ()
    text_layout: str = ""
    numbers: Table = ()  # rules whose name holds a number, each with what that counts: wounds or models
    aside: Table = ()  # entries and categories that the list of units keeps apart, each with a label or ALLIES
    # The usual terms of a campaign, as `CampaignTerms` has them.
    funds: str = ""
    money: str = ""
    rating: str = ""
    resources: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()
    campaign: Table = ()  # entries and groups, each with one of CAMPAIGN_USES

    def over(self, below: Presentation) -> Presentation:
        """A table's rows come before those below. Anything else replaces what is below."""
        layered: dict[str, Any] = {}
        for name in (each.name for each in fields(self)):
            own, other = getattr(self, name), getattr(below, name)
            layered[name] = (*own, *other) if name in TABLES else own or other
        return Presentation(**layered)

    @cached_property
    def profile_use(self) -> NameTable:
        return NameTable(self.profiles)

    @cached_property
    def has_stat_lines(self) -> bool:
        return any(use == STATS for _, use in self.profiles)

    @cached_property
    def _column_use(self) -> NameTable:
        return NameTable(self.columns)

    def column_use(self, kind: str, column: str) -> str:
        return self._column_use(f"{kind}: {column}", column)

    @cached_property
    def badge_label(self) -> NameTable:
        return NameTable(self.badges)

    @cached_property
    def category_use(self) -> NameTable:
        return NameTable(self.categories)

    @cached_property
    def entry_use(self) -> NameTable:
        return NameTable(self.entries)

    @cached_property
    def icon(self) -> NameTable:
        return NameTable(self.icons)

    @cached_property
    def number_use(self) -> NameTable:
        return NameTable(self.numbers)

    @cached_property
    def _named_categories(self) -> frozenset[str]:
        return frozenset(map(plain_name, (*self.leaders, *(name for name, _ in self.icons))))

    def names_category(self, name: str) -> bool:
        """Whether it gives an icon to just that name, or lets it lead."""
        return plain_name(name) in self._named_categories

    @cached_property
    def aside_label(self) -> NameTable:
        return NameTable(tuple(row for row in self.aside if plain_name(row[1]) != ALLIES))

    @cached_property
    def _aside(self) -> NameTable:
        return NameTable(self.aside)

    def holds_allies(self, heading: str) -> bool:
        return plain_name(self._aside(heading)) == ALLIES

    @cached_property
    def _leaders(self) -> NameTable:
        return NameTable(tuple((name, name) for name in self.leaders))

    def may_lead(self, categories: Iterable[str]) -> bool:
        return bool(self._leaders(*categories))

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, each.name) for each in fields(self)))

    def __hash__(self) -> int:
        """Results are kept under it at every tap."""
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """Without what it has worked out, since a hash holds in one process only."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


TABLES = ("profiles", "columns", "badges", "categories", "entries", "icons", "numbers", "aside", "campaign")
NOTHING_SAID = Presentation()


def presentation_from(stored: dict[str, Any]) -> Presentation:
    """From the JSON of `dataclasses.asdict`."""
    return Presentation(**{name: _frozen(value) for name, value in stored.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
