"""An administrator finds a shared roster by its link or title, and takes the link down. No private roster shows."""

import re

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster
from catalog.admin.tools import tool_page
from catalog.text import clean_line

_PAGE_SIZE = 30


def _matching(query: str) -> Q:
    """A link may be any address beneath the roster's, such as that of its PDF."""
    if link := re.search(r"shared/([\w-]+)", query):
        return Q(share_token=link[1])
    return Q(share_token=query) | Q(*(Q(search_text__contains=word) for word in query.casefold().split()))


def _act(request: HttpRequest) -> None:
    is_down = "take_down" in request.POST
    token = clean_line(request.POST.get("take_down" if is_down else "allow", ""))
    if not operations.set_taken_down(token, taken_down=is_down):
        messages.info(request, "Its owner has withdrawn that link already.")
    else:
        messages.success(request, "The link is taken down." if is_down else "The link works again.")


@admin.site.admin_view
def shared_rosters(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if request.method == "POST":
        _act(request)
        return redirect(request.get_full_path())
    query = clean_line(request.GET.get("q", "")[:300])
    shared = Roster.objects.exclude(share_token=None).select_related("owner", "revision__game")
    found = shared.filter(_matching(query) if query else Q()).defer("revision__content").order_by("-updated_at")
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    return tool_page(request, "shared_rosters", "Shared rosters", page=page, query=query)
