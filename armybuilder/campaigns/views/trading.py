"""The trading post: paying for what was picked in the builder, and moving gear and funds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.campaigns import access, overview
from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.forms.trade import BasketForm, FindForm, SaleForm, TreasuryForm
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger import trading
from armybuilder.campaigns.ledger.desk import Decision, Desk
from armybuilder.campaigns.ledger.effects import STASH
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.log import sums_in_words
from armybuilder.campaigns.models import Warband
from armybuilder.campaigns.overview import Gear
from armybuilder.campaigns.recording import desk_for, look_at
from armybuilder.campaigns.views.entering import enter
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import ForceUnit


@dataclass(frozen=True)
class GearRow:
    gear: Gear
    paid: list[str]
    sale: SaleForm
    takers: list[ForceUnit]
    is_in_stash: bool


def gear_rows(look: LedgerLook, gear: Iterable[Gear]) -> list[GearRow]:
    return [
        GearRow(
            gear=each,
            paid=[words[1:] for words, _ in sums_in_words(each.paid, look.terms)],
            sale=SaleForm(None, each.paid, look.terms, auto_id=f"gear-{place}-%s"),
            takers=[unit for unit in overview.individuals_in(look) if unit.line != each.line],
            is_in_stash=each.line == STASH or look.stock[each.line].is_stash,
        )
        for place, each in enumerate(gear)
    ]


def treasury_form(data: QueryDict | None, look: LedgerLook) -> TreasuryForm:
    """With any resource that the terms have dropped, while some of it is left."""
    return TreasuryForm(data, look.terms, list(dict.fromkeys((*look.terms.resources, *look.books.funds))))


def _page(request: HttpRequest, warband: Warband, **bound: object) -> HttpResponse:
    """`bound` are forms that were refused, with what was typed."""
    look, desk = look_at(warband), desk_for(warband)
    context = {
        "campaign": warband.campaign,
        "warband": warband,
        "force": look.force,
        "purse": look.force.purse,
        "tints": [look.force.faction],
        "is_player": access.is_player(request, warband),
        "basket": BasketForm(None, desk),
        "stash": gear_rows(look, overview.stash_of(look)),
        "find": FindForm(None, look.terms),
        "treasury": treasury_form(None, look),
    }
    return render(request, "campaigns/trade.html", {**context, **bound})


@access.for_its_player
def trade(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method != "POST":
        return _page(request, warband)
    form = BasketForm(request.POST, desk_for(warband))
    if not form.rows:
        messages.info(request, gettext("All of that has been entered already."))
        return redirect(warband)
    if not form.is_valid():
        return _page(request, warband, basket=form)
    enter(request, warband, partial(_settle, form))
    return redirect(warband)


def _settle(form: BasketForm, desk: Desk) -> None:
    if [row.id for row in desk.basket()] != [shown.row.id for shown in form.rows]:
        raise Conflict(gettext("The roster has just changed on another device, so nothing was entered. Look again."))
    desk.settle_all(form.decisions())


@require_POST
@access.for_its_player
def find(request: HttpRequest, warband: Warband) -> HttpResponse:
    form = FindForm(request.POST, look_at(warband).terms)
    if not form.is_valid():
        return _page(request, warband, find=form)
    name, count = form.cleaned_data["name"], form.cleaned_data["count"]
    enter(request, warband, partial(trading.add_to_stash, name=name, count=count, price=form.price()))
    return redirect(_address_of("trade", warband))


@require_POST
@access.for_its_player_or_the_arbitrator
def treasury(request: HttpRequest, warband: Warband) -> HttpResponse:
    form = treasury_form(request.POST, look_at(warband))
    if not form.is_valid():
        return _page(request, warband, treasury=form)
    enter(request, warband, partial(trading.adjust_funds, amounts=form.amounts(), reason=form.cleaned_data["reason"]))
    return redirect(warband)


@require_POST
@access.for_its_player
def move_gear(request: HttpRequest, warband: Warband, line: int) -> HttpResponse:
    look = look_at(warband)
    is_on_a_unit = line in look.stock and not look.stock[line].is_stash
    try:
        _move_gear(request, warband, look, line)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(_address_of("unit", warband, line) if is_on_a_unit else _address_of("trade", warband))


def _move_gear(request: HttpRequest, warband: Warband, look: LedgerLook, line: int) -> None:
    there = overview.gear_on(look, line) if line == STASH or line in look.stock else []
    gear = next((each for each in there if each.account == request.POST.get("account")), None)
    if gear is None:
        raise Conflict(str(say.NO_LONGER_THERE()))
    way, to = request.POST.get("do", ""), request.POST.get("to", "")[:9]
    if way == way_of.PASS and to.isdecimal():
        enter(request, warband, partial(trading.pass_on, line=line, account=gear.account, to=int(to)))
        return
    if way not in (way_of.SELL, way_of.STORE, way_of.LOSE):
        raise InputError(gettext("Choose who is to have it."))
    sale = SaleForm(request.POST, gear.paid, look.terms)
    if way == way_of.SELL and not sale.is_valid():
        raise InputError(*(str(error) for errors in sale.errors.values() for error in errors))
    decision = Decision(way, sale.price() if way == way_of.SELL else None)
    enter(request, warband, partial(trading.part_with, line=line, account=gear.account, decision=decision))


def _address_of(page: str, warband: Warband, *more: int) -> str:
    return reverse(f"campaigns:{page}", args=[warband.campaign.token, warband.participant.public_id, *more])
