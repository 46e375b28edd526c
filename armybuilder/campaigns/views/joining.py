"""How a roster comes to be in a campaign, and how it leaves."""

from dataclasses import replace
from urllib.parse import unquote

from django.contrib import messages
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.battles.inviting import faction_starts
from armybuilder.campaigns import access, operations
from armybuilder.campaigns.forms.terms import JoinForm
from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import army_of, keeper_of
from armybuilder.rosters.imported_lines import rebuilt_choices
from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import copy_photos
from armybuilder.rosters.tiles import tiles_of
from catalog.models import Revision
from catalog.pages.game_index import families
from catalog.registry import rules_of
from catalog.revisions import current_revision
from catalog.rules.choices import Choices, choices_from_json
from catalog.rules.errors import InputError

_ROSTERS_OFFERED = 12
_MOST_STARTS_IN_VIEW = 8


def _own_rosters(request: HttpRequest, campaign: Campaign) -> QuerySet[Roster]:
    """Those of its game, and any from another builder."""
    fitting = Q(revision__game=campaign.game) | (Q(revision=None) if campaign.game.system_id else Q())
    return keeper_of(request).rosters().filter(fitting, deleted_at=None, taken_down_at=None)


def _fits(roster: Roster, campaign: Campaign) -> bool:
    return bool(roster.revision) or army_of(roster).system_id == campaign.game.system_id


def _beginning(request: HttpRequest, campaign: Campaign, newest: Revision) -> tuple[Revision, Choices, Roster | None]:
    """A new roster of the faction that was tapped, or a copy of the roster that was."""
    if "roster" not in request.POST:
        if (value := request.POST.get("start")) not in {each.value for each in faction_starts(rules_of(newest))}:
            raise InputError(gettext("Choose a faction, or one of your rosters."))
        return newest, Choices(faction=unquote(str(value))), None
    roster = _own_rosters(request, campaign).filter(public_id=request.POST["roster"]).first()
    if roster is None or not _fits(roster, campaign):
        raise InputError(gettext("That roster is no longer among yours. Choose another."))
    if roster.revision is None:
        return newest, replace(rebuilt_choices(roster, newest), name=army_of(roster).force.name), roster
    return newest if roster.is_playtest else roster.revision, choices_from_json(roster.choices), roster


def _join(request: HttpRequest, campaign: Campaign, form: JoinForm, newest: Revision) -> Warband:
    revision, choices, original = _beginning(request, campaign, newest)
    if not (name := form.cleaned_data["name"] or choices.name):
        raise operations.NameTaken(gettext("Give your roster a name, by which the other players will know it."))
    spend(request, "create")
    warband = operations.join(
        campaign,
        keeper=keeper_of(request),
        player=form.cleaned_data["player"],
        revision=revision,
        choices=replace(choices, name=name),
        has_a_past=bool(original) and form.cleaned_data["has_a_past"],
    )
    if original and original.revision:
        copy_photos(original, to=warband.roster)
    return warband


@access.for_link_holders
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not campaign.game.is_open:
        raise InputError(gettext("This campaign’s game is no longer open, so no new roster can be made in it."))
    newest = current_revision(campaign.game)
    earlier = Warband.objects.filter(roster__in=keeper_of(request).rosters()).values_list("player", flat=True).last()
    form = JoinForm(request.POST or None, initial={"player": earlier or request.user.get_username()})
    if form.is_valid():
        try:
            warband = _join(request, campaign, form, newest)
        except InputError as error:
            form.add_error("name" if isinstance(error, operations.NameTaken) else None, str(error))
        else:
            if "roster" not in request.POST:
                return redirect(warband.roster)
            messages.success(request, gettext("A copy has joined the campaign. Your own roster stays as it was."))
            return redirect(warband)
    is_wanted = Case(When(public_id=request.GET.get("roster", ""), then=0), default=1)
    latest = _own_rosters(request, campaign).filter(is_in_campaign=False).order_by(is_wanted, "-updated_at")
    tiles = list(tiles_of(each for each in latest[:_ROSTERS_OFFERED] if _fits(each, campaign)))
    starts = faction_starts(rules_of(newest))
    are_many = len(starts) > _MOST_STARTS_IN_VIEW
    context = {
        "campaign": campaign,
        "form": form,
        "tiles": tiles,
        "are_many": are_many,
        "families": families(starts) if are_many else [("", starts)],
        "tints": [*(start.faction for start in starts), *(tile.force.faction for tile in tiles)],
    }
    return render(request, "campaigns/join.html", context)


@access.for_its_player_or_the_arbitrator
def leave(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method != "POST":
        context = {"campaign": warband.campaign, "warband": warband, "retires": warband.participant.sides.exists()}
        return render(request, "campaigns/leave.html", context)
    spend(request, "ledger")
    if operations.leave(warband, by_arbitrator=not access.is_player(request, warband)):
        news = gettext("%(name)s has left the campaign, and is a plain roster now.")
    else:
        news = gettext("%(name)s has retired. Its battles and its ledger stay.")
    messages.success(request, news % {"name": warband})
    return redirect(warband.campaign)
