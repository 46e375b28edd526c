"""How much of the server a player's game may take. Work is timed and counted, and only a little is done at once."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from armybuilder.hosting.middleware import View, refusal
from armybuilder.hosting.rates import TooManyRequests, charge, client_address, refuse_if_spent, spend
from catalog.models import Game
from catalog.models.game import SECRET_SLUG
from catalog.rules import effort

# In seconds of processor time. A request that is slow must have one of a few places.
SLOW, LONGEST_VISIT, LONGEST_EDIT, LONGEST_TRANSACTION = 0.3, 10, 30, 8
# A longer gap between two steps is other work, such as opening a community game's faction.
_LONGEST_STEP = 0.1
_COUNTS_A_SECOND = 10
_SLICE = 0.01
_VISIT = "workshop-visit"


def _busy() -> TooManyRequests:
    return TooManyRequests(gettext("The site is busy with players’ own games. Try again in a moment."), 5)


class Places:
    """It refuses rather than waits, so that most of this process's threads are always free for other games."""

    def __init__(self, *, for_one: int, for_all: int) -> None:
        self.for_one, self.for_all = for_one, for_all
        self._taken, self._lock = Counter[object](), threading.Lock()

    def __len__(self) -> int:
        with self._lock:
            return self._taken.total()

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


class Turns:
    """Saves go one at a time. After a slow one the next waits as long again, so that taps get SQLite's write lock."""

    def __init__(self) -> None:
        self._lock, self._not_before = threading.Lock(), 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=LONGEST_EDIT):
            raise _busy()
        try:
            time.sleep(max(0, self._not_before - time.monotonic()))
            began = time.thread_time()
            try:
                yield
            finally:
                spent = time.thread_time() - began
                self._not_before = time.monotonic() + min(spent, LONGEST_TRANSACTION) if spent > SLOW else 0
        finally:
            self._lock.release()


turns_to_save = Turns()


class _Meter:
    """One request's. It does nothing until a player's game is met."""

    def __init__(self, request: HttpRequest, leaving: ExitStack) -> None:
        self.request, self._leaving = request, leaving
        self._action, self._longest, self._has_place = "", LONGEST_VISIT, False
        self._began = self._last = self._spent = self._in_transaction = self._rested_at = 0.0
        self._is_over = False

    def begin(self) -> None:
        if not self._action:
            refuse_if_spent(self.request, _VISIT)
            self._start(_VISIT)

    def begin_editing(self, action: str) -> None:
        with suppress(OperationalError):  # a database that is full or read-only can still be read
            spend(self.request, action)
        self._leaving.enter_context(editing_places.taken_by(self.request.user.pk))
        self._leaving.enter_context(connection.execute_wrapper(self._step_and_execute))
        self._longest, self._has_place = LONGEST_EDIT, True
        self._start(action)

    def _step_and_execute(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.step()
        return execute(*query)

    def _start(self, action: str) -> None:
        self._action = action
        self._began = self._last = time.thread_time()

    def step(self) -> None:
        if not self._action or self._is_over:
            return
        now = time.thread_time()
        taken, self._last = min(now - self._last, _LONGEST_STEP), now
        self._spent += taken
        self._in_transaction += taken if connection.in_atomic_block else 0
        if self._spent > self._longest or self._in_transaction > LONGEST_TRANSACTION:
            self._is_over = True  # rolling back, and the page that says so, must not be stopped too
            message = gettext("That took too long, and was stopped. The game’s author can help by making it simpler.")
            raise TooManyRequests(message, 60)
        if self._spent > SLOW:
            self._give_way()

    def _give_way(self) -> None:
        if not self._has_place:
            self._leaving.enter_context(slow_places.taken_by(client_address(self.request)))
            self._has_place = True
        # Python runs one thread at a time, so those that are slow rest by turns. None rests with a lock held.
        if self._spent - self._rested_at > _SLICE and not connection.in_atomic_block:
            self._rested_at = self._spent
            time.sleep(_SLICE * (len(slow_places) + len(editing_places)))

    def end(self) -> None:
        self._is_over = True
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
        elif SECRET_SLUG.fullmatch(slug):
            in_workshop = Game.objects.public().filter(slug=slug).values_list("in_workshop", flat=True).first()
            vars(request)["is_unlisted"] = in_workshop is None
            try:
                if in_workshop is not False:
                    effort.begin()
            except TooManyRequests as error:  # only a view's errors are made into pages for us
                return refusal(request, error)
        return None
