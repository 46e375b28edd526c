"""What the whole-game tools share: finding the game, and a page that shows changes before they are made."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.admin.base import my_games
from catalog.admin.sites import admin_url, site_of
from catalog.content.diff import Change
from catalog.content.schema import content_hash
from catalog.models import Game


def editable_game(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(my_games(request), pk=pk)


def tool_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(
        request, f"admin/catalog/{template}.html", {**site_of(request).each_context(request), "title": title, **context}
    )


def fingerprint(changes: list[Change]) -> str:
    return content_hash({"changes": [str(change) for change in changes]})


def is_confirmed(request: HttpRequest, changes: list[Change]) -> bool:
    """Whether these are the very changes that the editor saw and agreed to."""
    agreed = request.POST.get("agreed")
    if agreed and agreed != fingerprint(changes):
        messages.warning(request, "The game changed while you were looking. Nothing is done yet: check this again.")
    return agreed == fingerprint(changes)


def confirm_page(request: HttpRequest, title: str, changes: list[Change], **context: Any) -> HttpResponse:
    return tool_page(request, "confirm", title, changes=changes, agreed=fingerprint(changes), **context)


def done(request: HttpRequest, game: Game, message: str) -> HttpResponse:
    game.refresh_from_db()
    messages.success(request, message + (" Edits are held back, so players do not see it yet." * game.hold_edits))
    return redirect(admin_url(request, "game-history", game.pk))
