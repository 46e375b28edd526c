"""Two rosters side by side. The first is the visitor's own, and the second is theirs too or is shared."""

import re

from django.contrib import messages
from django.db.models import Case, OrderBy, Q, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.rosters.access import army_of, keeper_of, own_roster, shared_roster
from armybuilder.rosters.differences import differences
from armybuilder.rosters.models import Roster
from armybuilder.rosters.updates import catch_up
from armybuilder.rosters.variants import in_family_of, nearest_kin
from armybuilder.rosters.views.reading import roster_path
from armybuilder.rosters.views.shelf import shelf_context
from catalog.rules.errors import InputError

_LINK = re.compile(r"shared/([\w-]+)", re.ASCII)


def _address(first: Roster, **query: str | None) -> str:
    return reverse("rosters:compare", args=[first.public_id], query=query)


def _second(request: HttpRequest) -> Roster | None:
    """Another player's private roster is answered just as one that does not exist."""
    if link := request.GET.get("link", "").strip()[:500]:
        try:
            return shared_roster(found[1] if (found := _LINK.search(link)) else link)
        except Http404 as error:
            raise InputError(gettext("That is not the link of a roster that is shared on this site.")) from error
    if roster_id := request.GET.get("with", "")[:40]:
        try:
            return own_roster(request, roster_id)
        except Http404 as error:
            raise InputError(gettext("That roster is deleted, or is not yours. Choose another.")) from error
    return None


def compare(request: HttpRequest, roster_id: str) -> HttpResponse:
    first = own_roster(request, roster_id)
    try:
        second = _second(request)
    except InputError as error:
        return _choose(request, first, problem=str(error))
    if second is None:
        return _choose(request, first)
    is_own = keeper_of(request).keeps(second)
    for roster in (first, second) if is_own else (first,):
        catch_up(roster)
    one, other = army_of(first).force, army_of(second).force
    context = {
        "roster": first,
        "sides": [(one, first.get_absolute_url()), (other, roster_path(second, is_owner=is_own))],
        "first": one,
        "second": other,
        "found": differences(one, other),
        "swapped": _address(second, **{"with": first.public_id}) if is_own else "",
        "tints": [one.faction, other.faction],
    }
    return render(request, "rosters/compare.html", context)


def compare_with_original(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Decided when it is tapped, since the original may have been deleted since the page was shown."""
    variant = own_roster(request, roster_id)
    kin = nearest_kin(variant)
    if variant.family and (kin is None or kin.pk != variant.original_id):
        messages.info(request, gettext("This variant’s original has been deleted."))
    return redirect(_address(kin, **{"with": variant.public_id}) if kin else _address(variant))


def compare_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _choose(request, shared_roster(token), token=token)


def _likeliest_first(roster: Roster) -> OrderBy:
    game = Q(revision__game=roster.revision.game_id) if roster.revision else Q(revision=None)
    return Case(When(in_family_of(roster), then=0), When(game, then=1), default=2).asc()


def _choose(request: HttpRequest, roster: Roster, *, token: str = "", problem: str = "") -> HttpResponse:
    """With a `token`, the roster is a shared one, and will stand second."""
    others = keeper_of(request).rosters().filter(deleted_at=None).exclude(pk=roster.pk)
    context, force = shelf_context(request, others, _likeliest_first(roster)), army_of(roster).force
    context["choices"] = [
        (tile, _address(tile.roster, link=token) if token else _address(roster, **{"with": tile.roster.public_id}))
        for tile in context["tiles"]
    ]
    context.update(force=force, path=roster_path(roster, is_owner=not token), is_shared=bool(token), problem=problem)
    context["tints"].append(force.faction)
    response = render(request, "rosters/compare_choice.html", context, status=404 if problem else 200)
    response["X-Robots-Tag"] = "noindex"
    return response
