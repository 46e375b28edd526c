"""Play mode's pages. None of them changes a roster: a game's state is on the device alone."""

from hashlib import sha256

from csp.constants import NONCE
from csp.decorators import csp_update
from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.exchange.lists import ArmyList
from armybuilder.play import table
from armybuilder.play.armies import Army, army_data, lines_of
from armybuilder.play.installing import release
from armybuilder.play.pictures import pictures_of
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, keeper_of, readable_roster, shared_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading_views import roster_path
from armybuilder.rosters.tiles import tiles_of
from catalog.icons import icon_path

_MODULES = ("store", "facts", "figures", "moves", "markup", "unit-controls", "panels", "opponent", "keeping")
_ICONS = {"done": "check-bold", "down": "skull", "mark": "flag-variant"}
_ROSTERS_A_PAGE = 24


def _army(roster: Roster, source: ArmyList, *, is_owner: bool) -> Army:
    # An opponent's device must not learn the roster's private address.
    name = sha256(roster.public_id.encode()).hexdigest()[:12]
    lines = lines_of(source.force, pictures_of(roster, source.force, is_owner=is_owner))
    return Army(name, roster.version, source.force, source.ruleset, lines)


@require_safe
@never_cache
@csp_update({"script-src": [NONCE]})
def play(request: HttpRequest, roster_id: str = "", token: str = "") -> HttpResponse:
    roster = readable_roster(request, roster_id, token)
    operations.note_opened(roster)
    source = army_of(roster)
    army, scenario = _army(roster, source, is_owner=not token), table.scenario_of(source)
    edition = f"{roster.version}.{roster.revision_id}.{release()}"
    data = {
        "edition": edition,
        "title": army.force.title,
        "byline": army.force.byline,
        "currency": army.force.currency if army.force.total else "",
        "turns": scenario.turns if scenario else None,
        "scores": table.scores_of(army.force, scenario),
        "markers": table.markers_of(army.ruleset, scenario),
        "icons": {use: icon_path(name) for use, name in _ICONS.items()},
        "army": army_data(army),
        "odds": table.rolls_between(source, army),
    }
    modules = {name: static(f"play/{name}.js") for name in _MODULES} | {"morph": static("site/morph.js")}
    context = {
        "army": army,
        "force": army.force,
        "scenario": scenario,
        "data": data,
        "modules": modules,
        "path": roster_path(roster, is_owner=not token),
        "tints": [army.force.faction],
    }
    response = render(request, "play/play.html", context)
    response["X-Edition"] = edition
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@never_cache
def opponent(request: HttpRequest, rival: str, **which: str) -> HttpResponse:
    """The other side of the table, for the script of a roster's play page."""
    own, shared = readable_roster(request, **which), shared_roster(rival)
    source = army_of(own)
    mine = _army(own, source, is_owner="roster_id" in which)
    theirs = _army(shared, army_of(shared), is_owner=False)
    context = {"army": theirs, "force": theirs.force, "side": "theirs", "own": mine.force}
    return JsonResponse(
        {
            "html": render_to_string("play/opponent.html", context),
            "army": army_data(theirs),
            "odds": table.rolls_between(source, mine, theirs),
        }
    )


@require_safe
def choose_roster(request: HttpRequest, token: str) -> HttpResponse:
    """Which of the visitor's rosters is to face a shared one. Those of its game come first."""
    shared = shared_roster(token)
    rosters = keeper_of(request).rosters().filter(deleted_at=None)
    is_same_game = Q(revision__game=shared.revision.game_id) if shared.revision else Q(revision=None)
    rosters = rosters.order_by(Case(When(is_same_game, then=0), default=1), "-updated_at")
    page = Paginator(rosters, _ROSTERS_A_PAGE).get_page(request.GET.get("page"))
    tiles, force = list(tiles_of(page)), army_of(shared).force
    tints = [force.faction, *(tile.force.faction for tile in tiles)]
    context = {"force": force, "token": token, "page": page, "tiles": tiles, "tints": tints}
    return render(request, "play/choose_roster.html", context)
