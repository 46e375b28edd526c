from django.db import models

from catalog.models import Game


class Invitation(models.Model):
    """Whoever opens its link and agrees becomes a co-author. So nobody has to look up a user's name."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
