"""Files go in and become a player's rosters. Each is read outside any transaction, and a bad one costs only itself."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from armybuilder.exchange import exports
from armybuilder.exchange.archives import RosterFile
from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.rosters import operations
from armybuilder.rosters.access import Keeper, army_of
from armybuilder.rosters.download_extras import Attachments, attachments_for, restore_attachments
from armybuilder.rosters.models import Roster
from catalog.playtests import PUBLIC, GameScope
from catalog.rules.errors import InputError


@dataclass
class Outcome:
    """`remarks` and `failures` each have the name of their file."""

    rosters: list[Roster] = field(default_factory=list)
    already_here: int = 0
    remarks: list[tuple[str, str]] = field(default_factory=list)
    failures: list[tuple[str, InputError]] = field(default_factory=list)


def import_files(
    *,
    keeper: Keeper,
    files: Sequence[RosterFile],
    game: str = "",
    reach: GameScope = PUBLIC,
    attachments: Mapping[str, Attachments] | None = None,
) -> Outcome:
    """`game` is for a text that names none. From a zip of many, rosters that the player still has are left out."""
    outcome = Outcome()
    held = _held_by(keeper) if any(file.is_from_archive for file in files) else Counter()
    for file in files:
        try:
            if file.problem:
                raise InputError(file.problem)
            army = read_list(file.content, game, reach=reach)
        except InputError as error:
            outcome.failures.append((file.name, error))
            continue
        identity = _identity(army, file) if file.is_from_archive else None
        if identity and held[identity]:
            held[identity] -= 1
            outcome.already_here += 1
            continue
        extras = attachments_for(file.name, attachments or {})
        # A deleted roster takes no changes, so one with attachments is deleted once it has them.
        roster = operations.store_list(keeper=keeper, army=army, data=file.data, deleted=file.is_deleted and not extras)
        remarks = list(army.remarks)
        if extras:
            remarks += restore_attachments(roster, army_of(roster).force, extras)
            operations.set_deleted(roster, deleted=file.is_deleted)
        outcome.rosters.append(roster)
        outcome.remarks += [(file.name, remark) for remark in remarks]
    return outcome


def _identity(army: ArmyList, file: RosterFile) -> tuple[str, bool]:
    return exports.as_text(army) if army.revision else hashlib.sha256(file.data).hexdigest(), file.is_deleted


def _held_by(keeper: Keeper) -> Counter[tuple[str, bool]]:
    return Counter(
        (roster.file_id or exports.as_text(army_of(roster)), bool(roster.deleted_at)) for roster in keeper.rosters()
    )
