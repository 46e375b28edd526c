"""The page of one line's house rules, and the page that adds a unit of the player's own."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, own_roster
from armybuilder.rosters.house_edits import AddOwnUnit, ChangedElsewhere, SetHouseRules
from armybuilder.rosters.house_form import NEW_UNIT, HouseForm, house_in
from armybuilder.rosters.views.comparing_units import RosterUnits
from catalog.house.keys import OWN_UNIT
from catalog.house.starting import own_unit_like
from catalog.registry import rules_of
from catalog.rules.choices import Selection
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import ForceUnit
from catalog.rules.house_lines import HouseLine
from catalog.rules.sentences import all_of


class _Page:
    def __init__(self, request: HttpRequest, roster_id: str) -> None:
        self.request, self.roster = request, own_roster(request, roster_id)
        if self.roster.revision is None:
            raise InputError(gettext("A roster from another builder takes no house rules. Rebuild it here first."))
        self.is_sent = "shown" in request.POST
        self.rules, self.army = rules_of(self.roster.revision), army_of(self.roster)
        self.shape = self.rules.shape(self.army.choices.faction)

    def form(self, data: QueryDict | None, start: HouseLine, shown: HouseLine, usual: ForceUnit | None) -> HouseForm:
        force = self.army.force
        currency = None if force.total is None else force.currency
        return HouseForm(data, start=start, shown=shown, shape=self.shape, usual=usual, currency=currency)

    def usual(self, chosen: Selection) -> ForceUnit | None:
        if chosen.key == OWN_UNIT:
            return None
        if not chosen.changes.house:
            return self.army.force.unit_on(chosen.line)
        plain, choices = replace(chosen, changes=replace(chosen.changes, house=None)), self.army.choices
        lines = tuple(plain if each is chosen else each for each in choices.selections)
        return self.rules.evaluate(replace(choices, selections=lines)).unit_on(chosen.line)

    def show(self, form: HouseForm, refusal: InputError | None = None, **more: Any) -> HttpResponse:
        force = self.army.force
        context = {"roster": self.roster, "force": force, "tints": [force.faction], "form": form, "refusal": refusal}
        status = 409 if isinstance(refusal, Conflict) else 400 if refusal or form.errors else 200
        return render(self.request, "rosters/house/page.html", {**context, **more}, status=status)

    def saved(self, line: int) -> HttpResponse:
        if "stay" in self.request.POST or "drop" in self.request.POST:
            messages.success(self.request, gettext("Saved."))
            return redirect("rosters:house-rules", self.roster.public_id, line)
        return redirect(f"{self.roster.get_absolute_url()}?tab=list&open={line}#line-{line}")


def house_rules(request: HttpRequest, roster_id: str, line: int) -> HttpResponse:
    page = _Page(request, roster_id)
    unit = page.army.force.unit_on(line) if line else None
    chosen = next((each for each in page.army.choices.selections if each.line == line), None)
    if not (unit and chosen):
        return _without_its_line(page)
    usual, now = page.usual(chosen), chosen.changes.house or HouseLine()
    about: dict[str, Any] = {"unit": unit, "just_one": request.POST.get("copies") == "one"}
    if not page.is_sent:
        return page.show(page.form(None, now, now, usual), **about)
    form = page.form(request.POST, house_in(request.POST, "start"), house_in(request.POST, "shown"), usual)
    if not form.is_valid():
        return page.show(form, **about)
    edit = SetHouseRules(line, form.shown, form.typed, just_one=request.POST.get("copies") == "one")
    try:
        operations.edit_roster(page.roster, edit=edit)
    except ChangedElsewhere as clash:
        return page.show(page.form(None, clash.wanted, clash.now, usual), clash, **about)
    except InputError as error:
        return page.show(form, error, **about)
    return page.saved(line)


def _without_its_line(page: _Page) -> HttpResponse:
    """What was typed stays in the form, for when the line is back."""
    request = page.request
    if not page.is_sent:
        messages.error(request, gettext("That line is not in the roster now."))
        return redirect(f"{page.roster.get_absolute_url()}?tab=list")
    form = page.form(request.POST, house_in(request.POST, "start"), house_in(request.POST, "shown"), None)
    if form.start.unit:
        return page.show(form, Conflict(gettext("This unit was removed. You can add it again.")), is_new=True)
    problem = gettext(
        "This line was removed, perhaps on another device, so nothing was saved. "
        "Bring it back with Undo in another tab, and then save again."
    )
    return page.show(form, Conflict(problem))


def own_unit(request: HttpRequest, roster_id: str) -> HttpResponse:
    page = _Page(request, roster_id)
    if not page.is_sent:
        return _new_unit_page(page)
    given = request.POST.get("force", "")[:9]
    into = int(given) if given.isdecimal() else 0
    about = {"is_new": True, **_forces(page.army, into)}
    start = house_in(request.POST, "start")
    start = start if start.unit else NEW_UNIT
    if "q" in request.POST:
        about.update(_candidates(page, request.POST["q"]))
    if _is_a_search(request.POST):
        unsent = page.form(None, start, start, None)
        unsent.initial = request.POST.dict()
        return page.show(unsent, is_searching=True, **about)
    form = page.form(request.POST, start, start, None)
    if not form.is_valid():
        return page.show(form, **about)
    if "drop" in request.POST:  # nothing is stored yet, so only the form loses that row
        return page.show(page.form(None, form.typed, form.typed, None), **about)
    edit = AddOwnUnit(form.typed, into)
    try:
        operations.edit_roster(page.roster, edit=edit)
    except InputError as error:
        return page.show(form, error, **about)
    return page.saved(edit.line)


def _is_a_search(sent: QueryDict) -> bool:
    """Enter presses the same button from every field, so it searches only where there are new words to search for."""
    return "search" in sent or ("enter" in sent and sent.get("q", "") != sent.get("searched", ""))


def _candidates(page: _Page, query: str) -> dict[str, Any]:
    found = RosterUnits(page.roster, has_offers=True).candidates({"q": query}, [])
    units = [each for each in found.found if each.unit.is_unit]
    has_more = found.page and found.page.has_next()
    return {"can_start_from": True, "query": query, "candidates": units, "has_more": has_more}


def _forces(army: ArmyList, wanted: int) -> dict[str, Any]:
    look = army.own_look()
    sections = [each for each in look.sections() if each.line and not each.is_lost]
    return {"forces": sections if len(sections) > 1 else [], "into": look.usual_force(wanted)}


def _new_unit_page(page: _Page) -> HttpResponse:
    asked, source = page.request.GET, RosterUnits(page.roster, has_offers=True)
    about: dict[str, Any] = {"is_new": True, **_forces(page.army, 0)}
    if original := source.unit(asked.get("from", "")):
        start, lacking = own_unit_like(original, page.shape)
        about.update(original=original, lacking=all_of(lacking) if lacking else "")
    else:
        start = NEW_UNIT
        about.update(_candidates(page, asked.get("q", "")), is_searching="q" in asked)
    return page.show(page.form(None, start, start, None), **about)
