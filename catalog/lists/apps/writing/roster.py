"""Choices go in; their lines and forces come out, with all that a layout says of each and `sameness` compares."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from catalog.lists.apps.listed import Carried, Lexicon, ListBuilder
from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import app_words
from catalog.rules.choices import Choices, ForceChoice, Selection
from catalog.rules.force import ForceUnit
from catalog.rules.numbers import ZERO
from catalog.rules.protocol import ForceSection, Rules


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of a roster."""

    selection: Selection
    unit: ForceUnit
    carried: Carried
    heading: str
    is_setting: bool

    @property
    def line(self) -> int:
        return self.selection.line

    @property
    def name(self) -> str:
        return self.carried.name


@dataclass(frozen=True, eq=False)
class Section:
    """One force. A game with no forces has one section, with no `choice`. `cost` is the force's own."""

    choice: ForceChoice | None
    name: str
    faction: str
    depth: int
    entries: tuple[Entry, ...]
    cost: Decimal

    @property
    def settings(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_setting]

    @property
    def units(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_setting]


class Roster:
    """Each force comes before those inside it. Switches of what a builder shows are left out."""

    def __init__(self, rules: Rules, builder: ListBuilder, choices: Choices) -> None:
        self.rules, self.builder, self.choices = rules, builder, choices
        look = rules.look(choices)
        self.force = look.force
        self._outlines = builder.outline(choices)
        self.sections = [self._section(each) for each in look.sections() if not each.is_lost]
        self.entries = {entry.line: entry for section in self.sections for entry in section.entries}

    def lexicon(self, section: Section) -> Lexicon:
        return self.builder.lexicon(section.faction)

    def host_of(self, entry: Entry) -> Entry | None:
        return self.entries.get(entry.selection.joins)

    def leaders_of(self, entry: Entry) -> list[Entry]:
        return self._leaders.get(entry.line, [])

    @cached_property
    def _leaders(self) -> dict[int, list[Entry]]:
        found: dict[int, list[Entry]] = {}
        for entry in self.entries.values():
            found.setdefault(entry.selection.joins, []).append(entry)
        return found

    @cached_property
    def _selections(self) -> dict[int, Selection]:
        return {each.line: each for each in self.choices.selections}

    def _section(self, section: ForceSection) -> Section:
        choice = next((force for force in self.choices.forces if force.line == section.line), None)
        faction = section.faction or self.choices.faction
        spent = sum((heading.subtotal or ZERO for heading in section.headings), ZERO)
        entries = tuple(self._entries(section, self.builder.lexicon(faction)))
        name = self._outlines[choice.line].name if choice else ""
        return Section(choice, name, faction, section.depth, entries, (section.total or spent) - spent)

    def _entries(self, section: ForceSection, lexicon: Lexicon) -> Iterator[Entry]:
        for heading in section.headings:
            for line in heading.lines:
                unit, carried = line.unit, self._outlines.get(line.unit.line)
                if not carried or (line.is_setup and app_words().written.is_switch(carried.name)):
                    continue
                key = key_of(carried.name)
                is_setting = key in lexicon.units and lexicon.is_setting(key)
                name = unit.role if line.is_setup else heading.counter.name
                yield Entry(self._selections[unit.line], unit, carried, name, is_setting)
