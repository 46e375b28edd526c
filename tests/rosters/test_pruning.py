"""Pruning beside a running site: it holds the write lock only briefly, and a dry run never."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.rosters import pruning
from armybuilder.rosters.models import Photo, Roster
from tests.helpers import SC, imported, stored, tap

LONG_AGO = timezone.now() - timedelta(days=500)


@pytest.mark.django_db(transaction=True)
def test_the_lock_is_free_between_batches_and_a_guest_who_comes_back_is_spared(run, monkeypatch):
    guests = [Client() for _ in range(5)]
    paths = [imported(guest, SC, "Marine") for guest in guests]
    Roster.objects.update(opened_at=LONG_AGO)
    pauses = []

    def pause(seconds):
        pauses.append((connection.in_atomic_block, Roster.objects.count()))
        guests[paths.index(Roster.objects.order_by("opened_at", "pk").last().get_absolute_url())].get("/")

    monkeypatch.setattr(pruning, "_BATCH", 2)
    monkeypatch.setattr(pruning.time, "sleep", pause)
    assert "Deleted 4 abandoned guest rosters" in run("prune").out
    assert pauses[0] == (False, 3) and [is_locked for is_locked, _ in pauses] == [False, False]
    assert Roster.objects.get().opened_at > LONG_AGO


def test_a_dry_run_only_reads_and_counts_what_a_real_one_deletes(client, run):
    kept, binned = (imported(client, SC, "Marine", "Ghost") for _ in range(2))
    gone = imported(Client(), SC, "Marine")
    tap(client, kept, "remove 2")
    for path in (kept, binned, gone):
        Photo.objects.bulk_create(Photo(roster=stored(path), line=line, data=b"") for line in (1, 2, 9))
    Roster.objects.exclude(pk=stored(kept).pk).update(deleted_at=LONG_AGO, opened_at=LONG_AGO)
    with CaptureQueriesContext(connection) as queries:
        would = run("prune", "--dry-run").out
    assert not [query for query in queries if "SELECT" not in query["sql"] or "DELETE " in query["sql"]]
    assert all(f"Would delete 1 {what}" in would for what in ("abandoned", "deleted", "photos"))
    assert run("prune").out == would.replace("Would delete", "Deleted")
