import gc
import logging
import shutil
from io import StringIO
from types import SimpleNamespace

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, settings

from armybuilder.accounts.models import User
from catalog.bundled import sync_bundled_games
from catalog.content.importer import import_content
from catalog.models import BundledGame
from tests import real_data
from tests.helpers import PASSWORD
from tests.sixth_game import sixth_game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
_PREPARED = django_settings.HOME / "prepared.sqlite3"


def pytest_collection_finish():
    """What has been imported lives to the end, so the collector need not keep looking through it."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def pytest_terminal_summary(terminalreporter):
    if any(real_data.ABSENT in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(real_data.ABSENT, yellow=True, bold=True)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Loads the bundled games, and gives their rows, which are far quicker to put back than to load again."""
    with django_db_blocker.unblock():
        list(sync_bundled_games())
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(_PREPARED)])
        return {table: _rows_of(table) for table in connection.introspection.table_names() if "catalog_" in table}


@pytest.fixture(scope="session")
def prepare_home(django_db_setup):
    """Gives a folder the SQLite database that `prepare` would, without the seconds of migrating. Needs `django_db`."""

    def prepare_home(home):
        home.mkdir(exist_ok=True)
        if _PREPARED.exists():  # on PostgreSQL there is none, and the first command prepares the home
            shutil.copy(_PREPARED, home / "armybuilder.sqlite3")
        return home

    return prepare_home


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        return [connection.ops.quote_name(column[0]) for column in cursor.description], cursor.fetchall()


def _put_back(tables):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, (columns, rows) in tables.items():
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", rows)


@pytest.fixture(autouse=True)
def bundled_games(request):
    """Tests with real transactions empty the database behind them."""
    if request.node.get_closest_marker("django_db") or {"db", "live_server"} & set(request.fixturenames):
        request.getfixturevalue("transactional_db" if "live_server" in request.fixturenames else "db")
        if not BundledGame.objects.exists():
            _put_back(request.getfixturevalue("django_db_setup"))


@pytest.fixture(autouse=True)
def uncounted_games():
    """Which games are most played is kept between visits."""
    cache.delete("most-played")


@pytest.fixture(autouse=True)
def no_renderer_warnings(caplog):
    yield
    warnings = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not [warning for warning in warnings if warning.startswith("Renderer:")]


@pytest.fixture
def sixth(db):
    import_content(sixth_game())


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """Runs a command in a scratch folder. `text` is first saved there as list.txt."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=None):
        if text is not None:
            (tmp_path / "list.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        out, err, status = StringIO(), StringIO(), 0
        try:
            call_command(*map(str, arguments), stdout=out, stderr=err)
        except SystemExit as stop:
            status = stop.code
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture
def boss(db):
    client = Client()
    client.force_login(
        User.objects.create_superuser("boss", password=PASSWORD), "django.contrib.auth.backends.ModelBackend"
    )
    return client
