"""The one place that fetches a campaign or a warband, and decides who may change it. Whoever has the link may read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.campaigns.recording import warbands, with_rosters
from armybuilder.hosting.errors import explain
from armybuilder.rosters.access import Keeper, keeper_of

_View = Callable[..., HttpResponse]


def campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.select_related("game", "competition")


def run_by(keeper: Keeper) -> Q:
    return Q(owner_id=keeper.owner_id) if keeper.owner_id else Q(guest=keeper.guest or "none")


def is_run_by(campaign: Campaign, keeper: Keeper) -> bool:
    return keeper == Keeper(campaign.owner_id, campaign.guest) and keeper != Keeper()


def is_arbitrator(request: HttpRequest, campaign: Campaign) -> bool:
    return is_run_by(campaign, keeper_of(request))


def is_player(request: HttpRequest, warband: Warband) -> bool:
    return keeper_of(request).keeps(warband.roster)


def find_warband(token: str, warband_id: str) -> Warband | None:
    return with_rosters(warbands()).filter(campaign__token=token, participant__public_id=warband_id).first()


def not_the_arbitrator(request: HttpRequest) -> HttpResponse:
    advice = gettext("If this is your campaign, sign in, or use the browser that you made it in.")
    return explain(request, 404, gettext("That is for the arbitrator"), advice)


def _not_its_player(request: HttpRequest) -> HttpResponse:
    advice = gettext("If it is yours, sign in, or use the browser that you built it in.")
    return explain(request, 404, gettext("That is for this roster’s player"), advice)


def for_link_holders(view: _View) -> _View:
    """Gives the view the campaign in place of its token."""

    @wraps(view)
    def with_campaign(request: HttpRequest, token: str, **more: Any) -> HttpResponse:
        if campaign := campaigns().filter(token=token).first():
            response = view(request, campaign, **more)
            response["X-Robots-Tag"] = "noindex"
            return response
        advice = gettext("The link is wrong or cut short, or the campaign was deleted. Your rosters are in My rosters.")
        return explain(request, 404, gettext("There is no such campaign"), advice)

    return with_campaign


def for_the_arbitrator(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, campaign: Campaign, **more: Any) -> HttpResponse:
        return view(request, campaign, **more) if is_arbitrator(request, campaign) else not_the_arbitrator(request)

    return for_link_holders(guarded)


def for_readers_of_the_warband(view: _View) -> _View:
    """Gives the view the warband."""

    @wraps(view)
    def with_warband(request: HttpRequest, campaign: Campaign, warband_id: str, **more: Any) -> HttpResponse:
        warband = find_warband(campaign.token, warband_id)
        if (
            warband
            and not warband.roster.deleted_at
            and (not warband.roster.taken_down_at or is_player(request, warband))
        ):
            warband.campaign = campaign
            return view(request, warband, **more)
        advice = gettext("It has left the campaign, or has been deleted. Its player can restore it from My rosters.")
        onward = [(campaign.title, campaign.get_absolute_url())]
        return explain(request, 404, gettext("That roster is not here"), advice, onward=onward)

    return for_link_holders(with_warband)


def for_its_player(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, warband: Warband, **more: Any) -> HttpResponse:
        return view(request, warband, **more) if is_player(request, warband) else _not_its_player(request)

    return for_readers_of_the_warband(guarded)


def for_its_player_or_the_arbitrator(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, warband: Warband, **more: Any) -> HttpResponse:
        may = is_player(request, warband) or is_arbitrator(request, warband.campaign)
        return view(request, warband, **more) if may else _not_its_player(request)

    return for_readers_of_the_warband(guarded)
