"""A roster's page in its campaign, and that of each of its units."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.battles.models import State
from armybuilder.campaigns import access, overview, printouts
from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.forms.fates import FateForm
from armybuilder.campaigns.forms.fields import NameField
from armybuilder.campaigns.host import CampaignHost
from armybuilder.campaigns.ledger import individuals
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.log import latest_in
from armybuilder.campaigns.models import Warband
from armybuilder.campaigns.recording import is_founding, look_at
from armybuilder.campaigns.views.entering import enter
from armybuilder.campaigns.views.trading import gear_rows, treasury_form
from armybuilder.rosters.access import own_roster
from armybuilder.rosters.operations import note_opened
from catalog.rules.campaign_terms import ADVANCE, INJURY
from catalog.rules.errors import InputError

_BATTLES_WAITING = 5


def context_of(warband: Warband, look: LedgerLook) -> dict[str, Any]:
    force = look.force
    tints = [force.faction, *(unit.faction for unit in force.units)]
    return {"campaign": warband.campaign, "warband": warband, "force": force, "purse": force.purse, "tints": tints}


def page_of_roster(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = own_roster(request, roster_id)
    return redirect(Warband.objects.filter(roster=roster).first() or roster)


@access.for_readers_of_the_warband
def warband_page(request: HttpRequest, warband: Warband) -> HttpResponse:
    look, host = look_at(warband), CampaignHost(warband.campaign)
    is_player, is_arbitrator = access.is_player(request, warband), access.is_arbitrator(request, warband.campaign)
    context = {
        **context_of(warband, look),
        "host": host,
        "is_player": is_player,
        "may_change": is_player or is_arbitrator,
        "units": overview.individuals_in(look),
        "groups": [(None, [unit for unit in look.force.units if unit.is_of_the_army])],
        "extras": overview.extras_in(look),
        "stash": overview.stash_of(look),
        "dead": look.books.dead,
        "log": latest_in(warband.entries.all(), look.terms),
        "treasury": treasury_form(None, look) if is_arbitrator and not is_player else None,
    }
    if is_player:
        note_opened(warband.roster)
        changed = printouts.changed_units(warband, look)
        context.update(changed=changed, changed_lines=",".join(str(unit.line) for unit in changed))
        context.update(to_enter=_battles_to_enter(host, warband), voided=overview.entered_for_void_battles(warband))
        paired = host.competition.battles.filter(sides__participant=warband.participant, state=State.PAIRED)
        context["fixtures"] = [(each, overview.enemies_in(each, warband.participant)) for each in paired.with_sides()]
    else:
        context["own_tables"] = _tables_against(request, host, warband)
    return render(request, "campaigns/warband.html", context)


def _battles_to_enter(host: CampaignHost, warband: Warband) -> list[tuple[str, str]]:
    """Each with its enemies' names and its page."""
    fought = host.competition.battles.fought().filter(sides__participant=warband.participant)
    waiting = fought.exclude(pk__in=warband.entries.exclude(battle=None).values("battle")).with_sides()
    found = ((battle, host.after_battle(battle, warband.participant)) for battle in waiting[:_BATTLES_WAITING])
    return [(overview.enemies_in(battle, warband.participant), address) for battle, address in found if address]


def _tables_against(request: HttpRequest, host: CampaignHost, warband: Warband) -> list[tuple[Warband, str]]:
    own = (each for each in host.warbands.values() if access.is_player(request, each))
    return [(each, host.play_link(each.participant, warband.participant)) for each in own]


@access.for_its_player
def unit_page(request: HttpRequest, warband: Warband, line: int) -> HttpResponse:
    look = look_at(warband)
    unit = next((each for each in overview.individuals_in(look) if each.line == line), None)
    if unit is None:
        messages.error(request, str(say.NO_LONGER_THERE()))
        return redirect(warband)
    is_saving = request.method == "POST" and "do" not in request.POST
    form = FateForm(request.POST if is_saving else None, look, unit, is_after_battle=False)
    form.fields["nickname"] = NameField(label=gettext("Name"), required=False, initial=unit.nickname)
    try:
        if request.method == "POST" and not is_saving:
            enter(request, warband, partial(_do, request.POST["do"], line))
            return redirect(warband if request.POST["do"] == "dismiss" else request.path)
        if form.is_valid():
            enter(request, warband, partial(_save, form))
            return redirect(warband)
    except InputError as error:
        messages.error(request, str(error))
    context = {
        **context_of(warband, look),
        "unit": unit,
        "form": form,
        "rules": form.rules,
        "is_founding": is_founding(warband),
        "gear": gear_rows(look, overview.gear_on(look, line)),
        "injuries": overview.traits_of(look, line, INJURY),
        "advances": overview.traits_of(look, line, ADVANCE),
    }
    return render(request, "campaigns/unit.html", context)


def _save(form: FateForm, desk: Desk) -> None:
    line, nickname = form.unit.line, form.cleaned_data["nickname"]
    if nickname != form.data.get("was_called", ""):
        desk.draft.set_line(line, {"nickname": (form.data.get("was_called", ""), nickname)})
        desk.note_lines()
    individuals.enter_fate(desk, form.fate())


def _do(value: str, line: int, desk: Desk) -> None:
    match value.split(" ", 1):
        case ["dismiss"]:
            individuals.dismiss(desk, line=line)
        case ["lift", number] if number.isdecimal() and len(number) < 10:
            individuals.lift_mark(desk, number=int(number))
        case ["drop", name]:
            individuals.drop_option(desk, line=line, name=name)
        case _:
            raise InputError(gettext("That button is not one of ours. Reload the page."))
