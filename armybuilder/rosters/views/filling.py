"""Spend what is left: the page of suggestions. Taking one is an edit like any other."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import army_of, own_roster


def spend_the_rest(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = own_roster(request, roster_id)
    army = army_of(roster)
    spend(request, "long-fill" if army.rules and army.rules.opens_by_faction else "fill")
    result, limit = army.own_filling().suggest(army.choices), army.force.limit or 0
    suggestions = [(each, limit - each.total, "fill " + "\n".join(each.codes)) for each in result.found]
    context = {"roster": roster, "force": army.force, "suggestions": suggestions, "tints": [army.force.faction]}
    return render(request, "rosters/fill.html", {**context, "reason": result.reason, "caveat": result.caveat})
