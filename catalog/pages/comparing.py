"""The page on which units are chosen and compared, and its form for a game's public pages.

The address names each unit with a `unit` parameter. Only the page's `Source` reads those.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Protocol

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from catalog.models import Revision
from catalog.pages.faction_units import list_faction, unit_of
from catalog.pages.unit_comparison import LETTERS, compare_units
from catalog.pages.views import visible_game
from catalog.registry import rules_of
from catalog.revisions import current_revision
from catalog.rules.force import Force, ForceUnit
from catalog.signals import opening_faction

_LONGEST_NAME = 500


@dataclass(frozen=True)
class Candidate:
    name: str
    unit: ForceUnit
    heading: str = ""
    is_line: bool = False
    remark: str = ""  # which tells twins apart


@dataclass(frozen=True)
class Candidates:
    """`factions` are the others whose units can be asked for, by key."""

    found: list[Candidate]
    page: "Page[str] | None" = None
    faction: str = ""
    factions: Mapping[str, str] = field(default_factory=dict)


class Source(Protocol):
    force: Force

    def unit(self, name: str) -> ForceUnit | None: ...
    def candidates(self, asked: Mapping[str, str], chosen: list[str]) -> Candidates: ...


def _address(names: list[str], **more: str) -> str:
    return "?" + urlencode({"unit": names, **more}, doseq=True)


def comparison_page(request: HttpRequest, source: Source, *, back: str, back_label: str) -> HttpResponse:
    asked = list(dict.fromkeys(name[:_LONGEST_NAME] for name in request.GET.getlist("unit")))[: len(LETTERS)]
    chosen = {name: unit for name in asked if (unit := source.unit(name))}
    names, units = list(chosen), list(chosen.values())
    # The third is looked for only when asked, since most comparisons are of two.
    is_choosing = len(names) < 2 or (len(names) < len(LETTERS) and "more" in request.GET)
    context = {
        "columns": [
            (letter, unit, _address([other for other in names if other != name]))
            for letter, (name, unit) in zip(LETTERS, chosen.items(), strict=False)
        ],
        "names": names,
        "has_lost": len(names) < len(asked),
        "found": compare_units(units, source.force) if len(units) > 1 and not is_choosing else None,
        "one_more": _address(names, more="yes") if len(names) < len(LETTERS) else "",
        "as_chosen": _address(names),
        "currency": source.force.currency,
        "back": back,
        "back_label": back_label,
        "tints": [source.force.faction, *(unit.faction for unit in units)],
        "faction": units[0].faction if units else source.force.faction,
        **(_choosing(request, source, names, units) if is_choosing else {}),
    }
    response = render(request, "catalog/compare.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _choosing(request: HttpRequest, source: Source, names: list[str], units: list[ForceUnit]) -> dict[str, Any]:
    candidates = source.candidates(request.GET.dict(), names)
    others = (each for each in candidates.found if each.name not in names)
    groups = [
        (heading, [(each, _address([*names, each.name])) for each in members])
        for heading, members in groupby(others, key=lambda each: each.heading)
    ]
    # A unit is mostly weighed against others for the same place in a roster.
    groups.sort(key=lambda group: not (group[1][0][0].is_line or (units and group[0] == units[0].role)))
    return {"candidates": candidates, "groups": groups, "query": request.GET.get("q", "").strip()[:100]}


class _PublicUnits:
    """A unit's name is its faction's key, a slash and its own key. Keys may hold slashes too."""

    def __init__(self, revision: Revision) -> None:
        self._revision, self._rules = revision, rules_of(revision)
        rules = self._rules
        self.force = Force(
            "", rules.slug, rules.title, "", (), currency=rules.currency, datasheets=rules.has_datasheets
        )

    def _faction_in(self, name: str) -> str | None:
        return max((key for key in self._rules.factions if name.startswith(f"{key}/")), key=len, default=None)

    def unit(self, name: str) -> ForceUnit | None:
        if listed := self._rules.unit_list:
            return listed.as_they_come([name])[0] if name in listed.keys_of("") else None
        faction = self._faction_in(name)
        return unit_of(self._revision, faction, name.removeprefix(f"{faction}/")) if faction else None

    def candidates(self, asked: Mapping[str, str], chosen: list[str]) -> Candidates:
        search = {name: asked.get(name, "") for name in ("q", "page")}
        if self._rules.unit_list:
            listing = list_faction(self._revision, "", search)
            return Candidates([Candidate(unit.key, unit, unit.faction.name) for unit in listing.units], listing.page)
        factions = {key: each.name for key, each in self._rules.factions.items()}
        wanted = (asked.get("faction"), *map(self._faction_in, reversed(chosen)))
        faction = next((key for key in wanted if key and key in factions), "")
        if not faction:
            return Candidates([], factions=factions)
        listing = list_faction(self._revision, faction, search)
        found = [
            Candidate(f"{faction}/{each.unit.key}", each.unit, each.heading, remark=each.remark)
            for each in listing.offers
        ]
        return Candidates(found, listing.page, faction, factions)


def compare_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = visible_game(request, slug)
    # Its pairs are endless, so in any game each counts as browsing.
    opening_faction.send(None, request=request)
    source = _PublicUnits(current_revision(game))
    back = reverse("catalog:factions", args=[slug])
    return comparison_page(request, source, back=back, back_label=source.force.game_title)
