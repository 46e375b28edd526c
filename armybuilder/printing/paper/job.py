"""A print job as plain data. Its `repr` is the same in every process, which is what the cache goes by."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.force import Detachment, Force, ForceUnit, Profile
from catalog.rules.ruleset import Faction, Rule

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARDS_MM = {"poker": (63.0, 88.0), "tarot": (70.0, 120.0), "index": (127.0, 76.2)}
SIZES = (*CARDS_MM, "sheet")


@dataclass(frozen=True)
class Options:
    """With no `size`, cards take the one that suits their content."""

    paper: str = "a4"
    size: str = ""
    each: bool = False
    ink_saver: bool = False
    backs: bool = False
    print_shop: bool = False


@dataclass(frozen=True)
class Card:
    unit: ForceUnit
    currency: str = ""
    scenario: Rule | None = None


@dataclass(frozen=True)
class Deck:
    """Each different card once; `copies` says which to print, in order, and what to stamp on each."""

    cards: tuple[Card, ...]
    copies: tuple[tuple[int, str], ...]
    title: str = "Cards"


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


@dataclass(frozen=True)
class Job:
    title: str
    game_title: str
    edition: str
    faction: Faction
    options: Options
    parts: tuple[Deck | Sheet, ...]
    pictures: tuple[tuple[str, bytes], ...] = ()

    @property
    def caption(self) -> str:
        title = self.game_title if len(self.game_title) <= 80 else self.game_title[:79] + "…"
        return f"{title} · {self.edition}"


@dataclass(frozen=True)
class Snapshot:
    """Asks for one page of a finished PDF as a PNG, `width` pixels wide."""

    pdf: bytes
    page: int
    width: int


@dataclass(frozen=True)
class Progress:
    done: float
    doing: str
