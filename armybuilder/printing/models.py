from django.db import models

from armybuilder.rosters.models import Roster


class PrintPreferences(models.Model):
    """How a roster was last printed. It is no part of the list, so Undo and exports leave it out."""

    roster = models.OneToOneField(Roster, models.CASCADE, primary_key=True, related_name="+")
    options = models.JSONField(default=dict, help_text="By the names of the Print page's fields.")
    deck_size = models.CharField(max_length=16, blank=True, help_text="Of the last whole deck that was downloaded.")

    def __str__(self) -> str:
        return str(self.options)
