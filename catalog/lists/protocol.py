"""What lists, decks and saved rosters ask of one revision of a game, whichever engine is behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Protocol

from catalog.lists.apps.listed import ListBuilder
from catalog.lists.outcomes import LineReport
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit


@dataclass(frozen=True)
class WrittenLine:
    """A unit's line may be given a count of `1x`, where it could be taken for a header. Other lines may not."""

    text: str
    is_unit: bool = True
    line: int = field(default=0, compare=False)  # of the roster, where it is a unit's


class LineReader(Protocol):
    """Reads one list, a line at a time. A line that is refused leaves it as it was.

    What it finds in a line goes into that line's `report`. A lenient one has it keep what can be read of the line.
    """

    faction: str
    limit: Decimal | None  # where the list states one, which may decide its kind of force

    @property
    def units_read(self) -> int: ...
    def take(self, text: str, report: LineReport | None = None) -> None: ...
    def take_summary(
        self, text: str, nickname: str, note: str, *, lists_every_option: bool, report: LineReport | None = None
    ) -> None:
        """A line of our Markdown."""

    def resembles_a_unit(self, text: str) -> bool: ...
    def names_a_unit(self, text: str) -> bool:
        """Whether it starts with one of the game's units, even if the rest cannot be read."""

    def finish(self, headers: Choices, *, names_units: bool) -> Choices: ...
    def compare_prices(self, finished: Choices) -> None:
        """Adds to the lines' reports where a stated price or size is not the finished roster's."""

    def remarks(self, finished: Choices) -> list[tuple[int, str]]:
        """Each has its unit's place among those read, from 0, and the words that follow “Line 3”."""


class Exchange(Protocol):
    @property
    def saves_rosters(self) -> bool:
        """Whether its rosters can be written for BattleScribe and New Recruit."""

    def line_reader(self) -> LineReader: ...
    def list_builder(self) -> ListBuilder: ...
    def write_lines(self, choices: Choices) -> list[WrittenLine]: ...
    def write_json(self, choices: Choices) -> dict[str, Any]:
        """All of a list's JSON but its headers."""

    def read_json(self, headers: Choices, data: Mapping[str, Any]) -> Choices: ...
    def deck(self, choices: Choices) -> Force:
        """One of everything that the chosen faction has, as it comes."""

    def distinct_name(self, unit: ForceUnit, faction: str) -> str:
        """With a qualifier, if by itself it could be read as another's."""

    def saved_xml(self, choices: Choices, name: str) -> str: ...
    def rebuild(self, saved: Mapping[str, Any]) -> Choices:
        """The choices in another builder's roster, which is in the form of New Recruit's JSON."""
