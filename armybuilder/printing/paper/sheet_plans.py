"""What each kind of sheet holds, as plain data."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.force import Detachment, Force, ForceUnit, Profile
from catalog.rules.ruleset import Faction, Rule


@dataclass(frozen=True)
class RosterRow:
    """Alike units together; `models` has the number, nickname and note of each."""

    unit: ForceUnit
    models: tuple[tuple[int, str, str], ...]
    profiles: tuple[Profile, ...]
    rule_names: tuple[str, ...]
    loadout: str

    @property
    def leads_with_stats(self) -> bool:
        """Whether the first stat line fits beside the name."""
        first = self.profiles[0] if self.profiles else Profile("", ())
        return first.name == self.unit.name and sum(len(s.name + s.value + s.usual) + 3 for s in first.stats) < 70


@dataclass(frozen=True)
class RosterSheet:
    force: Force
    size: str
    rows: tuple[RosterRow, ...]
    glossary: tuple[Rule, ...]
    share_url: str
    is_catalog: bool
    title: str = "Roster sheet"
    template = "roster"

    @property
    def sections(self) -> list[tuple[Detachment | None, list[RosterRow]]]:
        return self.force.grouped((row.unit, row) for row in self.rows)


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
    title: str = "Rules reference"
    template = "reference"


@dataclass(frozen=True)
class Counter:
    """A token with no faction is a marker; one with a `size_label` is an area template."""

    name: str
    number: str
    size_mm: Decimal
    faction: Faction | None = None
    size_label: str = ""


@dataclass(frozen=True)
class TokenSheet:
    counters: tuple[Counter, ...]
    title: str = "Tokens"
    template = "tokens"


@dataclass(frozen=True)
class OddsTable:
    """A row is a target, its defence, and for each attacker the roll and chance: in the open, then in cover."""

    attackers: tuple[str, ...]
    rows: tuple[tuple[str, str, tuple[tuple[str, str], ...]], ...]


@dataclass(frozen=True)
class OddsSheet:
    against: str
    dice: str
    has_cover: bool
    tables: tuple[OddsTable, ...]
    leaves_out: str
    title: str = "Odds"
    template = "odds"


Sheet = RosterSheet | MissionSheet | ReferenceSheet | TokenSheet | OddsSheet
