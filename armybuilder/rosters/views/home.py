"""Where a player comes in: the home page, and starting a roster."""

from collections.abc import Iterable, Mapping
from itertools import islice
from urllib.parse import unquote

from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.club.reading import club_of
from armybuilder.hosting.rates import spend
from armybuilder.rosters import creating, operations
from armybuilder.rosters.access import keeper_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.popularity import most_played
from armybuilder.rosters.tiles import tiles_of
from catalog.models import Game
from catalog.pages.game_index import IndexedGame, index_of, matching, shortened
from catalog.pages.views import visible_game
from catalog.playtests import playtest_revision
from catalog.registry import rules_of
from catalog.revisions import current_revision, with_current
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.protocol import Rules, scenarios_in
from catalog.rules.starts import Start

_ROSTERS_RECALLED = 100
_MOST_FOUND = 8
_MOST_LEADING, _FACTIONS_SHOWN = 4, 4
_MOST_PANELS = 8  # on a site with more games than this, the small ones are tiles too
_Panel = tuple[IndexedGame, list[Start]]


def home(request: HttpRequest) -> HttpResponse:
    games = list(with_current(Game.objects.public()))
    fronts, query = index_of(games), request.GET.get("q", "").strip()[:100]
    rosters = keeper_of(request).rosters().filter(deleted_at=None).order_by("-updated_at")
    newest = list(rosters[:6])
    if newest:  # any visit shows that a guest is still about
        operations.note_opened(newest[0])
    tiles = list(islice((tile for tile in tiles_of(newest) if not tile.outcome["is_empty"]), 2))
    first = _found_games(fronts, query) if query else _own_games(fronts, rosters) if newest else []
    others = [] if query else _without(fronts, first)
    played = most_played()
    featured = _featured_games(others, club_of(request).leading_games, played)
    others = _without(others, featured)
    popular = _panels(others, played)[:_MOST_LEADING]
    others = _without(others, popular)
    has_room = len(fronts) <= _MOST_PANELS
    first_leads = not featured and (has_room or not popular)
    lead = [front for front in others if front is fronts[0] and front.is_small and first_leads]
    small = [front for front in others if front.is_small and front not in lead and has_room]
    shelved = _in_shelf_order([front for front in others if front not in (*lead, *small)], list(played))
    lead_panels, small_panels = ([_panel(front) for front in some] for some in (lead, small))
    panels = (*first, *featured, *popular, *lead_panels, *small_panels)
    shown = [*(start for _, starts in panels for start in starts), *(s for front in shelved for s in front.sample)]
    showable = [*(front for front, _ in featured), *fronts]
    context = {
        "query": query,
        "tiles": [] if query else tiles,
        "first": first,
        "featured": featured,
        "popular": popular,
        "lead": lead_panels,
        "small": small_panels,
        "shelved": shelved,
        "showcase": next((front for front in showable if front.can_show_cards), None),
        "lacks_community_games": not any(game.is_community for game in games),
        "tints": [*(start.faction for start in shown), *(tile.force.faction for tile in tiles)],
    }
    return render(request, "home.html", context)


def _panel(front: IndexedGame, factions: Iterable[str] = ()) -> _Panel:
    """A large game shows only the first few of those factions."""
    by_faction = {start.faction.key: start for start in front.starts}
    starts = front.starts if front.is_small else [*filter(None, map(by_faction.get, factions))][:_FACTIONS_SHOWN]
    return front, list(map(shortened, starts))


def _panels(fronts: list[IndexedGame], played: Mapping[str, Iterable[str]]) -> list[_Panel]:
    by_slug = {front.slug: front for front in fronts}
    return [_panel(by_slug[slug], factions) for slug, factions in played.items() if slug in by_slug]


def _featured_games(fronts: list[IndexedGame], slugs: Iterable[str], played: Mapping[str, list[str]]) -> list[_Panel]:
    """The club's choice. A large game shows its most played factions, and then a sample."""
    factions = {front.slug: [start.faction.key for start in (*front.sample, *front.starts[::-1])] for front in fronts}
    return _panels(fronts, {slug: dict.fromkeys([*played.get(slug, ()), *factions.get(slug, ())]) for slug in slugs})


def _without(fronts: list[IndexedGame], panels: list[_Panel]) -> list[IndexedGame]:
    shown = {front.slug for front, _ in panels}
    return [front for front in fronts if front.slug not in shown]


def _in_shelf_order(fronts: list[IndexedGame], played: list[str]) -> list[IndexedGame]:
    """The most played, then the large games by name, and then the small ones as they come."""

    def rank(front: IndexedGame) -> tuple[int, bool, str]:
        place = played.index(front.slug) if front.slug in played else len(played)
        return place, front.is_small, "" if front.is_small else front.title.casefold()

    return sorted(fronts, key=rank)


def _own_games(fronts: list[IndexedGame], rosters: QuerySet[Roster]) -> list[_Panel]:
    """The last played first."""
    played: dict[str, dict[str, None]] = {}
    for slug, faction in rosters.values_list("revision__game__slug", KT("choices__faction"))[:_ROSTERS_RECALLED]:
        played.setdefault(slug, {})[str(faction)] = None
    return _panels(fronts, played)[:_MOST_LEADING]


def _found_games(fronts: list[IndexedGame], query: str) -> list[_Panel]:
    found = ((front, matching(front.starts, query, front.title)) for front in fronts)
    return [(front, list(map(shortened, starts[:_MOST_FOUND]))) for front, starts in found if starts]


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    is_playtest, edited = "playtest" in request.POST, Game.objects.editable_by(request.user)
    game = get_object_or_404(edited, slug=slug) if is_playtest else visible_game(request, slug)
    if game.is_pack:  # which is tried on a roster of its game
        return redirect(reverse("rosters:pack", args=[slug], query={"playtest": "yes"} if is_playtest else None))
    revision = playtest_revision(game) if is_playtest else current_revision(game)
    choices = chosen_start(request, rules_of(revision))
    spend(request, "create")
    roster = creating.create_roster(keeper=keeper_of(request), revision=revision, choices=choices)
    return redirect("rosters:builder", roster.public_id)


def chosen_start(request: HttpRequest, rules: Rules) -> Choices:
    faction, scenario, side, *_ = map(unquote, f"{request.POST.get('start', '')}//".split("/"))
    known = scenarios_in(rules).get(scenario)
    if faction not in ("", *rules.factions) or (scenario and not known) or (side and not (known and known.side(side))):
        raise InputError(gettext("That faction, scenario or side is no longer in the game. Reload the page."))
    return Choices(faction=faction, scenario=scenario, side=side)
