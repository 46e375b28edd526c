"""Units compared from within a roster: its lines, and for its keeper what the builder offers too."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from armybuilder.rosters.access import army_of, readable_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import lines_of
from armybuilder.rosters.views.reading import roster_path
from catalog.pages.browsing import list_offers
from catalog.pages.comparing import Candidate, Candidates, comparison_page
from catalog.rules.force import ForceUnit
from catalog.rules.names import fold
from catalog.rules.unit_search import Search

_MOST_LINES = 200


def _offer_in(name: str) -> tuple[int, str] | None:
    """Its force's line and its key."""
    kind, _, rest = name.partition("-")
    force, _, key = rest.partition("-")
    return (int(force), key) if kind == "offer" and force.isdecimal() and len(force) < 10 else None


class RosterUnits:
    """A unit's name is `line-3`, or `offer-2-KEY` for one that could go into the force on line 2."""

    def __init__(self, roster: Roster, *, has_offers: bool) -> None:
        self._army = army_of(roster)
        self.force = force = self._army.force
        self._lines = {f"line-{line}": unit for line, unit in lines_of(roster, force) if not force.is_setting(unit)}
        self._look = self._army.own_look() if has_offers and roster.revision else None

    def unit(self, name: str) -> ForceUnit | None:
        if not (self._look and (offer := _offer_in(name))):
            return self._lines.get(name)
        into, key = self._look.usual_force(offer[0]), offer[1]
        offers = (*self._look.offers([key], into), *self._look.extra_offers())
        return next((each.unit for each in offers if each.unit.key == key), None)

    def candidates(self, asked: Mapping[str, str], chosen: list[str]) -> Candidates:
        words = Search(asked.get("q", "")[:100]).words
        lines = [
            Candidate(name, unit, gettext("In this roster"), is_line=True)
            for name, unit in self._lines.items()
            if all(word in fold(unit.title) for word in words)
        ][:_MOST_LINES]
        if self._look is None:
            return Candidates(lines)
        into = self._look.usual_force(self._force_of(chosen[0]) if chosen else 0)
        faction = self.force.faction.key if self._army.own_rules("comparing").one_faction else ""
        listing = list_offers(self._look, {name: asked.get(name, "") for name in ("q", "page")}, faction, into)
        offers = [
            Candidate(
                f"offer-{into}-{each.unit.key}", each.unit, each.heading or gettext("On offer"), remark=each.remark
            )
            for each in listing.offers
        ]
        return Candidates([*lines, *offers] if listing.page.number == 1 else offers, listing.page)

    def _force_of(self, name: str) -> int:
        if offer := _offer_in(name):
            return offer[0]
        return next((each.force for each in self._army.choices.selections if name == f"line-{each.line}"), 0)


def compare_units(request: HttpRequest, **which: str) -> HttpResponse:
    roster, is_owner = readable_roster(request, **which), "roster_id" in which
    source = RosterUnits(roster, has_offers=is_owner)
    back = roster_path(roster, is_owner=is_owner)
    if is_owner and not _offer_in(next(iter(request.GET.getlist("unit")), "")):
        back += "?tab=list"
    return comparison_page(request, source, back=back, back_label=source.force.title)
