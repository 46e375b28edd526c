"""Who changed what, putting things back, releasing held edits, and taking a release's newer data."""

from itertools import chain, pairwise

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from catalog.admin.sites import admin_url
from catalog.admin.tools import confirm_page, done, editable_game, is_confirmed, tool_page
from catalog.bundled import answer_offer
from catalog.content.copying import find_row, parts_of, with_unit_as_it_was
from catalog.content.deletion import with_row_brought_back
from catalog.content.diff import Change, changes, empty_content
from catalog.content.importer import GameMovedOnError
from catalog.content.schema import ROW_TABLES
from catalog.content.sentences import Wording
from catalog.content.tables import read_content
from catalog.kinds import RevisionContent
from catalog.models import BundledGame, Game, Revision
from catalog.pages.history import revision_history
from catalog.registry import kind_of
from catalog.revisions import lock, publish, publish_unless_held
from catalog.rules import effort
from catalog.rules.rows import Content
from catalog.text import clean_line

_REVISIONS_SEARCHED = 200
_HELD_EDITS_AT_RISK = (
    "This game has edits that are held back. They are in no revision, so any that this undoes are gone for good. "
    "To keep them, release them or export the game with them first."
)
_HELD_UPDATE_AT_RISK = "This game has edits that are held back. They are in no revision, so this undoes them for good."


def _as_edited(game: Game) -> RevisionContent:
    return kind_of(game).content(game)


def _held_edits(game: Game, now: RevisionContent) -> list[Change]:
    return kind_of(game).changes(game.current.content if game.current else None, now)


def _refuse_if_moved_on(game: Game, seen: Content) -> None:
    """Call it in a transaction, where it takes the lock."""
    if _as_edited(lock(game)) != seen:
        raise GameMovedOnError


def _history_of_row(game: Game, table: str, key: str) -> list[tuple[Revision, list[Change]]]:
    found = []
    revisions = chain(game.history()[:_REVISIONS_SEARCHED].iterator(chunk_size=10), [None])
    for new, old in pairwise(revisions):
        assert new
        effort.step()
        contents = (old.content if old else empty_content(), new.content)
        before, after = ((find_row(content, table, key), parts_of(content, table, key)) for content in contents)
        if before != after:
            own = {(table, key), *((part, row["key"]) for part, row in before[1] + after[1])}
            found.append((new, [change for change in changes(*contents) if (change.table, change.key) in own]))
    return found


def history(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    table = next((table for table in ROW_TABLES if table in request.GET), None)
    if table is None or not kind_of(game).has_tables:
        page, found = revision_history(game.history(), request.GET.get("page"))
        held = _held_edits(game, _as_edited(game)) if game.hold_edits and page.number == 1 else []
        return tool_page(request, "history", f"History of {game}", game=game, history=found, page=page, held=held)
    key = request.GET[table]
    found = _history_of_row(game, table, key)
    names = (change.name for _, each in found for change in each if (change.table, change.key) == (table, key))
    title = f"History of {next(names, key)}"
    return tool_page(request, "history", title, game=game, history=found, unit=request.GET.get("unit"), of_row=True)


def _put_back(request: HttpRequest, game: Game, now: Content, old: Content) -> tuple[Content, str]:
    """The content that the address asks for, and the name of what it puts back."""
    table, key = request.GET.get("deleted"), request.GET.get("key", "")
    if unit := request.GET.get("unit"):
        if "before" not in request.GET:
            return with_unit_as_it_was(now, old, unit), Wording(old).name("unit", unit)
        table, key = "unit", unit
    if table is None:
        return old, str(game)
    if table not in ROW_TABLES:
        raise Http404
    return with_row_brought_back(now, old, table, key), Wording(old).name(table, key).removesuffix(".")


def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """The whole game, one `?unit=`, or one `?deleted=TABLE&key=`, as it was in that revision or `?before` it."""
    game = editable_game(request, pk)
    kind = kind_of(game)
    is_before = kind.has_tables and "before" in request.GET
    candidates = game.revisions.filter(number__lt=number) if is_before else game.revisions.filter(number=number)
    revision, now = get_object_or_404(candidates[:1]), kind.content(game)
    content, name = revision.content, str(game)
    if kind.has_tables:
        content, name = _put_back(request, game, now, content)
    restoring, what = kind.plan_restore(game, now, content), f"{name} back as it was in revision {revision.number}"
    if not is_confirmed(request, restoring.changes):
        at_risk = _HELD_EDITS_AT_RISK if kind.has_tables else _HELD_UPDATE_AT_RISK
        lead = at_risk if "deleted" not in request.GET and _held_edits(game, now) else ""
        return confirm_page(request, f"Put {what}?", restoring.changes, game=game, button="Put it back", lead=lead)
    if restoring.changes:
        with transaction.atomic():
            _refuse_if_moved_on(game, now)
            restoring.write()
            publish_unless_held(game, author=request.user.get_username(), note=f"Put {what}.")
    return done(request, game, f"Put {what}.")


def release(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    now = _as_edited(game)
    found = _held_edits(game, now)
    if not is_confirmed(request, found):
        return confirm_page(request, "Release the held edits?", found, game=game, button="Release", asks_note=True)
    with transaction.atomic():
        _refuse_if_moved_on(game, now)
        revision = publish(game, author=request.user.get_username(), note=clean_line(request.POST.get("note", "")))
    messages.success(request, f"Released as {str(revision).lower()}." if revision else "There was nothing to release.")
    return redirect(admin_url(request, "game-history", pk))


def upgrade(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    now = read_content(game)
    record = get_object_or_404(BundledGame, slug=game.slug, offered__isnull=False)
    found, author = changes(now, record.offered), request.user.get_username()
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
    with transaction.atomic():
        _refuse_if_moved_on(game, now)
        answer_offer(record, accept=True, author=author)
    return done(request, game, "Took the newer data.")
