"""What an event adds to findings and undo steps. Codes are stored, so a reworded one keeps its code."""

from catalog.rules.messages import pgettext_lazy

LEFT_OUT = pgettext_lazy("event.left-out", "%(name)s is not in this event’s revision of the game, and is not counted.")
TOOK_NEW_TERMS = pgettext_lazy("event.took-new-terms", "Took the new terms of %(event)s")
