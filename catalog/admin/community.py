"""Loading and updating community games: fetch or upload, see what was found, then agree to it."""

import json
from collections.abc import Iterator
from dataclasses import asdict, astuple
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from catalog.admin.base import my_games
from catalog.admin.tools import done, editable_game, tool_page
from catalog.admin.transfers import make_editor, may_add_games
from catalog.datasets.downloads import downloading, repository_named
from catalog.datasets.loading import LoadingPlan, plan_loading, plan_updating
from catalog.datasets.report import size_of
from catalog.datasets.sources import MAX_ZIPPED_BYTES
from catalog.datasets.storing import LoadingStep, take_steps
from catalog.datasets.survey import Progress, Survey
from catalog.datasets.worker import surveying_apart
from catalog.models import Game
from catalog.models.game import GITHUB
from catalog.rules.errors import InputError
from catalog.rules.names import listed

_PROGRESS = "application/x-ndjson"
_SALT = "community game"


def import_community_game(request: HttpRequest) -> HttpResponseBase:
    if not may_add_games(request):
        raise PermissionDenied
    return _page(request, None)


def update_community_game(request: HttpRequest, pk: int) -> HttpResponseBase:
    game = editable_game(request, pk)
    if not game.is_community:
        raise Http404
    return _page(request, game)


for _view in (import_community_game, update_community_game):
    vars(_view)["max_upload_bytes"] = MAX_ZIPPED_BYTES


def _page(request: HttpRequest, game: Game | None) -> HttpResponseBase:
    if request.method == "POST" and request.headers.get("Accept") == _PROGRESS:
        return StreamingHttpResponse(_lines(request, game), content_type=_PROGRESS, headers={"X-Accel-Buffering": "no"})
    result: dict[str, Any] = {}
    try:
        if "agreed" in request.POST:
            return _apply(request)
        if request.method == "POST":
            result = next(each for each in _looking(request, game) if isinstance(each, dict))
    except InputError as error:
        result = {"problems": error.problems}
    return tool_page(
        request,
        "community",
        f"Update {game}" if game else "Load a community game",
        game=game,
        repository=game.source.removeprefix(GITHUB) if game and game.is_from_github else "",
        suggested=_suggested(),
        most_bytes=MAX_ZIPPED_BYTES,
        most_megabytes=MAX_ZIPPED_BYTES >> 20,
        **result,
    )


def _suggested() -> list[dict[str, Any]]:
    games = json.loads(files("catalog.datasets").joinpath("suggested.json").read_bytes())
    return [{**game, "parts": game["repository"].split("/")} for game in games]


def _lines(request: HttpRequest, game: Game | None) -> Iterator[str]:
    """Progress goes in the response itself, so that no other host needs to know of the job."""

    def last(result: dict[str, Any]) -> str:
        return json.dumps({"html": render_to_string("admin/catalog/community_found.html", result, request)}) + "\n"

    try:
        for each in _looking(request, game):
            yield last(each) if isinstance(each, dict) else json.dumps(asdict(each)) + "\n"
    except InputError as error:
        yield last({"problems": error.problems})
    except (DatabaseError, OSError) as error:
        yield last({"problems": [f"The server could not keep the files: {error}."]})


def _looking(request: HttpRequest, game: Game | None) -> Iterator[Progress | dict[str, Any]]:
    """Progress, and at last what the page shows. The files are kept, so agreeing has nothing to send or read again."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "source"
        if uploads := request.FILES.getlist("file"):
            source = name = str(uploads[0].name).removeprefix(GITHUB)
            with path.open("wb") as file:
                file.writelines(uploads[0].chunks())
        elif request.POST.get("repository", "").strip():
            repository = repository_named(request.POST["repository"])
            source, name = GITHUB + repository, f"{repository}.zip"
            yield from downloading(repository, path)
        else:
            raise InputError("Choose a file, or name a repository.")
        for each in surveying_apart(path, name):
            if isinstance(each, Survey):
                yield _findings(request, plan_updating(each, source, game) if game else plan_loading(each, source))
            else:
                yield each


def _findings(request: HttpRequest, plan: LoadingPlan) -> dict[str, Any]:
    allowed = [each for each in plan.games if _may_take(request, each.step)]
    LoadingPlan(allowed, []).store()
    offered = [each for each in allowed if each.is_change or each.links_to_github]
    return {
        "found": [(each, size_of(each), signing.dumps(astuple(each.step), salt=_SALT)) for each in allowed],
        "offered": offered,
        "has_new": any(not each.game for each in offered),
        "refused": [each.system.name for each in plan.games if not _may_take(request, each.step)],
        "passed_over": plan.passed_over,
    }


def _may_take(request: HttpRequest, step: LoadingStep) -> bool:
    if Game.objects.filter(system_id=step.system_id).exists():
        return my_games(request).filter(system_id=step.system_id).exists()
    return may_add_games(request)


def _apply(request: HttpRequest) -> HttpResponse:
    try:
        steps = [LoadingStep(*signing.loads(signed, salt=_SALT)) for signed in request.POST.getlist("step")]
    except signing.BadSignature:
        raise InputError("That page is out of date. Choose the game again.") from None
    if not steps:
        raise InputError("No game was ticked.")
    with transaction.atomic():
        if not all(_may_take(request, step) for step in steps):
            raise PermissionDenied
        games = take_steps(steps, author=request.user.get_username(), is_draft="draft" in request.POST)
        for step, game in zip(steps, games, strict=True):
            if not step.before:
                make_editor(request, game)
    message = f"{'Updated' if all(step.before for step in steps) else 'Loaded'} {listed([str(g) for g in games])}."
    if len(games) == 1:
        return done(request, games[0], message)
    messages.success(request, message)
    return redirect("admin:index")
