"""The rounds, one round's tables, and the organiser's changes to them."""

from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from armybuilder.battles import access, rounds, seating
from armybuilder.battles.cards import BattleCard, cards_of
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Round, State, System
from armybuilder.battles.pairing import pair_of
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from catalog.rules.errors import InputError
from catalog.rules.names import alphabetical

_MOST_MISSING_SHOWN = 20


def battles_in(of: Round) -> list[Battle]:
    return list(of.battles.with_sides().order_by(F("table").asc(nulls_last=True), "pk"))


@require_safe
def all_rounds(request: HttpRequest, host: Host) -> HttpResponse:
    numbers = host.competition.rounds.order_by("number").values_list("number", flat=True)
    return render(request, "battles/rounds.html", {"host": host, "numbers": numbers})


@require_safe
@access.with_round
def one_round(request: HttpRequest, host: Host, shown: Round) -> HttpResponse:
    battles = battles_in(shown)
    cards = cards_of(host, battles, keeper_of(request))
    numbers = list(host.competition.rounds.order_by("number").values_list("number", flat=True))
    context = {"host": host, "round": shown, "cards": cards, "numbers": numbers}
    context["missing"] = sum(battle.state in (State.PAIRED, State.DISPUTED) for battle in battles)
    if access.is_organiser(request, host):
        _mark_rematches(shown, cards)
        context["is_organiser"] = True
        if numbers[-1:] == [shown.number]:
            context |= _ways_to_change(host, battles)
    return render(request, "battles/round.html", context)


def _mark_rematches(shown: Round, cards: list[BattleCard]) -> None:
    met, _ = rounds.history_of(shown.competition.rounds.filter(number__lt=shown.number))
    for card in cards:
        ids = [side.participant_id or 0 for side in card.battle.all_sides]
        card.is_rematch = len(ids) == 2 and pair_of(*ids) in met


def _ways_to_change(host: Host, battles: list[Battle]) -> dict[str, Any]:
    places = {side.participant_id: battle for battle in battles for side in battle.all_sides}
    everybody = sorted(host.competition.participants.all(), key=lambda each: alphabetical(each.name))
    present = [(each, places.get(each.pk)) for each in everybody if each.pk in places or not each.has_dropped]
    return {
        "is_changeable": True,
        "stamp": rounds.stamp_of(battles),
        "movable": [(each, at) for each, at in present if not at or at.is_bye or at.state == State.PAIRED],
        "unseated": [each for each, at in present if not at],
        "free": [(each, at) for each, at in present if not each.has_dropped and (not at or at.is_bye)],
    }


@require_POST
@access.for_the_organiser
def pair(request: HttpRequest, host: Host) -> HttpResponse:
    """The form names the round that it makes, so a second tap makes no other."""
    typed, system, competition = request.POST.get("number", ""), request.POST.get("system", ""), host.competition
    if not (typed.isdecimal() and len(typed) < 6 and system in System.values):
        raise InputError(gettext("Choose how to pair the round."))
    number, is_last = int(typed), "is_last" in request.POST
    is_warned = "anyway" in request.POST or competition.rounds.filter(number=number).exists()
    if not is_warned and (doubts := _doubts(request, host, number)):
        context = {"host": host, "number": number, "system": system, "is_last": is_last}
        return render(request, "battles/pair_anyway.html", {**context, **doubts})
    spend(request, "round")
    rounds.pair_round(competition, number=number, system=system, is_last=is_last)
    messages.success(request, gettext("Round %(number)s is paired.") % {"number": number})
    return redirect(access.round_path(host, number))


def _doubts(request: HttpRequest, host: Host, number: int) -> dict[str, Any]:
    missing = rounds.without_a_result(host.competition)
    count, have_all_met = missing.count(), number > 1 and rounds.field_of(host.competition).have_all_met
    if not (count or have_all_met):
        return {}
    cards = cards_of(host, missing[:_MOST_MISSING_SHOWN], keeper_of(request))
    return {"missing": count, "cards": cards, "have_all_met": have_all_met}


@require_POST
@access.for_the_organiser
@access.with_round
def change(request: HttpRequest, host: Host, changed: Round) -> HttpResponse:
    spend(request, "battle")
    verb, seen, other = (request.POST.get(name, "") for name in ("do", "seen", "other"))
    one = access.participant_named(host, request.POST.get("one", ""))
    if verb == "swap":
        seating.swap(changed, one, access.participant_named(host, other), seen=seen)
    elif verb == "seat":
        seating.seat(changed, one, None if other in ("", "bye") else access.participant_named(host, other), seen=seen)
    elif verb == "unseat":
        seating.unseat(changed, one, seen=seen)
    else:
        raise InputError(gettext("Players can be swapped, seated or taken out. Reload the page and try again."))
    messages.success(request, gettext("The pairings are changed. Tell the players who have moved."))
    return redirect(access.round_path(host, changed.number))


@require_POST
@access.for_the_organiser
@access.with_round
def take_back(request: HttpRequest, host: Host, wanted: Round) -> HttpResponse:
    spend(request, "battle")
    rounds.take_back(wanted, seen=request.POST.get("seen", ""))
    messages.success(request, gettext("Round %(number)s is taken back.") % {"number": wanted.number})
    return redirect(f"{host.path}rounds/")
