"""Applies an event's new terms to its entries and rosters, once, and with no request waiting for more than a little.

What is left to do is in the database. Whoever holds the event's claim does some of it: a request a short spell, and
then a thread the rest. If that process stops, the claim runs out, and the next reader of the event goes on.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from armybuilder.events import terms
from armybuilder.events.access import events
from armybuilder.events.following import follow
from armybuilder.events.models import Candidate, Entry, Event
from catalog.rules.messages import with_messages

log = logging.getLogger(__name__)
# In the thread's own processor time, so that a small event is done at once on a busy machine too.
_REQUEST_SECONDS, _THREAD_SECONDS = 0.4, 2.0
_CLAIM = timedelta(minutes=1)


def check_again(entry: Entry) -> None:
    """Gives the entry its outcome under its event's terms, which somebody else may have worked out meanwhile."""
    version, row = entry.event.terms_version, Entry.objects.filter(pk=entry.pk)
    if not (stored := row.values("choices", "left_out", "submitted_at", "outcome", "terms_version").first()):
        return
    vars(entry).update(stored, outcome=with_messages(stored["outcome"]))
    if entry.terms_version < version:
        entry.outcome, entry.terms_version = (
            terms.outcome_of(terms.checked(entry.event, terms.submitted(entry))),
            version,
        )
        unchanged = row.filter(submitted_at=entry.submitted_at, terms_version__lt=version)
        unchanged.update(outcome=entry.outcome, terms_version=version)


def catch_up(event: Event) -> None:
    if _is_behind(event.pk) and _work(event.pk, _REQUEST_SECONDS) and _is_behind(event.pk):
        transaction.on_commit(threading.Thread(target=_finish, args=(event.pk,), name="catch-up", daemon=True).start)


def _finish(event_id: int) -> None:
    try:
        while _is_behind(event_id) and _work(event_id, _THREAD_SECONDS):
            pass
    except Exception:
        log.exception("An event's new terms were not applied to all its lists. Its next reader will go on.")
    finally:
        connection.close()


def _entries_behind(event_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(event=event_id, terms_version__lt=F("event__terms_version"))


def _rosters_behind(event_id: int) -> QuerySet[Candidate]:
    return Candidate.objects.filter(event=event_id, earlier_terms__isnull=False)


def _is_behind(event_id: int) -> bool:
    return _entries_behind(event_id).exists() or _rosters_behind(event_id).exists()


def _work(event_id: int, seconds: float) -> bool:
    """Does one task at least. False if somebody else is at work."""
    now, row = timezone.now(), Event.objects.filter(pk=event_id)
    unclaimed = row.filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    # Looking first spares the readers who wait a write.
    if not (unclaimed.exists() and unclaimed.update(claimed_until=now + _CLAIM)):
        return False
    try:
        event, stop = events().filter(pk=event_id).first(), time.thread_time() + seconds
        for task in _tasks(event) if event else ():
            task()
            if time.thread_time() >= stop:
                break
    finally:
        row.filter(claimed_until=now + _CLAIM).update(claimed_until=None)
    return True


def _tasks(event: Event) -> list[Callable[[], None]]:
    """By faction, since opening one is slow."""
    entries = _entries_behind(event.pk).values_list("pk", "choices__faction")
    rosters = _rosters_behind(event.pk).values_list("pk", "roster__choices__faction")
    tasks = [(str(faction), partial(check_again, Entry(pk=pk, event=event))) for pk, faction in entries]
    tasks += [(str(faction), partial(follow, event, pk)) for pk, faction in rosters]
    return [task for _, task in sorted(tasks, key=lambda pair: pair[0])]
