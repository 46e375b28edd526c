"""Everything that changes an event or its entries. Lists are checked first, and the write is one short transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.accounts.models import User, fold
from armybuilder.battles import participants
from armybuilder.battles.models import Participant
from armybuilder.events import house_rules, terms
from armybuilder.events.catching_up import catch_up, check_again
from armybuilder.events.fixed_setup import with_events_setup
from armybuilder.events.following import bring_rosters_along, mark_of
from armybuilder.events.models import Candidate, Entry, Event
from armybuilder.events.players import admit, entering, refuse_if_closed
from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.creating import create_roster, store_list
from armybuilder.rosters.models import Roster
from catalog.registry import rules_of
from catalog.rules.choices import Choices, choices_to_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.names import alphabetical
from catalog.rules.sentences import in_turn

_TERMS = {"limit", "scenario", "house_rules", "packs", "forbidden", "fixed_setup"}
_REFUSALS_TOLD = 10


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
    return sorted(event.entries.defer("choices", "left_out"), key=lambda entry: alphabetical(entry.player))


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
    with entering(event) as now:
        _hold(roster)
        Candidate.objects.create(event=event, roster=roster, earlier_terms=mark_of(event, now))
    return roster


def _hold(roster: Roster) -> None:
    """Until the transaction ends, the roster and its account cannot be deleted."""
    if roster.owner_id and not User.objects.select_for_update(no_key=True).filter(pk=roster.owner_id).exists():
        raise InputError(gettext("Your account has just been deleted, so nothing was submitted."))
    if not Roster.objects.select_for_update(no_key=True).filter(pk=roster.pk).exists():
        raise InputError(gettext("That roster has just been deleted, so nothing was submitted."))


def _values_of(event: Event, snapshot: terms.Submission) -> dict[str, Any]:
    if refused := house_rules.refusals(event, snapshot.choices):
        raise InputError(str(in_turn(*refused[:_REFUSALS_TOLD])))
    return {
        "choices": choices_to_json(snapshot.choices),
        "left_out": terms.stored_left_out(snapshot),
        "outcome": terms.outcome_of(terms.checked(event, snapshot)),
        "terms_version": event.terms_version,
        "submitted_at": timezone.now(),
    }


def _put_entry(event: Event, player: Participant, values: Mapping[str, Any], roster: Roster | None = None) -> Entry:
    keeper = {"owner_id": player.owner_id, "guest": player.guest}
    name = {"player": player.name, "folded_player": fold(player.name)}
    source = {"roster": roster, "roster_digest": terms.digest_of(roster) if roster else ""}
    return event.entries.update_or_create(participant=player, defaults={**values, **keeper, **name, **source})[0]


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
    values = _values_of(event, snapshot)
    with entering(event) as now:
        refuse_if_closed(now)
        _hold(roster)
        own = admit(now, keeper=keeper, name=player, replaces=replaces)
        Candidate.objects.get_or_create(event=event, roster=roster)
        return _put_entry(event, own, values, roster)


def enter_for(event: Event, player: Participant, *, army: ArmyList, data: bytes, side: str = "") -> Entry:
    """By the organiser, at any time. `army` is what `data` reads as. It is taken as a roster is, but none is kept."""
    roster = store_list(keeper=Keeper(event.organiser_id), army=army, data=data, deleted=True)
    try:
        values = _values_of(event, terms.snapshot_of(event, roster, side))
    finally:
        roster.delete()
    with entering(event) as now:
        # Locked, so that their account is deleted wholly before this or wholly after.
        list(User.objects.select_for_update(no_key=True).filter(pk=player.owner_id or 0).values("pk"))
        if not (found := now.participants.filter(pk=player.pk).exclude(name="").first()):
            raise Conflict(gettext("That player has left the event, so the list was not entered."))
        return _put_entry(event, found, values)


@transaction.atomic
def adopt_guest_entries(*, guest: str, owner_id: int) -> list[Entry]:
    """Returns those left with the guest, because the account has a place of its own in that event."""
    participants.adopt(guest=guest, owner_id=owner_id)
    Entry.objects.filter(guest=guest, participant__owner=owner_id).update(owner_id=owner_id, guest="")
    return list(Entry.objects.filter(guest=guest).select_related("event"))
