"""A community game's history: it has whole versions to put back or release, and no rows."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from catalog.admin.tools import confirm_page, done, is_confirmed, tool_page
from catalog.community.content import SETTINGS, community_content
from catalog.community.differences import content_changes
from catalog.content.diff import Change
from catalog.content.importer import GameMovedOnError
from catalog.history import revision_history
from catalog.models import Game
from catalog.revisions import current_revision, lock, publish, publish_unless_held
from catalog.text import clean_line

_HELD_EDITS_AT_RISK = "This game has edits that are held back. They are in no revision, so this undoes them for good."


def _held_edits(game: Game) -> list[Change]:
    return content_changes(current_revision(game).content, community_content(game))


def _refuse_if_moved_on(game: Game, seen: dict[str, Any]) -> None:
    """Call it in a transaction, where it takes the lock."""
    if community_content(lock(game)) != seen:
        raise GameMovedOnError


def history(request: HttpRequest, game: Game) -> HttpResponse:
    page, found = revision_history(game.revisions.all(), request.GET.get("page"))
    held = _held_edits(game) if game.hold_edits and page.number == 1 else []
    return tool_page(request, "history", f"History of {game}", game=game, history=found, page=page, held=held)


def restore(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    revision, now = get_object_or_404(game.revisions, number=number), community_content(game)
    settings = {name: revision.content["about"][name] for name in SETTINGS}
    # Where to look for updates stays as it is.
    found = content_changes(now, {**revision.content, "about": now["about"] | settings})
    what = f"{game} back as it was in revision {number}"
    if not is_confirmed(request, found):
        lead = _HELD_EDITS_AT_RISK if game.hold_edits and _held_edits(game) else ""
        return confirm_page(request, f"Put {what}?", found, game=game, button="Put it back", lead=lead)
    with transaction.atomic():
        _refuse_if_moved_on(game, now)
        Game.objects.filter(pk=game.pk).update(data_set_id=revision.data_set_id, **settings)
        publish_unless_held(game, author=request.user.get_username(), note=f"Put {what}.")
    return done(request, game, f"Put {what}.")


def release(request: HttpRequest, game: Game) -> HttpResponse:
    now, found = community_content(game), _held_edits(game)
    if not is_confirmed(request, found):
        return confirm_page(request, "Release the held edits?", found, game=game, button="Release", asks_note=True)
    with transaction.atomic():
        _refuse_if_moved_on(game, now)
        revision = publish(game, author=request.user.get_username(), note=clean_line(request.POST.get("note", "")))
    messages.success(request, f"Released as {str(revision).lower()}." if revision else "There was nothing to release.")
    return redirect("admin:game-history", game.pk)
