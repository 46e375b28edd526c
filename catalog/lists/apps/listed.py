"""A list as its rows give it, in a game's own names, and what an engine must do to make a roster of that."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol

from catalog.lists.apps.report import Report
from catalog.lists.apps.vocabulary import Vocabulary
from catalog.rules.choices import Choices
from catalog.rules.line_changes import NO_CHANGES, LineChanges


@dataclass(frozen=True)
class Stated:
    """What follows a label, and the number of its row."""

    number: int
    text: str


@dataclass
class ListedPart:
    """A weapon or other option. `count` is for all its models together. With none, each has one that can."""

    number: int  # of its row
    key: str
    words: str
    count: int | None = None
    is_loose: bool = False


@dataclass
class ListedModels:
    """Some of a unit's models, and what they carry. With no `key`, they are of whichever kind carries that."""

    number: int
    key: str
    words: str
    count: int | None
    parts: list[ListedPart] = field(default_factory=list)


@dataclass(eq=False)
class ListedUnit:
    """A unit or a setting. `count` is its number of models if it is a squad, and else of copies.

    The engine fills in `lines`, with the ids of those that it made. It leaves one that is `exact` as it comes, and
    takes its count for copies.
    """

    number: int
    key: str
    words: str
    count: int | None = None
    price: Decimal | None = None
    price_of_parts: Decimal = Decimal(0)  # which a list may or may not have counted in `price`
    bullet: str = ""
    heading: str = ""
    tag: str = ""  # by which a header may point at it
    nickname: str = ""
    note: str = ""
    is_loose: bool = False
    is_setting: bool = False
    exact: Stated | None = None  # the whole unit in our own notation
    changes: LineChanges = NO_CHANGES
    parts: list[ListedPart] = field(default_factory=list)
    models: list[ListedModels] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    @property
    def all_parts(self) -> list[ListedPart]:
        return [*self.parts, *(part for models in self.models for part in models.parts)]


@dataclass(eq=False)
class ListedForce:
    """The units that follow are in it. With no `key` it is a heading, which ends any inner force above it.

    The engine fills in `cost`, where a force has a price of its own.
    """

    number: int
    key: str = ""
    words: str = ""
    faction: str = ""
    nickname: str = ""
    note: str = ""
    price: Decimal | None = None
    cost: Decimal | None = None


@dataclass
class ListedArmy:
    faction: str
    name: str = ""
    notes: list[str] = field(default_factory=list)
    total: Decimal | None = None
    total_number: int = 0  # of the row that states it
    limit: Decimal | None = None
    has_no_limit: bool = False
    further_limits: dict[str, Stated] = field(default_factory=dict)  # by the name of their currency
    scenario: Stated | None = None
    side: Stated | None = None
    left_out: list[Stated] = field(default_factory=list)  # lines that would come with a force
    entries: list[ListedUnit | ListedForce] = field(default_factory=list)

    @property
    def units(self) -> list[ListedUnit]:
        return [entry for entry in self.entries if isinstance(entry, ListedUnit)]


@dataclass(frozen=True)
class Parts:
    """All that one unit may have, at any depth. `models` are the keys that name its own models."""

    names: Vocabulary
    models: Collection[str]
    groups: Vocabulary


@dataclass(frozen=True)
class Carried:
    """A line of a roster or a pick below one, under the name by which it is read. `count` is for one of its parent."""

    name: str
    count: int = 1
    parts: tuple["Carried", ...] = ()
    is_model: bool = False
    only_holds: bool = False  # it has no price or rules of its own, so its parts say all
    is_hidden: bool = False
    groups: tuple[str, ...] = ()  # the names of those that it is chosen in
    cost: Decimal = Decimal(0)
    nickname: str = ""
    note: str = ""


class Lexicon(Protocol):
    """One faction's names. `settings` are those of what is chosen for the whole roster, such as a battle size."""

    @property
    def units(self) -> Vocabulary: ...
    @property
    def headings(self) -> Vocabulary: ...
    @property
    def forces(self) -> Vocabulary: ...
    @property
    def settings(self) -> Vocabulary: ...
    def holder_of(self, setting: str) -> str:
        """The key of the line on which that setting is chosen."""

    def is_outermost(self, force: str) -> bool: ...
    def faction_of(self, force: str) -> str:
        """Where an inner force has units only in another faction's data: that one's key."""

    def is_setting(self, unit: str) -> bool: ...
    def parts_of(self, unit: str) -> Parts: ...


class ListBuilder(Protocol):
    """An engine's part in reading one list from an app, or in writing one."""

    def unit_keys(self, faction: str) -> Collection[str]:
        """Enough to tell which faction a list is of. It keeps no faction open."""

    def lexicon(self, faction: str) -> Lexicon: ...
    def build(self, army: ListedArmy, report: Report) -> Choices:
        """It may gain what is compulsory or free, and nothing else that was not listed."""

    def outline(self, choices: Choices) -> Mapping[int, Carried]:
        """By id: what each line holds, and the name of each force. What this revision lacks is left out."""
