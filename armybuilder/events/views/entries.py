"""One submitted list: to read, print, copy, withdraw or remove."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.battles.models import Participant
from armybuilder.events import access, operations, players, terms
from armybuilder.events.models import Entry, Event
from armybuilder.events.views.organising import lists_pdf
from armybuilder.hosting.errors import explain
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from armybuilder.rosters.creating import create_roster
from armybuilder.rosters.packs import for_another_player
from catalog.rules.errors import MAX_NAME_LENGTH, Conflict


@access.for_readers_of_the_entry
def entry_page(request: HttpRequest, entry: Entry) -> HttpResponse:
    event = entry.event
    force = terms.checked(event, terms.submitted(entry))
    context = {
        "event": event,
        "entry": entry,
        "own_entry": access.own_entry(request, event),
        "force": force,
        "groups": force.by_detachment(),
        "is_organiser": access.is_organiser(request, event),
        "tints": [force.faction, *(unit.faction for unit in force.units)],
    }
    return render(request, "events/entry.html", context)


@access.for_readers_of_the_entry
def entry_pdf(request: HttpRequest, entry: Entry) -> HttpResponse:
    return lists_pdf(request, entry.event, [entry], f"{entry.event} {entry.player}")


@require_POST
@access.for_readers_of_the_entry
def copy(request: HttpRequest, entry: Entry) -> HttpResponse:
    spend(request, "create")
    event, keeper, choices = entry.event, keeper_of(request), terms.submitted(entry).choices
    if access.is_entrant(request, entry):
        made = operations.start_roster(event, keeper=keeper, choices=choices)
    else:
        name = f"{entry.player} · {entry.outcome['title']}"[:MAX_NAME_LENGTH].strip()
        copied = replace(for_another_player(choices), name=name)
        made = create_roster(keeper=keeper, revision=event.revision, choices=copied)
    messages.success(request, gettext("This is your own copy."))
    return redirect(f"{made.get_absolute_url()}?tab=list")


@access.for_readers_of_the_entry
def remove(request: HttpRequest, entry: Entry) -> HttpResponse:
    return removal(request, entry.event, entry.participant)


def removal(request: HttpRequest, event: Event, player: Participant) -> HttpResponse:
    """The organiser may at any time, and the player while the event is open."""
    is_own, is_organiser = player.keeper == keeper_of(request), access.is_organiser(request, event)
    if not (is_own or is_organiser):
        return explain(
            request, 404, gettext("That is not your entry"), gettext("Only its player and the organiser can remove it.")
        )
    entry = event.entries.filter(participant=player).first()
    stamp = entry.submitted_at.isoformat() if entry else "no list"
    try:
        if not is_organiser:
            players.refuse_if_closed(event)
        if request.method != "POST":
            context = {"event": event, "player": player, "entry": entry, "is_own": is_own, "stamp": stamp}
            return render(request, "events/remove.html", {**context, "has_played": player.sides.exists()})
        if request.POST.get("seen", stamp) != stamp:
            refusal = gettext("The list of %(name)s was replaced after that page was shown, so the entry stays.")
            raise Conflict(refusal % {"name": player})
        players.remove_player(event, player, by_organiser=not is_own)
        withdrawn = gettext("Your list is withdrawn.") if entry else gettext("You have withdrawn.")
        removed = gettext("The entry of %(name)s is removed.") % {"name": player}
        messages.success(request, withdrawn if is_own else removed)
    except Conflict as error:
        messages.error(request, str(error))
    return redirect(event)
