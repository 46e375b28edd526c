"""A campaign's log, or one roster's part of it, and reversing an entry."""

from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.campaigns import access
from armybuilder.campaigns.ledger.reversing import going_with, reverse
from armybuilder.campaigns.log import batches_of, newest_first
from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.campaigns.recording import history_of
from armybuilder.campaigns.views.entering import enter
from catalog.revisions import current_rules
from catalog.rules.errors import InputError

_ENTRIES_A_PAGE = 80


def _log_page(request: HttpRequest, campaign: Campaign, warband: Warband | None) -> HttpResponse:
    entries = newest_first(warband.entries.all() if warband else campaign.log.all())
    page = Paginator(entries, _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "campaign": campaign,
        "warband": warband,
        "page": page,
        "log": batches_of(list(page), campaign.terms(current_rules(campaign.game).currency)),
        "may_reverse": warband and (access.is_player(request, warband) or access.is_arbitrator(request, campaign)),
    }
    return render(request, "campaigns/log.html", context)


@access.for_link_holders
def campaign_log(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _log_page(request, campaign, None)


@access.for_readers_of_the_warband
def warband_log(request: HttpRequest, warband: Warband) -> HttpResponse:
    return _log_page(request, warband.campaign, warband)


@access.for_its_player_or_the_arbitrator
def reverse_entry(request: HttpRequest, warband: Warband, number: int) -> HttpResponse:
    history = history_of(warband)
    if number not in history:
        raise Http404
    if request.method != "POST":
        going = newest_first(warband.entries.filter(number__in=[number, *going_with(history, number)]))
        log = batches_of(list(going), warband.campaign.terms(current_rules(warband.campaign.game).currency))
        return render(request, "campaigns/reverse.html", {"campaign": warband.campaign, "warband": warband, "log": log})

    def sentence_of(number: int) -> str:
        return warband.entries.get(number=number).sentence

    try:
        enter(request, warband, partial(reverse, number=number, sentence_of=sentence_of))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("campaigns:warband-log", warband.campaign.token, warband.participant.public_id)
