"""The builder's list of what can be added: the force that it goes into, the search, and the offers."""

import zlib
from itertools import groupby
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from armybuilder.exchange.lists import ArmyList
from catalog.pages.browsing import list_offers
from catalog.rules.force import ForceUnit
from catalog.rules.numbers import ZERO
from catalog.rules.protocol import anchor_of

_ASKED = ("q", "faction", "keyword", "sort", "page", "peek", "forces")
_KINDS_IN_VIEW = 3


def whole_number(request: HttpRequest, name: str) -> int:
    given = request.GET.get(name, "")[:9]
    return int(given) if given.isdecimal() else 0


def catalog_context(request: HttpRequest, army: ArmyList) -> dict[str, Any]:
    rules, look, force = army.own_rules("editing"), army.own_look(), army.force
    own_faction = force.faction.key if rules.one_faction else ""
    into = look.usual_force(whole_number(request, "force"))
    listing = list_offers(look, request.GET.dict(), own_faction, into)
    found, left = (*listing.offers, *look.extra_offers()), force.left
    offers = [
        (each.unit, each.count, each.is_full or (left is not None and (each.unit.cost or ZERO) > max(left, ZERO)))
        for each in found
    ]
    headings = [each.heading for each in found]
    counters = {
        heading.counter.name: heading.counter
        for section in (look.sections() if any(headings) else ())
        for heading in section.headings
        if section.line == into
    }
    return {
        "listing": listing,
        "offers": offers,
        "headings": headings,
        "tallies": {each.unit.key: each.tally for each in found if each.count},
        "full": sorted(each.unit.key for each in found if each.is_full),
        "counters": {anchor_of(into, name): str(counters.get(name, "")) for name in dict.fromkeys(headings) if name},
        "game": rules,
        "force": force,
        "look": look,
        "into": into,
        "own_faction": own_faction,
        "editors_changes": army.revision and army.revision.game.presentation,
    }


def _changed_values(unit: ForceUnit) -> list[str]:
    return [stat.value for profile in unit.profiles for stat in profile.stats if stat.usual]


def catalog_digest(request: HttpRequest, context: dict[str, Any]) -> str:
    """Of all that `catalog_regions` shows beyond the roster's settings, less the marks that every answer carries."""
    units, peek = [unit for unit, _, _ in context["offers"]], request.GET.get("peek")
    has_effects = context["game"].has_effects
    sources = (
        [request.GET.get(name, "") for name in _ASKED],
        get_language(),
        context["editors_changes"],
        context["into"],
        context["headings"],
        " ".join(f"{unit.key} {unit.cost!s} {has_effects and _changed_values(unit)}" for unit in units),
        [unit for unit in units if unit.key == peek],
        [(unit.key, unit.picks) for unit in context["force"].units if not unit.is_unit],
        request.GET.get("forces") and context["force"].models,
    )
    return f"{zlib.crc32(repr(sources).encode()):x}"


def catalog_regions(request: HttpRequest, context: dict[str, Any]) -> dict[str, str]:
    into, groups = context["into"], []
    for name, pairs in groupby(zip(context["headings"], context["offers"], strict=True), key=lambda pair: pair[0]):
        anchor = anchor_of(into, name)
        rows = [(unit, context["tallies"].get(unit.key, 0), no_room) for _, (unit, _, no_room) in pairs]
        groups.append((name, anchor, context["counters"].get(anchor, ""), rows))
    offers = render_to_string("rosters/offers.html", {**context, "groups": groups}, request)
    return {
        "places": _places(request, context) if context["game"].has_forces else "",
        "search": render_to_string(
            "parts/unit_search.html", {**context, "is_faction_fixed": context["game"].has_forces}
        ),
        "offers": " ".join(offers.split()),
    }


def _places(request: HttpRequest, context: dict[str, Any]) -> str:
    """`forces` in the address opens the list of all the forces that can be added, for the faction that it names."""
    look, wanted = context["look"], request.GET.get("forces", "")
    faction = wanted if wanted in context["game"].factions else ""
    sections = [section for section in look.sections() if not section.is_lost]
    kinds = look.force_kinds(faction)
    names = {section.line: section.name for section in sections}
    parents = [(names.get(line, ""), list(own)) for line, own in groupby(kinds, key=lambda kind: kind.parent)]
    first = sections[0].line if sections else 0
    quick = [kind for kind in kinds if kind.parent == first and not kind.is_full][:_KINDS_IN_VIEW]
    places = {"sections": sections, "parents": parents, "quick": quick, "wanted": wanted, "ally": faction}
    if sum(not section.depth for section in sections) == 1 and not context["force"].models and not faction:
        places["other_kinds"] = [kind for kind in kinds if not kind.parent and kind.name != sections[0].name]
    return render_to_string("rosters/places.html", {**context, **places})
