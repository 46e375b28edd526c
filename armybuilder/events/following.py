"""When an event's terms change, the rosters that were being built on them follow."""

from contextlib import suppress
from functools import partial

from armybuilder.events import terms
from armybuilder.events.models import MAX_PLAYERS, Candidate, Event
from armybuilder.rosters.edits import Draft
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import edit_roster
from catalog.opening import rules_of
from catalog.rules.choices import choices_from_json
from catalog.rules.errors import InputError


def bring_rosters_along(old: Event, new: Event) -> None:
    """The latest of them, less any that has terms of its own or serves another event too. Their builders say so."""
    candidates = Candidate.objects.current()
    rosters = Roster.objects.filter(pk__in=candidates.filter(event=new).values("roster"), deleted_at=None)
    rosters = rosters.exclude(pk__in=candidates.exclude(event=new).values("roster"))
    following = [roster for roster in rosters.order_by("-updated_at")[:MAX_PLAYERS] if terms.has_terms_of(old, roster)]
    # Opening a faction can take seconds.
    for roster in sorted(following, key=lambda roster: choices_from_json(roster.choices).faction):
        with suppress(InputError):  # its player has just deleted it
            _bring_along(new, roster)


def _bring_along(event: Event, roster: Roster) -> None:
    roster.revision = event.revision  # the same one, already loaded
    unedited = event.entries.filter(roster=roster, roster_digest=terms.digest_of(roster))
    edit_roster(roster, edit=partial(_take_terms, event))
    # An entry takes the new terms by itself, so its player has nothing to submit again, unless it is a set force.
    if not rules_of(event.revision).terms(choices_from_json(roster.choices)).set_force:
        unedited.update(roster_digest=terms.digest_of(roster))


def _take_terms(event: Event, draft: Draft) -> str:
    own = draft.choices
    side = own.side if own.side in terms.sides_of(event) else ""
    draft.set_details(
        {"scenario": (own.scenario, event.scenario), "side": (own.side, side), "limit": (own.limit, event.limit)}
    )
    draft.choices = draft.rules.sized(draft.choices)
    return f"Took the new terms of {event}"
