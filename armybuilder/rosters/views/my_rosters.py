"""A player's rosters as a whole: listing, deleting, restoring and downloading them."""

import zipfile
from io import BytesIO

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.exchange import exports
from armybuilder.exchange.archives import DELETED_FOLDER
from armybuilder.hosting.rates import spend
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, keeper_of
from armybuilder.rosters.download_extras import write_attachments
from armybuilder.rosters.download_places import places_of, write_empty_folders, write_place
from armybuilder.rosters.models import Roster
from armybuilder.rosters.pruning import DELETED_DAYS
from armybuilder.rosters.views.reading import download
from armybuilder.rosters.views.shelf import query_of, shelf_context
from catalog.rules.messages import english


def mine(request: HttpRequest) -> HttpResponse:
    """The folders, and the rosters that are in none. A search looks in all of them."""
    keeper, in_bin = keeper_of(request), "deleted" in request.GET
    rosters = keeper.rosters().filter(deleted_at__isnull=not in_bin)
    folders = list(keeper.folders().annotate(size=Count("rosters", filter=Q(rosters__deleted_at=None))))
    is_at_top = not (in_bin or query_of(request))
    context = shelf_context(request, rosters.filter(folder=None) if is_at_top else rosters)
    context.update(in_bin=in_bin, deleted_days=DELETED_DAYS, has_folders=bool(folders))
    return render(request, "rosters/mine.html", {**context, "folders": folders if is_at_top else []})


def _kept_roster(request: HttpRequest, roster_id: str) -> Roster:
    """Deleted or not, since another device may have got there first."""
    return get_object_or_404(keeper_of(request).rosters(), public_id=roster_id)


@require_POST
def delete(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = _kept_roster(request, roster_id)
    if not roster.deleted_at:  # a second Delete must not put off the day that it is pruned
        operations.set_deleted(roster, deleted=True)
    # The tag gives the message its Restore button.
    messages.success(request, gettext("Roster deleted."), extra_tags=roster_id)
    return redirect(roster.folder or "rosters:mine")


@require_POST
def restore(request: HttpRequest, roster_id: str) -> HttpResponse:
    operations.set_deleted(_kept_roster(request, roster_id), deleted=False)
    return redirect("rosters:builder", roster_id)


def download_all(request: HttpRequest) -> HttpResponse:
    spend(request, "import")
    keeper, out = keeper_of(request), BytesIO()
    rosters = keeper.rosters().select_related("folder").order_by("pk")
    places = places_of(list(rosters))
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, roster in enumerate(rosters, 1):
            army = army_of(roster)
            folder = f"{DELETED_FOLDER}/" if roster.deleted_at else ""
            stem = f"{folder}{number}-{exports.file_name(english(army.force.title), '')}"
            archive.writestr(f"{stem}.json", exports.as_json(army))
            if roster.file:
                data = bytes(roster.file.data)
                ending = "rosz" if data.startswith(b"PK") else "ros" if b"<" in data[:100] else "json"
                archive.writestr(f"{stem}.original.{ending}", data)
            else:
                archive.writestr(f"{stem}.txt", exports.as_text(army))
            write_attachments(archive, stem, roster, army)
            if roster.pk in places:
                write_place(archive, stem, places[roster.pk])
        write_empty_folders(archive, keeper)
    return download(out.getvalue(), "application/zip", "my-rosters.zip")
