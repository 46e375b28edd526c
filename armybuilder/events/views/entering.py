"""How a player comes to have an entry: starting or importing a roster, seeing it checked, and submitting it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import Any
from urllib.parse import unquote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from armybuilder.events import access, house_rules, operations, players, terms
from armybuilder.events.forms import ListForm, PlayerForm
from armybuilder.events.models import Event
from armybuilder.exchange.lists import ArmyList
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of, own_roster
from armybuilder.rosters.creating import name_of_a_copy, store_list
from armybuilder.rosters.review.answers import answers_in
from armybuilder.rosters.review.remarks import tell_remarks, total_first
from armybuilder.rosters.views.reviewing import review_page, spend_on_keeping
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.sentences import all_of

_CHANGED = gettext_lazy(
    "Nothing was submitted, because the roster or the event’s terms changed after that page was shown. "
    "This is how the list stands now."
)


def while_open(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A refusal leads back to the event, which shows how things stand."""

    @wraps(view)
    def guarded(request: HttpRequest, event: Event, **more: Any) -> HttpResponse:
        try:
            players.refuse_if_closed(event)
            return view(request, event, **more)
        except InputError as error:
            messages.error(request, str(error))
            return redirect(event)

    return access.for_link_holders(guarded)


@require_POST
@while_open
def start(request: HttpRequest, event: Event) -> HttpResponse:
    value = request.POST.get("start")
    if value is None or value not in {each.value for each in terms.starts_for(event)}:
        raise InputError(gettext("The event’s terms have changed since that page was shown. Choose again."))
    faction, _, side, *_ = map(unquote, f"{value}//".split("/"))
    spend(request, "create")
    return redirect(
        operations.start_roster(event, keeper=keeper_of(request), choices=Choices(faction=faction, side=side))
    )


def take_list(
    request: HttpRequest, event: Event, form: ListForm, keep: Callable[[ArmyList, bytes], HttpResponse]
) -> HttpResponse | None:
    """Asks about the list, or hands it to `keep` with its data. With no answer, the form says what is wrong."""
    if not form.is_valid():
        return None
    answers = answers_in(request.POST, form.cleaned_data["text"])
    spend(request, answers.allowance)
    try:
        if form.cleaned_data["file"]:
            answers = replace(answers, content=form.content())
        army = terms.read_for(event, answers.content, lenient=answers.can_be_asked_about)
        if answers.leave_a_question(army.outcomes):
            return review_page(request, army, answers, terms.preview_of(event, army), event=event)
        spend_on_keeping(request, answers)
        return keep(army, answers.data)
    except InputError as error:
        form.refuse(error, answers.content)
        return None


def _import(request: HttpRequest, event: Event, army: ArmyList, data: bytes) -> HttpResponse:
    if army.revision == event.revision:
        roster = operations.start_roster(event, keeper=keeper_of(request), choices=army.choices)
    else:
        roster = store_list(keeper=keeper_of(request), army=army, data=data)
    tell_remarks(request, total_first(army.remarks, army.force))
    return redirect("events:submit", event.token, roster.public_id)


@while_open
def import_list(request: HttpRequest, event: Event) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if answer := take_list(request, event, form, partial(_import, request, event)):
        return answer
    return render(request, "events/import.html", {"event": event, "form": form})


@while_open
def submit(request: HttpRequest, event: Event, roster_id: str) -> HttpResponse:
    """Shows the roster as the organiser would get it; a post hands it in."""
    roster, is_post = own_roster(request, roster_id), request.method == "POST"
    spend(request, "entry" if is_post else "check")
    entry, sides = access.own_entry(request, event), terms.sides_of(event)
    earlier_side = entry.choices["side"] if entry and not roster.choices["side"] else ""
    snapshot = terms.snapshot_of(event, roster, request.GET.get("side", earlier_side))
    needs_side = bool(sides) and not snapshot.choices.side
    own = players.player_of(event, keeper_of(request))
    name = own.name if own else request.user.get_username()
    form = PlayerForm(request.POST if is_post else None, initial={"player": name})
    stamp = f"{terms.digest_of(roster)} {event.terms_version}"
    if request.POST.get("seen", stamp) != stamp:
        form.add_error(None, _CHANGED)
    would_displace, refusals = False, house_rules.refusals(event, snapshot.choices)
    if form.is_valid() and not (needs_side or refusals):
        keeper, player, replaces = keeper_of(request), form.cleaned_data["player"], request.POST.get("replaces", "")
        try:
            operations.submit(event, keeper=keeper, roster=roster, snapshot=snapshot, player=player, replaces=replaces)
        except players.AnotherName:
            own, would_displace = players.player_of(event, keeper), True
        except players.NameTaken as error:
            form.add_error("player", str(error))
        else:
            messages.success(request, gettext("Your list is replaced.") if entry else gettext("Your list is in."))
            return redirect(event)
    force = terms.checked(event, snapshot)
    context = {
        "event": event,
        "roster": roster,
        "entry": entry,
        "own": own,
        "form": form,
        "stamp": stamp,
        "would_displace": would_displace,
        "refusals": refusals,
        "force": force,
        "groups": force.by_detachment(),
        "sides": sides,
        "side": snapshot.choices.side,
        "needs_side": needs_side,
        "is_on_terms": terms.is_on_terms(event, roster, snapshot),
        "is_resized": snapshot.is_resized,
        "has_new_setup": snapshot.has_new_setup,
        "tints": [force.faction, *(unit.faction for unit in force.units)],
    }
    return render(request, "events/submit.html", context)


@require_POST
@while_open
def adapt(request: HttpRequest, event: Event, roster_id: str) -> HttpResponse:
    """A copy to mend, whose builder shows the event's prices and limit. It has no house rule that the event refuses."""
    roster = own_roster(request, roster_id)
    spend(request, "create")
    snapshot = terms.snapshot_of(event, roster, request.POST.get("side", ""))
    choices = replace(
        house_rules.less_refused(event, snapshot.choices),
        name=snapshot.choices.name and name_of_a_copy(snapshot.choices.name),
    )
    made = operations.start_roster(event, keeper=keeper_of(request), choices=choices)
    messages.success(request, gettext("This is a copy on the event’s terms. Your own roster is as it was."))
    if house_rules.refusals(event, snapshot.choices):
        messages.info(request, gettext("The copy leaves out the house rules that the event does not take."))
    if snapshot.left_out:
        news = gettext("The event’s revision lacks %(names)s, so the copy does too.")
        messages.info(request, news % {"names": all_of(snapshot.left_out[:10])})
    return redirect(f"{made.get_absolute_url()}?tab=list")
