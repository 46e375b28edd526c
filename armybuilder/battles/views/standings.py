"""The table, as a page and for a projector."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.battles import access
from armybuilder.battles.cards import table_of, tie_breaks_of
from armybuilder.battles.downloads import places_by_name
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import State
from armybuilder.battles.rounds import latest_round
from armybuilder.battles.views.rounds import battles_in
from armybuilder.rosters.access import Keeper, keeper_of

_ROWS_A_PAGE = 100
# A projector's screen holds panes side by side: a few in large type, or for a large field more in smaller.
_ROOMY, _CROWDED = (2, 12), (3, 17)
_MOST_IN_LARGE_TYPE = 48


@require_safe
def standings(request: HttpRequest, host: Host) -> HttpResponse:
    rows = table_of(host, keeper_of(request))
    own_page = next((place // _ROWS_A_PAGE + 1 for place, row in enumerate(rows) if row.is_own), 1)
    context = {
        "host": host,
        "page": Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page", own_page)),
        "tie_breaks": tie_breaks_of(host),
        "latest": latest_round(host.competition),
        "is_provisional": any(row.standing.is_provisional for row in rows),
        "disputed": host.competition.battles.filter(state=State.DISPUTED).count(),
        "is_organiser": access.is_organiser(request, host),
    }
    return render(request, "battles/standings.html", context)


@require_safe
def projector(request: HttpRequest, host: Host) -> HttpResponse:
    latest, rows, only = latest_round(host.competition), table_of(host, Keeper()), request.GET.get("show", "")
    battles = battles_in(latest) if latest else []
    is_crowded = len(rows) > _MOST_IN_LARGE_TYPE
    across, down = _CROWDED if is_crowded else _ROOMY
    panes = []
    if only != "standings":
        places = places_by_name(battles)
        tables = [place for place in places if place[0] == place[1].all_sides[0]]
        # On one pane a player sees their name at a glance. On several they need the alphabet.
        by_table = sorted(tables, key=lambda place: battles.index(place[1]))
        panes += _panes("pairings", by_table if len(tables) <= down else places, down)
    if only != "pairings":
        panes += _panes("standings", rows, down)
    context = {
        "host": host,
        "latest": latest,
        "missing": sum(battle.state in (State.PAIRED, State.DISPUTED) for battle in battles),
        "screens": [panes[start : start + across] for start in range(0, len(panes), across)],
        "is_crowded": is_crowded,
        "tie_break": next(iter(tie_breaks_of(host)), None),
        "only": only,
    }
    return render(request, "battles/projector.html", context)


def _panes(kind: str, rows: Sequence[Any], most: int) -> list[tuple[str, Sequence[Any]]]:
    """As few as hold the rows, and evenly filled."""
    size = ceil(len(rows) / ceil(len(rows) / most)) if rows else 1
    return [(kind, rows[start : start + size]) for start in range(0, len(rows), size)]
