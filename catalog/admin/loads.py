"""The page of one load of a community game: its progress, and then what was found or what went wrong."""

from dataclasses import astuple
from typing import Any

from django.contrib import messages
from django.core import signing
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from catalog.admin.base import my_games
from catalog.admin.tools import tool_page
from catalog.admin.transfers import may_add_games
from catalog.datasets.storing import LoadingStep
from catalog.models import Game, GameLoad, LoadState
from catalog.models.game import GITHUB
from catalog.models.loads import GameLoads
from catalog.rules.errors import InputError

_SALT = "community game"


def _my_loads(request: HttpRequest) -> GameLoads:
    """Those that this person could have started."""
    mine = Q(game__in=my_games(request))
    return GameLoad.objects.filter(mine | Q(game=None) if may_add_games(request) else mine).select_related("started_by")


def open_loads(request: HttpRequest) -> list[GameLoad]:
    """Those that are under way or wait for somebody, less any that a later try has replaced."""
    GameLoad.objects.fail_the_silent()
    recent = _my_loads(request).exclude(pk__in=GameLoad.objects.old()).defer("findings").order_by("pk")
    latest = {load.key: load for load in recent}
    return [load for load in latest.values() if load.state not in (LoadState.STOPPED, LoadState.DONE)]


def follow_load(request: HttpRequest, pk: int) -> HttpResponse:
    """A post stops it, or puts it away."""
    GameLoad.objects.fail_the_silent()
    load = _my_loads(request).filter(pk=pk).first()
    if load is None:
        messages.warning(request, "That load is no longer here. Choose the game again.")
        return redirect("admin:index")
    sources = reverse("admin:community-update", args=[load.game.pk]) if load.game else reverse("admin:community-import")
    if request.method == "POST":
        GameLoad.objects.filter(pk=pk).exclude(state=LoadState.DONE).update(state=LoadState.STOPPED)
        return redirect(sources)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"state": load.state, "doing": load.doing, "done": load.done, "total": load.total})
    title = f"Update {load.game}" if load.game else "Load a community game"
    found = _found(request, load) if load.state in (LoadState.READY, LoadState.DONE) else {}
    return tool_page(request, "community_load", title, game=load.game, load=load, sources=sources, **found)


def _found(request: HttpRequest, load: GameLoad) -> dict[str, Any]:
    """The findings beside the games as they are now, since somebody else may have agreed to them already."""
    found, refused = [], []
    for each in load.findings["games"]:
        step = LoadingStep(**each["step"])
        if not may_take(request, step):
            refused.append(step.title)
            continue
        game = Game.objects.filter(system_id=step.system_id).first()
        is_change = not game or game.data_set_id != step.after
        links_to_github = bool(game and step.source.startswith(GITHUB) and step.source != game.source)
        now = {"game": game, "is_change": is_change, "links_to_github": links_to_github}
        found.append({**each, **now, "signed": signing.dumps(astuple(step), salt=_SALT)})
    offered = [each for each in found if each["is_change"] or each["links_to_github"]]
    return {
        "found": found,
        "offered": offered,
        "has_new": any(not each["game"] for each in offered),
        "refused": refused,
        "passed_over": load.findings["passed_over"],
    }


def may_take(request: HttpRequest, step: LoadingStep) -> bool:
    if Game.objects.filter(system_id=step.system_id).exists():
        return my_games(request).filter(system_id=step.system_id).exists()
    return may_add_games(request)


def agreed_steps(request: HttpRequest) -> list[LoadingStep]:
    try:
        steps = [LoadingStep(*signing.loads(signed, salt=_SALT)) for signed in request.POST.getlist("step")]
    except signing.BadSignature:
        raise InputError("That page is out of date. Choose the game again.") from None
    if not steps:
        raise InputError("No game was ticked.")
    return steps


def mark_done(request: HttpRequest) -> None:
    """The form that agrees names its load by its key."""
    key = request.POST["agreed"] if request.POST["agreed"].isalnum() else ""
    _my_loads(request).filter(key=key, state=LoadState.READY).update(state=LoadState.DONE)
