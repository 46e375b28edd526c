"""The builder's list of what can be added: the force that it goes into, the search, and the offers."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any
from urllib.parse import unquote, urlencode

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from armybuilder.exchange.lists import ArmyList
from armybuilder.hosting.errors import wants_json
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import choices_before
from catalog.pages.armoury import WeaponTables, weapon_tables
from catalog.pages.browsing import list_offers
from catalog.rules.force import ForceUnit
from catalog.rules.numbers import ZERO
from catalog.rules.protocol import ForceSection, Heading, anchor_of

_ASKED = ("q", "faction", "keyword", "sort", "page", "peek", "forces", "shelf")
_KEPT_BY_A_PEEK = ("q", "faction", "keyword", "sort", "page", "shelf")
_FEWEST_TO_JUMP = 13  # offers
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
        (each.unit, each.count, each.is_full or (left is not None and each.price > max(left, ZERO))) for each in found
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
        "remarks": {each.unit.key: each.remark for each in found if each.remark},
        "leaders": _leaders(look.sections()) if rules.has_forces else {},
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


def _leaders(sections: Sequence[ForceSection]) -> dict[int, Heading]:
    """The heading of each inner force that must hold just one unit, as a regiment's holds its leader."""
    found: dict[int, Heading] = {}
    for section in sections:
        only_ones = [heading for heading in section.headings if heading.counter.least == heading.counter.most == 1]
        if section.depth and len(only_ones) == 1:
            found[section.line] = only_ones[0]
    return found


def _name_under(heading: Heading | None) -> str:
    return heading.lines[0].unit.name if heading and heading.lines else ""


def _changed_values(unit: ForceUnit, has_effects: bool) -> list[str]:
    """A pack may have effects, whatever its game."""
    if not (has_effects or unit.house_mark):
        return []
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
        context["remarks"],
        (context["listing"].shelves, context["listing"].withheld),
        list(map(_name_under, context["leaders"].values())),
        " ".join(f"{unit.key} {unit.cost!s} {_changed_values(unit, has_effects)}" for unit in units),
        [unit for unit in units if unit.key == peek],
        [(unit.key, unit.picks) for unit in context["force"].units if not unit.is_unit],
        request.GET.get("forces") and context["force"].models,
    )
    return f"{zlib.crc32(repr(sources).encode()):x}"


def catalog_regions(request: HttpRequest, context: dict[str, Any]) -> dict[str, str]:
    into, groups = context["into"], []
    for name, pairs in groupby(zip(context["headings"], context["offers"], strict=True), key=lambda pair: pair[0]):
        anchor = anchor_of(into, name)
        rows = [_row(unit, no_room, name, context) for _, (unit, _, no_room) in pairs]
        groups.append((name, anchor, context["counters"].get(anchor, ""), rows))
    kept = {name: request.GET[name] for name in _KEPT_BY_A_PEEK if request.GET.get(name)}
    shown = {
        "groups": groups,
        "has_jumps": len(groups) > 2 and len(context["offers"]) >= _FEWEST_TO_JUMP,
        "here": urlencode({"tab": "units", "force": into, **kept}),
        "armoury": _armoury(request, context),
    }
    offers = render_to_string("rosters/offers.html", {**context, **shown}, request)
    return {
        "places": _places(request, context) if context["game"].has_forces else "",
        "search": render_to_string(
            "parts/unit_search.html", {**context, "is_faction_fixed": context["game"].has_forces}
        ),
        "offers": " ".join(offers.split()),
    }


def _row(unit: ForceUnit, no_room: bool, heading: str, context: dict[str, Any]) -> tuple[object, ...]:
    """The last is its buttons' name for it, so that a screen reader tells twins apart too."""
    remark = context["remarks"].get(unit.key, "")
    if remark and remark == heading:
        remark = gettext("Taken as %(heading)s") % {"heading": heading}
    label = f"{unit.name} ({remark})" if remark else unit.name
    return unit, context["tallies"].get(unit.key, 0), no_room, remark, label


def _armoury(request: HttpRequest, context: dict[str, Any]) -> WeaponTables | None:
    key = request.GET.get("peek")
    if not any(unit.key == key for unit, _, _ in context["offers"]):
        return None
    return weapon_tables(context["look"].armoury(key, context["into"]), context["force"].currency)


def added_region(request: HttpRequest, roster: Roster, army: ArmyList) -> str:
    """A link to the options of the unit that was just added. Without the script, the last change tells which."""
    verb, key, *_ = [*request.POST.get("do", "").split(), "", ""]
    is_live = wants_json(request)
    if is_live and verb != "add":
        return ""
    lines = (line for section in army.own_look().sections() for heading in section.headings for line in heading.lines)
    wanted = [line for line in lines if not is_live or line.unit.key == unquote(key)]
    if len(wanted) > 1:
        grown = _lines_grown(roster, army)
        wanted = [line for line in wanted if line.unit.line in grown]
    newest = max(wanted, key=lambda line: line.unit.line, default=None)
    if newest is None or not newest.has_options:
        return ""
    link = _link_to_options(newest.unit.line, newest.unit.name, get_language())
    return link if is_live else f"<noscript>{link}</noscript>"


def _lines_grown(roster: Roster, army: ArmyList) -> set[int]:
    """Those that the last change made, or put a copy on."""
    before = choices_before(roster)
    if before is None:
        return set()
    counts = {each.line: each.count for each in before.selections}
    return {each.line for each in army.choices.selections if each.count > counts.get(each.line, 0)}


@lru_cache(maxsize=1024)
def _link_to_options(line: int, name: str, language: str) -> str:
    return render_to_string("rosters/added.html", {"line": line, "name": name})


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
    leaders = context["leaders"]
    leading = leaders.get(context["into"])
    rows = zip(context["headings"], context["offers"], strict=True)
    headings = {heading for heading, (unit, _, _) in rows if not unit.house_mark}
    places = {
        "sections": sections,
        "tabs": [(section, _name_under(leaders.get(section.line))) for section in sections],
        "parents": parents,
        "quick": quick,
        "wanted": wanted,
        "ally": faction,
        "allies": [shelf for shelf in context["listing"].shelves if shelf.is_ally],
        "leader": _name_under(leading),
        "leader_wanted": leading.counter.name if leading and headings == {leading.counter.name} else "",
    }
    if sum(not section.depth for section in sections) == 1 and not context["force"].models and not faction:
        places["other_kinds"] = [kind for kind in kinds if not kind.parent and kind.name != sections[0].name]
    return render_to_string("rosters/places.html", {**context, **places})
