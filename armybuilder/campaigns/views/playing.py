"""A roster of a campaign as the opponent at the table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.campaigns import access
from armybuilder.play import pages
from armybuilder.play.pictures import games_picture
from armybuilder.rosters.access import army_of, readable_roster


@require_safe
@never_cache
def roster_against_warband(request: HttpRequest, campaign: str, rival: str, **which: str) -> HttpResponse:
    own, theirs = readable_roster(request, **which), access.find_warband(campaign, rival)
    if theirs is None or theirs.roster.deleted_at or theirs.roster.taken_down_at:
        raise Http404
    roster, source = theirs.roster, army_of(theirs.roster)
    army = pages.army_at_table(roster.public_id, roster.version, source, list(map(games_picture, source.force.units)))
    seat = pages.Seat(source, army, theirs.get_absolute_url())
    return pages.other_side(pages.roster_seat(own, is_owner="roster_id" in which), seat)
