"""A database that is locked, full, read-only or damaged is named for what it is."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, connections, transaction
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.hosting import health
from armybuilder.rosters.views import imports
from tests.helpers import JSON, PASSWORD, SC, command, imported, listing, words

pytestmark = pytest.mark.django_db
IS_SQLITE = connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(health, "_last_met", {})
    monkeypatch.setattr(health, "_LOCK_WAIT_MS", 20)


def execute(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@contextmanager
def read_only():
    execute("PRAGMA query_only = ON" if IS_SQLITE else "SET default_transaction_read_only = on")
    try:
        yield
    finally:
        connection.close()


@contextmanager
def locked():
    execute("PRAGMA busy_timeout = 20" if IS_SQLITE else "SET lock_timeout = 20")
    with closing(connections.create_connection("default")) as other:
        tables = "hosting_ratecount, rosters_roster, django_session"
        other.cursor().execute("BEGIN IMMEDIATE" if IS_SQLITE else f"BEGIN; LOCK {tables} IN EXCLUSIVE MODE")
        try:
            yield
        finally:
            connection.close()


def status(client):
    answer = client.get("/health")
    return answer.status_code, answer.json()["status"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("trouble", "state"), [(locked, "locked"), (read_only, "read-only")])
def test_health_fails_while_edits_do(client, run, trouble, state):
    path = imported(client, SC, "Marine")
    with trouble():
        assert status(client) == (503, f"the database is {state}")
        refused, pruned = client.post(f"{path}share/", {"shared": "yes"}, headers=JSON), run("prune")
    assert refused.status_code == 503 and f"The database is {state}." in refused.json()["detail"]
    assert pruned.status == 2 and f"is {state}" in pruned.err and "backup" not in pruned.err
    assert status(client) == (200, "ok")


@pytest.mark.skipif(not IS_SQLITE, reason="only SQLite can be given a size to fill")
@pytest.mark.django_db(transaction=True)
def test_a_full_database(client, monkeypatch):
    execute("VACUUM", "PRAGMA max_page_count = 1")
    try:
        page = client.post("/import/", {"text": listing(SC, *(f'Larva "{n}"' for n in range(300)))})
        assert page.status_code == 503 and "The database is full." in words(page) and "backup" not in words(page)
        assert status(client) == (503, "the database is full")
    finally:
        connection.close()
    monkeypatch.setattr(health, "_REMEMBERED_SECONDS", 0)
    assert status(client) == (200, "ok")


@pytest.mark.django_db(transaction=True)
def test_a_fault_outside_any_view_is_named_too(monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(
        User.objects.create_user("player", password=PASSWORD), "django.contrib.auth.backends.ModelBackend"
    )
    monkeypatch.setattr(SessionStore, "save", transaction.atomic(lambda *args: User.objects.update(email="")))
    monkeypatch.setattr("django.conf.settings.SESSION_SAVE_EVERY_REQUEST", True)
    with read_only():
        page = client.get("/account/")
    assert page.status_code == 503 and "The database is read-only." in words(page)


@pytest.mark.django_db(transaction=True)
def test_a_row_that_is_deleted_under_a_request(client, monkeypatch):
    client.force_login(User.objects.create_user("player"), "django.contrib.auth.backends.ModelBackend")
    monkeypatch.setattr(imports, "spend", lambda *arguments: User.objects.all().delete())
    page = client.post("/import/", {"text": listing(SC, "Marine")})
    assert page.status_code == 503 and "deleted at the same moment" in words(page)
    assert status(client) == (200, "ok")


@pytest.mark.database_free
def test_only_a_damaged_database_calls_for_a_backup(tmp_path):
    path = tmp_path / "armybuilder.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE anything (name)")
    path.write_bytes(path.read_bytes()[:100] + b"\xff" * 8092)
    done = command(tmp_path, "prepare")
    assert done.returncode == 2 and "is damaged" in done.stderr and "restore a backup" in done.stderr
