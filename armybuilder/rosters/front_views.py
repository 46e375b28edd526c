"""Where a player comes in: the home page, starting a roster, and the list of their own."""

from urllib.parse import unquote

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from armybuilder.hosting.rates import spend
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, keeper_of
from armybuilder.rosters.pruning import DELETED_DAYS
from armybuilder.rosters.updates import pending_update
from catalog import summaries
from catalog.models import Game
from catalog.opening import current_rules
from catalog.revisions import current_revision, with_current
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.views import visible_game

_PAGE_SIZE = 20


def home(request: HttpRequest) -> HttpResponse:
    games = [(game, summaries.starts_of(game)) for game in map(current_rules, with_current(Game.objects.public()))]
    newest = keeper_of(request).rosters().filter(deleted_at=None).order_by("-updated_at")[:6]
    if newest:  # any visit shows that a guest is still about
        operations.note_opened(newest[0])
    rosters = [(roster, force) for roster in newest if (force := army_of(roster).force).units][:2]
    tints = [*(start.faction for _, starts in games for start in starts), *(force.faction for _, force in rosters)]
    return render(request, "home.html", {"games": games, "rosters": rosters, "tints": tints})


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    game = visible_game(request, slug)
    rules = current_rules(game)
    faction, scenario, side, *_ = map(unquote, f"{request.POST.get('start', '')}//".split("/"))
    known = rules.ruleset.scenarios.get(scenario) if rules.ruleset else None
    if faction not in ("", *rules.factions) or (scenario and not known) or (side and not (known and known.side(side))):
        raise InputError("That faction, scenario or side is no longer in the game. Reload the page.")
    spend(request, "create")
    choices = Choices(faction=faction, scenario=scenario, side=side)
    roster = operations.create_roster(keeper=keeper_of(request), revision=current_revision(game), choices=choices)
    return redirect("rosters:builder", roster.public_id)


def mine(request: HttpRequest) -> HttpResponse:
    query, in_bin = request.GET.get("q", "").strip()[:100], "deleted" in request.GET
    found = keeper_of(request).rosters().filter(deleted_at__isnull=not in_bin).order_by("-updated_at")
    for word in query.casefold().split():
        found = found.filter(search_text__contains=word)
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    if page:
        operations.note_opened(page[0])
    outdated = [roster.pk for roster in page if pending_update(roster)]
    rosters = [(roster, army_of(roster).force) for roster in page]
    context = {"page": page, "rosters": rosters, "query": query, "in_bin": in_bin, "deleted_days": DELETED_DAYS}
    return render(
        request,
        "rosters/mine.html",
        {**context, "outdated": outdated, "tints": [force.faction for _, force in rosters]},
    )
