"""Plain facts of a game that pages and printouts show as they are."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

NEUTRAL_COLOUR = "#3b4656"


@dataclass(frozen=True)
class Column:
    key: str
    name: str
    for_weapons: bool
    suffix: str
    meaning: str
    role: str
    track_step: Decimal | None
    is_totalled: bool = False
    icon: str = ""


@dataclass(frozen=True)
class Rule:
    """`marked` is the text with the data's Markdown, where it has any. A core rule is the whole game's."""

    name: str
    text: str
    marked: str = field(default="", compare=False)
    is_core: bool = field(default=False, compare=False)
    aliases: tuple[str, ...] = field(default=(), compare=False)  # other names by which texts refer to it
    is_linked: bool = field(default=True, compare=False)  # its name in a text leads to it
    is_added: bool = False  # by a house rule


@dataclass(frozen=True)
class Faction:
    key: str = ""
    name: str = ""
    colour: str = NEUTRAL_COLOUR
    emblem: str = "shield"
    summary: str = field(default="", compare=False)
    other_names: tuple[str, ...] = field(default=(), compare=False)
    emblem_picture: str = ""  # the hash of an uploaded one, which stands in for `emblem`


@dataclass(frozen=True)
class Token:
    name: str
    count: int
    size_mm: Decimal
    is_template: bool
    size_label: str
    rule: str
    scenario: str
    is_status: bool = False  # it is put on a model, and play mode offers it
    icon: str = ""
    one_per: int | None = None  # units of the roster, and then `count` is the most


@dataclass(frozen=True)
class ReferenceSection:
    name: str
    text: str
    is_ruling: bool
    scenario: str
    lists_weapons: bool


@dataclass(frozen=True)
class AttackRoll:
    dice: str
    must_beat: bool
    cover_bonus: int | None
    leaves_out: str
