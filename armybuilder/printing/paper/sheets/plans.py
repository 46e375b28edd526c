"""What each kind of sheet holds, as plain data."""

from dataclasses import dataclass
from decimal import Decimal

from armybuilder.printing.paper import sentences as say
from armybuilder.printing.paper.sheets.event_plans import SlipSheet, TableSheet
from armybuilder.printing.paper.sheets.record_plans import RecordSheet
from catalog.rules.figures import Figure
from catalog.rules.force import Detachment, Force, ForceUnit, Profile, Stat
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.presentation import STATS


def _leads_with_stats(name: str, lines: tuple[Profile, ...]) -> bool:
    """Whether the first stat line is the unit's own, and so stands beside its name."""
    if len(lines) == 1 and lines[0].use == STATS:
        return True
    return bool(lines) and lines[0].name.casefold() in name.casefold()


@dataclass(frozen=True)
class RosterRow:
    """Alike units together; `models` has the number, nickname and note of each, and `figures` is one copy's.

    `profiles` are its stat lines, which all have the same columns, and `weapons` are those brief enough for its row.
    """

    unit: ForceUnit
    models: tuple[tuple[int, str, str], ...]
    profiles: tuple[Profile, ...]
    rule_names: tuple[str, ...]
    loadout: str
    weapons: tuple[Profile, ...] = ()
    figures: tuple[Figure, ...] = ()
    details: tuple[str, ...] = ()  # such as the size of its bases
    corrections: tuple[str, ...] = ()
    players: tuple[str, ...] = ()  # of a team, where they have names of their own

    @property
    def leads_with_stats(self) -> bool:
        return _leads_with_stats(self.unit.name, self.profiles)


@dataclass(frozen=True)
class RosterSheet:
    force: Force
    size: str
    rows: tuple[RosterRow, ...]
    glossary: tuple[Rule, ...]
    share_url: str
    is_catalog: bool
    title: str = say.ROSTER_SHEET()
    armoury: tuple[tuple[Profile, ...], ...] = ()  # a table for each kind of weapon
    changed: tuple[str, ...] = ()  # the columns in which an effect has changed a figure
    runs_on: bool = False  # whether it follows another roster on that one's page, where there is room
    style: str = ""  # as its game's presentation gives it
    checking: str = ""  # what follows the verdict: what it was checked against, and its further totals
    house_rules: tuple[Rule, ...] = ()  # an entry for each unit that has any
    template = "roster"

    @property
    def sections(self) -> list[tuple[Detachment | None, list[RosterRow]]]:
        return self.force.grouped((row.unit, row) for row in self.rows)


@dataclass(frozen=True)
class SummaryUnit:
    """Alike units together. `facts` are their models, wounds and cost."""

    name: str
    icon: str
    facts: str
    lines: tuple[Profile, ...]
    badges: tuple[Stat, ...]
    weapons: tuple[Profile, ...]
    rule_names: tuple[str, ...]
    details: tuple[str, ...]

    @property
    def leads_with_stats(self) -> bool:
        return _leads_with_stats(self.name, self.lines)


@dataclass(frozen=True)
class SummarySheet:
    """Each of its `groups` is a unit after its leaders. `footnotes` are what weapons say at length."""

    force: Force
    size: str
    settings: tuple[Rule, ...]
    groups: tuple[tuple[SummaryUnit, ...], ...]
    footnotes: tuple[Rule, ...]
    is_catalog: bool = False
    title: str = say.SUMMARY()
    house_rules: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class MissionSheet:
    title: str
    summary: str
    setup: str
    special_rules: str
    victory: str
    rulings: tuple[Rule, ...]
    map_svg: str
    legend: tuple[str, ...]
    limits: tuple[str, ...]
    set_forces: tuple[tuple[str, tuple[str, ...]], ...]
    turns: int | None
    phases: tuple[str, ...]
    players: tuple[str, ...]
    scores: tuple[str, ...]
    template = "mission"


@dataclass(frozen=True)
class ReferenceSheet:
    sections: tuple[tuple[Rule, bool], ...]
    weapons: tuple[tuple[Profile, str], ...]
    stats: tuple[Rule, ...]
    limits: tuple[str, ...]
    scenario_dice: str
    scenario_table: tuple[tuple[str, str], ...]
    rulings: tuple[Rule, ...]
    credits: str
    title: str = say.RULES_REFERENCE()
    template = "reference"


@dataclass(frozen=True)
class Counter:
    """A token with no faction is a marker; one with a `size_label` is an area template."""

    name: str
    number: str
    size_mm: Decimal
    faction: Faction | None = None
    size_label: str = ""
    icon: str = ""
    is_opposing: bool = False
    status: int = 0  # which of its game's status markers it is, from 1
    is_light: bool = False
    squad: int = 0  # which of its roster's squads it is in, from 1. Each has a colour of its own


@dataclass(frozen=True)
class TokenSheet:
    counters: tuple[Counter, ...]
    title: str = say.TOKENS()
    legend: str = ""
    template = "tokens"


@dataclass(frozen=True)
class OddsTable:
    """A row is a target, its defence, and for each attacker the roll and chance: in the open, then in cover."""

    attackers: tuple[str, ...]
    rows: tuple[tuple[str, str, tuple[tuple[str, str], ...]], ...]

    @property
    def attacker_width(self) -> int:
        """In millimetres. The targets' names have the rest of the page."""
        return min(36, 144 // len(self.attackers))


@dataclass(frozen=True)
class OddsSheet:
    against: str
    dice: str
    has_cover: bool
    tables: tuple[OddsTable, ...]
    leaves_out: str
    title: str = say.ODDS()
    legend: str = ""
    template = "odds"


@dataclass(frozen=True)
class Footer:
    """The caption and ruler of every page of sheets. Since sheets share pages, it is laid out apart from them."""

    title: str = say.FOOTER()
    has_ruler: bool = True
    template = "footer"


Unscaled = TableSheet | SlipSheet | RecordSheet  # their size does not matter, so they need no ruler
DrawnSheet = RosterSheet | SummarySheet | TokenSheet | OddsSheet | Unscaled
Sheet = DrawnSheet | MissionSheet | ReferenceSheet
