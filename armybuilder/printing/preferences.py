"""A roster remembers how its cards look, so that a later print matches the earlier ones, from any device."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, transaction
from django.dispatch import Signal, receiver

from armybuilder.printing.models import PrintPreferences
from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import copied_by_its_keeper

CHOICES = ("size", "theme", "wounds", "language")
SWITCHES = ("each", "ink_saver", "backs", "print_shop", "joined", "unit_tokens")
# Sent with a `roster` that is in a campaign, and the `job` that its player has downloaded.
downloaded_in_a_campaign = Signal()


def preferences_of(roster: Roster) -> PrintPreferences:
    return PrintPreferences.objects.filter(roster=roster).first() or PrintPreferences(roster=roster)


def remember(preferences: PrintPreferences, *, options: Mapping[str, Any], deck_size: str = "") -> None:
    """`options` are those that the player has just chosen. The others stay as they were."""
    merged = {name: value for name, value in {**preferences.options, **options}.items() if value}
    wanted = merged, deck_size or preferences.deck_size
    if wanted == (preferences.options, preferences.deck_size):
        return
    preferences.options, preferences.deck_size = wanted
    # The print itself matters more, and the roster may have gone or another device have saved first.
    with suppress(DatabaseError), transaction.atomic():
        preferences.save()


@receiver(copied_by_its_keeper)
def copy_preferences(roster: Roster, to: Roster, **kwargs: Any) -> None:
    original = preferences_of(roster)
    remember(PrintPreferences(roster=to), options=original.options, deck_size=original.deck_size)
