"""One request's edits to one game: its content with the forms' unsaved rows laid over it, and the revision after."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain, islice
from weakref import WeakKeyDictionary

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from catalog.content.allowance import refuse_excess
from catalog.content.diff import empty_content
from catalog.content.labels import Labels
from catalog.content.planning import refuse_problems
from catalog.content.schema import with_row
from catalog.content.tables import read_content
from catalog.models import Game
from catalog.pack_cards import pack_cautions
from catalog.registry import kind_of
from catalog.revisions import lock, next_playtest, publish_unless_held
from catalog.rules.errors import InputError
from catalog.rules.rows import Content, Row

_editing: WeakKeyDictionary[HttpRequest, dict[int | None, "Editing"]] = WeakKeyDictionary()


class Editing:
    def __init__(self, game: Game | None) -> None:
        self.game = game
        self.is_changed = False

    @cached_property
    def stored(self) -> Content:
        return read_content(self.game) if self.game else empty_content()

    @cached_property
    def content(self) -> Content:
        return self.stored

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.stored)

    def put(self, table: str, row: Row) -> None:
        self.content = with_row(self.content, table, row)

    def excess(self) -> tuple[str, ...]:
        """How the game, with these edits, would be too large for the workshop."""
        try:
            refuse_excess(self.game, self.content)
        except InputError as error:
            return error.problems
        return ()

    def drop(self, table: str, key: str) -> None:
        self.content = {**self.content, table: [row for row in self.content[table] if row["key"] != key]}


def editing(request: HttpRequest, game: Game | None) -> Editing:
    """The first use in a transaction locks the game, so that what is checked is what is saved over."""
    games, pk = _editing.setdefault(request, {}), game.pk if game else None
    if pk not in games:
        is_saving = request.method == "POST" and transaction.get_connection().in_atomic_block
        games[pk] = Editing(lock(game) if game and is_saving else game)
    return games[pk]


def as_one_revision(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """However many rows a request touches, each game gets one revision, or nothing changes."""
    if request.method != "POST":
        return view()
    try:
        with transaction.atomic():
            response = view()
            changed = [pk for pk, each in _editing.get(request, {}).items() if each.is_changed]
            saved = {game: read_content(game) for game in Game.objects.filter(pk__in=changed)}
            for game, content in saved.items():
                refuse_excess(game, content)
                refuse_problems(content)
                publish_unless_held(game, author=request.user.get_username())
    except InputError as error:
        list(messages.get_messages(request))  # drops the admin's word that it was saved
        for problem in error.problems:
            messages.error(request, f"Nothing was changed. {problem}")
        return HttpResponseRedirect(request.get_full_path())
    for game, content in saved.items():
        of_pack = pack_cautions(kind_of(game).rules(next_playtest(game))) if game.is_pack else ()
        for caution in islice(chain(kind_of(game).cautions(content), of_pack), 3):
            messages.warning(request, caution)
    return response
