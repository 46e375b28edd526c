"""Spreadsheets and whole games, out and in, and copying a game."""

import base64
import binascii
import hashlib
import re
import zlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext

from catalog.admin.base import my_games
from catalog.admin.tools import confirm_page, done, editable_game, is_confirmed, tool_page
from catalog.content.diff import Change, empty_content
from catalog.content.fixture import MAX_GAME_FILE_BYTES, read_fixture
from catalog.content.importer import apply_import, export_game, is_unreleased
from catalog.content.planning import plan_import, with_tables
from catalog.content.schema import content_hash
from catalog.content.tables import read_content
from catalog.content.undoing import warn_of_undoing
from catalog.models import Game
from catalog.rules.errors import InputError
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.layout import blank_game
from catalog.spreadsheets.merge import NOTE, GameWorkbook, import_units
from catalog.spreadsheets.reading import is_workbook
from catalog.text import clean_line, refuse_large

_PICTURE_DATA = re.compile(rb"[A-Za-z0-9+/]{1000,}")
_MOST_OWN_FILE_BYTES = 2 * 2**20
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
    game = with_tables(editable_game(request, pk))
    if kind not in _MEDIA_TYPES:
        raise Http404
    if kind == "yaml":
        return download(export_game(game, with_held_edits="held" in request.GET).encode(), game.slug, kind)
    content = read_content(game)
    # A workshop's game is private until it is shared. A workbook from before then must not hold its edits back.
    is_draft = is_unreleased(game, content) and not (game.in_workshop and game.draft)
    return download(export_units(content, kind, is_draft=is_draft), game.slug, kind)


def download(data: bytes, name: str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return HttpResponse(data, content_type=_MEDIA_TYPES[kind], headers=headers)


def _uploaded(request: HttpRequest) -> bytes:
    """The second step carries the file in its form, so that no host has to keep it in between."""
    if files := request.FILES.getlist("file"):
        return bytes(files[0].read(MAX_GAME_FILE_BYTES + 1))
    try:
        carried = base64.urlsafe_b64decode(request.POST["carried"])
        return zlib.decompressobj().decompress(carried, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    except (KeyError, ValueError, binascii.Error, zlib.error):
        raise InputError("Choose a file.") from None


def ask(request: HttpRequest, title: str, found: list[Change], data: bytes, **context: Any) -> HttpResponse:
    # Compressed, a game file's pictures are not put into base64 twice over.
    carried = base64.urlsafe_b64encode(zlib.compress(data, 1)).decode()
    return confirm_page(request, title, found, button="Make these changes", carried=carried, **context)


def upload_page(
    request: HttpRequest, title: str, lead: str, game: Game | None, take: Callable[[bytes], HttpResponse]
) -> HttpResponse:
    problems: tuple[str, ...] = ()
    try:
        if request.method == "POST":
            return take(_uploaded(request))
    except InputError as error:
        problems = error.problems
    return tool_page(request, "upload", title, game=game, lead=lead, problems=problems)


def import_spreadsheet(request: HttpRequest, pk: int) -> HttpResponse:
    game, title = with_tables(editable_game(request, pk)), "Import a spreadsheet"

    def take(data: bytes) -> HttpResponse:
        refuse_large(len(data))
        # The same file over the same game makes the changes that were shown, with no second trial.
        state = content_hash(read_content(game)) + hashlib.sha256(data).hexdigest()
        if request.POST.get("state") != state:
            found = import_units(game, data, remark=lambda text: messages.warning(request, text), dry_run=True)
            if not is_confirmed(request, found):
                return ask(request, title, found, data, game=game, state=state)
        import_units(game, data, remark=lambda text: None, author=request.user.get_username())
        return done(request, game, "Imported.")

    lead = "A workbook (.xlsx or .ods) or a CSV file. Rows and columns that it leaves out stay as they are."
    return upload_page(request, title, lead, game, take)


def import_game_file(request: HttpRequest) -> HttpResponse:
    title = "Import a game"

    if "template" in request.GET:
        return download(export_units(blank_game(), "xlsx"), "new-game", "xlsx")

    def remark(text: str) -> None:
        if "carried" not in request.POST:
            messages.warning(request, text)

    def take(data: bytes) -> HttpResponse:
        file = GameWorkbook(data) if is_workbook(data) else read_fixture(data)
        slug = file.slug if isinstance(file, GameWorkbook) else file.content["game"][0]["slug"]
        is_new = not Game.objects.filter(slug=slug).exists()
        if not (may_add_games(request) if is_new else my_games(request).filter(slug=slug).exists()):
            raise InputError(f"This file is the game {slug}, which you may not {'add' if is_new else 'edit'}.")
        if isinstance(file, GameWorkbook):
            plan, note = file.plan(remark), NOTE
        else:
            plan, note = plan_import(file.content, file.pictures, is_draft=file.is_draft), "Imported from a game file."
            warn_of_undoing(plan.before, plan.content, remark)
        if not is_confirmed(request, plan.changes):
            return ask(request, title, plan.changes, data)
        with transaction.atomic():
            apply_import(plan, author=request.user.get_username(), note=note)
            game = Game.objects.get(slug=slug)
            if is_new:
                make_editor(request, game)
        return done(request, game, "Imported.")

    lead = (
        "A workbook with a Game sheet, or a .yaml file from “Export game”. Either adds the game that it names. "
        "If that game is here already, a workbook updates it and a .yaml file replaces its data."
    )
    return upload_page(request, title, lead, None, take)


# The confirming form carries the file, which bounds it. Larger games go in by command.
vars(import_game_file)["max_upload_bytes"] = 30 * 2**20


def import_own_game_file(request: HttpRequest, pk: int) -> HttpResponse:
    """The file goes into this game, whichever it was exported from."""
    game, title = with_tables(editable_game(request, pk)), gettext("Import a game file")

    def take(data: bytes) -> HttpResponse:
        refuse_large(len(data))
        if len(_PICTURE_DATA.sub(b"", data)) > _MOST_OWN_FILE_BYTES:  # reading YAML is slow
            message = gettext("A game file can be at most %(most)d MB here, without its pictures.")
            raise InputError(message % {"most": _MOST_OWN_FILE_BYTES >> 20})
        if is_workbook(data):
            raise InputError(gettext("This is a workbook. Use “Import a spreadsheet” for it."))
        file = read_fixture(data)
        file.content["game"][0].update(slug=game.slug, extends=game.extends)
        plan = plan_import(file.content, file.pictures, is_draft=file.is_draft)
        if not is_confirmed(request, plan.changes):
            return ask(request, title, plan.changes, data, game=game)
        apply_import(plan, author=request.user.get_username(), note="Imported from a game file.")
        return done(request, game, "Imported.")

    lead = gettext("A .yaml file from “Export game”, of this game or another. It replaces all of this game’s data.")
    return upload_page(request, title, lead, game, take)


class CopyForm(forms.ModelForm[Game]):
    class Meta:
        model = Game
        fields = ["title", "slug", "draft"]


def copy_game(request: HttpRequest, pk: int) -> HttpResponse:
    game = with_tables(editable_game(request, pk))
    if not may_add_games(request):
        raise PermissionDenied
    suggested = {"title": f"{game.title[:66]} (copy)", "slug": f"{game.slug[:44]}-copy", "draft": True}
    form = CopyForm(request.POST or None, initial=suggested)
    if not form.is_valid():
        return tool_page(request, "copy", f"Copy {game}", game=game, form=form)
    content, slug = read_content(game), form.cleaned_data["slug"]
    content["game"][0].update(slug=slug, title=clean_line(form.cleaned_data["title"]), other_names="")
    plan = plan_import(content, is_draft=form.cleaned_data["draft"], before=empty_content())
    with transaction.atomic():
        apply_import(plan, author=request.user.get_username(), note=f"Copied from {game}.")
        made = Game.objects.get(slug=slug)
        make_editor(request, made)
    return done(request, made, f"Made {made}.")
