"""Where a player comes in: the home page, and starting a roster."""

from itertools import islice
from urllib.parse import unquote

from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from armybuilder.hosting.rates import spend
from armybuilder.rosters import operations
from armybuilder.rosters.access import keeper_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.tiles import tiles_of
from catalog.models import Game
from catalog.pages.game_index import IndexedGame, index_of, matching, shortened
from catalog.pages.views import visible_game
from catalog.playtests import playtest_revision
from catalog.registry import rules_of
from catalog.revisions import current_revision, with_current
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.protocol import scenarios_in
from catalog.rules.starts import Start

_ROSTERS_RECALLED = 100
_MOST_FOUND = 8


def home(request: HttpRequest) -> HttpResponse:
    games = list(with_current(Game.objects.public()))
    fronts, query = index_of(games), request.GET.get("q", "").strip()[:100]
    rosters = keeper_of(request).rosters().filter(deleted_at=None).order_by("-updated_at")
    newest = list(rosters[:6])
    if newest:  # any visit shows that a guest is still about
        operations.note_opened(newest[0])
    tiles = list(islice((tile for tile in tiles_of(newest) if not tile.outcome["is_empty"]), 2))
    first = _found_games(fronts, query) if query else _own_games(fronts, rosters) if newest else []
    others = [] if query else [front for front in fronts if all(front is not own for own, _ in first)]
    small = [(front, list(map(shortened, front.starts))) for front in others if front.is_small]
    large = sorted((front for front in others if not front.is_small), key=lambda front: front.title.casefold())
    shown = [*(start for _, starts in (*first, *small) for start in starts), *(s for f in large for s in f.sample)]
    context = {
        "query": query,
        "tiles": [] if query else tiles,
        "first": first,
        "lead": [pair for pair in small if pair[0] is fronts[0]],
        "small": [pair for pair in small if pair[0] is not fronts[0]],
        "large": large,
        "showcase": next((front for front in fronts if front.can_show_cards), None),
        "lacks_community_games": not any(game.is_community for game in games),
        "tints": [*(start.faction for start in shown), *(tile.force.faction for tile in tiles)],
    }
    return render(request, "home.html", context)


def _own_games(fronts: list[IndexedGame], rosters: QuerySet[Roster]) -> list[tuple[IndexedGame, list[Start]]]:
    """The last played first. A large game shows only the factions that were played."""
    played: dict[str, dict[str, None]] = {}
    for slug, faction in rosters.values_list("revision__game__slug", KT("choices__faction"))[:_ROSTERS_RECALLED]:
        played.setdefault(slug, {})[str(faction)] = None
    by_slug, own = {front.slug: front for front in fronts}, []
    for front in filter(None, map(by_slug.get, played)):
        by_faction = {start.faction.key: start for start in front.starts}
        starts = front.starts if front.is_small else [*filter(None, map(by_faction.get, played[front.slug]))][:4]
        own.append((front, list(map(shortened, starts))))
    return own


def _found_games(fronts: list[IndexedGame], query: str) -> list[tuple[IndexedGame, list[Start]]]:
    found = ((front, matching(front.starts, query, front.title)) for front in fronts)
    return [(front, list(map(shortened, starts[:_MOST_FOUND]))) for front, starts in found if starts]


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    if "playtest" in request.POST:
        revision = playtest_revision(get_object_or_404(Game.objects.editable_by(request.user), slug=slug))
    else:
        revision = current_revision(visible_game(request, slug))
    rules = rules_of(revision)
    faction, scenario, side, *_ = map(unquote, f"{request.POST.get('start', '')}//".split("/"))
    known = scenarios_in(rules).get(scenario)
    if faction not in ("", *rules.factions) or (scenario and not known) or (side and not (known and known.side(side))):
        raise InputError("That faction, scenario or side is no longer in the game. Reload the page.")
    spend(request, "create")
    choices = Choices(faction=faction, scenario=scenario, side=side)
    roster = operations.create_roster(keeper=keeper_of(request), revision=revision, choices=choices)
    return redirect("rosters:builder", roster.public_id)
