"""An administrator lists a player's game, or takes it down. One that was never shared does not show."""

import re

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from armybuilder.workshop import operations
from catalog.admin.tools import tool_page
from catalog.models import Game, Revision
from catalog.models.game import GameQuerySet
from catalog.rules.errors import InputError
from catalog.text import clean_line

_PAGE_SIZE = 30


def _ever_shared() -> GameQuerySet:
    seen = Revision.objects.filter(game=OuterRef("pk"), is_draft=False)
    return Game.objects.filter(Exists(seen) | Q(taken_down_at__isnull=False), in_workshop=True)


def _matching(query: str) -> Q:
    if link := re.search(r"(?:games|packs)/([\w-]+)", query):
        return Q(slug=link[1])
    return Q(slug=query) | Q(title__icontains=query) | Q(owner__username__iexact=query)


def _act(request: HttpRequest) -> str:
    verb, _, slug = clean_line(request.POST.get("do", "")).partition(" ")
    game = get_object_or_404(_ever_shared(), slug=slug)
    match verb:
        case "take-down":
            operations.set_taken_down(game, is_down=True)
            return gettext("%(game)s is taken down.") % {"game": game}
        case "put-back":
            operations.set_taken_down(game, is_down=False)
            return gettext("%(game)s is back with its authors.") % {"game": game}
        case "list":
            operations.set_listed(game, is_listed=True)
            return gettext("%(game)s is on the home page.") % {"game": game}
        case "unlist":
            operations.set_listed(game, is_listed=False)
            return gettext("%(game)s is off the home page.") % {"game": game}
    raise InputError(gettext("That button is not one of this page’s. Reload the page."))


@admin.site.admin_view
def players_games(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if request.method == "POST":
        messages.success(request, _act(request))
        return redirect(request.get_full_path())
    query = clean_line(request.GET.get("q", "")[:300])
    found = _ever_shared().filter(_matching(query) if query else Q()).select_related("owner").order_by("-pk")
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    return tool_page(request, "players_games", gettext("Players’ games"), page=page, query=query)
