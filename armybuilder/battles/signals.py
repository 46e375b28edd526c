"""What a host may want to hear of its competition."""

from django.dispatch import Signal

# Sent inside the transaction, with the `competition` and a `message` that tells the change.
battle_changed = Signal()
