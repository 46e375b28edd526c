"""The organiser's word on a battle, the scoring, and who still plays."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from armybuilder.battles import access, participants, reporting
from armybuilder.battles.cards import BattleCard
from armybuilder.battles.forms import ScoringForm
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Competition, Participant, State
from armybuilder.battles.views.reports import battle_page
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from catalog.rules.errors import InputError


def _back_from(host: Host, battle: Battle) -> HttpResponse:
    """To its place in its round, where the next slip is entered."""
    if not battle.round:
        return redirect(host.path)
    return redirect(f"{access.round_path(host, battle.round.number)}#table-{battle.table}")


@require_POST
@access.for_the_organiser
@access.with_battle
def correct(request: HttpRequest, host: Host, battle: Battle) -> HttpResponse:
    card = BattleCard(host, battle, keeper_of(request))
    form = card.organisers_form(request.POST)
    if not form.is_valid():
        return battle_page(request, card, organisers_form=form)
    spend(request, "battle")
    card.battle = reporting.correct(battle, outcomes=form.outcomes)
    messages.success(request, gettext("Confirmed: %(result)s.") % {"result": str(card.words)})
    return _back_from(host, battle)


@require_POST
@access.for_the_organiser
@access.with_battle
def void(request: HttpRequest, host: Host, battle: Battle) -> HttpResponse:
    spend(request, "battle")
    reporting.void(battle)
    messages.success(request, gettext("The battle is void. Giving it a result brings it back."))
    return _back_from(host, battle)


@require_POST
@access.for_the_organiser
@access.with_battle
def reopen(request: HttpRequest, host: Host, battle: Battle) -> HttpResponse:
    spend(request, "battle")
    reporting.reopen(battle)
    messages.success(request, gettext("The result is cleared, and the players can report it again."))
    return _back_from(host, battle)


@require_POST
@access.for_the_organiser
def confirm_all(request: HttpRequest, host: Host) -> HttpResponse:
    try:
        seen_at = forms.DateTimeField().clean(request.POST.get("seen_at"))
    except forms.ValidationError:
        raise InputError(gettext("Nothing was confirmed. Reload the page and try again.")) from None
    spend(request, "battle")
    count = reporting.confirm_all(host.competition, seen_at=seen_at)
    news = ngettext("%(count)s result is confirmed.", "%(count)s results are confirmed.", count)
    messages.success(request, news % {"count": count})
    return redirect(host.path)


@access.for_the_organiser
def scoring(request: HttpRequest, host: Host) -> HttpResponse:
    form = ScoringForm(request.POST if request.method == "POST" else None, host.competition)
    if not form.is_valid():
        return render(request, "battles/scoring.html", {"host": host, "form": form})
    spend(request, "battle")
    Competition.objects.filter(pk=host.competition.pk).update(**form.scoring)
    messages.success(request, gettext("The scoring is saved, and applies to every battle so far."))
    return redirect(f"{host.path}standings/")


def _participant_to_change(request: HttpRequest, host: Host) -> Participant | None:
    named = access.participant_named(host, request.POST.get("participant", ""))
    if named.keeper != keeper_of(request) and not access.is_organiser(request, host):
        return None
    spend(request, "battle")
    return named


def _to_the_desk(host: Host) -> HttpResponse:
    """An event's own page has the organiser's panel only once there are rounds."""
    has_begun = host.takes_unpaired_battles or host.competition.rounds.exists()
    return redirect(host.path if has_begun else f"{host.path}rounds/")


@require_POST
def drop(request: HttpRequest, host: Host) -> HttpResponse:
    if not (named := _participant_to_change(request, host)):
        return access.not_a_player(request, host)
    participants.drop(named, by_organiser=named.keeper != keeper_of(request))
    messages.success(request, gettext("%(name)s has dropped out, and will not be paired again.") % {"name": named})
    if unplayed := Battle.objects.filter(sides__participant=named, state=State.PAIRED).order_by("pk").last():
        reminder = gettext("The battle at table %(table)s still needs a result.")
        messages.info(request, reminder % {"table": unplayed.table})
    return _to_the_desk(host)


@require_POST
def bring_back(request: HttpRequest, host: Host) -> HttpResponse:
    if not (named := _participant_to_change(request, host)):
        return access.not_a_player(request, host)
    participants.bring_back(host, named, by_organiser=access.is_organiser(request, host))
    messages.success(request, gettext("%(name)s is back, and will be paired in the next round.") % {"name": named})
    return _to_the_desk(host)
