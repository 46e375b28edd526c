"""A game's public pages. They read its newest revision, never the tables."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from catalog import summaries
from catalog.browsing import list_units
from catalog.history import public_changes
from catalog.history import revision_history as revision_history
from catalog.maps import draw_map
from catalog.models import Game, Picture
from catalog.opening import current_rules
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
    rules = current_rules(visible_game(request, slug))
    if (ruleset := rules.ruleset) is None:
        context = {"game": rules, "starts": summaries.starts_of(rules), "tints": rules.factions.values()}
        return render(request, "catalog/factions.html", context)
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


def changes_page(request: HttpRequest, slug: str) -> HttpResponse:
    return public_changes(request, visible_game(request, slug))


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, hash=name).data), content_type="image/jpeg")
