from django.db import models
from django.utils import timezone


class RateCount(models.Model):
    """How often somebody has done one thing in one window of time. In the database, so every host counts alike."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.key[:8]}: {self.count}"


class SentForm(models.Model):
    """A form that was sent a moment ago, with its answer once there is one."""

    name = models.CharField(max_length=64, primary_key=True)
    came_after = models.CharField(max_length=64, blank=True, help_text="The form that its browser had sent before.")
    answer = models.JSONField(null=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name[:8]


class Job(models.TextChoices):
    BACKUP = "backup", "Backup"
    PRUNE = "prune", "Pruning"
    UPDATE = "update", "Update of games"


class JobRun(models.Model):
    """One run of a job. It is saved as it starts, so one that was killed stays unfinished."""

    job = models.CharField(max_length=20, choices=Job)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.job} at {self.started_at}"
