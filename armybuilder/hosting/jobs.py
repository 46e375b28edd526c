"""The record of backups, pruning and updates: each run goes in, and how each job stands comes out."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.timesince import timesince

from armybuilder.hosting.health import impatient_transaction
from armybuilder.hosting.models import Job, JobRun
from catalog.models import Game
from catalog.models.game import GITHUB

log = logging.getLogger(__name__)
State = Literal["done", "running", "stopped", "failed", "overdue", "never", "needless"]

_LONGEST_RUN = timedelta(hours=2)  # when its service would stop it
# A day more than the timers leave between runs.
_OVERDUE_AFTER = {Job.BACKUP: timedelta(days=2), Job.PRUNE: timedelta(days=2), Job.UPDATE: timedelta(days=8)}
_REMEMBERED = timedelta(days=90)
_FAILURE_LENGTH = 2000


def note_start(job: Job) -> JobRun:
    run = JobRun(job=job)
    _save(run)
    return run


def note_end(run: JobRun, failure: str = "") -> None:
    run.finished_at = timezone.now()
    # A file's name can hold what no database takes.
    run.failure = failure[:_FAILURE_LENGTH].replace("\0", "").encode(errors="replace").decode()
    _save(run)


def _save(run: JobRun) -> None:
    """Never fails the job, since a database that is locked, read-only or outdated can still be backed up."""
    try:
        if JobRun._meta.db_table not in connection.introspection.table_names():
            return
        with impatient_transaction():
            run.save()
            if run.finished_at and not run.failure:
                JobRun.objects.filter(job=run.job, started_at__lt=run.started_at - _REMEMBERED).delete()
    except DatabaseError as error:
        log.warning("This run could not be recorded for the admin: %s", error)


@dataclass(frozen=True)
class JobStatus:
    job: Job
    state: State
    last: JobRun | None
    last_success: JobRun | None

    @property
    def age(self) -> str:
        if self.last and timezone.now() - self.last.started_at >= timedelta(minutes=1):
            return timesince(self.last.started_at)
        return "under a minute"


def status_of(job: Job) -> JobStatus:
    runs = JobRun.objects.filter(job=job).order_by("started_at", "pk")
    last = runs.last()
    last_success = runs.filter(finished_at__isnull=False, failure="").last()
    return JobStatus(job, _state(job, last), last, last_success)


def _state(job: Job, last: JobRun | None) -> State:
    if job == Job.UPDATE and not Game.objects.filter(source__startswith=GITHUB).exists():
        return "needless"
    if last is None:
        return "never"
    age = timezone.now() - last.started_at
    if last.finished_at is None:
        return "stopped" if age > _LONGEST_RUN else "running"
    if last.failure:
        return "failed"
    return "overdue" if age > _OVERDUE_AFTER[job] else "done"
