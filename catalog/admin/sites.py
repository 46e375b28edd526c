"""The same pages serve staff under /admin/ and players in the workshop. A request's address says which it is in."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.sites import all_sites
from django.http import HttpRequest
from django.urls import reverse

from catalog.models import Game

WORKSHOP = "workshop-admin"


def is_in_workshop(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.namespace == WORKSHOP


def site_of(request: HttpRequest) -> admin.AdminSite:
    return next(site for site in all_sites if site.name == WORKSHOP) if is_in_workshop(request) else admin.site


def admin_url(request: HttpRequest, name: str, *args: Any) -> str:
    """Use it in place of `reverse`, which would lead a player out of the workshop."""
    return reverse(f"admin:{name}", args=args, current_app=site_of(request).name)


def editing_url(game: Game, name: str, *args: Any) -> str:
    """For a link from outside the editing pages."""
    return reverse(f"admin:{name}", args=args, current_app=WORKSHOP if game.in_workshop else admin.site.name)
