"""What a host may want to hear of its competition."""

from django.dispatch import Signal

# Sent inside the transaction, with the `competition`, the `battle`, and a `message` that tells the change.
battle_changed = Signal()

# Sent with a `roster`. A receiver answers with a list of (host, participant): where that roster may fight a battle.
asking_where_it_fights = Signal()
