"""The one place that fetches an event or an entry and decides who may have it. Whoever has the link sees the terms."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext

from armybuilder.battles.models import Side
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.errors import explain
from armybuilder.rosters.access import Keeper, keeper_of

_View = Callable[..., HttpResponse]


def events() -> QuerySet[Event]:
    return Event.objects.select_related("revision__game", "competition").defer("revision__content")


def kept_by(keeper: Keeper) -> Q:
    return Q(owner_id=keeper.owner_id) if keeper.owner_id else Q(guest=keeper.guest, owner=None)


def own_entry(request: HttpRequest, event: Event) -> Entry | None:
    return event.entries.filter(kept_by(keeper_of(request))).first()


def is_organiser(request: HttpRequest, event: Event) -> bool:
    return request.user.pk == event.organiser_id


def is_entrant(request: HttpRequest, entry: Entry) -> bool:
    return keeper_of(request) == Keeper(entry.owner_id, entry.guest)


def opponents_of(keeper: Keeper, event: Event) -> set[int]:
    """The participants at every table that the keeper has been given."""
    sides = Side.objects.filter(battle__sides__participant__in=event.participants.kept_by(keeper))
    return set(sides.values_list("participant", flat=True))


def _may_read(request: HttpRequest, entry: Entry) -> bool:
    """Its player, their opponents and the organiser may, and others once the lists are published."""
    if entry.event.is_published or is_organiser(request, entry.event) or is_entrant(request, entry):
        return True
    return entry.participant_id in opponents_of(keeper_of(request), entry.event)


def readable_entry(request: HttpRequest, token: str, entry_id: str) -> Entry:
    event = events().filter(token=token).first()
    entry = event.entries.filter(public_id=entry_id).first() if event else None
    if not (entry and _may_read(request, entry)):
        raise Http404
    return entry


def not_the_organiser(request: HttpRequest) -> HttpResponse:
    return explain(
        request, 404, gettext("That is for the organiser"), gettext("If this is your event, sign in and try again.")
    )


def for_link_holders(view: _View) -> _View:
    """Gives the view the event in place of its token."""

    @wraps(view)
    def with_event(request: HttpRequest, token: str, **more: Any) -> HttpResponse:
        if event := events().filter(token=token).first():
            response = view(request, event, **more)
            response["X-Robots-Tag"] = "noindex"
            return response
        advice = gettext(
            "The link is wrong or cut short, or the organiser has deleted the event. Your rosters are not touched."
        )
        return explain(request, 404, gettext("There is no such event"), advice)

    return with_event


def for_the_organiser(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, event: Event, **more: Any) -> HttpResponse:
        return view(request, event, **more) if is_organiser(request, event) else not_the_organiser(request)

    return for_link_holders(guarded)


def with_player(view: _View) -> _View:
    """Gives the view the participant in place of its id."""

    @wraps(view)
    def found(request: HttpRequest, event: Event, player_id: str, **more: Any) -> HttpResponse:
        if player := event.participants.filter(public_id=player_id).exclude(name="").first():
            return view(request, event, player, **more)
        onward = [(event.title, event.get_absolute_url())]
        return explain(request, 404, gettext("That player has left the event"), onward=onward)

    return found


def for_readers_of_the_entry(view: _View) -> _View:
    """Gives the view the entry."""

    @wraps(view)
    def with_entry(request: HttpRequest, event: Event, entry_id: str) -> HttpResponse:
        entry = event.entries.filter(public_id=entry_id).first()
        if entry and _may_read(request, entry):
            return view(request, entry)
        advice = gettext("It was withdrawn or removed, or the organiser has not published the lists.")
        return explain(request, 404, gettext("That list is not on show"), advice)

    return for_link_holders(with_entry)
