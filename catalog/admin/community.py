"""Loading and updating community games: fetch or upload, and at last agree. `loads.py` has the page in between."""

import json
from importlib.resources import files
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.admin.loads import agreed_steps, mark_done, may_take
from catalog.admin.tools import done, editable_game, tool_page
from catalog.admin.transfers import make_editor, may_add_games
from catalog.datasets.background import start_download, start_upload
from catalog.datasets.downloads import repository_named
from catalog.datasets.sources import MAX_ZIPPED_BYTES
from catalog.datasets.storing import take_steps
from catalog.models import Game, GameLoad
from catalog.models.game import GITHUB
from catalog.rules.errors import InputError
from catalog.rules.names import listed


def import_community_game(request: HttpRequest) -> HttpResponse:
    if not may_add_games(request):
        raise PermissionDenied
    return _page(request, None)


def update_community_game(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    if not game.is_community:
        raise Http404
    return _page(request, game)


for _view in (import_community_game, update_community_game):
    vars(_view)["max_upload_bytes"] = MAX_ZIPPED_BYTES


def _page(request: HttpRequest, game: Game | None) -> HttpResponse:
    problems: Any = ()
    try:
        if "agreed" in request.POST:
            return _apply(request)
        if request.method == "POST":
            return redirect("admin:community-load", _start(request, game).pk)
    except InputError as error:
        if request.headers.get("Accept") == "application/json":
            raise
        problems = error.problems
    return tool_page(
        request,
        "community",
        f"Update {game}" if game else "Load a community game",
        game=game,
        repository=game.source.removeprefix(GITHUB) if game and game.is_from_github else "",
        suggested=_suggested(),
        most_bytes=MAX_ZIPPED_BYTES,
        most_megabytes=MAX_ZIPPED_BYTES >> 20,
        problems=problems,
    )


def _suggested() -> list[dict[str, Any]]:
    games = json.loads(files("catalog.datasets").joinpath("suggested.json").read_bytes())
    return [{**game, "parts": game["repository"].split("/")} for game in games]


def _start(request: HttpRequest, game: Game | None) -> GameLoad:
    if uploads := request.FILES.getlist("file"):
        return start_upload(uploads[0], game=game, user=request.user)
    if request.POST.get("repository", "").strip():
        return start_download(repository_named(request.POST["repository"]), game=game, user=request.user)
    raise InputError("Choose a file, or name a repository.")


def _apply(request: HttpRequest) -> HttpResponse:
    """The files are stored already, so this has nothing to fetch or read."""
    steps = agreed_steps(request)
    with transaction.atomic():
        if not all(may_take(request, step) for step in steps):
            raise PermissionDenied
        games = take_steps(steps, author=request.user.get_username(), is_draft="draft" in request.POST)
        for step, game in zip(steps, games, strict=True):
            if not step.before:
                make_editor(request, game)
        mark_done(request)
    message = f"{'Updated' if all(step.before for step in steps) else 'Loaded'} {listed([str(g) for g in games])}."
    if len(games) == 1:
        return done(request, games[0], message)
    messages.success(request, message)
    return redirect("admin:index")
