"""A game's revisions, each with what it changed: for its editors, and as the public page of changes."""

from itertools import pairwise

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from catalog.content.diff import Change
from catalog.models import Game, Revision
from catalog.registry import kind_of, rules_of
from catalog.revisions import current_revision
from catalog.rules import effort
from catalog.rules.game_parts import Faction


def revision_history(
    kept: "QuerySet[Revision]", page_number: str | None
) -> "tuple[Page[int], list[tuple[Revision, list[Change]]]]":
    """A page of revisions, each with what it changed from the one kept before it."""
    page = Paginator(list(kept.values_list("number", flat=True)), 10).get_page(page_number)
    revisions: list[Revision | None] = [*kept.filter(number__lte=max(page, default=0))[:11], None]
    pairs = [(new, old) for new, old in pairwise(revisions) if new]
    found = []
    for new, old in pairs[:10]:
        effort.step()
        found.append((new, kind_of(new).changes(old.content, new.content) if old else []))
    return page, found


def public_changes(request: HttpRequest, game: Game) -> HttpResponse:
    public = game.revisions.filter(Q(is_draft=False) | Q(pk=game.current_id))
    page, history = revision_history(public, request.GET.get("page"))
    current = current_revision(game)
    about = rules_of(current)
    context = {"game": about, "tints": [Faction()], "page": page, "history": history}
    return render(request, "catalog/changes.html", context)
