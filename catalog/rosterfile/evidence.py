"""What a game's files, or one saved roster, show of how profiles and categories are used. A guess is made from it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from catalog.rosterfile import fields as bs
from catalog.rosterfile.fields import Node
from catalog.rules.force import Profile
from catalog.rules.names import fold

SQUAD_SIZE = 3
RANGE_COLUMN = re.compile(r"(range|rng|r|reach)\b", re.IGNORECASE)
_FIGURE_LETTERS, _PHRASE_LETTERS = 20, 45
_RANGE_OF_NUMBERS = re.compile(r"\d{1,2} ?([-–] ?\d{1,2}|\+)")
_DIGIT = re.compile(r"\d")


@dataclass
class ColumnEvidence:
    """How many values were seen that are figures, such as `4+`, short phrases, and longer text."""

    hint: str = ""
    figures: int = 0
    phrases: int = 0
    texts: int = 0

    def see(self, value: str) -> None:
        if len(value) > _PHRASE_LETTERS:
            self.texts += 1
        elif len(value) <= _FIGURE_LETTERS and _DIGIT.search(value):
            self.figures += 1
        elif value.strip("-–—/ "):
            self.phrases += 1

    @property
    def holds_figures(self) -> bool:
        return self.figures > 0 and 2 * self.figures >= self.phrases + self.texts

    @property
    def holds_text(self) -> bool:
        return 4 * self.texts > self.figures + self.phrases


@dataclass
class TypeEvidence:
    """One type of profile. `hint` and `rank` are the data's own.

    Of the entries that hold one, `bodies` are units and models, and `namesakes` are bodies that it is named after.
    `rolls` are the rows that are named as a range of numbers, as those of a table of damage are.
    """

    hint: str = ""
    rank: float = float("inf")
    columns: dict[str, ColumnEvidence] = field(default_factory=dict)
    seen: int = 0
    holders: int = 0
    bodies: int = 0
    namesakes: int = 0
    rolls: int = 0

    def column(self, name: str) -> ColumnEvidence:
        return self.columns.get(name) or self.columns.setdefault(name, ColumnEvidence())

    def see(self, values: Iterable[tuple[str, str]]) -> None:
        self.seen += 1
        for name, value in values:
            self.column(name).see(value)

    def see_holder(self, name: str, holder: str, *, is_body: bool) -> None:
        self.holders += 1
        self.bodies += is_body
        self.rolls += bool(_RANGE_OF_NUMBERS.fullmatch(name))
        self.namesakes += is_body and is_named_after(name, holder)


@dataclass
class Evidence:
    """`entry_parts` counts, by an entry's or its group's name, the mounts and the crew, and as "" the other models."""

    types: dict[str, TypeEvidence] = field(default_factory=dict)
    hidden_categories: set[str] = field(default_factory=set)
    shown_categories: set[str] = field(default_factory=set)
    headings: Counter[str] = field(default_factory=Counter)
    keywords: Counter[str] = field(default_factory=Counter)
    entry_parts: dict[str, Counter[str]] = field(default_factory=dict)
    units: int = 0
    squads: int = 0

    def of_type(self, name: str) -> TypeEvidence:
        return self.types.get(name) or self.types.setdefault(name, TypeEvidence())


def is_named_after(profile: str, holder: str) -> bool:
    one, other = fold(profile), fold(holder)
    return one.startswith(other) or other.startswith(one) or (len(other) > 4 and other in one)


def evidence_of_roster(tops: Iterable[Node]) -> Evidence:
    evidence, seen = Evidence(), set[Profile]()
    for top in tops:
        nodes = list(bs.subtree(top))
        models = sum(bs.number_of(node) for node in nodes if bs.raw_text(node, "type") == "model")
        evidence.units += models > 0
        evidence.squads += models > SQUAD_SIZE
        _see_selection(top, evidence, seen, is_carried=False)
    return evidence


def _see_selection(node: Node, evidence: Evidence, seen: set[Profile], *, is_carried: bool) -> None:
    """A selection's `type` is often wrong, so whatever no model carries may be a body."""
    kind, children = bs.raw_text(node, "type"), bs.items(node, "selections")
    is_body = not is_carried and (kind in ("model", "unit") or bool(children))
    for profile in bs.profiles_of(node):
        found = evidence.of_type(profile.kind)
        found.see_holder(profile.name, bs.name_of(node), is_body=is_body)
        if profile not in seen:
            seen.add(profile)
            found.see((stat.name, stat.value) for stat in profile.stats)
    for child in children:
        _see_selection(child, evidence, seen, is_carried=is_carried or kind == "model")
