"""A player's campaigns, a campaign's own page, and what its arbitrator does with it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.battles.inviting import games_to_play, invitation_to
from armybuilder.campaigns import access, operations
from armybuilder.campaigns.forms.terms import CampaignForm, on_usual_terms
from armybuilder.campaigns.host import CampaignHost
from armybuilder.campaigns.log import latest_in
from armybuilder.campaigns.models import MAX_WARBANDS, Campaign, Warband
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from catalog.models import Game
from catalog.revisions import current_rules, with_current
from catalog.rules.errors import Conflict, InputError
from catalog.rules.game_parts import Faction

_CAMPAIGNS_A_PAGE = 20


def mine(request: HttpRequest) -> HttpResponse:
    keeper = keeper_of(request)
    joined = Warband.objects.filter(roster__in=keeper.rosters().filter(deleted_at=None))
    counted = Warband.objects.filter(campaign=OuterRef("pk")).values("campaign").annotate(count=Count("pk"))
    own = access.campaigns().filter(access.run_by(keeper) | Q(pk__in=joined.values("campaign")))
    own = own.annotate(size=Subquery(counted.values("count"))).order_by("-made_at", "pk")
    page = Paginator(own, _CAMPAIGNS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/mine.html", {"page": page})


def choose_game(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/games.html", {"games": games_to_play(request)})


def create(request: HttpRequest, slug: str) -> HttpResponse:
    """With a `roster` in its address, it goes on to offer that one."""
    game = get_object_or_404(with_current(Game.objects.open_by_link()), slug=slug, extends="")
    rules = current_rules(game)
    campaign = on_usual_terms(game, rules)
    form = CampaignForm(request.POST if request.method == "POST" else None, campaign, rules.currency)
    if not form.is_valid():
        return render(request, "campaigns/form.html", {"form": form, "campaign": campaign})
    spend(request, "campaign")
    vars(campaign).update(form.cleaned_data)
    operations.create_campaign(campaign, keeper=keeper_of(request))
    messages.success(request, gettext("Your campaign is ready. Add a roster, and send the link to any other players."))
    if roster := request.GET.get("roster"):
        return redirect(reverse("campaigns:join", args=[campaign.token], query={"roster": roster}))
    return redirect(campaign)


@access.for_link_holders
def campaign_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    host, keeper, is_arbitrator = CampaignHost(campaign), keeper_of(request), access.is_arbitrator(request, campaign)
    rows = [(warband, _faction_of(warband)) for warband in host.warbands.values()]
    terms = campaign.terms(current_rules(campaign.game).currency)
    context = {
        "campaign": campaign,
        "host": host,
        "terms": terms,
        "is_arbitrator": is_arbitrator,
        "own": [row for row in rows if keeper.keeps(row[0].roster)],
        "others": [row for row in rows if not keeper.keeps(row[0].roster)],
        "has_rivals": len(rows) > 1,
        "has_battles": campaign.competition.battles.exists(),
        "can_join": (campaign.is_open or is_arbitrator) and len(rows) < MAX_WARBANDS,
        "log": latest_in(campaign.log.all(), terms),
        "tints": [faction for _, faction in rows],
        **(invitation_to(request, campaign.get_absolute_url()) if is_arbitrator else {}),
    }
    return render(request, "campaigns/campaign.html", context)


def _faction_of(warband: Warband) -> Faction:
    shown = warband.shown
    return Faction(name=shown["faction"], colour=shown["colour"], emblem=shown["emblem"])


@access.for_the_arbitrator
def edit(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    currency = current_rules(campaign.game).currency
    form = CampaignForm(request.POST if request.method == "POST" else None, campaign, currency)
    if not form.is_valid():
        context = {"form": form, "campaign": campaign, "heirs": operations.others_in(campaign)}
        return render(request, "campaigns/form.html", context)
    spend(request, "campaign")
    operations.change_campaign(campaign, changes=form.changes())
    messages.success(request, gettext("The campaign is saved."))
    return redirect(campaign)


@require_POST
@access.for_the_arbitrator
def switch(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    spend(request, "campaign")
    is_open = request.POST.get("do") == "open"
    operations.change_campaign(campaign, changes={"is_open": is_open})
    messages.success(request, gettext("New rosters can join.") if is_open else gettext("No new roster can join."))
    return redirect(campaign)


@require_POST
@access.for_the_arbitrator
def hand_over(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    spend(request, "campaign")
    heirs = {each.public_id: each for each in operations.others_in(campaign)}
    if (heir := heirs.get(request.POST.get("to", ""))) is None:
        raise InputError(gettext("That player has left, so the campaign is still yours."))
    operations.hand_over(campaign, to=heir)
    messages.success(request, gettext("The player of %(name)s is now the arbitrator.") % {"name": heir})
    return redirect(campaign)


@access.for_link_holders
def delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """An administrator may too, for a campaign that should not be on the site."""
    is_administrator = request.user.is_superuser
    if not (is_administrator or access.is_arbitrator(request, campaign)):
        return access.not_the_arbitrator(request)
    if request.method != "POST":
        context = {"campaign": campaign, "is_barred": operations.others_in(campaign) and not is_administrator}
        return render(request, "campaigns/delete.html", context)
    try:
        operations.delete_campaign(campaign, despite_others=is_administrator)
    except Conflict as error:
        messages.error(request, str(error))
        return redirect(campaign)
    messages.success(request, gettext("%(campaign)s is deleted.") % {"campaign": campaign})
    return redirect("campaigns:mine")
