"""What is said of a list's lines as they are read, in every kind of game."""

from catalog.rules.messages import pgettext_lazy

REPRICED = pgettext_lazy("lists.repriced", "Line %(number)s: %(name)s costs %(ours)s here, and %(stated)s in the list.")
