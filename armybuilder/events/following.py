"""When an event's terms change, the rosters being built on them follow: all are marked, and then each is moved."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from decimal import Decimal
from functools import partial

from django.db import transaction

from armybuilder.events import house_rules, terms
from armybuilder.events import sentences as say
from armybuilder.events.fixed_setup import with_events_setup
from armybuilder.events.models import MAX_PLAYERS, Candidate, Event
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import edit_roster
from catalog.packs import MOST_PACKS
from catalog.registry import rules_of
from catalog.rules.choices import choices_from_json
from catalog.rules.errors import InputError
from catalog.rules.protocol import Ids


def mark_of(old: Event, new: Event) -> dict[str, str] | None:
    """The `earlier_terms` of a roster that was put on the terms of `old`."""
    if old.terms_version == new.terms_version:
        return None
    return {"limit": str(old.limit or ""), "scenario": old.scenario}


def bring_rosters_along(old: Event, new: Event) -> None:
    """Marks the latest of them for `follow`, less any that serves another event too. Their builders say so."""
    candidates = Candidate.objects.current()
    own = candidates.filter(event=new, roster__deleted_at=None)
    own = own.exclude(roster__in=candidates.exclude(event=new).values("roster"))
    latest = own.order_by("-roster__updated_at").values("pk")[:MAX_PLAYERS]
    # One that has yet to follow an earlier change is still on the terms from before that.
    Candidate.objects.filter(pk__in=latest, earlier_terms__isnull=True).update(earlier_terms=mark_of(old, new))


def follow(event: Event, candidate_id: int) -> None:
    """A roster with terms of its own stays as it is."""
    waiting = Candidate.objects.filter(pk=candidate_id, earlier_terms__isnull=False)
    if not (candidate := waiting.select_related("roster").first()):
        return
    if terms.has_terms_of(_on_earlier_terms(event, candidate), candidate.roster):
        with suppress(InputError):  # its player has just deleted it
            _bring_along(event, candidate.roster)
    with transaction.atomic():
        if now := Event.objects.select_for_update(no_key=True).filter(pk=event.pk).first():
            waiting.update(earlier_terms=mark_of(event, now))


def _on_earlier_terms(event: Event, candidate: Candidate) -> Event:
    earlier, mark = copy(event), candidate.earlier_terms
    assert mark is not None
    earlier.limit, earlier.scenario = Decimal(mark["limit"]) if mark["limit"] else None, mark["scenario"]
    earlier.packs, earlier.fixed_setup = [], []  # another revision of a pack, or set-up, is no reason to stay behind
    return earlier


def _bring_along(event: Event, roster: Roster) -> None:
    roster.revision = event.revision  # the same one, already loaded
    unedited = event.entries.filter(roster=roster, roster_digest=terms.digest_of(roster))
    edit_roster(roster, edit=partial(_take_terms, event))
    # An entry takes the new terms by itself, so its player has nothing to submit again, unless it is a set force.
    if not rules_of(event.revision).terms(choices_from_json(roster.choices)).set_force:
        unedited.update(roster_digest=terms.digest_of(roster))


def _take_terms(event: Event, draft: RosterDraft) -> str:
    own = draft.choices
    side = own.side if own.side in terms.sides_of(event) else ""
    draft.set_details(
        {"scenario": (own.scenario, event.scenario), "side": (own.side, side), "limit": (own.limit, event.limit)}
    )
    # A roster keeps any pack of its own, though its entry does not.
    pinned = {use.slug: use for use in house_rules.with_events_packs(event, own).packs}
    packs = {use.slug: use for use in own.packs} | pinned
    draft.choices = draft.rules.sized(replace(draft.choices, packs=tuple(packs.values())[:MOST_PACKS]))
    ids = Ids(draft.lines_made, draft.version).past(draft.choices.selections)
    draft.choices, draft.lines_made = with_events_setup(event, draft.choices, ids), ids.lines_made
    return say.TOOK_NEW_TERMS(event=str(event))
