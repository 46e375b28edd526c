"""The one place that fetches a host's battles, rounds and participants, and decides who may do what to them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Participant, Round
from armybuilder.hosting.errors import explain
from armybuilder.rosters.access import keeper_of
from catalog.rules.errors import InputError

View = Callable[..., HttpResponse]
FindHost = Callable[[str], Host | None]


def battle_path(host: Host, battle: Battle) -> str:
    return f"{host.path}battles/{battle.public_id}/"


def round_path(host: Host, number: int) -> str:
    return f"{host.path}rounds/{number}/"


def is_organiser(request: HttpRequest, host: Host) -> bool:
    return host.is_run_by(keeper_of(request))


def refused(request: HttpRequest, host: Host, title: str, advice: str) -> HttpResponse:
    return explain(request, 404, title, advice, onward=[(host.title, host.path)])


def not_a_player(request: HttpRequest, host: Host) -> HttpResponse:
    advice = gettext("If you are one of them, sign in, or use the browser that you joined with.")
    return refused(request, host, gettext("That is for its players"), advice)


def participant_named(host: Host, public_id: str) -> Participant:
    if public_id.isalnum() and (found := host.competition.participants.filter(public_id=public_id).first()):
        return found
    raise InputError(gettext("Choose a player who is still here."))


def _leading_back(path: str, view: View, request: HttpRequest, *arguments: Any, **more: Any) -> HttpResponse:
    """A refused change leads to the page that shows how things stand."""
    try:
        return view(request, *arguments, **more)
    except InputError as error:
        if request.method != "POST":
            raise
        messages.error(request, str(error))
        return redirect(path)


def under_a_host(find_host: FindHost, view: View) -> View:
    """Gives the view the host in place of its token."""

    @wraps(view)
    def with_host(request: HttpRequest, token: str, **more: Any) -> HttpResponse:
        if not (host := find_host(token)):
            advice = gettext("The link is wrong or cut short, or its organiser has deleted it.")
            return explain(request, 404, gettext("There is no such event or campaign"), advice)
        response = _leading_back(host.path, view, request, host, **more)
        response["X-Robots-Tag"] = "noindex"
        return response

    return with_host


def for_the_organiser(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, host: Host, **more: Any) -> HttpResponse:
        if is_organiser(request, host):
            return view(request, host, **more)
        advice = gettext("If that is you, sign in, or use the browser that you began with.")
        return refused(request, host, gettext("That is for the organiser"), advice)

    return guarded


def with_battle(view: View) -> View:
    @wraps(view)
    def found(request: HttpRequest, host: Host, battle_id: str) -> HttpResponse:
        if battle := host.competition.battles.with_sides().filter(public_id=battle_id, is_bye=False).first():
            return _leading_back(battle_path(host, battle), view, request, host, battle)
        advice = gettext("The organiser may have changed the pairings. Look for your table again.")
        return refused(request, host, gettext("There is no such battle"), advice)

    return found


def with_own_side(view: View) -> View:
    """Gives the view the battle, and the visitor's participant in it. One who keeps several may name it as `own`."""

    @wraps(view)
    def guarded(request: HttpRequest, host: Host, battle: Battle) -> HttpResponse:
        keeper = keeper_of(request)
        kept = [side.participant for side in battle.all_sides if side.participant and side.keeper == keeper]
        if not kept:
            return not_a_player(request, host)
        own = next((each for each in kept if each.public_id == request.POST.get("own")), kept[0])
        return view(request, host, battle, own)

    return with_battle(guarded)


def with_round(view: View) -> View:
    @wraps(view)
    def found(request: HttpRequest, host: Host, number: int) -> HttpResponse:
        wanted: Round | None = host.competition.rounds.filter(number=number).first()
        if wanted:
            return _leading_back(round_path(host, number), view, request, host, wanted)
        advice = gettext("It has not been paired yet, or the organiser took it back.")
        return refused(request, host, gettext("There is no such round"), advice)

    return found
