"""Files go in and become a player's rosters. Each is read outside any transaction, and a bad one costs only itself."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from armybuilder.exchange import exports
from armybuilder.exchange.archives import RosterFile
from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.rosters import creating, operations
from armybuilder.rosters.access import Keeper, army_of
from armybuilder.rosters.download_extras import Attachments, attachments_for, restore_attachments
from armybuilder.rosters.download_places import PLACE, Placing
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
    outcome, placing = Outcome(), Placing(keeper)
    held = _held_by(keeper) if any(file.is_from_archive for file in files) else {}
    for file in files:
        try:
            if file.problem:
                raise InputError(file.problem)
            army = read_list(file.content, game, reach=reach)
        except InputError as error:
            outcome.failures.append((file.name, error))
            continue
        extras = dict(attachments_for(file.name, attachments or {}))
        place = extras.pop(PLACE, None)
        if file.is_from_archive and (twins := held.get(_identity(army, file))):
            placing.recognise(twins.pop(0), place)
            outcome.already_here += 1
            continue
        # A deleted roster takes no changes, so one with attachments is deleted once it has them.
        roster = creating.store_list(keeper=keeper, army=army, data=file.data, deleted=file.is_deleted and not extras)
        remarks = [*army.remarks, *placing.place(roster, place)]
        if extras:
            remarks += restore_attachments(roster, army_of(roster).force, extras)
            operations.set_deleted(roster, deleted=file.is_deleted)
        outcome.rosters.append(roster)
        outcome.remarks += [(file.name, remark) for remark in remarks]
    outcome.remarks += placing.finish(attachments or {})
    return outcome


def _identity(army: ArmyList, file: RosterFile) -> tuple[str, bool]:
    return exports.as_text(army) if army.revision else hashlib.sha256(file.data).hexdigest(), file.is_deleted


def _held_by(keeper: Keeper) -> dict[tuple[str, bool], list[Roster]]:
    held = defaultdict(list)
    for roster in keeper.rosters().order_by("pk"):
        held[roster.file_id or exports.as_text(army_of(roster)), bool(roster.deleted_at)].append(roster)
    return held
