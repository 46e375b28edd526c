"""Some of a player's rosters go in; one page of them comes out, searched and in order, for any page that lists them."""

from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import OrderBy, Q, QuerySet
from django.http import HttpRequest

from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster
from armybuilder.rosters.tiles import tiles_of
from armybuilder.rosters.variants import in_families

_PAGE_SIZE = 20


def query_of(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:100]


def shelf_context(request: HttpRequest, rosters: QuerySet[Roster], *first_by: OrderBy) -> dict[str, Any]:
    """`first_by` are orderings that come before the usual one."""
    query = query_of(request)
    for word in query.casefold().split():
        rosters = rosters.filter(Q(search_text__contains=word) | Q(folder__folded_name__contains=word))
    in_order = in_families(rosters.select_related("folder"), *first_by)
    page = Paginator(in_order, _PAGE_SIZE).get_page(request.GET.get("page"))
    if page:
        operations.note_opened(page[0])
    tiles = list(tiles_of(page))
    titles = {tile.roster.pk: tile.force.title for tile in tiles}
    tiles = [replace(tile, original=titles.get(tile.roster.original_id or 0, "")) for tile in tiles]
    return {"page": page, "tiles": tiles, "query": query, "tints": [tile.force.faction for tile in tiles]}
