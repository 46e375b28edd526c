"""What the site asks of a game's rules, whichever engine is behind them, and the plain rows that come back."""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from catalog.rules.abilities import Attacks, Filling, Reference, Scenarios, UnitList
from catalog.rules.choices import Choices, Selection
from catalog.rules.counters import Counter
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.items import Item
from catalog.rules.messages import pgettext_lazy
from catalog.rules.setup_choices import SetupAnswer, SetupChoice
from catalog.rules.shown_options import OptionGroup
from catalog.rules.squad_sizes import SquadSize
from catalog.rules.starts import Start
from catalog.rules.terms import Scenario, Terms
from catalog.rules.typed_counts import TypedCount
from catalog.rules.unit_search import Armoury, Found, Offer, Search

# The heading of what has none. It serves as a key too, which a Message does by its English.
OTHERS: str = pgettext_lazy("heading.others", "Others")()
APART = 0  # the step that takes one copy of an option off its stack, to be equipped by itself
OPTION_CHANGED = pgettext_lazy(
    "option-changed", "That option was already changed, perhaps on another device. This is the roster as it is now."
)()
UNIT_UNKNOWN = pgettext_lazy(
    "unit-unknown", "That unit is not in this roster's revision of the game. Reload the page."
)()
_IDS_IN_AN_EDIT = 10_000


@dataclass
class Ids:
    """Where an edit gets ids that have never been used. A roster's version only rises, even through an undo."""

    lines_made: int = 0
    version: int = 0

    def new_line(self) -> int:
        self.lines_made += 1
        return self.lines_made

    @property
    def first_option(self) -> int:
        """Lower ids are those of the options that came with their unit."""
        return (self.version + 1) * _IDS_IN_AN_EDIT

    def past(self, lines: Sequence[Selection]) -> Ids:
        """A new or copied roster is at its first version, yet has options whose ids a later one would give."""
        options = [option for line in lines for option in line.options]
        for option in options:
            options += option.options
        highest = max((option.line for option in options), default=0)
        return Ids(self.lines_made, max(self.version, highest // _IDS_IN_AN_EDIT))


def anchor_of(*parts: object) -> str:
    """An element's id for a place in the builder, whatever signs the game's own ids hold."""
    return f"at-{zlib.crc32(repr(parts).encode()):x}"


@dataclass(frozen=True)
class Line:
    """A set-up line, such as a battle size, is no unit. `is_lost` marks one that this revision lacks."""

    unit: ForceUnit
    has_options: bool = False
    is_setup: bool = False
    is_lost: bool = False


@dataclass(frozen=True)
class Heading:
    counter: Counter
    lines: tuple[Line, ...] = ()

    @property
    def subtotal(self) -> Decimal | None:
        totals = [line.unit.total for line in self.lines if line.unit.total is not None]
        return sum(totals, Decimal(0)) if totals else None

    @property
    def is_setup(self) -> bool:
        return bool(self.lines) and all(line.is_setup for line in self.lines)

    @property
    def answers(self) -> list[str]:
        """What its lines are set to. One with many picks, such as a list of switches, is too long to tell."""
        return [line.unit.bought[0] for line in self.lines if line.unit.bought and len(line.unit.bought) == 1]


@dataclass(frozen=True)
class ForceSection:
    """One force of a roster. A game with no forces has one section, on line 0."""

    line: int
    headings: tuple[Heading, ...]
    counters: tuple[Counter, ...] = ()
    name: str = ""
    faction: str = ""
    depth: int = 0
    total: Decimal | None = None
    is_lost: bool = False


@dataclass(frozen=True)
class OpenUnit:
    """What can be changed on one line. `size` is None unless it has a number of figures of its own.

    `can_also_join` are the less likely hosts of a character that is attached by hand.
    """

    groups: tuple[OptionGroup, ...]
    size: int | None = None
    can_join: tuple[ForceUnit, ...] = ()
    joins: int = 0
    can_move_to: tuple[int, ...] = ()
    can_also_join: tuple[ForceUnit, ...] = ()
    joins_by_hand: bool = False
    sizes: tuple[SquadSize, ...] = ()
    models: int = 0  # as the game counts them now


@dataclass(frozen=True)
class ForceKind:
    """A force that can be added: inside the force on line `parent`, or at the top."""

    name: str
    key: str
    faction: str
    parent: int = 0
    is_full: bool = False


class Look(Protocol):
    """One roster under one revision. A `force` argument is the line of one of its forces, or 0 for the usual one."""

    @property
    def force(self) -> Force: ...
    def sections(self) -> tuple[ForceSection, ...]: ...
    def usual_force(self, wanted: int = 0) -> int:
        """The force that units are added to."""

    def find(self, search: Search) -> Found: ...
    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]: ...
    def armoury(self, key: str, force: int = 0) -> Armoury: ...
    def extra_offers(self) -> tuple[Offer, ...]:
        """What is offered beside every page of units."""

    def open_unit(self, line: int) -> OpenUnit: ...
    def items(self, line: int) -> tuple[Item, ...]:
        """The line itself, and then its picks. Nothing for a line that this revision lacks."""

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        """The set-up that is still to be chosen, each with its line."""

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        """The forces that can be added, of that faction or else of the roster's own."""


@dataclass(frozen=True)
class Intent:
    """A change that only the engine can make. Each verb reads the fields that it needs.

    add: `key` into the force `target`. option: `step` on the path `key` of `line`. move: `line` to the force `target`.
    add-force: the kind `key` of `faction`, inside `target`. change-force and drop-force: the force on `line`.
    An option's `typed` count takes the place of its `step`. size: give `line` the `typed` number of models.
    """

    verb: str
    line: int = 0
    key: str = ""
    target: int = 0
    step: int = 0
    faction: str = ""
    typed: TypedCount | None = None


class Rules(Protocol):
    """One revision of one game. Its facts cost nothing to read."""

    slug: str
    title: str
    revision: int
    summary: str
    credits: str
    theme: str
    currency: str
    sizes: tuple[Decimal, ...]
    one_faction: bool
    factions: Mapping[str, Faction]
    has_forces: bool  # which a player adds, each of one faction
    has_effects: bool  # by which a roster changes the stats of what it is offered
    has_datasheets: bool  # see `Force.has_datasheets`
    opens_by_faction: bool  # which can take a second, so pages neither check its rosters in passing nor list all units

    @property
    def scenarios(self) -> Scenarios | None: ...
    @property
    def attacks(self) -> Attacks | None: ...
    @property
    def filling(self) -> Filling | None: ...
    @property
    def reference(self) -> Reference | None: ...
    @property
    def unit_list(self) -> UnitList | None: ...
    @property
    def ruleset(self) -> Any:
        """What released classes hold in place of Rules, and `registry.rules_for` turns back. Read nothing of it."""

    def starts(self) -> list[Start]: ...
    def terms(self, choices: Choices) -> Terms: ...
    def start(self, choices: Choices) -> Choices:
        """A new roster, with all that it must have and that takes no choosing."""

    def look(self, choices: Choices) -> Look: ...
    def evaluate(self, choices: Choices) -> Force: ...
    def apply(self, choices: Choices, intent: Intent, ids: Ids) -> tuple[Choices, str]:
        """The choices afterwards, and the name of what was changed."""

    def settle(self, choices: Choices, ids: Ids) -> Choices:
        """After any other change: keeps up what follows from it, and refuses a roster that is too large."""

    def sized(self, choices: Choices) -> Choices:
        """With the size of battle that its limit calls for, in a game where that is a choice."""

    def setup_choices(self) -> tuple[SetupChoice, ...]:
        """Those that most factions have, other than the size of battle. The first call may open a few factions."""

    def with_setup(self, choices: Choices, answers: Sequence[SetupAnswer], ids: Ids) -> Choices:
        """With these answers in place of its own, wherever its faction has them."""

    def name_of(self, selection: Selection) -> str:
        """Nothing for a line that is not shown under this revision."""

    def stacks(self, choices: Choices, selection: Selection) -> bool:
        """Whether further copies may stand on the same line."""

    def usual(self, key: str) -> Selection | None:
        """A unit as it comes, where that is the same in every roster."""

    def as_seen(self, choices: Choices) -> Choices:
        """Less whatever this revision skips without a finding."""

    def skipped(self, choices: Choices, written_under: Rules) -> tuple[str, ...]:
        """The names of what this revision would skip without a finding, as another revision has them."""

    def currencies(self, choices: Choices) -> Mapping[str, str]:
        """The further currencies that a limit can be set in, by id."""


def scenarios_in(rules: Rules | None) -> Mapping[str, Scenario]:
    return rules.scenarios.by_key if rules and rules.scenarios else {}
