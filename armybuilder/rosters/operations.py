"""Everything that changes a stored roster. Each operation writes in one transaction."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.exchange.lists import ArmyList, own_list
from armybuilder.rosters import sentences as say
from armybuilder.rosters.access import army_of
from armybuilder.rosters.edits import Edit, RosterDraft
from armybuilder.rosters.event_locks import is_held_to_its_limit
from armybuilder.rosters.folders import adopt_guest_folders
from armybuilder.rosters.imported_lines import Lines, lines_set_on
from armybuilder.rosters.ledgers import keep_individuals, with_ledger
from armybuilder.rosters.models import ImportedFile, Roster, Step
from armybuilder.rosters.outcomes import keep_outcome, outcome_of, search_text_of
from armybuilder.rosters.photos import pass_photos_on
from catalog.models import Revision
from catalog.models.game import PLAYTESTS_ABOVE
from catalog.registry import rules_of
from catalog.rules.choices import Choices, Selection, choices_from_json, choices_to_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import Force
from catalog.rules.messages import Message, to_json

UNDO_STEPS = 20
_LONGEST_DESCRIPTION = 300
_REMEMBERED_TAPS = 30
_TRIES_WITH_NO_LOCK = 4
_BEFORE = "_choices_before"
_PLANNED = "_planned_army"
_CHANGING = (
    *("choices", "revision_id", "earlier_revision_id", "version"),
    *("lines_made", "steps_kept", "steps_undone", "recent_taps"),
)


def name_imported(roster: Roster, *, name: str) -> None:
    """For another builder's roster that has only just been stored."""
    roster.choices = {**roster.choices, "name": name}
    roster.search_text = search_text_of(army_of(roster).force)
    roster.save(update_fields=["choices", "search_text"])


def _reload(roster: Roster, *, lock: bool = False) -> None:
    """Bring the instance up to date. `lock` keeps others out until the transaction ends."""
    rows = Roster.objects.select_for_update(no_key=True) if lock else Roster.objects.all()
    now = rows.filter(pk=roster.pk, deleted_at=None).values(*_CHANGING).first()
    if now is None:
        raise Conflict(say.IS_DELETED())
    vars(roster).pop(_PLANNED, None)
    for name, value in now.items():
        setattr(roster, name, value)


def _next_version(roster: Roster, tap: str) -> dict[str, Any]:
    now, taps = timezone.now(), [*roster.recent_taps, tap][-_REMEMBERED_TAPS:] if tap else roster.recent_taps
    return {"version": roster.version + 1, "updated_at": now, "opened_at": now, "recent_taps": taps}


def _next_step(roster: Roster, tap: str) -> dict[str, Any]:
    return {**_next_version(roster, tap), "steps_kept": roster.steps_kept + 1, "steps_undone": 0}


def _remember(roster: Roster, description: str) -> None:
    """A new step takes the place of those that could have been redone."""
    if roster.steps_undone:
        roster.steps.filter(number__gt=roster.steps_kept).delete()
    number = roster.steps_kept + 1
    step = {"number": number, "revision_id": roster.revision_id, "choices": roster.choices}
    step["description"] = description[:_LONGEST_DESCRIPTION]
    is_whole = isinstance(description, Message) and len(description) <= _LONGEST_DESCRIPTION
    step["message"] = to_json(description) if is_whole else None
    # The step that falls out of reach gives its row to the new one, which saves a query.
    oldest = number - UNDO_STEPS
    if oldest < 1 or not Step.objects.filter(roster=roster, number=oldest).update(**step):
        Step.objects.create(roster=roster, **step)


def _becoming(revision: Revision, choices: dict[str, Any]) -> dict[str, Any]:
    force = own_list(revision, choices_from_json(choices)).force
    return {"revision": revision, "choices": choices, "search_text": search_text_of(force)}


@dataclass(frozen=True)
class _Plan:
    """What a change makes of one version of a roster. Undo and redo trade places with a `step`; the rest add one."""

    description: str
    changes: dict[str, Any]
    origins: dict[int, int] = field(default_factory=dict)
    step: Step | None = None
    army: ArmyList | None = None  # the roster afterwards, where the plan had to check it
    before: Choices | None = None


def _plan(roster: Roster, edit: Edit, tap: str, only_if: int | None) -> _Plan:
    assert roster.revision
    if tap and tap in roster.recent_taps:
        return _Plan(say.SAVED(), {})
    if only_if not in (None, roster.version):
        raise Conflict(gettext("The roster has changed since that was suggested, so nothing was added."))
    rules, before = rules_of(roster.revision), choices_from_json(roster.choices)
    draft = RosterDraft(rules.ruleset, before, roster.lines_made, roster.version, rules)
    description = edit(draft)
    if roster.is_in_campaign:
        keep_individuals(roster, draft)
    draft.finish()
    # Picking a size of battle brings its limit, which must not displace an event's.
    brings_limit = draft.choices.limit != before.limit and draft.choices.selections != before.selections
    if brings_limit and is_held_to_its_limit(roster):
        draft.choices = replace(draft.choices, limit=before.limit)
        if rules.sized(draft.choices) != draft.choices:
            raise InputError(
                gettext("The event’s limit decides this roster’s size of battle. For another size, make a copy.")
            )
    after = choices_to_json(draft.choices)
    if after == roster.choices:
        return _Plan(description, {})
    changes = {"choices": after, "lines_made": draft.lines_made, **_next_step(roster, tap)}
    army = None
    if rules.opens_by_faction:  # its outcome is kept, and this saves a second write
        look = rules.look(draft.choices)
        army = with_ledger(roster, ArmyList(look.force, roster.revision, draft.choices, look=look))
        changes["outcome"] = {**outcome_of(roster, army.force), "version": changes["version"]}
    if replace(before, selections=()) != replace(draft.choices, selections=()):
        changes["search_text"] = search_text_of(army.force if army else rules.evaluate(draft.choices))
    return _Plan(description, changes, draft.origins, army=army, before=before)


def _carry_out(roster: Roster, plan: _Plan) -> bool:
    """False if the roster has moved on since the plan was made."""
    unchanged = _unchanged(roster)
    if not plan.changes:
        return unchanged.exists()
    with transaction.atomic():
        if not unchanged.update(**plan.changes):
            return False
        if plan.step:
            Step.objects.filter(pk=plan.step.pk).update(choices=roster.choices, revision=roster.revision_id)
        else:
            _remember(roster, plan.description)
        pass_photos_on(roster, origins=plan.origins)
    for name, value in plan.changes.items():
        setattr(roster, name, value)
    vars(roster).update({_PLANNED: plan.army, _BEFORE: plan.before})
    return True


def checked_army(roster: Roster) -> ArmyList:
    """With its outcome kept. The edit that this instance has just had may have done both already."""
    army: ArmyList | None = vars(roster).pop(_PLANNED, None)
    if army is None or army.revision != roster.revision or army.choices.packs != roster.packs:
        army = army_of(roster)
        keep_outcome(roster, army.force)
    return army


def choices_before(roster: Roster) -> Choices | None:
    """As they were before its last change. The edit that this instance has just had left them here."""
    if known := vars(roster).pop(_BEFORE, None):
        return cast(Choices, known)
    stored = roster.steps.filter(number=roster.steps_kept).values_list("choices", flat=True).first()
    return None if stored is None else choices_from_json(stored)


def _unchanged(roster: Roster) -> QuerySet[Roster]:
    return Roster.objects.filter(pk=roster.pk, version=roster.version, revision=roster.revision_id, deleted_at=None)


def _change(roster: Roster, make_plan: Callable[[], _Plan]) -> str:
    """Planning can be slow, so it takes no lock, and starts again if another change has come between.

    Only a change that keeps losing that race is planned under the lock, so that it has its turn.
    """
    for _ in range(_TRIES_WITH_NO_LOCK):
        try:
            plan = make_plan()
        except InputError:
            if _unchanged(roster).exists():
                raise
        else:
            if _carry_out(roster, plan):
                return plan.description
        _reload(roster)
    with transaction.atomic():
        _reload(roster, lock=True)
        plan = make_plan()
        _carry_out(roster, plan)
    return plan.description


def edit_roster(roster: Roster, *, edit: Edit, tap: str = "", only_if: int | None = None) -> str:
    """`tap` names the request, so that a retry is not applied twice. `only_if` is the version that it was meant for."""
    return _change(roster, lambda: _plan(roster, edit, tap, only_if))


def write_beyond_undo(roster: Roster, *, draft: RosterDraft) -> bool:
    """For a ledger, whose entries Undo must not come between. False if the roster has moved on since `draft` was begun.

    Its version rises even if its choices stay, since all that is shown of it is kept under that.
    """
    changes, after = _next_version(roster, ""), choices_to_json(draft.choices)
    if has_changed := after != roster.choices:
        changes.update(choices=after, lines_made=draft.lines_made, steps_kept=0, steps_undone=0)
    with transaction.atomic():
        if not _unchanged(roster).update(**changes):
            return False
        if has_changed:
            roster.steps.all().delete()
    return True


def set_imported_lines(roster: Roster, *, edit: Callable[[Force, Lines], Iterable[Selection]]) -> None:
    """On another builder's roster, which has no undo steps. `edit` makes lines from the roster as it is now."""
    army_of(roster)  # so that its file is read before the lock is taken
    with transaction.atomic():
        _reload(roster, lock=True)
        lines = lines_set_on(roster)
        new = {each.line: each for each in edit(army_of(roster).force, lines)}
        choices = replace(choices_from_json(roster.choices), selections=tuple({**lines, **new}.values()))
        _unchanged(roster).update(choices=choices_to_json(choices), **_next_version(roster, ""))
    _reload(roster)


def _trade_places(roster: Roster, step: Step, description: str, tap: str) -> _Plan:
    """The step then holds what the roster was, so the same trade takes it the other way."""
    revision = roster.revision if step.revision_id == roster.revision_id else step.revision
    assert revision
    forward = 1 if step.number > roster.steps_kept else -1
    counts = {"steps_kept": roster.steps_kept + forward, "steps_undone": roster.steps_undone - forward}
    return _Plan(description, {**_becoming(revision, step.choices), **counts, **_next_version(roster, tap)}, step=step)


def undo(roster: Roster, *, seen_version: int | None, tap: str = "") -> str:
    def make_plan() -> _Plan:
        if tap and tap in roster.recent_taps:
            return _Plan(say.SAVED(), {})
        step = roster.steps.filter(number=roster.steps_kept).first()
        if step is None:
            raise InputError(gettext("There is nothing more to undo."))
        if seen_version != roster.version:
            refusal = gettext("This roster changed on another device (%(change)s). Undo again to take that back.")
            raise Conflict(refusal % {"change": step.description})
        return _trade_places(roster, step, say.UNDONE(change=step.description), tap)

    return _change(roster, make_plan)


def redo(roster: Roster, *, seen_version: int | None, tap: str = "") -> str:
    def make_plan() -> _Plan:
        if tap and tap in roster.recent_taps:
            return _Plan(say.SAVED(), {})
        step = roster.step_to_redo()
        if step is None:
            raise InputError(gettext("There is nothing to redo."))
        if seen_version != roster.version:
            raise Conflict(gettext("This roster changed on another device. Look at it, and then redo again."))
        return _trade_places(roster, step, say.REDONE(change=step.description), tap)

    return _change(roster, make_plan)


def change_revision(roster: Roster, *, revision: Revision) -> None:
    """The choices stay whole, so going back restores whatever the other revision lacked."""

    def make_plan() -> _Plan:
        if revision.is_playtest:
            description = say.TO_PLAYTEST(number=revision.number - PLAYTESTS_ABOVE)
        else:
            description = say.TO_REVISION(number=revision.number)
        if roster.revision_id == revision.pk:
            return _Plan(description, {})
        going_back = revision.pk == roster.earlier_revision_id and revision.pk != revision.game.current_id
        earlier = {"earlier_revision_id": None if going_back else roster.revision_id}
        return _Plan(description, {**_becoming(revision, roster.choices), **earlier, **_next_step(roster, "")})

    _change(roster, make_plan)


def follow_silently(roster: Roster, *, revision: Revision) -> None:
    """Only if no edit has come in since the roster was compared under the two revisions."""
    if Roster.objects.filter(pk=roster.pk, version=roster.version).update(revision=revision):
        roster.revision = revision


def follow_pack_silently(roster: Roster, *, choices: Choices) -> None:
    """`choices` are its own, with a pack's newer revision. Only if no edit has come in since they were compared."""
    stored = choices_to_json(choices)
    if _unchanged(roster).update(choices=stored):
        roster.choices = stored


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
    roster.deleted_at = timezone.now() if deleted else None
    Roster.objects.filter(pk=roster.pk).update(deleted_at=roster.deleted_at)


@transaction.atomic
def adopt_guest_rosters(*, guest: str, owner_id: int) -> int:
    adopt_guest_folders(guest=guest, owner_id=owner_id)
    return Roster.objects.filter(guest=guest).update(owner_id=owner_id, guest="")


def drop_unused_files(hashes: Iterable[str | None]) -> int:
    return ImportedFile.objects.filter(hash__in=list(hashes), rosters=None).delete()[0]
