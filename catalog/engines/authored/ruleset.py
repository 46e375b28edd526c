"""One revision of one game, compiled: everything the engine, the pages and the printer read about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.choices import Selection
from catalog.rules.game_parts import AttackRoll, Column, Faction, ReferenceSection, Rule, Token
from catalog.rules.names import NameIndex, fold
from catalog.rules.reference_cards import ReferenceCard
from catalog.rules.terms import Scenario
from catalog.rules.themes import USUAL_THEME

UNIQUE_KEYWORD = "unique"
UNIQUE_LIMIT = "(unique)"  # no row can have this key


@dataclass(frozen=True)
class StatLine:
    """A named row of values, each under one of the game's columns."""

    name: str
    values: tuple[tuple[Column, str], ...]


@dataclass(frozen=True)
class Effect:
    """Changes the stat in `column`, or the cost where there is no column, or grants a rule."""

    operation: str
    column: Column | None
    value: str
    grants: Rule | None
    whole_roster: bool
    units: frozenset[str]
    keywords: frozenset[str]
    key: str
    position: int = field(compare=False)
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class TrackMark:
    column: str
    at: Decimal
    label: str


@dataclass(frozen=True, eq=False)
class Group:
    key: str
    name: str
    least: int
    most: int | None
    options: tuple[Pickable, ...] = field(repr=False)  # which would spell out every path through shared groups

    @cached_property
    def search_text(self) -> str:
        """The names of the options at any depth, and of their weapons and rules."""
        return " ".join(fold(name) for option in options_within([self]) for name in _names_of(option))

    @cached_property
    def _targets(self) -> frozenset[tuple[str, bool]]:
        """The key of each option and keyword on offer at any depth, and whether it is a keyword's."""
        options = list(options_within([self]))
        keywords = {(keyword, True) for option in options for keyword in option.keywords}
        return frozenset(keywords | {(option.key, False) for option in options})


@dataclass(frozen=True, eq=False)
class Pickable:
    """Something to pick: a unit, or an option in a group."""

    key: str
    name: str
    other_names: tuple[str, ...]
    position: int
    cost: Decimal
    is_unit: bool
    is_model: bool
    keywords: frozenset[str]
    profiles: tuple[StatLine, ...]
    weapons: tuple[StatLine, ...]
    rules: tuple[Rule, ...]
    effects: tuple[Effect, ...]
    groups: tuple[Group, ...]
    defaults: tuple[Selection, ...]
    faction: Faction | None = None
    summary: str = ""
    least_size: int = 1
    most_size: int | None = 1
    usual_size: int = 1
    cost_per_figure: Decimal = Decimal(0)
    attacks: bool = True
    cover_bonus: int | None = None
    token_mm: int = 25
    picture: str = ""
    marks: tuple[TrackMark, ...] = ()
    per_figure: bool = False
    most_count: int | None = None
    conditions: tuple[Condition, ...] = ()
    factions: tuple[Faction, ...] = ()  # the only ones that may take it, if it has none of its own
    icon: str = ""

    @property
    def is_squad(self) -> bool:
        return self.most_size != self.least_size

    @cached_property
    def options(self) -> Mapping[str, Pickable]:
        return {option.key: option for group in self.groups for option in group.options}

    def usual(self, count: int = 1) -> Selection:
        """This entry as it comes, with its default options and size."""
        return Selection(self.key, count, self.usual_size, options=self.defaults)

    def is_for(self, faction: str) -> bool:
        own = (self.faction,) if self.faction else self.factions
        return not faction or not own or any(each.key == faction for each in own)

    def can_take(self, target: Target) -> bool:
        """Whether any option of this entry, at any depth, is the target or has its keyword."""
        keys = (target.key, *target.namesakes)
        return any((key, target.is_keyword) in group._targets for group in self.groups for key in keys)


def _names_of(entry: Pickable) -> list[str]:
    parts: tuple[StatLine | Rule, ...] = (*entry.profiles, *entry.weapons, *entry.rules)
    return [entry.name, *entry.other_names, *(part.name for part in parts)]


def options_within(groups: Iterable[Group]) -> Iterator[Pickable]:
    """Every option at any depth, each before its own. A group that many options share is entered once."""
    entered: set[Group] = set()

    def enter(group: Group) -> Iterator[Pickable]:
        if group in entered:
            return
        entered.add(group)
        for option in group.options:
            yield option
            for inner in option.groups:
                yield from enter(inner)

    for group in groups:
        yield from enter(group)


@dataclass(frozen=True)
class Target:
    """What a rule counts or looks for: one entry, every entry with a keyword, or with no key, everything."""

    key: str
    name: str
    is_keyword: bool
    namesakes: frozenset[str] = frozenset()  # the keys of the same option in other groups
    is_gear: bool = False  # an option that models have, and that is no model itself

    @property
    def is_everything(self) -> bool:
        return not self.key

    def matches(self, entry: Pickable) -> bool:
        if self.is_keyword:
            return self.key in entry.keywords
        return self.key == entry.key or entry.key in self.namesakes


@dataclass(frozen=True)
class Condition:
    """`of` is `unit`, `roster` or `faction`. It holds where having the target is as `is_wanted` says."""

    of: str
    is_wanted: bool
    target: Target
    is_of_unit: bool = False

    @property
    def opposite(self) -> Condition:
        return replace(self, is_wanted=not self.is_wanted)


@dataclass(frozen=True)
class Limit:
    key: str
    is_most: bool
    amount: Decimal
    target: Target
    of_cost: bool = False
    each: bool = False
    within_unit: bool = False
    per: Target | None = None
    per_count: int = 1
    round_up: bool = True
    of_models: bool = False
    share: Decimal | None = None  # as a percentage of the roster's limit
    column: Column | None = None  # the total that it measures
    conditions: tuple[Condition, ...] = ()

    @property
    def requirement(self) -> Condition | None:
        """Where this limit allows none of its target under one condition: what the target needs, then."""
        is_plain = not (self.per or self.of_cost or self.column or self.target.is_everything or self.target.is_keyword)
        if self.is_most and not self.amount and is_plain and len(self.conditions) == 1:
            return self.conditions[0].opposite
        return None


@dataclass(frozen=True, eq=False)
class Ruleset:
    slug: str
    title: str
    revision: int
    summary: str
    credits: str
    currency: str
    sizes: tuple[Decimal, ...]
    one_faction: bool
    length_unit: str
    attack: AttackRoll | None
    scenario_dice: str
    columns: tuple[Column, ...]
    keywords: Mapping[str, str]
    factions: Mapping[str, Faction]
    units: Mapping[str, Pickable]
    roster_groups: tuple[Group, ...]
    weapons: tuple[tuple[StatLine, str], ...]
    limits: tuple[Limit, ...]
    scenarios: Mapping[str, Scenario]
    tokens: tuple[Token, ...]
    sections: tuple[ReferenceSection, ...]
    effects: tuple[Effect, ...] = ()  # those that come with nothing, and so are always in play
    headings: tuple[str, ...] = ()  # keys of keywords
    roster_conditions: tuple[Condition, ...] = ()
    theme: str = USUAL_THEME
    cards: tuple[ReferenceCard, ...] = ()
    campaign: CampaignTerms = field(default_factory=CampaignTerms)

    @cached_property
    def kept(self) -> dict[object, Any]:
        """Results that depend only on this revision and their key. They go when it does."""
        return {}

    @cached_property
    def pickable(self) -> Mapping[str, Pickable]:
        """What can stand on a line of a roster: the units, then the picks for the whole roster."""
        return {**self.units, **{pick.key: pick for group in self.roster_groups for pick in group.options}}

    @cached_property
    def names(self) -> NameIndex[Pickable]:
        return NameIndex(self.pickable.values())

    @cached_property
    def search_text(self) -> Mapping[str, str]:
        """What a search looks through in each unit itself: its names, faction, keywords, weapons and rules."""
        texts = {}
        for key, unit in self.units.items():
            faction = [unit.faction.name] if unit.faction else []
            texts[key] = " ".join(map(fold, [*_names_of(unit), *faction, *self.keyword_names(unit.keywords)]))
        return texts

    def units_of(self, faction: str) -> list[Pickable]:
        """A faction's units and those of no faction; with no faction given, all of them."""
        return [u for u in self.units.values() if u.is_for(faction)]

    def heading_of(self, entry: Pickable) -> str:
        return next((self.keywords[key] for key in self.headings if key in entry.keywords), "")

    def keyword_names(self, keys: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for key, name in self.keywords.items() if key in keys) if keys else ()
