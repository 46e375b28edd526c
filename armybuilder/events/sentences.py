"""What an event adds to findings and undo steps. Codes are stored, so a reworded one keeps its code."""

from catalog.rules.messages import pgettext_lazy

LEFT_OUT = pgettext_lazy("event.left-out", "%(name)s is not in this event’s revision of the game, and is not counted.")
TOOK_NEW_TERMS = pgettext_lazy("event.took-new-terms", "Took the new terms of %(event)s")

CHANGE_REFUSED = pgettext_lazy(
    "event.change-refused", "%(name)s is changed by a house rule, which this event does not allow."
)
OWN_UNIT_REFUSED = pgettext_lazy(
    "event.own-unit-refused", "%(name)s is a player’s own unit, which this event does not allow."
)
PACK_REFUSED = pgettext_lazy("event.pack-refused", "%(name)s is from a pack that this event does not use.")
PACK_PRIVATE = pgettext_lazy(
    "event.pack-private", "%(name)s is from a pack that is not open to others, so the organiser may not be shown it."
)

NAME_FORBIDDEN = pgettext_lazy("event.name-forbidden", "%(name)s may not be taken: this event forbids “%(word)s”.")
KEYWORD_FORBIDDEN = pgettext_lazy(
    "event.keyword-forbidden", "%(name)s has the keyword %(keyword)s, and this event forbids “%(word)s”."
)
OPTION_FORBIDDEN = pgettext_lazy(
    "event.option-forbidden", "%(name)s has %(option)s, and this event forbids “%(word)s”."
)
NEEDS_OTHER_SETUP = pgettext_lazy(
    "event.needs-other-setup", "%(name)s needs “%(wanted)s”, which this event’s set-up rules out. Remove %(name)s."
)
