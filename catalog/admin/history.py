"""Who changed what, putting things back, releasing held edits, and taking a release's newer data."""

from itertools import chain, pairwise

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from catalog.admin.tools import confirm_page, done, editable_game, is_confirmed, tool_page
from catalog.bundled import answer_offer
from catalog.content.copying import find_row, parts_of, with_unit_as_it_was
from catalog.content.diff import Change, changes, empty_content
from catalog.content.importer import import_content
from catalog.content.schema import ROW_TABLES
from catalog.content.tables import read_content
from catalog.models import BundledGame, Game, Revision
from catalog.revisions import lock, publish
from catalog.text import clean_line
from catalog.views import revision_history

_REVISIONS_SEARCHED = 200
_HELD_EDITS_AT_RISK = (
    "This game has edits that are held back. They are in no revision, so any that this undoes are gone for good. "
    "To keep them, release them or export the game first."
)


def _held_edits(game: Game) -> list[Change]:
    return changes(game.current.content if game.current else empty_content(), read_content(game))


def _history_of_row(game: Game, table: str, key: str) -> list[tuple[Revision, list[Change]]]:
    found = []
    revisions = chain(game.revisions.all()[:_REVISIONS_SEARCHED].iterator(chunk_size=10), [None])
    for new, old in pairwise(revisions):
        assert new
        contents = (old.content if old else empty_content(), new.content)
        before, after = ((find_row(content, table, key), parts_of(content, table, key)) for content in contents)
        if before != after:
            own = {(table, key), *((part, row["key"]) for part, row in before[1] + after[1])}
            found.append((new, [change for change in changes(*contents) if (change.table, change.key) in own]))
    return found


def history(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    table = next((table for table in ROW_TABLES if table in request.GET), None)
    if table is None:
        page, found = revision_history(game.revisions.all(), request.GET.get("page"))
        return tool_page(request, "history", f"History of {game}", game=game, history=found, page=page)
    found = _history_of_row(game, table, request.GET[table])
    title = f"History of {next((change.name for _, each in found for change in each), request.GET[table])}"
    return tool_page(request, "history", title, game=game, history=found, unit=request.GET.get("unit"), of_row=True)


@transaction.atomic
def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """The whole game, or with `?unit=` one unit, as it was in that revision or, with `?before`, just before it."""
    game = lock(editable_game(request, pk))
    earlier = (
        game.revisions.filter(number__lt=number) if "before" in request.GET else game.revisions.filter(number=number)
    )
    revision, key = get_object_or_404(earlier[:1]), request.GET.get("unit")
    content = with_unit_as_it_was(read_content(game), revision.content, key) if key else revision.content
    unit = find_row(content, "unit", key or "")
    what = f"{unit['name'] if unit else game} back as it was in revision {revision.number}"
    found = import_content(content, dry_run=True)
    if not is_confirmed(request, found):
        lead = _HELD_EDITS_AT_RISK if _held_edits(game) else ""
        return confirm_page(request, f"Put {what}?", found, game=game, button="Put it back", lead=lead)
    import_content(content, author=request.user.get_username(), note=f"Put {what}.")
    return done(request, game, f"Put {what}.")


@transaction.atomic
def release(request: HttpRequest, pk: int) -> HttpResponse:
    game = lock(editable_game(request, pk))
    found = _held_edits(game)
    if not is_confirmed(request, found):
        return confirm_page(request, "Release the held edits?", found, game=game, button="Release", asks_note=True)
    revision = publish(game, author=request.user.get_username(), note=clean_line(request.POST.get("note", "")))
    messages.success(request, f"Released as {str(revision).lower()}." if revision else "There was nothing to release.")
    return redirect("admin:game-history", pk)


@transaction.atomic
def upgrade(request: HttpRequest, pk: int) -> HttpResponse:
    game = lock(editable_game(request, pk))
    record = get_object_or_404(BundledGame, slug=game.slug, offered__isnull=False)
    found, author = changes(read_content(game), record.offered), request.user.get_username()
    if "decline" in request.POST:
        answer_offer(record, accept=False, author=author)
        return done(request, game, "Kept the game as it is.")
    if not is_confirmed(request, found):
        lead = (
            "This release brings newer data for a game that has been edited here. Taking it makes the changes below, "
            "which undo your edits too. Those that were released stay in the history, to be put back."
        )
        return confirm_page(
            request, "Take the newer data?", found, game=game, button="Take it", lead=lead, can_decline=True
        )
    answer_offer(record, accept=True, author=author)
    return done(request, game, "Took the newer data.")
