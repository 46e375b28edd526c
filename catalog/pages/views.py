"""A game's public pages. They read its newest revision, never the tables."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control

from catalog.artwork.maps import draw_map
from catalog.artwork.pictures import media_type_of
from catalog.house.reference_cards import cards_of_game
from catalog.models import Game, Picture
from catalog.pages.armoury import weapon_tables
from catalog.pages.faction_units import armoury_of, list_faction, options_of, unit_of
from catalog.pages.game_index import families, shortened
from catalog.pages.history import public_changes
from catalog.revisions import current_revision, current_rules, with_current
from catalog.rules.choices import Choices
from catalog.rules.game_parts import Faction
from catalog.rules.protocol import Rules
from catalog.rules.sentences import any_of
from catalog.rules.starts import faction_start
from catalog.signals import opening_faction

T = TypeVar("T")


def visible_game(request: HttpRequest, slug: str) -> Game:
    game = get_object_or_404(with_current(Game.objects.all()), slug=slug)
    if not game.is_visible_to(request.user):
        raise Http404
    return game


def announce_opening(request: HttpRequest, rules: Rules) -> None:
    """Before a public page reads a faction."""
    if rules.opens_by_faction:
        opening_faction.send(None, request=request)


def _needed(ability: T | None) -> T:
    """A game that lacks it has no such page."""
    if ability is None:
        raise Http404
    return ability


def _page(request: HttpRequest, template: str, game: Rules, **context: Any) -> HttpResponse:
    tints = [*game.factions.values(), Faction()]
    return render(request, f"catalog/{template}.html", {"game": game, "tints": tints, **context})


def _found(things: Mapping[str, T], key: str) -> T:
    if key not in things:
        raise Http404
    return things[key]


def game_page(request: HttpRequest, slug: str, key: str = "") -> HttpResponse:
    game = visible_game(request, slug)
    if game.is_pack:
        return redirect("rosters:pack", slug)
    rules = current_rules(game)
    if rules.unit_list is None:
        return _faction_page(request, game, rules, key) if key else _factions(request, rules, is_browsing=False)
    return _page(
        request,
        "game",
        rules,
        faction=_found(rules.factions, key) if key else None,
        listing=list_faction(current_revision(game), key, request.GET.dict()),
        cards=cards_of_game(rules, rules.factions.get(key)),
        starts=rules.starts(),
        rulings=rules.reference.rulings() if rules.reference else (),
        can_roll=bool(rules.scenarios and rules.scenarios.table()),
    )


def factions_page(request: HttpRequest, slug: str) -> HttpResponse:
    rules = current_rules(visible_game(request, slug))
    return redirect("catalog:game", slug) if rules.unit_list else _factions(request, rules, is_browsing=True)


def _factions(request: HttpRequest, rules: Rules, *, is_browsing: bool) -> HttpResponse:
    query, starts = request.GET.get("q", "").strip()[:100], rules.starts()
    found = families(starts, query)
    return _page(request, "factions", rules, starts=starts, families=found, query=query, is_browsing=is_browsing)


def _faction_page(request: HttpRequest, game: Game, rules: Rules, key: str) -> HttpResponse:
    start = shortened(faction_start(_found(rules.factions, key)))
    announce_opening(request, rules)
    listing = list_faction(current_revision(game), key, request.GET.dict())
    return _page(request, "faction", rules, faction=start.faction, start=start, listing=listing)


def faction_unit_page(request: HttpRequest, slug: str, faction: str, key: str) -> HttpResponse:
    game = visible_game(request, slug)
    rules, revision = current_rules(game), current_revision(game)
    if rules.unit_list:
        return unit_page(request, slug, key)
    start = shortened(faction_start(_found(rules.factions, faction)))
    announce_opening(request, rules)
    if (unit := unit_of(revision, faction, key)) is None:
        raise Http404
    options = [group for group in options_of(revision, faction, key) if group.has_choices]
    armoury = weapon_tables(armoury_of(revision, faction, key), rules.currency)
    return _page(
        request, "unit", rules, faction=start.faction, start=start, unit=unit, options=options, armoury=armoury
    )


def unit_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    rules = current_rules(visible_game(request, slug))
    listed = _needed(rules.unit_list)
    if key not in listed.keys_of(""):
        raise Http404
    unit, groups = listed.as_they_come([key])[0], listed.groups_of(key)
    armoury = weapon_tables(rules.look(Choices()).armoury(key), rules.currency)
    context = {"entry": listed.by_key[key], "unit": unit, "groups": groups, "armoury": armoury}
    context["only_for"] = any_of([each.name for each in listed.factions_of(key)])
    return _page(request, "unit", rules, faction=unit.faction, **context)


def scenario_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    rules = current_rules(visible_game(request, slug))
    scenarios = _needed(rules.scenarios)
    scenario = _found(scenarios.by_key, key)
    return _page(
        request,
        "scenario",
        rules,
        scenario=scenario,
        map=draw_map(scenario, scenarios.length_unit),
        starts=scenarios.starts(scenario),
        **vars(scenarios.briefing(scenario)),
    )


def roll(request: HttpRequest, slug: str) -> HttpResponse:
    scenarios = _needed(current_rules(visible_game(request, slug)).scenarios)
    rolled, scenario = scenarios.roll()
    news = gettext("You rolled %(roll)s on %(dice)s: %(scenario)s")
    messages.info(request, news % {"roll": rolled, "dice": scenarios.dice, "scenario": scenario.name})
    return redirect("catalog:scenario", slug, scenario.key)


def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    rules = current_rules(visible_game(request, slug))
    reference = _needed(rules.reference)
    return _page(
        request,
        "rules",
        rules,
        sections=reference.sections,
        weapons=reference.weapons(),
        stats=reference.stat_meanings(),
        limits=reference.roster_rules(),
        scenario_table=rules.scenarios.table() if rules.scenarios else (),
        rulings=reference.rulings(),
    )


def changes_page(request: HttpRequest, slug: str) -> HttpResponse:
    return public_changes(request, visible_game(request, slug))


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    data = bytes(get_object_or_404(Picture, hash=name).data)
    return HttpResponse(data, content_type=media_type_of(data))
