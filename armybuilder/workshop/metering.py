"""How much of the server a player's game may take. Work is timed and counted, and only a little is done at once."""

import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from armybuilder.hosting.middleware import View, refusal
from armybuilder.hosting.rates import TooManyRequests, charge, client_address, refuse_if_spent, spend
from armybuilder.workshop.operations import SECRET_LENGTH, SECRET_LETTERS
from catalog.models import Game
from catalog.rules import effort

# In seconds of processor time. A request that is slow must have one of a few places.
SLOW, LONGEST_VISIT, LONGEST_EDIT = 0.5, 5, 30
# A longer gap between two steps is other work, such as opening a community game's faction.
_LONGEST_STEP = 0.1
_COUNTS_A_SECOND = 10
_PAUSE_SECONDS = 0.2  # a writer that waits for that lock looks again every tenth of a second
_saving = threading.Lock()
_VISIT = "workshop-visit"
_SECRET_SLUG = re.compile(rf".+-[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}")


def _busy() -> TooManyRequests:
    return TooManyRequests(gettext("The site is busy with players’ own games. Try again in a moment."), 5)


class Places:
    """It refuses rather than waits, so that most of this process's threads are always free for other games."""

    def __init__(self, *, for_one: int, for_all: int) -> None:
        self.for_one, self.for_all = for_one, for_all
        self._taken, self._lock = Counter[object](), threading.Lock()

    @contextmanager
    def taken_by(self, who: object) -> Iterator[None]:
        with self._lock:
            if self._taken[who] >= self.for_one or self._taken.total() >= self.for_all:
                raise _busy()
            self._taken += Counter([who])
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter([who])


editing_places = Places(for_one=3, for_all=5)
slow_places = Places(for_one=2, for_all=3)


@contextmanager
def turn_to_save() -> Iterator[None]:
    """Saves go one at a time, with a pause after a slow one, so that taps get SQLite's write lock between them."""
    if not _saving.acquire(timeout=LONGEST_EDIT):
        raise _busy()
    began = time.monotonic()
    try:
        yield
    finally:
        if time.monotonic() - began > SLOW:
            time.sleep(_PAUSE_SECONDS)
        _saving.release()


class _Meter:
    """One request's. It does nothing until a player's game is met."""

    def __init__(self, request: HttpRequest, leaving: ExitStack) -> None:
        self.request, self._leaving = request, leaving
        self._action, self._longest, self._has_place = "", LONGEST_VISIT, False
        self._began = self._last = self._spent = 0.0

    def begin(self) -> None:
        if not self._action:
            refuse_if_spent(self.request, _VISIT)
            self._start(_VISIT)

    def begin_editing(self, action: str) -> None:
        with suppress(OperationalError):  # a database that is full or read-only can still be read
            spend(self.request, action)
        self._leaving.enter_context(editing_places.taken_by(self.request.user.pk))
        self._longest, self._has_place = LONGEST_EDIT, True
        self._start(action)

    def _start(self, action: str) -> None:
        self._action = action
        self._began = self._last = time.thread_time()

    def step(self) -> None:
        if not self._action:
            return
        now = time.thread_time()
        self._spent += min(now - self._last, _LONGEST_STEP)
        self._last = now
        if self._spent > self._longest:
            message = gettext("That took too long, and was stopped. The game’s author can help by making it simpler.")
            raise TooManyRequests(message, 60)
        if self._spent > SLOW and not self._has_place:
            self._leaving.enter_context(slow_places.taken_by(client_address(self.request)))
            self._has_place = True

    def end(self) -> None:
        if self._action and (amount := int((time.thread_time() - self._began) * _COUNTS_A_SECOND)):
            with suppress(OperationalError):
                charge(self.request, self._action, amount)


def begin_editing(request: HttpRequest, action: str) -> None:
    """Refuses whoever has used up that allowance. The time that the request goes on to take is then counted too."""
    vars(request)["meter"].begin_editing(action)


class Metering:
    """It also keeps search engines from what is not listed, by its address, so a private game looks like none."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with ExitStack() as leaving:
            meter = vars(request)["meter"] = _Meter(request, leaving)
            leaving.callback(effort.watcher.reset, effort.watcher.set(meter))
            response = self.get_response(request)
            meter.end()
        del vars(request)["meter"]  # they would keep each other alive
        if vars(request).get("is_unlisted"):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> HttpResponse | None:
        slug = kwargs.get("slug", "")
        if request.path.startswith("/workshop/"):
            vars(request)["is_unlisted"] = True
        elif _SECRET_SLUG.fullmatch(slug):
            in_workshop = Game.objects.public().filter(slug=slug).values_list("in_workshop", flat=True).first()
            vars(request)["is_unlisted"] = in_workshop is None
            try:
                if in_workshop is not False:
                    effort.begin()
            except TooManyRequests as error:  # only a view's errors are made into pages for us
                return refusal(request, error)
        return None
