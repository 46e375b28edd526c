"""Making a stored roster: a new one, one from a list, or a copy."""

import hashlib
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.exchange.lists import ArmyList, own_list
from armybuilder.rosters.access import Keeper, army_of, remember_imported
from armybuilder.rosters.models import ImportedFile, Roster
from armybuilder.rosters.outcomes import outcome_of, search_text_of
from armybuilder.rosters.packs import for_another_player
from armybuilder.rosters.variants import claim_name, put_beside
from catalog.models import Revision
from catalog.registry import rules_of
from catalog.rules.choices import Choices, choices_from_json, choices_to_json, highest_line
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.force import Force


def create_roster(*, keeper: Keeper, revision: Revision, choices: Choices) -> Roster:
    return _create(keeper, revision, rules_of(revision).start(choices))


def _create(
    keeper: Keeper,
    revision: Revision | None,
    choices: Choices,
    file_id: str | None = None,
    force: Force | None = None,
    taken_down_at: datetime | None = None,
) -> Roster:
    lines = highest_line(choices)
    roster = Roster(**vars(keeper), revision=revision, file_id=file_id, choices=choices_to_json(choices))
    force = force or army_of(roster).force
    roster.lines_made, roster.search_text, roster.outcome = lines, search_text_of(force), outcome_of(roster, force)
    roster.taken_down_at = taken_down_at
    roster.save()
    return roster


def store_list(
    *, keeper: Keeper, army: ArmyList, data: bytes, deleted: bool = False, taken_down_at: datetime | None = None
) -> Roster:
    """`army` is what `data` reads as. Reading is slow, so it is done before the write lock is taken."""
    file_hash = None if army.revision else hashlib.sha256(data).hexdigest()
    if file_hash:
        remember_imported(file_hash, army)
    with transaction.atomic():
        if file_hash:
            ImportedFile.objects.only("hash").get_or_create(hash=file_hash, defaults={"data": data})
        roster = _create(keeper, army.revision, army.choices, file_hash, army.force, taken_down_at)
        if deleted:
            roster.deleted_at = timezone.now()
            roster.save(update_fields=["deleted_at"])
    return roster


def copy_roster(roster: Roster, *, keeper: Keeper) -> Roster:
    """A player's copy of their own roster is a variant of it. Another's has only the packs that are still open."""
    choices, is_variant = choices_from_json(roster.choices), keeper.keeps(roster)
    if not is_variant:
        _refuse_if_closed(roster.revision)
        choices = for_another_player(choices)
    force = (own_list(roster.revision, choices) if roster.revision else army_of(roster)).force
    with transaction.atomic():
        name = claim_name(roster, str(force.title)) if is_variant else name_of_a_copy(str(force.title))
        copied = replace(choices, name=name, rivals=())
        made = _create(keeper, roster.revision, copied, roster.file_id, replace(force, name=name), roster.taken_down_at)
        if is_variant:
            put_beside(made, original=roster)
    return made


def name_of_a_copy(title: str) -> str:
    """It is the player's own text from now on, and so is in their language."""
    form = gettext("%(name)s (copy)")
    room = MAX_NAME_LENGTH - len(form % {"name": ""})
    return form % {"name": title[:room].strip()}


def _refuse_if_closed(revision: Revision | None) -> None:
    if revision and revision.game.in_workshop and not revision.game.is_open:
        raise InputError(gettext("This roster’s game is no longer open, so no new roster can be made in it."))
