"""An entry at the table, on the event's terms: as one's own side, or as the opponent."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.events import access, terms
from armybuilder.events.host import EventHost
from armybuilder.events.models import Entry
from armybuilder.exchange.lists import ArmyList
from armybuilder.play import pages
from armybuilder.play.pictures import games_picture
from armybuilder.rosters.access import readable_roster, shared_roster


def _seat(entry: Entry) -> pages.Seat:
    event, snapshot = entry.event, terms.submitted(entry)
    force = terms.checked(event, snapshot)
    force = replace(force, name=f"{entry.player} · {force.title}")
    source = ArmyList(force, event.revision, snapshot.choices)
    # A list that is submitted again may be another roster, whose units must not inherit wounds.
    submission = int(entry.submitted_at.timestamp() * 1000)
    name, version = f"{entry.public_id} {submission}", submission + event.terms_version
    army = pages.army_at_table(name, version, source, list(map(games_picture, force.units)))
    return pages.Seat(source, army, entry.get_absolute_url())


@require_safe
@never_cache
@access.for_readers_of_the_entry
def play(request: HttpRequest, entry: Entry) -> HttpResponse:
    return pages.play_page(request, replace(_seat(entry), fights=[(EventHost(entry.event), entry.participant)]))


@require_safe
@access.for_readers_of_the_entry
def choose_roster(request: HttpRequest, entry: Entry) -> HttpResponse:
    return pages.rosters_to_face(request, _seat(entry).source, token=entry.as_opponent, path=entry.get_absolute_url())


@require_safe
@never_cache
def entry_against_shared(request: HttpRequest, token: str, entry_id: str, rival: str) -> HttpResponse:
    own, shared = access.readable_entry(request, token, entry_id), shared_roster(rival)
    return pages.other_side(_seat(own), pages.roster_seat(shared, is_owner=False))


@require_safe
@never_cache
def entry_against_entry(request: HttpRequest, token: str, entry_id: str, event: str, rival: str) -> HttpResponse:
    own, theirs = access.readable_entry(request, token, entry_id), access.readable_entry(request, event, rival)
    return pages.other_side(_seat(own), _seat(theirs))


@require_safe
@never_cache
def roster_against_entry(request: HttpRequest, event: str, rival: str, **which: str) -> HttpResponse:
    own, theirs = readable_roster(request, **which), access.readable_entry(request, event, rival)
    return pages.other_side(pages.roster_seat(own, is_owner="roster_id" in which), _seat(theirs))
