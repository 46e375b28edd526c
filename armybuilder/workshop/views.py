"""A player's games and packs, and the page on which its authors share each."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.accounts.models import User
from armybuilder.hosting.errors import explain
from armybuilder.hosting.rates import spend
from armybuilder.workshop import access, operations
from armybuilder.workshop.forms import NewGameForm
from armybuilder.workshop.metering import begin_editing
from armybuilder.workshop.models import Invitation
from catalog.admin.transfers import download
from catalog.content.importer import export_game
from catalog.models import Game, Unit
from catalog.rules.errors import InputError


def _me(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _whole_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


@access.while_open
def index(request: HttpRequest) -> HttpResponse:
    own = list(access.games_of(request.user).order_by("title", "pk"))
    kept = [game for game in own if not game.withdrawn_at]
    context = {
        "games": [game for game in kept if not game.is_pack],
        "packs": [game for game in kept if game.is_pack],
        "withdrawn": [game for game in own if game.withdrawn_at],
    }
    return render(request, "workshop/index.html", context)


@access.for_players
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        lead = gettext("It stays private until you share it. You can change the title later.")
        context = {"title": gettext("New game"), "lead": lead, "form": form, "button": gettext("Make the game")}
        return render(request, "form_page.html", context)
    spend(request, "workshop-game")
    game = operations.create_game(owner=_me(request), title=form.cleaned_data["title"])
    return redirect("workshop:game", game.slug)


@access.for_players
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.authored_game(request, slug)
    is_owner = access.is_owner(request.user, game)
    if request.method == "POST":
        begin_editing(request, "workshop-edit")
        return _act(request, game)
    invitation = Invitation.objects.filter(game=game).first() if is_owner else None
    context = {
        "game": game,
        "is_owner": is_owner,
        "units": Unit.objects.filter(game=game).count(),
        "link": _whole_url(request, reverse("rosters:pack" if game.is_pack else "catalog:game", args=[game.slug])),
        "extends_a_closed_game": game.is_pack and not Game.objects.open_by_link().filter(slug=game.extends).exists(),
        "authors": game.editors.order_by("username"),
        "invitation": invitation and _whole_url(request, reverse("workshop:join", args=[invitation.token])),
        "withdrawn_days": operations.WITHDRAWN_DAYS,
    }
    return render(request, "workshop/game.html", context)


def _act(request: HttpRequest, game: Game) -> HttpResponse:
    verb, _, whom = request.POST.get("do", "").partition(" ")
    if verb == "leave":
        operations.leave(game, user=_me(request))
        messages.success(request, gettext("You have left %(game)s.") % {"game": game})
        return redirect("workshop:index")
    if not access.is_owner(request.user, game):
        raise PermissionDenied
    if (game.withdrawn_at or game.taken_down_at) and verb not in ("withdraw", "bring-back"):
        raise InputError(gettext("It is withdrawn or taken down, so that cannot be changed."))
    place = ""
    match verb:
        case "open" | "private":
            operations.set_open(game, is_open=verb == "open")
            place = "#sharing"
        case "invite":
            operations.renew_invitation(game)
            place = "#authors"
        case "revoke":
            operations.revoke_invitation(game)
            place = "#authors"
        case "remove":
            for author in game.editors.all():
                if str(author.pk) == whom:
                    operations.remove_co_author(game, user=author)
                    message = gettext("%(name)s is no longer an author, and no earlier invitation works.")
                    messages.success(request, message % {"name": author})
        case "withdraw":
            operations.withdraw(game)
        case "bring-back":
            operations.bring_back(game)
        case _:
            raise InputError(gettext("That button is not one of this page’s. Reload the page."))
    return redirect(reverse("workshop:game", args=[game.slug]) + place)


@access.for_players
def game_file(request: HttpRequest, slug: str) -> HttpResponse:
    """Its authors can have their work even once it is withdrawn or taken down."""
    game = access.authored_game(request, slug)
    begin_editing(request, "workshop-edit")
    return download(export_game(game, with_held_edits=True).encode(), game.slug, "yaml")


@access.for_players
def join(request: HttpRequest, token: str) -> HttpResponse:
    live = Invitation.objects.filter(game__withdrawn_at=None, game__taken_down_at=None).select_related("game")
    if not (invitation := live.filter(token=token).first()):
        advice = gettext("Ask whoever sent it for a new link.")
        return explain(request, 404, gettext("This invitation no longer works"), advice)
    game = invitation.game
    if request.method == "POST":
        operations.join(invitation, user=_me(request))
    if access.games_of(request.user).filter(pk=game.pk).exists():
        return redirect("workshop:game", game.slug)
    return render(request, "workshop/join.html", {"game": game})
