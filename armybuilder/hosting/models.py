from django.db import models


class RateCount(models.Model):
    """How often somebody has done one thing in one window of time. In the database, so every host counts alike."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.key[:8]}: {self.count}"
