"""Making, renaming and removing a folder, and moving rosters into one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from armybuilder.hosting.rates import spend
from armybuilder.rosters import folders
from armybuilder.rosters.access import army_of, keeper_of, own_roster
from armybuilder.rosters.models import LONGEST_FOLDER_NAME, Folder
from armybuilder.rosters.views.shelf import shelf_context
from catalog.rules.errors import InputError

_MOST_TICKED = 100


def _own_folder(request: HttpRequest, folder_id: str) -> Folder:
    """Another player's folder is answered just as one that has gone."""
    folder = keeper_of(request).folders().filter(public_id=folder_id[:40]).first()
    if folder is None:
        raise folders.gone()
    return folder


def _back_to_my_rosters(request: HttpRequest, error: InputError) -> HttpResponse:
    messages.error(request, str(error))
    return redirect("rosters:mine")


def _page(request: HttpRequest, template: str, problem: str, **context: object) -> HttpResponse:
    context.update(problem=problem, longest=LONGEST_FOLDER_NAME, typed=request.POST.get("name", ""))
    return render(request, f"rosters/{template}.html", context, status=400 if problem else 200)


def _make(request: HttpRequest) -> Folder:
    spend(request, "folder")
    return folders.make_folder(keeper=keeper_of(request), name=request.POST.get("name", ""))


def new_folder(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "folder_name", "")
    try:
        return redirect("rosters:fill-folder", _make(request).public_id)
    except InputError as error:
        return _page(request, "folder_name", str(error))


def open_folder(request: HttpRequest, folder_id: str) -> HttpResponse:
    try:
        folder = _own_folder(request, folder_id)
    except InputError as error:
        return _back_to_my_rosters(request, error)
    context = shelf_context(request, keeper_of(request).rosters().filter(folder=folder, deleted_at=None))
    return render(request, "rosters/folder.html", {**context, "folder": folder, "has_folders": True})


def fill_folder(request: HttpRequest, folder_id: str) -> HttpResponse:
    """It only adds, so what another device has moved meanwhile stays."""
    keeper = keeper_of(request)
    try:
        folder = _own_folder(request, folder_id)
        if request.method == "POST":
            ticked = request.POST.getlist("roster")[:_MOST_TICKED]
            if count := folders.move_rosters(keeper=keeper, roster_ids=ticked, into=folder):
                news = ngettext("Moved %(count)s roster here.", "Moved %(count)s rosters here.", count)
                messages.success(request, news % {"count": count})
            return redirect(folder)
    except InputError as error:
        return _back_to_my_rosters(request, error)
    others = keeper.rosters().filter(deleted_at=None).exclude(folder=folder)
    return render(request, "rosters/folder_fill.html", {**shelf_context(request, others), "folder": folder})


def rename_folder(request: HttpRequest, folder_id: str) -> HttpResponse:
    try:
        folder = _own_folder(request, folder_id)
    except InputError as error:
        return _back_to_my_rosters(request, error)
    if request.method != "POST":
        return _page(request, "folder_name", "", folder=folder)
    try:
        folders.rename_folder(folder, name=request.POST.get("name", ""))
    except InputError as error:
        return _page(request, "folder_name", str(error), folder=folder)
    return redirect(folder)


@require_POST
def remove_folder(request: HttpRequest, folder_id: str) -> HttpResponse:
    try:
        folders.remove_folder(_own_folder(request, folder_id))
    except InputError as error:
        return _back_to_my_rosters(request, error)
    messages.success(request, gettext("The folder is removed. Its rosters are back in My rosters."))
    return redirect("rosters:mine")


def move(request: HttpRequest, roster_id: str) -> HttpResponse:
    """One roster goes into a folder, into a new one, or into none."""
    roster, keeper, problem = own_roster(request, roster_id), keeper_of(request), ""
    if request.method == "POST":
        try:
            chosen = request.POST.get("into", "")
            folder = _make(request) if "name" in request.POST else _own_folder(request, chosen) if chosen else None
            folders.move_rosters(keeper=keeper, roster_ids=[roster.public_id], into=folder)
        except InputError as error:
            problem = str(error)
        else:
            return _moved(request, folder, came_from=keeper.folders().filter(pk=roster.folder_id or 0).first())
    force = army_of(roster).force
    return _page(request, "move", problem, roster=roster, force=force, tints=[force.faction], folders=keeper.folders())


def _moved(request: HttpRequest, folder: Folder | None, *, came_from: Folder | None) -> HttpResponse:
    if folder:
        messages.success(request, gettext("Moved to “%(folder)s”.") % {"folder": folder.name})
    else:
        messages.success(request, gettext("The roster is now in no folder."))
    return redirect(came_from or "rosters:mine")
