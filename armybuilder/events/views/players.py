"""Players apart from their lists: signing up by name, and those whom the organiser adds."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.accounts.models import fold
from armybuilder.battles.inviting import invitation_to
from armybuilder.battles.models import Participant
from armybuilder.events import access, operations, players, terms
from armybuilder.events.forms import ListForm, PlayerForm
from armybuilder.events.models import Event
from armybuilder.events.views.entering import take_list, while_open
from armybuilder.events.views.entries import removal
from armybuilder.exchange.lists import ArmyList
from armybuilder.hosting.errors import explain
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from armybuilder.rosters.review.remarks import tell_remarks, total_first
from catalog.rules.errors import Conflict, InputError
from catalog.rules.names import alphabetical


@while_open
def sign_up(request: HttpRequest, event: Event) -> HttpResponse:
    initial = {"player": request.user.get_username()}
    form = PlayerForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        spend(request, "entry")
        try:
            own = players.sign_up(event, keeper=keeper_of(request), name=form.cleaned_data["player"])
        except players.NameTaken as error:
            form.add_error("player", str(error))
        else:
            if fold(own.name) != fold(form.cleaned_data["player"]):
                raise Conflict(gettext("This browser is in the event already, as %(name)s.") % {"name": own})
            messages.success(request, gettext("You are signed up."))
            return redirect(event)
    return render(request, "events/sign_up.html", {"event": event, "form": form})


def _name_form(request: HttpRequest, name: str = "") -> PlayerForm:
    """For somebody else's name."""
    form = PlayerForm(request.POST if request.method == "POST" else None, initial={"player": name})
    form.fields["player"].label = gettext("Name")
    form.fields["player"].widget.attrs["autocomplete"] = "off"
    return form


@access.for_the_organiser
def all_players(request: HttpRequest, event: Event) -> HttpResponse:
    form = _name_form(request)
    if form.is_valid():
        spend(request, "player")
        try:
            return _add(request, event, form.cleaned_data["player"])
        except InputError as error:
            form.add_error("player", str(error))
    entries = {entry.participant_id: entry for entry in operations.entries_as_they_are(event)}
    named = sorted(event.participants.exclude(name=""), key=lambda each: alphabetical(each.name))
    context = {
        "event": event,
        "form": form,
        "rows": [(each, entries.get(each.pk)) for each in named],
        "playing": sum(not each.has_dropped for each in named),
        "latest": event.competition.rounds.order_by("number").last(),
    }
    return render(request, "events/players.html", context)


def _add(request: HttpRequest, event: Event, name: str) -> HttpResponse:
    added = players.add_player(event, name=name)
    messages.success(request, gettext("%(name)s is in.") % {"name": added})
    if "with_list" in request.POST:
        return redirect("events:player", event.token, added.public_id)
    return redirect("events:players", event.token)


@access.for_the_organiser
@access.with_player
def one_player(request: HttpRequest, event: Event, player: Participant) -> HttpResponse:
    """The organiser enters their list, or hands them their place."""
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    sides = terms.sides_of(event)
    side = request.GET["side"] if request.GET.get("side") in sides else ""
    if answer := take_list(request, event, form, partial(_enter_list, request, event, player, side)):
        return answer
    entry = event.entries.filter(participant=player).first()
    context = {"event": event, "player": player, "entry": entry, "form": form, "sides": sides, "side": side}
    if not player.owner_id:
        path = reverse("events:claim", args=[event.token, player.public_id, players.secret_of(player)])
        context.update(invitation_to(request, path))
    return render(request, "events/player.html", context)


def _enter_list(
    request: HttpRequest, event: Event, player: Participant, side: str, army: ArmyList, data: bytes
) -> HttpResponse:
    entry = operations.enter_for(event, player, army=army, data=data, side=side)
    tell_remarks(request, total_first(army.remarks, army.force))
    messages.success(request, gettext("The list of %(name)s is in.") % {"name": player})
    return redirect(entry)


@access.for_the_organiser
@access.with_player
def rename(request: HttpRequest, event: Event, player: Participant) -> HttpResponse:
    form = _name_form(request, player.name)
    if form.is_valid():
        spend(request, "player")
        try:
            players.rename_player(event, player, name=form.cleaned_data["player"])
        except InputError as error:
            form.add_error("player", str(error))
        else:
            return redirect("events:player", event.token, player.public_id)
    return render(request, "events/rename.html", {"event": event, "player": player, "form": form})


@access.for_link_holders
@access.with_player
def remove_player(request: HttpRequest, event: Event, player: Participant) -> HttpResponse:
    return removal(request, event, player)


@access.for_link_holders
@access.with_player
def claim(request: HttpRequest, event: Event, player: Participant, secret: str) -> HttpResponse:
    keeper = keeper_of(request)
    if player.keeper == keeper:
        return redirect(event)
    if not players.is_claimed_by(player, secret):
        advice = gettext("It works once. Ask the organiser for a new one.")
        return explain(request, 404, gettext("That link has been used"), advice)
    if request.method != "POST":
        return render(request, "events/claim.html", {"event": event, "player": player})
    spend(request, "entry")
    try:
        players.claim(event, player, keeper=keeper, secret=secret)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(event)
