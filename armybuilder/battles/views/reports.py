"""A battle's page, and what its players do there."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from armybuilder.battles import access, reporting
from armybuilder.battles import outcomes as told
from armybuilder.battles.cards import BattleCard, cards_of
from armybuilder.battles.forms import NewBattleForm, ResultForm
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Participant, State
from armybuilder.battles.outcomes import Outcome
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from catalog.rules.names import alphabetical

_BATTLES_A_PAGE = 50


@require_safe
def battles(request: HttpRequest, host: Host) -> HttpResponse:
    page = Paginator(host.competition.battles.fought().with_sides(), _BATTLES_A_PAGE).get_page(request.GET.get("page"))
    context = {"host": host, "page": page, "cards": cards_of(host, page, keeper_of(request))}
    return render(request, "battles/battles.html", context)


def battle_page(request: HttpRequest, card: BattleCard, **refused_forms: ResultForm) -> HttpResponse:
    context = {"host": card.host, "card": card, "is_organiser": access.is_organiser(request, card.host)}
    return render(request, "battles/battle.html", {**context, **refused_forms})


@require_safe
@access.with_battle
def one_battle(request: HttpRequest, host: Host, battle: Battle) -> HttpResponse:
    return battle_page(request, BattleCard(host, battle, keeper_of(request)))


@require_POST
@access.with_own_side
def report(request: HttpRequest, host: Host, battle: Battle, own: Participant) -> HttpResponse:
    card = BattleCard(host, battle, keeper_of(request))
    card.own = battle.side_of(own)
    form = card.players_form(request.POST)
    if not form.is_valid():
        return battle_page(request, card, players_form=form)
    spend(request, "battle")
    now = reporting.report(host, own=own, outcomes=form.outcomes, battle=battle)
    return _onward(request, host, now, own, form.outcomes)


@require_POST
@access.with_own_side
def confirm(request: HttpRequest, host: Host, battle: Battle, own: Participant) -> HttpResponse:
    spend(request, "battle")
    return _onward(request, host, reporting.confirm(battle, own=own, seen=request.POST.get("seen", "")), own)


@require_POST
@access.with_own_side
def retract(request: HttpRequest, host: Host, battle: Battle, own: Participant) -> HttpResponse:
    spend(request, "battle")
    reporting.retract(battle, own=own)
    messages.success(request, gettext("Your report is taken back."))
    return redirect(host.path)


def new_battle(request: HttpRequest, host: Host) -> HttpResponse:
    """One that players arranged for themselves. The organiser may record anybody's."""
    if not host.takes_unpaired_battles:
        advice = gettext("Report yours from the page that shows your table.")
        return access.refused(request, host, gettext("Battles here are paired by the organiser"), advice)
    keeper = keeper_of(request)
    playing = sorted(host.competition.participants.playing(), key=lambda each: alphabetical(each.name))
    own = [each for each in playing if each.keeper == keeper or host.is_run_by(keeper)]
    if not own:
        return access.not_a_player(request, host)
    own.sort(key=lambda each: (each.public_id != request.GET.get("own"), each.keeper != keeper))
    counts = range(2, host.most_sides + 1)
    count = next((each for each in counts if str(each) == request.GET.get("sides")), 2)
    form = NewBattleForm(request.POST if request.method == "POST" else None, count, own, playing)
    context = {"host": host, "form": form, "counts": counts}
    if form.is_valid():
        try:
            return _record(request, host, form)
        except reporting.MayBeTheSame as doubt:
            context["alike"] = BattleCard(host, doubt.battle, keeper)
    return render(request, "battles/new_battle.html", context)


def _record(request: HttpRequest, host: Host, form: NewBattleForm) -> HttpResponse:
    spend(request, "battle")
    first = told.participants_in(form.outcomes)[0]
    battle = reporting.report(
        host,
        own=first,
        outcomes=form.outcomes,
        key=form.cleaned_data["key"],
        is_another="another" in request.POST,
        asks_if_alike=True,
        by_organiser=first.keeper != keeper_of(request),
    )
    return _onward(request, host, battle, first, form.outcomes)


def _onward(
    request: HttpRequest, host: Host, battle: Battle, own: Participant, sent: Sequence[Outcome] = ()
) -> HttpResponse:
    """Says how the battle stands, which need not be as it was sent."""
    if battle.state == State.DISPUTED:
        messages.warning(request, gettext("Your versions differ, so the battle goes to the organiser."))
    elif not battle.counts or (sent and not _stands_as(battle, sent)):
        messages.error(request, gettext("This battle was recorded already, and stands as it is shown here."))
        return redirect(access.battle_path(host, battle))
    else:
        is_confirmed = battle.state == State.CONFIRMED
        news = gettext("Confirmed: %(result)s.") if is_confirmed else gettext("Reported: %(result)s.")
        messages.success(request, news % {"result": str(told.in_words(battle, told.recorded(battle)))})
    onward = host.after_battle(battle, own) if own.keeper == keeper_of(request) else ""
    return redirect(onward or host.path)


def _stands_as(battle: Battle, sent: Sequence[Outcome]) -> bool:
    return told.is_between(battle, sent) and told.agree(told.recorded(battle), told.version_of(battle, sent))
