"""Scenarios and their sides, and what they ask of a roster."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from catalog.rules.choices import Selection

Effects = tuple[Any, ...]  # which only the engine reads


@dataclass(frozen=True)
class Side:
    key: str
    name: str
    limit: Decimal | None
    card_rule: str
    set_force: tuple[Selection, ...]
    effects: Effects
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class MapFeature:
    kind: str
    label: str
    edge: str
    size: Decimal | None
    x: Decimal | None
    y: Decimal | None
    placed_freely: bool


@dataclass(frozen=True)
class Scenario:
    key: str
    name: str
    summary: str
    setup: str
    special_rules: str
    victory: str
    card_rule: str
    turns: int | None
    phases: tuple[str, ...]
    scores: tuple[str, ...]
    width: Decimal
    depth: Decimal
    rolls: range
    limit: Decimal | None
    set_force: tuple[Selection, ...]
    sides: tuple[Side, ...]
    effects: Effects
    features: tuple[MapFeature, ...]
    other_names: tuple[str, ...] = ()

    def side(self, key: str) -> Side | None:
        return next((side for side in self.sides if side.key == key), None)

    def force_of(self, side: Side | None) -> tuple[Selection, ...]:
        return (side.set_force if side else ()) or self.set_force


@dataclass(frozen=True)
class Terms:
    """The scenario and side that a roster is built for, and what they ask of it."""

    scenario: Scenario | None
    side: Side | None
    limit: Decimal | None
    set_force: tuple[Selection, ...]
    effects: Effects
    rule: str

    @property
    def own_limit(self) -> Decimal | None:
        """The side's or the scenario's, whatever the player has set."""
        return next((part.limit for part in (self.side, self.scenario) if part and part.limit), None)
