"""Spreadsheets and whole games, out and in, and copying a game."""

import base64
import binascii
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse

from catalog.admin.base import my_games
from catalog.admin.tools import confirm_page, done, editable_game, is_confirmed, tool_page
from catalog.content.diff import Change
from catalog.content.fixture import read_fixture
from catalog.content.importer import export_game, import_content
from catalog.content.tables import read_content
from catalog.models import Game
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.merge import import_units
from catalog.text import clean_line, refuse_large

_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "yaml": "application/yaml",
}


def may_add_games(request: HttpRequest) -> bool:
    user: Any = request.user
    return bool(user.is_staff and user.has_perm("catalog.add_game"))


def make_editor(request: HttpRequest, game: Game) -> None:
    if not request.user.is_superuser:
        game.editors.add(request.user.pk or 0)


def export(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    game = editable_game(request, pk)
    if kind not in _MEDIA_TYPES:
        raise Http404
    data = export_game(game).encode() if kind == "yaml" else export_units(read_content(game), kind)
    headers = {"Content-Disposition": f'attachment; filename="{game.slug}.{kind}"'}
    return HttpResponse(data, content_type=_MEDIA_TYPES[kind], headers=headers)


def _uploaded(request: HttpRequest) -> bytes:
    """The second step carries the file in its form, so that no host has to keep it in between."""
    try:
        files = request.FILES.getlist("file")
        data = files[0].read(MAX_UPLOAD_BYTES + 1) if files else base64.urlsafe_b64decode(request.POST["carried"])
    except (KeyError, ValueError, binascii.Error):
        raise InputError("Choose a file.") from None
    refuse_large(len(data))
    return bytes(data)


@transaction.atomic
def _import(
    request: HttpRequest,
    title: str,
    lead: str,
    game: Game | None,
    run: Callable[[bytes, bool], tuple[list[Change], str]],
) -> HttpResponse:
    """`run` takes the file and whether this is a dry run, and gives the changes and the game's slug."""
    problems: tuple[str, ...] = ()
    try:
        if request.method == "POST":
            data = _uploaded(request)
            found, _ = run(data, True)
            if not is_confirmed(request, found):
                carried = base64.urlsafe_b64encode(data).decode()
                return confirm_page(request, title, found, game=game, button="Make these changes", carried=carried)
            return done(request, Game.objects.get(slug=run(data, False)[1]), "Imported.")
    except InputError as error:
        problems = error.problems
    return tool_page(request, "upload", title, game=game, lead=lead, problems=problems)


def import_spreadsheet(request: HttpRequest, pk: int) -> HttpResponse:
    game, author = editable_game(request, pk), request.user.get_username()
    lead = "A CSV file or an Excel workbook. Rows and columns that it leaves out stay as they are."

    def run(data: bytes, dry_run: bool) -> tuple[list[Change], str]:
        def remark(message: str) -> None:
            if dry_run:
                messages.warning(request, message)

        return import_units(game, data, remark=remark, author=author, dry_run=dry_run), game.slug

    return _import(request, "Import a spreadsheet", lead, game, run)


def import_game_file(request: HttpRequest) -> HttpResponse:
    def run(data: bytes, dry_run: bool) -> tuple[list[Change], str]:
        file = read_fixture(data)
        slug = file.content["game"][0]["slug"]
        is_new = not Game.objects.filter(slug=slug).exists()
        if not (may_add_games(request) if is_new else my_games(request).filter(slug=slug).exists()):
            raise InputError(f"This file is the game {slug}, which you may not {'add' if is_new else 'edit'}.")
        author, note = request.user.get_username(), "Imported from a game file."
        found = import_content(file.content, file.pictures, author=author, note=note, dry_run=dry_run)
        if is_new and not dry_run:
            make_editor(request, Game.objects.get(slug=slug))
        return found, slug

    lead = "A .yaml file from “Export game”. It adds the game that it names, or replaces that game's data."
    return _import(request, "Import a game", lead, None, run)


class CopyForm(forms.ModelForm[Game]):
    class Meta:
        model = Game
        fields = ["title", "slug", "draft"]


@transaction.atomic
def copy_game(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    if not may_add_games(request):
        raise PermissionDenied
    suggested = {"title": f"{game.title[:66]} (house rules)", "slug": f"{game.slug[:44]}-house", "draft": True}
    form = CopyForm(request.POST or None, initial=suggested)
    if not form.is_valid():
        return tool_page(request, "copy", f"Copy {game}", game=game, form=form)
    made, content = form.save(), read_content(game)
    content["game"][0].update(slug=made.slug, title=clean_line(made.title), other_names="")
    import_content(content, author=request.user.get_username(), note=f"Copied from {game}.")
    make_editor(request, made)
    return done(request, made, f"Made {made}.")
