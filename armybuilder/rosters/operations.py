"""Everything that changes a stored roster. Each operation writes in one transaction."""

import hashlib
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.rosters.access import Keeper, army_of, remember_imported
from armybuilder.rosters.edits import Conflict, Draft, Edit
from armybuilder.rosters.holds import is_held_to_its_limit
from armybuilder.rosters.models import ImportedFile, Roster, Step
from armybuilder.rosters.photos import pass_photos_on
from catalog.models import Revision
from catalog.opening import rules_of
from catalog.rules.choices import Choices, choices_from_json, choices_to_json
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.force import Force
from catalog.text import clean_line

UNDO_STEPS = 20
_REMEMBERED_TAPS = 30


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
    lines = max([0, *(each.line for each in choices.selections), *(force.line for force in choices.forces)])
    roster = Roster(**vars(keeper), revision=revision, file_id=file_id, choices=choices_to_json(choices))
    force = force or army_of(roster).force
    roster.lines_made, roster.search_text, roster.outcome = lines, _search_text(force), outcome_of(roster, force)
    roster.taken_down_at = taken_down_at
    roster.save()
    return roster


def outcome_of(roster: Roster, force: Force) -> dict[str, Any]:
    shown = {"size": force.size, "legal": force.legal, "verdict": force.verdict}
    return {**shown, "is_empty": not any(unit.is_unit for unit in force.units), "version": roster.version}


def keep_outcome(roster: Roster, force: Force) -> None:
    """For a game with forces, since checking its roster means opening a faction, which can take seconds."""
    if (
        roster.revision
        and rules_of(roster.revision).has_forces
        and (now := outcome_of(roster, force)) != roster.outcome
    ):
        Roster.objects.filter(pk=roster.pk, version=roster.version).update(outcome=now)
        roster.outcome = now


def _search_text(force: Force) -> str:
    words = [force.title, force.game_title, force.faction.name, force.mission, force.notes]
    return clean_line(" ".join(words)).casefold()


def import_roster(*, keeper: Keeper, data: bytes) -> Roster:
    return store_list(keeper=keeper, army=read_list(data), data=data)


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
    choices = choices_from_json(roster.choices)
    name = f"{army_of(roster).force.title[: MAX_NAME_LENGTH - 7].strip()} (copy)"
    copied = replace(choices, name=name, rivals=())
    return _create(keeper, roster.revision, copied, roster.file_id, taken_down_at=roster.taken_down_at)


def _lock(roster: Roster) -> None:
    """Bring the instance up to date, and keep others out until the transaction ends."""
    names = ("choices", "revision_id", "earlier_revision_id", "version", "lines_made", "steps_kept", "recent_taps")
    now = Roster.objects.select_for_update(no_key=True).filter(pk=roster.pk, deleted_at=None).values(*names).first()
    if now is None:
        raise Conflict("This roster has been deleted. You can restore it from My rosters.")
    for name, value in now.items():
        setattr(roster, name, value)


def _next_version(roster: Roster, tap: str) -> dict[str, Any]:
    now, taps = timezone.now(), [*roster.recent_taps, tap][-_REMEMBERED_TAPS:] if tap else roster.recent_taps
    return {"version": roster.version + 1, "updated_at": now, "opened_at": now, "recent_taps": taps}


def _save(roster: Roster, tap: str, *also: str) -> None:
    changes = _next_version(roster, tap)
    vars(roster).update(changes)
    roster.save(update_fields=["choices", *changes, *also])


def _remember(roster: Roster, description: str) -> None:
    roster.steps_kept += 1
    step = {"number": roster.steps_kept, "revision_id": roster.revision_id, "choices": roster.choices}
    step["description"] = description[:300]
    # The step that falls out of reach gives its row to the new one, which saves a query.
    oldest = roster.steps_kept - UNDO_STEPS
    if oldest < 1 or not Step.objects.filter(roster=roster, number=oldest).update(**step):
        Step.objects.create(roster=roster, **step)


def _describe(roster: Roster) -> str:
    roster.search_text = _search_text(army_of(roster).force)
    return "search_text"


@dataclass(frozen=True)
class _Plan:
    """What an edit makes of one version of a roster."""

    description: str
    changes: dict[str, Any]
    origins: dict[int, int] = field(default_factory=dict)


def _plan(roster: Roster, edit: Edit, tap: str, only_if: int | None) -> _Plan:
    assert roster.revision
    if tap and tap in roster.recent_taps:
        return _Plan("Saved", {})
    if only_if not in (None, roster.version):
        raise Conflict("The roster has changed since that was suggested, so nothing was added.")
    rules, before = rules_of(roster.revision), choices_from_json(roster.choices)
    draft = Draft(rules.ruleset, before, roster.lines_made, roster.version, rules)
    description = edit(draft)
    draft.finish()
    # Picking a size of battle brings its limit, which must not displace an event's.
    brings_limit = draft.choices.limit != before.limit and draft.choices.selections != before.selections
    if brings_limit and is_held_to_its_limit(roster):
        draft.choices = replace(draft.choices, limit=before.limit)
        if rules.sized(draft.choices) != draft.choices:
            raise InputError("The event’s limit decides this roster’s size of battle. For another size, make a copy.")
    after = choices_to_json(draft.choices)
    if after == roster.choices:
        return _Plan(description, {})
    changes = {"choices": after, "lines_made": draft.lines_made, "steps_kept": roster.steps_kept + 1}
    if replace(before, selections=()) != replace(draft.choices, selections=()):
        changes["search_text"] = _search_text(rules.evaluate(draft.choices))
    return _Plan(description, {**changes, **_next_version(roster, tap)}, draft.origins)


def _carry_out(roster: Roster, plan: _Plan) -> bool:
    """False if the roster has moved on since the plan was made."""
    unchanged = Roster.objects.filter(
        pk=roster.pk, version=roster.version, revision=roster.revision_id, deleted_at=None
    )
    if not plan.changes:
        return unchanged.exists()
    with transaction.atomic():
        if not unchanged.update(**plan.changes):
            return False
        _remember(roster, plan.description)
        pass_photos_on(roster, origins=plan.origins)
    vars(roster).update(plan.changes)
    return True


def edit_roster(roster: Roster, *, edit: Edit, tap: str = "", only_if: int | None = None) -> str:
    """`tap` names the request, so that a retry is not applied twice. `only_if` is the version that it was meant for.

    An edit can be slow, so it is worked out with no lock, and again under one only if another has come between.
    """
    with suppress(InputError):
        if _carry_out(roster, plan := _plan(roster, edit, tap, only_if)):
            return plan.description
    with transaction.atomic():
        _lock(roster)
        _carry_out(roster, plan := _plan(roster, edit, tap, only_if))
    return plan.description


@transaction.atomic
def undo(roster: Roster, *, seen_version: int | None, tap: str = "") -> str:
    _lock(roster)
    if tap and tap in roster.recent_taps:
        return "Saved"
    step = roster.steps.filter(number=roster.steps_kept).first()
    if step is None:
        raise InputError("There is nothing more to undo.")
    if seen_version != roster.version:
        raise Conflict(f"This roster changed on another device ({step.description}). Undo again to take that back.")
    roster.choices, roster.revision_id = step.choices, step.revision_id
    roster.steps_kept -= 1
    step.delete()
    _save(roster, tap, "revision", "steps_kept", _describe(roster))
    return f"Undone: {step.description}"


@transaction.atomic
def change_revision(roster: Roster, *, revision: Revision) -> None:
    """The choices stay whole, so going back restores whatever the other revision lacked."""
    _lock(roster)
    if roster.revision_id != revision.pk:
        _remember(roster, f"Moved to {str(revision).lower()}")
        going_back = revision.pk == roster.earlier_revision_id and revision.pk != revision.game.current_id
        roster.earlier_revision_id = None if going_back else roster.revision_id
        roster.revision = revision
        _save(roster, "", "revision", "earlier_revision", "steps_kept", _describe(roster))


def follow_silently(roster: Roster, *, revision: Revision) -> None:
    """Only if no edit has come in since the roster was compared under the two revisions."""
    if Roster.objects.filter(pk=roster.pk, version=roster.version).update(revision=revision):
        roster.revision = revision


def note_opened(roster: Roster) -> None:
    if timezone.now() - roster.opened_at > timedelta(days=1):
        Roster.objects.filter(pk=roster.pk).update(opened_at=timezone.now())


def set_shared(roster: Roster, *, shared: bool) -> None:
    """A link that is taken down stays on its roster, so that it can say so."""
    if shared and roster.is_playtest:
        return
    rows = Roster.objects.filter(pk=roster.pk, share_token__isnull=shared, taken_down_at=None)
    rows.update(share_token=secrets.token_urlsafe(16) if shared else None)


def set_taken_down(token: str, *, taken_down: bool) -> bool:
    """False if no roster has that link."""
    return bool(Roster.objects.filter(share_token=token).update(taken_down_at=timezone.now() if taken_down else None))


def set_deleted(roster: Roster, *, deleted: bool) -> None:
    Roster.objects.filter(pk=roster.pk).update(deleted_at=timezone.now() if deleted else None)


def adopt_guest_rosters(*, guest: str, owner_id: int) -> int:
    return Roster.objects.filter(guest=guest).update(owner_id=owner_id, guest="")


def drop_unused_files(hashes: Iterable[str | None]) -> int:
    return ImportedFile.objects.filter(hash__in=list(hashes), rosters=None).delete()[0]
