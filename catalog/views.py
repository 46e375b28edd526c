"""A game's public pages. They read its newest revision, never the tables."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from catalog import summaries
from catalog.browsing import list_units
from catalog.content.diff import Change, changes
from catalog.maps import draw_map
from catalog.models import Game, Picture, Revision
from catalog.revisions import current_ruleset, with_current
from catalog.rules.choices import Choices
from catalog.rules.dice import roll_scenario
from catalog.rules.evaluate import as_they_come
from catalog.rules.ruleset import Faction, Ruleset

T = TypeVar("T")


def visible_game(request: HttpRequest, slug: str) -> Game:
    game = get_object_or_404(with_current(Game.objects.all()), slug=slug)
    if not game.is_visible_to(request.user):
        raise Http404
    return game


def _page(request: HttpRequest, template: str, ruleset: Ruleset, **context: Any) -> HttpResponse:
    tints = [*ruleset.factions.values(), Faction()]
    return render(request, f"catalog/{template}.html", {"game": ruleset, "tints": tints, **context})


def _found(things: Mapping[str, T], key: str) -> T:
    if key not in things:
        raise Http404
    return things[key]


def game_page(request: HttpRequest, slug: str, key: str = "") -> HttpResponse:
    ruleset = current_ruleset(visible_game(request, slug))
    return _page(
        request,
        "game",
        ruleset,
        faction=_found(ruleset.factions, key) if key else None,
        listing=list_units(ruleset, request.GET.dict(), Choices(), key),
        starts=summaries.starts(ruleset),
        rulings=summaries.rulings(ruleset),
        can_roll=bool(summaries.scenario_table(ruleset)),
    )


def unit_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    ruleset = current_ruleset(visible_game(request, slug))
    entry = _found(ruleset.units, key)
    groups = [(group, as_they_come(ruleset, group.options)) for group in entry.groups]
    return _page(request, "unit", ruleset, entry=entry, unit=as_they_come(ruleset, [entry])[0], groups=groups)


def scenario_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    ruleset = current_ruleset(visible_game(request, slug))
    scenario = _found(ruleset.scenarios, key)
    return _page(
        request,
        "scenario",
        ruleset,
        scenario=scenario,
        map=draw_map(scenario, ruleset.length_unit),
        limits=summaries.point_limits(ruleset, scenario),
        set_forces=summaries.set_forces(ruleset, scenario),
        rulings=summaries.rulings(ruleset, scenario),
        starts=summaries.scenario_starts(ruleset, scenario),
    )


def roll(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = current_ruleset(visible_game(request, slug))
    rolled, scenario = roll_scenario(ruleset)
    messages.info(request, f"You rolled {rolled} on {ruleset.scenario_dice}: {scenario.name}")
    return redirect("catalog:scenario", slug, scenario.key)


def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = current_ruleset(visible_game(request, slug))
    return _page(
        request,
        "rules",
        ruleset,
        weapons=summaries.weapons(ruleset),
        stats=summaries.stat_meanings(ruleset),
        limits=summaries.roster_rules(ruleset),
        scenario_table=summaries.scenario_table(ruleset),
        rulings=summaries.rulings(ruleset),
    )


def revision_history(
    kept: "QuerySet[Revision]", page_number: str | None
) -> "tuple[Page[int], list[tuple[Revision, list[Change]]]]":
    """A page of revisions, each with what it changed from the one kept before it."""
    page = Paginator(list(kept.values_list("number", flat=True)), 10).get_page(page_number)
    revisions: list[Revision | None] = [*kept.filter(number__lte=max(page, default=0))[:11], None]
    found = [(new, changes(old.content, new.content) if old else []) for new, old in pairwise(revisions) if new]
    return page, found[:10]


def changes_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = visible_game(request, slug)
    page, history = revision_history(
        game.revisions.filter(Q(is_draft=False) | Q(pk=game.current_id)), request.GET.get("page")
    )
    return _page(request, "changes", current_ruleset(game), page=page, history=history)


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, hash=name).data), content_type="image/jpeg")
