"""A community game on its way in, so that any process can say how far it has got."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from catalog.models.game import GITHUB, Game

# Its process reports every second, but may wait 30 for SQLite's lock.
SILENCE = timedelta(seconds=45)
KEPT = timedelta(days=1)


class LoadState(models.TextChoices):
    RUNNING = "running"
    READY = "ready"  # for somebody to agree to
    FAILED = "failed"
    STOPPED = "stopped"
    DONE = "done"


class GameLoads(models.QuerySet["GameLoad"]):
    def running(self) -> "GameLoads":
        return self.filter(state=LoadState.RUNNING)

    def old(self) -> "GameLoads":
        return self.filter(heard_at__lt=timezone.now() - KEPT)

    def fail_the_silent(self) -> None:
        silent = self.running().filter(heard_at__lt=timezone.now() - SILENCE)
        if silent.exists():  # which takes no lock
            problem = "The work was cut short, most likely because the server was restarted."
            silent.update(state=LoadState.FAILED, problems=[problem])


class GameLoad(models.Model):
    key = models.CharField(max_length=64, help_text="The same for the same files, fetched for the same purpose.")
    source = models.CharField(max_length=255, help_text="github:OWNER/REPO, or the name of an upload.")
    game = models.ForeignKey(Game, models.CASCADE, "+", null=True, help_text="The one to update, if any.")
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    state = models.CharField(max_length=10, choices=LoadState, default=LoadState.RUNNING)
    heard_at = models.DateTimeField(default=timezone.now)
    doing = models.TextField(default="Starting")
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0, help_text="0 if it is not known.")
    problems: Any = models.JSONField(default=list)
    findings: Any = models.JSONField(default=dict)

    objects = GameLoads.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=Q(state="running"), name="one_load_at_a_time")]

    def __str__(self) -> str:
        return self.source.removeprefix(GITHUB)

    @property
    def repository(self) -> str:
        return str(self) if self.source.startswith(GITHUB) else ""
