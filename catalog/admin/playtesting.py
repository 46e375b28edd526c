"""The way from a game's admin into the real builder and Import, with what players cannot see yet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from catalog.admin.tools import editable_game, tool_page
from catalog.registry import rules_of
from catalog.revisions import next_playtest


def playtest(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    if not (game.hold_edits or game.draft):
        return redirect("catalog:game", game.slug)
    if game.is_pack:  # which is tried on a roster of its game
        query = {"playtest": "yes"} if game.hold_edits else None
        return redirect(reverse("rosters:pack", args=[game.slug], query=query))
    starts = rules_of(next_playtest(game)).starts()
    return tool_page(request, "playtest", f"Play-test {game}", game=game, starts=starts)
