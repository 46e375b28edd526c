"""Play mode's pages, for any list that has a Seat: a roster, or an event's entry."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from armybuilder.exchange.lists import ArmyList
from armybuilder.play import table
from armybuilder.play.armies import Army, army_data, lines_of
from armybuilder.play.installing import release
from armybuilder.play.pictures import pictures_of
from armybuilder.rosters.access import army_of, keeper_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.tiles import tiles_of
from armybuilder.rosters.views.reading import roster_path
from catalog.artwork.icons import icon_path

_ICONS = {"done": "check-bold", "down": "skull", "mark": "flag-variant"}
_ROSTERS_A_PAGE = 24


@dataclass(frozen=True)
class Seat:
    """One side of the table. `path` is its list's own page, and `own_roster` is given only to the roster's owner.

    `fights` has each (host, participant) of a list that is no roster, for the battles app to read.
    """

    source: ArmyList
    army: Army
    path: str
    own_roster: Roster | None = None
    fights: Sequence[tuple[object, object]] = ()


def army_at_table(private_name: str, version: int, source: ArmyList, pictures: Sequence[str]) -> Army:
    # An opponent's device must not learn a roster's private address.
    name = sha256(private_name.encode()).hexdigest()[:12]
    return Army(name, version, source.force, source.ruleset, lines_of(source.force, pictures))


def roster_seat(roster: Roster, *, is_owner: bool) -> Seat:
    source = army_of(roster)
    army = army_at_table(roster.public_id, roster.version, source, pictures_of(roster, source.force, is_owner=is_owner))
    return Seat(source, army, roster_path(roster, is_owner=is_owner), roster if is_owner else None)


def _edition_of(seat: Seat) -> str:
    """It changes with all that changes how the list is shown."""
    revision = seat.source.revision
    shown_as = zlib.crc32(repr((seat.army.force.presentation, seat.source.reference_cards)).encode())
    return f"{seat.army.version}.{revision and revision.pk}.{shown_as:x}.{release()}.{get_language()}"


def play_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    source, army = seat.source, seat.army
    scenario, edition = table.scenario_of(source), _edition_of(seat)
    data = {
        "edition": edition,
        "title": str(army.force.title),
        "byline": str(army.force.byline),
        "currency": army.force.currency if army.force.total else "",
        "turns": scenario.turns if scenario else None,
        "scores": table.scores_of(army.force, scenario),
        "markers": table.status_markers(army.reference, scenario),
        "icons": {use: icon_path(name) for use, name in _ICONS.items()},
        "army": army_data(army),
        "odds": table.rolls_between(source, army),
    }
    context = {
        "army": army,
        "force": army.force,
        "scenario": scenario,
        "cards": source.reference_cards,
        "data": data,
        "path": seat.path,
        "own_roster": seat.own_roster,
        "fights": seat.fights,
        "tints": [army.force.faction],
    }
    response = render(request, "play/play.html", context)
    response["X-Edition"] = edition
    response["X-Robots-Tag"] = "noindex"
    return response


def other_side(mine: Seat, theirs: Seat) -> JsonResponse:
    """For the script of `mine`'s play page."""
    context = {"army": theirs.army, "force": theirs.army.force, "side": "theirs", "own": mine.army.force}
    return JsonResponse(
        {
            "html": render_to_string("play/opponent.html", context),
            "edition": _edition_of(theirs),
            "language": get_language(),
            "title": str(theirs.army.force.title),
            "army": army_data(theirs.army),
            "odds": table.rolls_between(mine.source, mine.army, theirs.army),
        }
    )


def rosters_to_face(request: HttpRequest, theirs: ArmyList, *, token: str, path: str) -> HttpResponse:
    """The visitor's rosters, with those of its game first. `token` names the list to the play page's script."""
    rosters = keeper_of(request).rosters().filter(deleted_at=None)
    is_same_game = Q(revision__game=theirs.revision.game_id) if theirs.revision else Q(revision=None)
    rosters = rosters.order_by(Case(When(is_same_game, then=0), default=1), "-updated_at")
    page = Paginator(rosters, _ROSTERS_A_PAGE).get_page(request.GET.get("page"))
    tiles, force = list(tiles_of(page)), theirs.force
    tints = [force.faction, *(tile.force.faction for tile in tiles)]
    context = {"force": force, "token": token, "path": path, "page": page, "tiles": tiles, "tints": tints}
    return render(request, "play/choose_roster.html", context)
