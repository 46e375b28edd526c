"""Everything that changes an event or its entries. Lists are checked first, and the write is one short transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.accounts.models import User, fold
from armybuilder.events import house_rules, terms
from armybuilder.events.access import kept_by
from armybuilder.events.catching_up import catch_up, check_again
from armybuilder.events.fixed_setup import with_events_setup
from armybuilder.events.following import bring_rosters_along, mark_of
from armybuilder.events.models import MAX_PLAYERS, Candidate, Entry, Event
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import create_roster
from catalog.registry import rules_of
from catalog.rules.choices import Choices, choices_to_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.sentences import in_turn

_TERMS = {"limit", "scenario", "house_rules", "packs", "forbidden", "fixed_setup"}
_REFUSALS_TOLD = 10


class NameTaken(InputError):
    pass


class AnotherName(InputError):
    """The keeper's entry is under a name that the submission did not say it replaces."""


def change_event(event: Event, *, changes: Mapping[str, Any]) -> None:
    row = Event.objects.filter(pk=event.pk)
    with transaction.atomic():
        if not (old := row.select_for_update(no_key=True).first()):
            return
        has_new_terms = any(changes[name] != getattr(old, name) for name in changes.keys() & _TERMS)
        row.update(**changes, terms_version=old.terms_version + int(has_new_terms))
        if has_new_terms:
            bring_rosters_along(old, row.get())
    catch_up(event)


def by_faction(entries: Iterable[Entry]) -> list[Entry]:
    """The order to check lists in, since opening a faction can take seconds."""
    return sorted(entries, key=lambda entry: entry.outcome["faction"])


def entries_as_they_are(event: Event) -> list[Entry]:
    """By name. One that `is_behind` has an outcome that must not be shown."""
    return sorted(event.entries.defer("choices", "left_out"), key=lambda entry: entry.folded_player)


def entries_of(event: Event) -> list[Entry]:
    """By name, each with its outcome under today's terms."""
    entries = entries_as_they_are(event)
    for entry in by_faction(entries):
        bring_up_to_date(entry)
    return entries


def bring_up_to_date(entry: Entry) -> None:
    """For a reader who cannot wait for the event to catch up."""
    if entry.is_behind:
        check_again(entry)


def start_roster(event: Event, *, keeper: Keeper, choices: Choices) -> Roster:
    rules = rules_of(event.revision)
    begun = with_events_setup(event, rules.sized(rules.start(terms.on_terms(event, choices))))
    roster = create_roster(keeper=keeper, revision=event.revision, choices=begun)
    with transaction.atomic():
        now = _locked(event)
        _hold(roster)
        Candidate.objects.create(event=event, roster=roster, earlier_terms=mark_of(event, now))
    return roster


def _locked(event: Event) -> Event:
    """The event as it is now. Until the transaction ends, nobody else enters it."""
    if now := Event.objects.select_for_update(no_key=True).filter(pk=event.pk).first():
        return now
    raise InputError("The organiser has just deleted this event. Your roster is in My rosters.")


def _hold(roster: Roster) -> None:
    """Until the transaction ends, the roster and its account cannot be deleted."""
    if roster.owner_id and not User.objects.select_for_update(no_key=True).filter(pk=roster.owner_id).exists():
        raise InputError(gettext("Your account has just been deleted, so nothing was submitted."))
    if not Roster.objects.select_for_update(no_key=True).filter(pk=roster.pk).exists():
        raise InputError(gettext("That roster has just been deleted, so nothing was submitted."))


def refuse_if_closed(event: Event) -> None:
    if not event.is_open:
        raise Conflict(f"{event.why_closed} Nothing was changed.")


def submit(
    event: Event,
    *,
    keeper: Keeper,
    roster: Roster,
    snapshot: terms.Submission,
    player: str,
    replaces: str | None = None,
) -> Entry:
    """Replaces the keeper's entry, if there is one. Given `replaces`, only one under that name or under `player`."""
    if refused := house_rules.refusals(event, snapshot.choices):
        raise InputError(str(in_turn(*refused[:_REFUSALS_TOLD])))
    values = {
        "player": player,
        "folded_player": fold(player),
        "roster": roster,
        "roster_digest": terms.digest_of(roster),
        "choices": choices_to_json(snapshot.choices),
        "left_out": list(snapshot.left_out),
        "outcome": terms.outcome_of(terms.checked(event, snapshot)),
        "terms_version": event.terms_version,
        "submitted_at": timezone.now(),
    }
    with transaction.atomic():
        refuse_if_closed(_locked(event))
        _hold(roster)
        others = event.entries.exclude(kept_by(keeper))
        if others.count() >= MAX_PLAYERS:
            raise Conflict(f"This event is full: it takes at most {MAX_PLAYERS} players.")
        if others.filter(folded_player=fold(player)).exists():
            raise NameTaken(
                "Somebody has entered under that name already, so add a surname or an initial. If it was you, "
                "replace your list from that browser or account, or ask the organiser to remove it."
            )
        own = event.entries.filter(kept_by(keeper))
        if replaces is not None and own.exclude(folded_player__in=[fold(player), fold(replaces)]).exists():
            raise AnotherName(gettext("Nothing was submitted, because that would replace an entry under another name."))
        Candidate.objects.get_or_create(event=event, roster=roster)
        return event.entries.update_or_create(owner_id=keeper.owner_id, guest=keeper.guest, defaults=values)[0]


@transaction.atomic
def adopt_guest_entries(*, guest: str, owner_id: int) -> list[Entry]:
    """Returns those left with the guest, because the account has an entry of its own in that event."""
    entered = Entry.objects.filter(owner_id=owner_id).values("event")
    Entry.objects.filter(guest=guest).exclude(event__in=entered).update(owner_id=owner_id, guest="")
    return list(Entry.objects.filter(guest=guest).select_related("event"))
