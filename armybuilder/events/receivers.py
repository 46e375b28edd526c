"""What accounts and rosters, which know nothing of events, need of them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from armybuilder.accounts.guests import guest_of
from armybuilder.accounts.models import User
from armybuilder.battles.hosts import delete_competition_with
from armybuilder.battles.models import OPEN_STATES, Participant, Side
from armybuilder.battles.signals import asking_where_it_fights
from armybuilder.events import operations
from armybuilder.events.host import EventHost
from armybuilder.events.models import Candidate, Entry, Event
from armybuilder.rosters.event_locks import asking_to_keep_limit, asking_to_keep_pack, asking_to_stay
from armybuilder.rosters.models import Roster
from catalog.models import Game
from catalog.rules.choices import choices_from_json
from catalog.rules.house_lines import PackUse
from catalog.signals import presentation_changed


@receiver(user_logged_in)
def adopt_guest_entries(request: HttpRequest, user: User, **kwargs: Any) -> None:
    for entry in operations.adopt_guest_entries(guest=guest_of(request), owner_id=user.pk):
        news = gettext(
            "Your account has an entry in %(event)s, and this browser has another as %(name)s. "
            "Both stand. To change the second, sign out."
        )
        messages.info(request, news % {"event": entry.event, "name": entry.player}, fail_silently=True)


@receiver(pre_delete, sender=Event)
@receiver(pre_delete, sender=User)
def keep_submissions_out(sender: type[Event | User], instance: Event | User, **kwargs: Any) -> None:
    """Entries are deleted before their event or account, and a new one must not come between."""
    list(sender.objects.select_for_update().filter(pk=instance.pk).values("pk"))


delete_competition_with(Event)  # after the last, so that locks are taken in the order that a submission takes them


@receiver(asking_to_stay)
def is_held_by_an_event(roster: Roster, **kwargs: Any) -> bool:
    return Candidate.objects.current().filter(roster=roster, event__revision=roster.revision).exists()


@receiver(asking_to_keep_limit)
def has_an_events_limit(roster: Roster, **kwargs: Any) -> bool:
    limit = choices_from_json(roster.choices).limit
    return Candidate.objects.current().filter(roster=roster, event__limit=limit).exists()


@receiver(asking_to_keep_pack)
def has_an_events_pack(roster: Roster, use: PackUse, **kwargs: Any) -> bool:
    named = Candidate.objects.current().filter(roster=roster).values_list("event__packs", flat=True)
    return any((each["slug"], each["revision"]) == (use.slug, use.revision) for packs in named for each in packs)


@receiver(asking_where_it_fights)
def fights_where_it_is_entered(roster: Roster, **kwargs: Any) -> list[tuple[EventHost, Participant]]:
    """An event that is long past counts only while a result is awaited, as in a league of many weeks."""
    current = Candidate.objects.current().filter(roster=roster).values("event")
    awaited = Side.objects.filter(
        participant=OuterRef("participant"), battle__state__in=OPEN_STATES, claim__isnull=True
    )
    entries = Entry.objects.filter(Q(event__in=current) | Exists(awaited), roster=roster)
    entries = entries.select_related("event__competition", "participant")
    return [(EventHost(entry.event), entry.participant) for entry in entries.order_by("event__deadline")]


@receiver(presentation_changed)
def count_entries_again(game: Game, **kwargs: Any) -> None:
    """Their kept outcomes count models, and a device takes a newer copy of an opponent only under a higher version."""
    Event.objects.filter(revision__game=game).update(terms_version=F("terms_version") + 1)
