"""The record of backups, pruning and updates, and what the admin says of it."""

import fcntl
import os
import select
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html

from armybuilder.accounts.models import User
from armybuilder.hosting.models import Job, JobRun
from armybuilder.management.commands import prune
from catalog.models import Game
from tests.community.loading import load_game, local_github, moss_wars, zipped
from tests.helpers import command, environment

pytestmark = pytest.mark.django_db


def shown(client):
    """Each job's state and words: backup, pruning, update."""
    boxes = html.fromstring(client.get("/admin/").text).xpath("//dl[@class='jobs']/div")
    return [(box.get("class"), " ".join(box.text_content().split())) for box in boxes]


def states(client):
    return [state for state, _ in shown(client)]


def ran(job, hours_ago, is_finished=True):
    then = timezone.now() - timedelta(hours=hours_ago)
    return JobRun.objects.create(job=job, started_at=then, finished_at=then if is_finished else None)


def test_a_success_then_a_failure_with_its_cause(run, boss):
    assert run("prune", "--dry-run").status == 0
    assert states(boss) == ["never", "never", "needless"]
    assert (run("backup", "-o", "all.zip").status, run("prune").status) == (0, 0)
    assert states(boss) == ["done", "done", "needless"]
    assert run("backup", "--into", "<b>gone").status == 2
    state, said = shown(boss)[0]
    assert state == "failed" and "Cannot write into <b>gone: it does not exist. Last succeeded on" in said


def test_only_a_superuser_sees_it(client):
    editor = User.objects.create_user("editor", is_staff=True)
    client.force_login(editor, "django.contrib.auth.backends.ModelBackend")
    assert client.get("/admin/").status_code == 200 and shown(client) == []


@pytest.mark.parametrize(
    ("hours_ago", "is_finished", "wanted"),
    [
        (47, True, ["done", "done", "done"]),
        (49, True, ["overdue", "overdue", "done"]),
        (193, True, ["overdue"] * 3),
        (1, False, ["running"] * 3),
        (3, False, ["stopped"] * 3),
    ],
)
def test_a_run_that_is_old_or_unfinished(boss, hours_ago, is_finished, wanted):
    Game.objects.update(source="github:moss/wars")
    for job in Job:
        ran(job, 500)
        ran(job, hours_ago, is_finished)
    assert states(boss) == wanted


def test_a_crash_is_a_failure_and_only_a_success_forgets_old_runs(run, boss, monkeypatch):
    old = ran(Job.PRUNE, 100 * 24)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(prune, "long_over", lambda: 1 / 0)
        run("prune")
    state, said = shown(boss)[1]
    assert state == "failed" and "ZeroDivisionError" in said and "Last succeeded" in said
    run("prune")
    assert JobRun.objects.count() == 2 and old not in JobRun.objects.all()


@pytest.mark.database_free
def test_a_cautious_update_takes_new_prices_but_not_the_loss_of_most_units(run, boss, settings):
    def revision_after(snails, *arguments):
        github.repositories["moss/wars"] = zipped(moss_wars(**{f"Snail{n}": 2 for n in range(snails)}))
        run("update_catalogues", *arguments)
        return Game.objects.get(slug="moss-wars").current.number

    load_game(moss_wars(**{f"Snail{n}": 1 for n in range(8)}), source="github:moss/wars")
    with local_github(settings) as github:
        assert revision_after(8, "--cautious") == 2 and states(boss)[2] == "done"
        assert revision_after(1, "--cautious") == 2 and "Moss Wars was left as it is" in shown(boss)[2][1]
        assert revision_after(1, "moss-wars") == 3 and states(boss)[2] == "failed"


def recorded(home):
    with closing(sqlite3.connect(home / "armybuilder.sqlite3")) as database:
        return database.execute("SELECT job, finished_at NOT NULL, failure FROM hosting_jobrun ORDER BY id").fetchall()


def narrow_end_of(pipe):
    """It holds far less than a backup, which therefore cannot end until the pipe is read."""
    end = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(end, True)
    if hasattr(fcntl, "F_SETPIPE_SZ"):
        fcntl.fcntl(end, fcntl.F_SETPIPE_SZ, 4096)
    return os.fdopen(end, "rb")


STOPPED_AS_A_TRANSACTION_BEGINS = """
import django
django.setup()
from django.core.management import call_command
from django.db import transaction
from armybuilder.management.commands import prune

def run(self, **options):
    transaction.atomic().__enter__()
    raise KeyboardInterrupt

prune.Command.run = run
call_command("prune")
"""


@pytest.mark.database_free
def test_a_stop_that_leaves_a_transaction_open_is_still_recorded(tmp_path, prepare_home):
    home = prepare_home(tmp_path / "home")
    settings = {**environment(home), "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
    subprocess.run([sys.executable, "-c", STOPPED_AS_A_TRANSACTION_BEGINS], env=settings, capture_output=True)
    assert recorded(home) == [("prune", True, "It was stopped before it finished.")]


@pytest.mark.database_free
def test_a_run_that_is_killed_is_no_success_and_a_restore_leaves_the_record(tmp_path, prepare_home):
    home, pipe = prepare_home(tmp_path / "home"), tmp_path / "pipe"
    assert command(home, "backup", "-o", tmp_path / "all.zip").returncode == 0
    os.mkfifo(pipe)
    for way in (signal.SIGTERM, signal.SIGKILL):
        line = [sys.executable, "-m", "armybuilder", "backup", "-o", pipe]
        with (
            narrow_end_of(pipe) as out,
            subprocess.Popen(line, env=environment(home), stderr=subprocess.DEVNULL) as job,
        ):
            assert select.select([out], [], [], 60)[0]
            job.send_signal(way)
            out.read()
    wanted = [("backup", True, ""), ("backup", True, "It was stopped before it finished."), ("backup", False, "")]
    assert recorded(home) == wanted
    assert command(home, "restore", tmp_path / "all.zip", "--overwrite").returncode == 0
    assert recorded(home) == wanted
