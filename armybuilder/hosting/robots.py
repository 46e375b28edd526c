"""Asks crawlers to keep to the pages that are cheap to make and worth finding."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# Shared rosters and events are not here: a crawler must read them to see that they ask not to be indexed.
_DISALLOWED = (
    "/games/*/factions/*/",
    "/games/*/roll/",
    "/*/compare/",
    "/*/print/",
    "/*.webp",
    "/*?",
    "/rosters/",
    "/campaigns/new/",
    "/account/",
    "/admin/",
    "/workshop/",
    "/api/",
)


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def robots_txt(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Allow: /static/", *(f"Disallow: {path}" for path in _DISALLOWED)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
