"""What a player has picked, by key and with no prices, and its stored JSON form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from catalog.rules.errors import InputError
from catalog.rules.house_lines import PackUse
from catalog.rules.line_changes import NO_CHANGES, LineChanges, changes_from_json, changes_to_json
from catalog.rules.numbers import show
from catalog.rules.translating import gettext

CHOICES_FORMAT = 1
PATH_SEPARATOR = "::"
_TEXTS = ("name", "notes", "faction", "scenario", "side")
_MARKS = ("key", "nickname", "note", "joins", "changes")  # what tells two lines of one loadout apart
_USUAL = {"count": 1, "size": 1, "nickname": "", "note": "", "line": 0, "label": "", "force": 0, "joins": 0}


@dataclass(frozen=True)
class Selection:
    """`count` copies of an entry. An option's count is for one copy of its parent, and defaults are written out.

    `line` is the id by which a tap names it: a unit's within the roster, and an option's among its parent's picks.
    """

    key: str
    count: int = 1
    size: int = 1
    nickname: str = ""
    note: str = ""
    options: tuple[Selection, ...] = ()
    line: int = field(default=0, compare=False)
    label: str = field(default="", compare=False)  # its name, for a revision that no longer has it
    force: int = 0  # the line of the force that a unit is in, where a game has forces
    joins: int = 0  # the line of the unit that it is attached to
    changes: LineChanges = NO_CHANGES

    @property
    def loadout(self) -> Selection:
        """One copy, stripped of all that does not change how it plays."""
        return Selection(self.key, 1, self.size, options=in_order(self.options))


@dataclass(frozen=True)
class ForceChoice:
    """One of a roster's forces: which kind, of which faction, and the line of the force that it is inside."""

    line: int
    key: str
    catalogue: str
    parent: int = 0
    nickname: str = ""
    note: str = ""
    label: str = field(default="", compare=False)


@dataclass(frozen=True)
class WaitingText:
    """A text that one device typed over another's. It waits until the player chooses. Line 0 is the roster itself."""

    line: int
    field: str
    text: str
    device: str


@dataclass(frozen=True)
class Choices:
    name: str = ""
    notes: str = ""
    faction: str = ""
    scenario: str = ""
    side: str = ""
    limit: Decimal | None = None
    selections: tuple[Selection, ...] = ()
    limit_set_aside: Decimal | None = None  # the player's own, while a scenario's applies
    rivals: tuple[WaitingText, ...] = ()
    forces: tuple[ForceChoice, ...] = ()
    limits: tuple[tuple[str, Decimal], ...] = ()  # in further currencies, by id
    packs: tuple[PackUse, ...] = ()


def in_order(options: Iterable[Selection]) -> tuple[Selection, ...]:
    """Options in one fixed order with twins joined, so that the order of edits leaves no trace."""
    counts: dict[Selection, int] = {}
    for option in options:
        loadout = option.loadout
        counts[loadout] = counts.get(loadout, 0) + option.count
    joined = [Selection(each.key, count, each.size, options=each.options) for each, count in counts.items() if count]
    has_twins = len({option.key for option in joined}) < len(joined)
    return tuple(sorted(joined, key=lambda option: (option.key, repr(option.options) if has_twins else "")))


def numbered(selections: Iterable[Selection], first: int = 1) -> tuple[Selection, ...]:
    return tuple(replace(selection, line=line) for line, selection in enumerate(selections, first))


def highest_line(choices: Choices) -> int:
    """A leader may name a unit that has gone, and no new line must take its place."""
    lines = (max(each.line, each.joins) for each in choices.selections)
    return max([0, *lines, *(force.line for force in choices.forces)])


def selection_to_json(selection: Selection) -> dict[str, Any]:
    data: dict[str, Any] = {"key": selection.key}
    for name, usual in _USUAL.items():
        if (value := getattr(selection, name)) != usual:
            data[name] = value
    if selection.changes:
        data["changes"] = changes_to_json(selection.changes)
    if selection.options:
        data["options"] = [selection_to_json(option) for option in selection.options]
    return data


def selection_from_json(data: Mapping[str, Any]) -> Selection:
    if "changes" in data:
        data = {**data, "changes": changes_from_json(data["changes"])}
    if "options" not in data:
        return _bare_selection(**data)
    return Selection(**{**data, "options": tuple(map(selection_from_json, data["options"]))})


# Most picks carry nothing, and are read again at every tap.
_bare_selection = lru_cache(maxsize=20_000, typed=True)(Selection)


def choices_to_json(choices: Choices) -> dict[str, Any]:
    return {
        "format": CHOICES_FORMAT,
        **{name: getattr(choices, name) for name in _TEXTS},
        "limit": None if choices.limit is None else show(choices.limit),
        **({"limit_set_aside": show(choices.limit_set_aside)} if choices.limit_set_aside else {}),
        **({"rivals": [vars(rival) for rival in choices.rivals]} if choices.rivals else {}),
        **({"forces": [vars(force) for force in choices.forces]} if choices.forces else {}),
        **({"limits": [[key, show(limit)] for key, limit in choices.limits]} if choices.limits else {}),
        **({"packs": [vars(use) for use in choices.packs]} if choices.packs else {}),
        "selections": [selection_to_json(selection) for selection in choices.selections],
    }


def choices_from_json(data: Mapping[str, Any]) -> Choices:
    """The one way up for rosters and undo steps alike: what an older release did not store takes its default."""
    if data.get("format", CHOICES_FORMAT) > CHOICES_FORMAT:
        refusal = gettext("This roster was saved by a newer release of Army Builder. Install that release to open it.")
        raise InputError(refusal)
    return Choices(
        **{name: data[name] for name in _TEXTS},
        limit=None if data["limit"] is None else Decimal(data["limit"]),
        limit_set_aside=Decimal(data["limit_set_aside"]) if "limit_set_aside" in data else None,
        selections=tuple(map(selection_from_json, data["selections"])),
        rivals=tuple(WaitingText(**rival) for rival in data.get("rivals", ())),
        forces=tuple(ForceChoice(**force) for force in data.get("forces", ())),
        limits=tuple((key, Decimal(limit)) for key, limit in data.get("limits", ())),
        packs=tuple(PackUse(**use) for use in data.get("packs", ())),
    )


def is_alike(one: Selection, other: Selection) -> bool:
    is_same = all(getattr(one, name) == getattr(other, name) for name in _MARKS)
    return is_same and one.loadout == other.loadout
