"""A line's photo: seen by whoever may read the roster, and changed by its keeper alone."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from armybuilder.hosting.rates import spend
from armybuilder.rosters import photos
from armybuilder.rosters.access import army_of, own_roster, readable_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.views.catalog_regions import whole_number
from catalog.artwork.pictures import card_sized_jpeg
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError


@require_safe
@cache_control(private=True, no_cache=True)  # so that it goes from other devices when the sharing stops
def photo(request: HttpRequest, line: int, **which: str) -> HttpResponse:
    found = photos.photo_on(readable_roster(request, **which), line)
    if found is None:
        raise Http404
    tag = f'"{found.hash}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(bytes(found.data), "image/jpeg")
    response["ETag"], response["X-Robots-Tag"] = tag, "noindex"
    return response


def _change(request: HttpRequest, roster: Roster, line: int) -> None:
    if "remove" in request.POST:
        photos.remove_photo(roster, line=line, seen=request.POST["remove"].replace("\x00", ""))
        return
    if "photo" not in request.FILES:
        raise InputError(gettext("Choose a photo first."))
    spend(request, "photo")
    jpeg = card_sized_jpeg(request.FILES["photo"].read(MAX_UPLOAD_BYTES + 1))  # type: ignore[union-attr]
    seen = request.POST["seen"].replace("\x00", "") if "seen" in request.POST else None
    photos.set_photo(roster, force=army_of(roster).force, line=line, jpeg=jpeg, seen=seen)


@require_POST
def change_photo(request: HttpRequest, roster_id: str, line: int) -> HttpResponse:
    roster = own_roster(request, roster_id)
    query = f"tab=list&open={line}" if roster.revision_id else f"page={whole_number(request, 'page') or 1}"
    back = f"{roster.get_absolute_url()}?{query}"
    try:
        _change(request, roster, line)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back)
    return redirect(f"{back}#photo-{line}")
