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
