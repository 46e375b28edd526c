"""The club's pages and its logo, for anybody."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from armybuilder.club.icons import SIZES, icon_from
from armybuilder.club.models import Page, Site
from armybuilder.club.texts import Text, in_readers_language


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    found = get_object_or_404(Page, slug=name)
    title = in_readers_language(found.titles, request)
    if title is None:
        raise Http404
    text = Text(title.language, found.texts[title.language])
    return render(request, "club/page.html", {"title": title.words, "text": text})


@require_safe
def logo(request: HttpRequest, name: str, size: int | None = None) -> HttpResponse:
    """Its address holds its hash, so a browser may keep it for good."""
    if size not in (None, *SIZES):
        raise Http404
    data = bytes(get_object_or_404(Site, logo_hash=name).logo)
    response = HttpResponse(icon_from(data, size) if size else data, content_type="image/png")
    patch_cache_control(response, public=True, max_age=365 * 24 * 3600, immutable=True)
    return response
