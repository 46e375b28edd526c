"""What a new administrator should do next. A step is ticked by what the site holds, however it came to."""

from dataclasses import dataclass

from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from armybuilder.club.admin.base import for_superusers
from armybuilder.club.models import Page, Site, change_site
from catalog.models import BundledGame, Game


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    address: str
    is_done: bool


def steps_left() -> list[Step]:
    """Every step, until all are done or they are hidden."""
    site = Site.objects.defer("logo").first() or Site()
    if site.hides_first_steps:
        return []
    own_games = Game.objects.filter(in_workshop=False).exclude(slug__in=BundledGame.objects.values("slug"))
    steps = [
        Step(
            "Name the site",
            "Give it your club’s name, logo and welcome.",
            reverse("club:identity"),
            bool(site.name),
        ),
        Step(
            "Load a game",
            "Pick one that your club plays from the list.",
            reverse("admin:community-import"),
            own_games.exists(),
        ),
        Step(
            "Write a privacy page",
            "Say who runs the site, and what it keeps.",
            reverse("club:new-page", query={"privacy": "yes"}),
            Page.objects.filter(is_privacy_notice=True).exists(),
        ),
        Step(
            "Invite players",
            "Choose who can sign up, and send them a link.",
            reverse("club:sign-up"),
            site.has_invited or get_user_model().objects.filter(is_superuser=False).exists(),
        ),
    ]
    return [] if all(step.is_done for step in steps) else steps


@for_superusers
@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    change_site(hides_first_steps=True)
    return redirect("admin:index")
