"""A priced and checked roster: all that its pages, exports and printouts read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TypeVar

from catalog.rules import sentences as say
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.messages import Message, Value
from catalog.rules.names import times
from catalog.rules.numbers import price
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.themes import USUAL_THEME
from catalog.rules.translating import gettext

_LONG_LOADOUT = 80
_RANGES_SHOWN = 3
_RANGE_COLUMNS = ("range", "rng", "reach")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Stat:
    """`usual` is set only where an effect or a house rule has changed the value.

    In a community game, `use` is what its presentation says of the column, and `marked` is as a Rule's.
    """

    name: str
    value: str
    usual: str = ""
    role: str = ""
    icon: str = field(default="", compare=False)
    use: str = ""
    marked: str = field(default="", compare=False)
    is_changed: bool = False  # by a house rule, an advance or an injury


def _is_distance(stat: Stat) -> bool:
    return stat.name.strip().lower() in _RANGE_COLUMNS and stat.value[:1].isdigit() and len(stat.value) <= 12


@dataclass(frozen=True)
class Profile:
    """In a community game, `use` is what its presentation says of the type, and `is_core` is as a Rule's."""

    name: str
    stats: tuple[Stat, ...]
    heading: str = ""
    use: str = ""
    is_core: bool = field(default=False, compare=False)
    is_added: bool = False  # by a house rule

    @property
    def kind(self) -> str:
        """What profiles in one table share: their heading, or in files too old to give one, their columns."""
        return self.heading or "/".join(stat.name for stat in self.stats)


@dataclass(frozen=True)
class Track:
    """Boxes to tick off, each labelled with what is left before it is ticked. An extra one never counts wounds."""

    name: str
    boxes: tuple[str, ...]
    marked: str = ""
    mark_label: str = ""
    is_extra: bool = False


@dataclass(frozen=True)
class Pick:
    """A chosen option, counted for one copy of its parent."""

    name: str
    count: int = 1
    picks: tuple[Pick, ...] = ()
    is_model: bool = False

    def __str__(self) -> str:
        inner = f" [{', '.join(map(str, self.picks))}]" if self.picks else ""
        return f"{times(self.count, self.name)}{inner}"


@dataclass(frozen=True, slots=True)  # with over 30 fields, each would otherwise have a large dict of its own
class ForceUnit:
    """One line of a roster. `figures`, `cost` and `other_costs` are for one of its `count` copies."""

    name: str
    key: str = ""
    nickname: str = ""
    note: str = ""
    count: int = 1
    figures: int = 1
    cost: Decimal | None = None
    usual_cost: Decimal | None = None
    other_costs: tuple[tuple[str, Decimal], ...] = ()
    faction: Faction = field(default_factory=Faction)
    role: str = ""
    keywords: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    profiles: tuple[Profile, ...] = ()
    weapons: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    tracks: tuple[Track, ...] = ()
    is_unit: bool = True
    attacks: bool = False
    cover_bonus: int | None = None
    token_mm: int = 25
    picture: str = ""
    line: int = field(default=0, compare=False)
    # Where a unit stands in its roster is no part of what it is: alike units still share a card.
    detachment: str = field(default="", compare=False)
    leader: str = field(default="", compare=False)
    attached_to: str = field(default="", compare=False)
    icon: str = ""
    badges: tuple[Stat, ...] = ()  # figures from its abilities that stand beside its stats
    mounts: tuple[tuple[str, str], ...] = ()  # a model's name, and that of a stat line that adds to its wounds
    own_lines: tuple[tuple[str, int], ...] = ()  # a model's name, and the place of its stat line among namesakes
    usual_figures: int = 0  # where the player has corrected `figures`
    wounds_each: int = 0  # of each model, where the player has corrected them
    may_lead: bool = False  # a player may attach it to a unit by hand
    can_cost: bool = False  # it is free as it stands, but is something to buy
    least_cost: Decimal | None = None  # of an offer whose price depends on a choice that must still be made
    joins: int = field(default=0, compare=False)  # the line of the unit that it is attached to
    # The picks that were the player's to choose, where its engine tells those from the rest.
    bought: tuple[str, ...] | None = field(default=None, compare=False, repr=False)
    house_mark: str = ""  # says that it was changed, is the player's own, or is from a pack
    counts_models: bool = False  # a house unit in a game that says "models", and not "figures"
    sits_out: bool = False  # of the next battle of its campaign
    record: tuple[str, ...] = field(default=(), repr=False)  # its state and tallies there, which no card shows
    number: int = field(default=0, compare=False, repr=False)  # which it keeps there, as others come and go

    @property
    def title(self) -> str:
        return f"{self.name} “{self.nickname}”" if self.nickname else self.name

    @property
    def is_of_the_army(self) -> bool:
        """Whether it stands on the table, or is something to buy."""
        return bool(self.is_unit or self.cost or self.can_cost)

    @property
    def attachments(self) -> str:
        host = self.attached_to and gettext("Attached to %(name)s") % {"name": self.attached_to}
        leader = self.leader and gettext("Led by %(name)s") % {"name": self.leader}
        return " · ".join(filter(None, (host, leader)))

    @property
    def size_in_words(self) -> str:
        return str((say.MODELS if self.counts_models else say.FIGURES)(count=self.figures))

    @property
    def loadout(self) -> str:
        size = [self.size_in_words] if self.figures > 1 else []
        return ", ".join([*size, *map(str, self.picks)])

    @property
    def brief_loadout(self) -> str:
        """The members of a squad tell its size. A long loadout leaves out what each pick carries."""
        whole = ", ".join(map(str, self.picks)) if any(pick.is_model for pick in self.picks) else self.loadout
        if len(whole) <= _LONG_LOADOUT:
            return whole
        counts: dict[str, int] = {}
        for pick in self.picks:
            counts[pick.name] = counts.get(pick.name, 0) + pick.count
        return ", ".join(str(times(count, name)) for name, count in counts.items())

    @property
    def as_bought(self) -> str:
        """Its size and what was chosen for it. A corrected size is told apart."""
        if self.bought is None:
            return self.brief_loadout
        size = [str(say.MODELS(count=self.figures))] if self.figures > 1 and not self.usual_figures else []
        return ", ".join([*size, *map(str, self.bought)])

    @property
    def weapon_ranges(self) -> str:
        """The first few weapons whose range is a distance, which is found by the column's usual names."""
        stats = ((weapon.name, stat) for weapon in self.weapons for stat in weapon.stats)
        ranged = [f"{name} {stat.value}" for name, stat in stats if _is_distance(stat)]
        return " · ".join(ranged[:_RANGES_SHOWN])

    @property
    def loadout_lines(self) -> str:
        """A long loadout gives a line to each pick that has picks of its own."""
        if len(self.loadout) <= _LONG_LOADOUT:
            return self.loadout
        plain = replace(self, picks=tuple(pick for pick in self.picks if not pick.picks)).loadout
        nested = (f"{times(p.count, p.name)}: {', '.join(map(str, p.picks))}" for p in self.picks if p.picks)
        return "\n".join(filter(None, (plain, *nested)))

    @property
    def total(self) -> Decimal | None:
        return None if self.cost is None else self.cost * self.count

    @property
    def usual_total(self) -> Decimal | None:
        return None if self.usual_cost is None else self.usual_cost * self.count


@dataclass(frozen=True)
class Finding:
    """`line` is the roster line that it is about, or 0. `force` and `place` say where else it can be mended.

    `code` is its kind. Our own findings have a Message as their `message`, of one or more whole sentences.
    """

    code: str
    message: str
    entry: str = ""
    severity: str = "error"
    line: int = field(default=0, compare=False)
    force: int = field(default=0, compare=False)
    place: str = field(default="", compare=False)

    @property
    def sentences(self) -> list[Message]:
        """Each with its own code and values. None where the message is plain text."""
        return [each for each in say.sentences_in(self.message) if isinstance(each, Message)]

    @property
    def values(self) -> dict[str, Value]:
        """Those of all its sentences."""
        return {name: value for each in self.sentences for name, value in each.values.items()}


@dataclass(frozen=True)
class Detachment:
    """One of a roster's forces. Its name is unique in the roster, and `depth` counts the forces that it is inside."""

    name: str
    notes: str = ""
    depth: int = 0


@dataclass(frozen=True)
class Purse:
    """What a roster has in a campaign, in place of a limit. `funds` are as they will be once all is paid for."""

    funds: Decimal
    money: str  # what the funds are called. A game with no prices may have none
    rating: Decimal
    resources: tuple[tuple[str, Decimal], ...] = ()
    waiting: int = 0  # changes that its ledger does not have yet
    address: str = field(default="", repr=False)  # of its page there


@dataclass(frozen=True)
class Force:
    """`checked` is false for another builder's roster, whose rules we do not have."""

    name: str
    game: str
    game_title: str
    revision: str
    units: tuple[ForceUnit, ...]
    notes: str = ""
    faction: Faction = field(default_factory=Faction)
    currency: str = ""
    total: Decimal | None = None
    limit: Decimal | None = None
    costs: tuple[tuple[str, Decimal], ...] = ()
    scenario: str = ""
    side: str = ""
    scenario_rule: str = ""
    scenario_limit: Decimal | None = None
    findings: tuple[Finding, ...] = ()
    checked: bool = True
    forces: tuple[Detachment, ...] = ()
    limits: tuple[tuple[str, Decimal], ...] = ()  # in the currencies other than the main one
    datasheets: bool = False
    theme: str = USUAL_THEME
    presentation: Presentation = field(default=NOTHING_SAID, compare=False)
    has_house_rules: bool = False
    purse: Purse | None = None

    @property
    def has_datasheets(self) -> bool:
        """Whether its units are shaped as BattleScribe's are: tables of any width, and rules that many units repeat."""
        return self.datasheets or not self.checked

    def is_setting(self, unit: ForceUnit) -> bool:
        """Whether the line sets the roster up, as its size of battle does, and is nothing that was bought."""
        return self.has_datasheets and not unit.is_of_the_army

    def unit_on(self, line: int) -> ForceUnit | None:
        return next((unit for unit in self.units if unit.line == line), None)

    def leaders_of(self, unit: ForceUnit) -> list[ForceUnit]:
        return [other for other in self.units if other.joins and other.joins == unit.line]

    @property
    def stated_costs(self) -> list[tuple[str, Decimal]]:
        """The totals worth naming. Another builder's file also lists each currency that it does not use."""
        return [(name, total) for name, total in self.costs if total]

    @property
    def other_costs(self) -> list[tuple[str, Decimal, Decimal | None]]:
        """Each further currency that is in use, with its total and its limit."""
        limits = dict(self.limits)
        used = ((name, total) for name, total in self.costs if total or name in limits)
        return [(name, total, limits.get(name)) for name, total in used if name != self.currency]

    @property
    def legal(self) -> bool | None:
        return not any(finding.severity == "error" for finding in self.findings) if self.checked else None

    @property
    def verdict(self) -> str:
        if not self.checked:
            return say.NOT_CHECKED()
        if self.has_house_rules:
            return say.LEGAL_BY_HOUSE() if self.legal else say.NOT_LEGAL_BY_HOUSE()
        return say.LEGAL() if self.legal else say.NOT_LEGAL()

    @property
    def left(self) -> Decimal | None:
        if self.purse:
            return self.purse.funds if self.currency else None
        return None if self.limit is None or self.total is None else self.limit - self.total

    @property
    def models(self) -> int:
        return sum(unit.count * unit.figures for unit in self.units)

    @property
    def title(self) -> str:
        """A Message where it has no name, so what is stored or exported of it stays English."""
        # Community data puts a faction under its alliances, as in "North - Hill Clans - Herons".
        faction = self.faction.name.rpartition(" - ")[2] if self.datasheets else self.faction.name
        return self.name or say.UNNAMED(faction=faction or self.game_title)

    @property
    def mission(self) -> str:
        return f"{self.scenario} ({self.side})" if self.side else self.scenario

    @property
    def byline(self) -> str:
        """The game, faction and mission, each name once."""
        mission = self.side if self.scenario == self.game_title else self.mission
        return " · ".join(dict.fromkeys(filter(None, (self.game_title, self.faction.name, mission))))

    @property
    def limit_remark(self) -> str:
        if self.scenario_limit is None or self.scenario_limit == self.limit:
            return ""
        remark = gettext("This limit is the player's own: %(scenario)s is played at %(limit)s.")
        return remark % {"scenario": self.mission, "limit": price(self.scenario_limit, self.currency)}

    @property
    def size(self) -> str:
        """`91 / 100 pts`, or the number of models where nothing has a price."""
        if purse := self.purse:
            funds = say.amount_in(purse.funds, purse.money)
            return (
                say.FUNDS_AND_RATING(funds=funds, rating=purse.rating)
                if purse.money
                else say.RATING(rating=purse.rating)
            )
        if self.total is None:
            return say.MODELS(count=self.models)
        if self.limit is None:
            return say.TOTAL(total=say.amount_in(self.total, self.currency))
        return say.TOTAL_OF_LIMIT(total=self.total, limit=say.amount_in(self.limit, self.currency))

    def by_detachment(self) -> list[tuple[Detachment | None, list[ForceUnit]]]:
        return self.grouped((unit, unit) for unit in self.units)

    def grouped(self, things: Iterable[tuple[ForceUnit, _T]]) -> list[tuple[Detachment | None, list[_T]]]:
        """Each force with the things of its own units, then those of the units that are in none."""
        members: dict[str, list[_T]] = {each.name: [] for each in self.forces}
        others: list[_T] = []
        for unit, thing in things:
            members.get(unit.detachment, others).append(thing)
        return [*((each, members.pop(each.name, [])) for each in self.forces), (None, others)]

    def numbered_units(self) -> Iterator[tuple[ForceUnit, range]]:
        """Each line with the numbers that its copies bear on cards, tokens and the roster sheet."""
        first = 1
        for unit in self.units:
            count = unit.count if unit.is_unit else 0
            start = unit.number or first
            yield unit, range(start, start + count)
            first += count
