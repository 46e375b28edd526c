"""Rosters as lists show them.

Checking a roster of a game with forces means opening its faction, which can take a second. So its outcome is kept on
disk, and a page spends only so long on those that have none yet.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

import catalog
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.updates import newest_revision_id, pending_update
from catalog.opening import rules_of
from catalog.rules.choices import choices_from_json
from catalog.rules.force import Force
from catalog.rules.protocol import Rules
from catalog.rules.ruleset import Faction

PATIENCE_SECONDS = 0.7
_KEPT = {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 10_000}}


@dataclass(frozen=True)
class Outcome:
    size: str
    legal: bool | None
    verdict: str
    is_empty: bool
    is_outdated: bool


@dataclass(frozen=True)
class Tile:
    """`force` is good for its names and faction alone. `outcome` is None where there was no time to check."""

    roster: Roster
    force: Force
    outcome: Outcome | None


def tiles_of(rosters: Iterable[Roster]) -> Iterator[Tile]:
    spent = 0.0
    for roster in rosters:
        rules = rules_of(roster.revision) if roster.revision else None
        if rules is None or not rules.has_forces:
            yield _checked(roster)
            continue
        kept = FileBasedCache(str(settings.HOME / "roster-cache"), _KEPT)
        outcome = kept.get(_key(roster))
        if outcome is None and spent < PATIENCE_SECONDS:
            began = time.monotonic()
            outcome = _checked(roster).outcome
            spent += time.monotonic() - began
            with suppress(OSError):
                kept.set(_key(roster), outcome)
        yield Tile(roster, _named(roster, rules), outcome)


def _checked(roster: Roster) -> Tile:
    is_outdated = bool(pending_update(roster))
    force = army_of(roster).force
    is_empty = not any(unit.is_unit for unit in force.units)
    return Tile(roster, force, Outcome(force.size, force.legal, force.verdict, is_empty, is_outdated))


def _named(roster: Roster, rules: Rules) -> Force:
    choices = choices_from_json(roster.choices)
    faction = rules.factions.get(choices.faction, Faction())
    return Force(choices.name, rules.slug, rules.title, "", (), faction=faction, datasheets=True)


def _key(roster: Roster) -> str:
    facts = _engine_version(), roster.public_id, roster.choices, roster.revision_id, newest_revision_id(roster)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


@cache
def _engine_version() -> str:
    """So that an upgrade never shows an old verdict."""
    files = [*sorted(Path(catalog.__file__).parent.rglob("*.py")), Path(__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
