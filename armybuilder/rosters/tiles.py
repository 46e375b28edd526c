"""Rosters as lists show them. One that is slow to check shows the outcome that the builder kept for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.outcomes import keep_outcome, outcome_of
from armybuilder.rosters.updates import catch_up, has_newer_data
from catalog.datasets.presenting import SystemPresentations
from catalog.registry import rules_of
from catalog.rules.choices import choices_from_json
from catalog.rules.force import Force
from catalog.rules.game_parts import Faction
from catalog.rules.messages import with_messages
from catalog.rules.protocol import Rules


@dataclass(frozen=True)
class Tile:
    """`force` is good for its names and faction alone. `original` is the title of what it is a variant of, if known."""

    roster: Roster
    force: Force
    outcome: dict[str, Any]
    is_outdated: bool
    original: str = ""


def tiles_of(rosters: Iterable[Roster]) -> Iterator[Tile]:
    presenter = SystemPresentations()
    for roster in rosters:
        rules = rules_of(roster.revision) if roster.revision else None
        yield _kept(roster, rules) if rules and rules.opens_by_faction else _checked(roster, presenter)


def _checked(roster: Roster, presenter: SystemPresentations) -> Tile:
    is_outdated = bool(catch_up(roster))
    force = army_of(roster, presenter).force
    return Tile(roster, force, outcome_of(roster, force), is_outdated)


def _kept(roster: Roster, rules: Rules) -> Tile:
    # With no costs its size is its models, and how those are counted may have changed since.
    if not (rules.currency and roster.outcome) or roster.outcome["version"] != roster.version:
        keep_outcome(roster, army_of(roster).force)
    assert roster.outcome
    choices = choices_from_json(roster.choices)
    faction = rules.factions.get(choices.faction, Faction())
    named = Force(choices.name, rules.slug, rules.title, "", (), faction=faction, datasheets=rules.has_datasheets)
    return Tile(roster, named, with_messages(roster.outcome), has_newer_data(roster))
