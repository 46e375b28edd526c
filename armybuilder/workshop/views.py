"""A player's games and packs, and the page on which its authors share each."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.accounts.models import User
from armybuilder.hosting.rates import spend
from armybuilder.workshop import access, operations
from armybuilder.workshop.forms import NewGameForm


@access.while_open
def index(request: HttpRequest) -> HttpResponse:
    own = list(access.games_of(request.user).filter(withdrawn_at=None).order_by("title"))
    context = {"games": [game for game in own if not game.is_pack], "packs": [game for game in own if game.is_pack]}
    return render(request, "workshop/index.html", context)


@access.for_players
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"title": gettext("New game"), "form": form, "button": gettext("Make the game")}
        return render(request, "form_page.html", context)
    spend(request, "workshop-game")
    assert isinstance(request.user, User)
    game = operations.create_game(owner=request.user, title=form.cleaned_data["title"])
    return redirect("workshop:game", game.slug)


@access.for_players
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "workshop/game.html", {"game": access.authored_game(request, slug)})
