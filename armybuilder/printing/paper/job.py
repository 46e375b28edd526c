"""A print job as plain data. Its `repr` is the same in every process, which is what the cache goes by."""

from dataclasses import dataclass, field

from armybuilder.printing.paper import sentences as say
from armybuilder.printing.paper.sheets.plans import (
    Sheet,
)
from catalog.rules.figures import Figure
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.reference_cards import Passage
from catalog.rules.translating import get_language

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARDS_MM = {"poker": (63.0, 88.0), "tarot": (70.0, 120.0), "index": (127.0, 76.2)}
SIZES = (*CARDS_MM, "sheet")


@dataclass(frozen=True)
class Options:
    """With no `size`, cards take the one that suits their content. With no `theme` or `wounds`, the game decides."""

    paper: str = "a4"
    size: str = ""
    each: bool = False
    ink_saver: bool = False
    backs: bool = False
    print_shop: bool = False
    theme: str = ""
    wounds: str = ""  # the column of a datasheet that gives its boxes to tick
    parts: tuple[str, ...] = ()  # of a pack; none means the usual ones
    only: tuple[str, ...] = ()  # the names of the units whose cards are wanted; none means all
    blanks: int = 0
    joined: bool = False  # leaders print on one datasheet with the unit that they are attached to
    unit_tokens: bool = False  # one token for a whole unit, in place of one for each model


@dataclass(frozen=True)
class ReferenceFace:
    """What a reference card says. A cost or a condition that its header cannot hold is told in full in its body."""

    cost: str
    kind: str
    passages: tuple[Passage, ...]
    condition: str
    cost_in_full: str
    condition_in_full: str


@dataclass(frozen=True)
class Card:
    unit: ForceUnit
    currency: str = ""
    scenario: Rule | None = None
    figures: tuple[Figure, ...] = ()  # of one unit, with their boxes to tick
    is_blank: bool = False
    largest_pt: float = 0  # of its body, where that must be less than its deck's
    is_datasheet: bool = False  # a community game's, in which every profile has its use
    loadout: str = ""  # of a datasheet
    widest: tuple[Stat, ...] = ()  # the long values of its deck's stat lines, so that all have alike cells
    in_ranks: bool = False  # its boxes stand as a regiment does
    attached: tuple[Figure, ...] = ()  # those of the units that have joined it, which have numbers of their own
    members: tuple[str, ...] = ()  # the names by which the units on a joined datasheet may be asked for
    widest_weapons: tuple[Profile, ...] = ()  # of its deck, so that a crowded table has one layout throughout
    reference: ReferenceFace | None = None  # then `unit` gives only a name and colours


@dataclass(frozen=True)
class Deck:
    """Each different card once; `copies` says which to print, in order, and what to stamp on each."""

    cards: tuple[Card, ...]
    copies: tuple[tuple[int, str], ...]
    title: str = say.CARDS()
    numbers: tuple[tuple[int, ...], ...] = ()  # for each copy, those of the units that share it
    size: str = ""  # of reference cards, which need not be that of the job's other cards


@dataclass(frozen=True)
class Job:
    title: str
    game_title: str
    edition: str
    faction: Faction
    options: Options
    parts: tuple[Deck | Sheet, ...]
    pictures: tuple[tuple[str, bytes], ...] = ()
    language: str = field(default_factory=get_language)  # the one that it was planned in, and is drawn in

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
