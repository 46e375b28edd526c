"""What only some games can do. `Rules` has one of each, or None where the game lacks it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Protocol

from catalog.rules.choices import Choices, Selection
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.game_parts import AttackRoll, Column, Faction, ReferenceSection, Rule, Token
from catalog.rules.reference_cards import ReferenceCard
from catalog.rules.starts import Start
from catalog.rules.terms import Scenario, Side

if TYPE_CHECKING:
    from catalog.rules.protocol import Ids


@dataclass(frozen=True)
class Briefing:
    """What a scenario's page and sheet say besides its own texts. Each set force has a heading and its lines."""

    rulings: tuple[Rule, ...]
    limits: tuple[str, ...]
    set_forces: tuple[tuple[str, tuple[str, ...]], ...]


class Scenarios(Protocol):
    by_key: Mapping[str, Scenario]
    dice: str
    length_unit: str

    def table(self) -> tuple[tuple[str, str], ...]:
        """The rolls that pick each scenario, with its name. Empty where they are not rolled for."""

    def roll(self) -> tuple[int, Scenario]: ...
    def starts(self, scenario: Scenario) -> list[Start]: ...
    def set_force(self, scenario: Scenario, side: Side | None) -> Force: ...
    def briefing(self, scenario: Scenario) -> Briefing: ...


class Attacks(Protocol):
    """One roll decides whether a unit hits another, so its odds can be given."""

    roll: AttackRoll

    def unit(self, line: str) -> ForceUnit:
        """As a line of a list gives it."""

    def options_of(self, unit: ForceUnit) -> Sequence[ForceUnit]:
        """Each that it could take, since one may bring an attack."""


@dataclass(frozen=True)
class SuggestionPart:
    """One thing to add. `remarks` are sentences on where it goes, what it replaces and what was chosen for it."""

    title: str
    remarks: tuple[str, ...]
    price: Decimal


@dataclass(frozen=True)
class Suggestion:
    """What to add, in words and as JSON, and the roster's total then.

    `codes` are for `Filling.take`, and hold no line break. `mends` says that it puts a finding right.
    There are `parts` where `lines` alone would not say enough.
    """

    total: Decimal
    lines: list[str]
    units: list[dict[str, Any]]
    codes: tuple[str, ...]
    parts: tuple[SuggestionPart, ...] = ()
    mends: bool = False


@dataclass(frozen=True)
class Suggestions:
    """`reason` says why there are none, and `caveat` that a better one may exist."""

    found: tuple[Suggestion, ...]
    reason: str
    caveat: str


class Filling(Protocol):
    """Spend what is left."""

    def suggest(self, choices: Choices) -> Suggestions: ...
    def take(self, choices: Choices, codes: Sequence[str], ids: "Ids") -> tuple[Choices, str]:
        """The choices afterwards, and the names of what was added."""


class Reference(Protocol):
    """The game's own rules in words, and what they need on the table."""

    sections: tuple[ReferenceSection, ...]
    tokens: tuple[Token, ...]
    columns: tuple[Column, ...]
    cards: tuple[ReferenceCard, ...]

    def rulings(self) -> tuple[Rule, ...]: ...
    def weapons(self) -> tuple[tuple[Profile, str], ...]: ...
    def stat_meanings(self) -> tuple[Rule, ...]: ...
    def roster_rules(self) -> tuple[str, ...]: ...


class Listed(Protocol):
    """A unit or an option as its author wrote it. Several may share a group."""

    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def cost(self) -> Decimal: ...
    @property
    def groups(self) -> Sequence["ListedGroup"]: ...


class ListedGroup(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def least(self) -> int: ...
    @property
    def most(self) -> int | None: ...
    @property
    def options(self) -> Sequence[Listed]: ...


class UnitList(Protocol):
    """Every unit can be listed at once, with options that do not depend on the rest of a roster."""

    @property
    def by_key(self) -> Mapping[str, Listed]:
        """The units, and then the picks for the whole roster."""

    def keys_of(self, faction: str) -> list[str]:
        """A faction's units and those of no faction; with no faction given, all of them."""

    def factions_of(self, key: str) -> Sequence[Faction]:
        """Those that the unit is kept for. With none, any may take it."""

    def as_they_come(self, keys: Sequence[str], terms: Choices | None = None) -> tuple[ForceUnit, ...]: ...
    def groups_of(self, key: str) -> list[tuple[ListedGroup, Sequence[ForceUnit]]]:
        """A unit's groups, each with its options at their prices to that unit."""

    def deck(self, choices: Choices) -> Force: ...
    def add(self, choices: Choices, selections: Sequence[Selection], ids: "Ids") -> Choices:
        """With these units, equipped as they are."""
