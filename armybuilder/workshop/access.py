"""Who may do what to a workshop's game or pack. To anybody but its authors it is not there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from armybuilder.hosting.errors import explain
from catalog.models import Game
from catalog.models.game import GameQuerySet

View = Callable[..., HttpResponse]


def games_of(user: Any) -> GameQuerySet:
    """The games and packs of which they are the owner or a co-author, even those that are withdrawn or taken down."""
    return Game.objects.filter(in_workshop=True, editors=user) if user.is_active else Game.objects.none()


def authored_game(request: HttpRequest, slug: str) -> Game:
    return get_object_or_404(games_of(request.user), slug=slug)


def is_owner(user: Any, game: Game) -> bool:
    return game.owner_id is not None and game.owner_id == user.pk


def while_open(view: View) -> View:
    """An administrator can turn the workshop off."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if settings.HAS_WORKSHOP:
            return view(request, *args, **kwargs)
        advice = gettext("This site’s administrator has turned it off. Nothing is deleted, and rosters still open.")
        return explain(request, 404, gettext("The workshop is closed"), advice)

    return guarded


def for_players(view: View) -> View:
    """For whoever is signed in, while the workshop is open."""
    return while_open(login_required(view))
