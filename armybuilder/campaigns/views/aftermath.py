"""The one page after a battle: income, experience and injuries for the whole roster."""

from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.battles.models import Battle
from armybuilder.campaigns import access, overview
from armybuilder.campaigns.forms.fates import FateForm, SpoilsForm
from armybuilder.campaigns.host import CampaignHost
from armybuilder.campaigns.ledger.aftermath import Aftermath, enter_aftermath
from armybuilder.campaigns.models import Warband
from armybuilder.campaigns.recording import look_at
from armybuilder.campaigns.views.entering import enter
from armybuilder.campaigns.views.warbands import context_of
from catalog.rules.errors import InputError


@dataclass(frozen=True)
class UnitRow:
    form: FateForm
    fallen: int  # of its models, as Play counted them


@access.for_its_player
def after_battle(request: HttpRequest, warband: Warband, battle_id: str) -> HttpResponse:
    own = warband.campaign.competition.battles.filter(sides__participant=warband.participant)
    battle = own.with_sides().filter(public_id=battle_id).first()
    if battle is None or not CampaignHost(warband.campaign).after_battle(battle, warband.participant):
        messages.info(request, _why_not(warband, battle))
        return redirect(warband)
    look, data = look_at(warband), request.POST if request.method == "POST" else None
    side, enemy = battle.side_of(warband.participant), overview.enemies_in(battle, warband.participant)
    assert side
    spoils = SpoilsForm(data, look.terms, overview.extras_in(look))
    forms = [FateForm(data, look, unit, is_after_battle=True) for unit in overview.individuals_in(look)]
    if data is not None and not any(form.errors for form in (spoils, *forms)):
        aftermath = Aftermath(enemy, spoils.amounts(), [form.fate() for form in forms], spoils.used_up())
        try:
            enter(request, warband, partial(enter_aftermath, aftermath=aftermath), battle)
        except InputError as error:
            spoils.add_error(None, str(error))
        else:
            return redirect(warband)
    rows = [UnitRow(form, side.fallen.get(str(form.unit.line), 0)) for form in forms]
    context = {
        **context_of(warband, look),
        "battle": battle,
        "side": side,
        "enemy": enemy,
        "spoils": spoils,
        "rows": sorted(rows, key=lambda row: not row.fallen),
        "rules": {name: text for form in forms for name, text in form.rules.items()},
        "voided": overview.entered_for_void_battles(warband),
        "for_all": next((name for name in look.terms.kept.tallies[:1] if not look.terms.is_summed(name)), ""),
        "has_errors": any(form.errors for form in (spoils, *forms)),
    }
    return render(request, "campaigns/after_battle.html", context)


def _why_not(warband: Warband, battle: Battle | None) -> str:
    if battle and warband.entries.filter(battle=battle).exists():
        return gettext("That battle has been entered already. To put something right, reverse it in the log.")
    return gettext("That battle has no result, or has been taken back, so there is nothing to enter for it.")
