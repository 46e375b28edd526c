"""What is said of a saved roster. A large one is read in a process that knows no language, so all are Messages."""

from catalog.rules.messages import pgettext_lazy

# What a file leaves unnamed, or names alike.
ARMY_RULES = pgettext_lazy("rosterfile.army-rules", "Army rules")
UNNAMED = pgettext_lazy("rosterfile.unnamed", "Unnamed")
# Translators: a part of a roster, such as a detachment.
FORCE = pgettext_lazy("rosterfile.force", "Force")
ONE_OF_FORCES = pgettext_lazy("rosterfile.one-of-forces", "%(name)s (%(place)s of %(forces)s)")
IN_ALL = pgettext_lazy("rosterfile.in-all", "%(name)s (%(number)s in all)")

# Refusals. A field's name is the file's own.
NOT_A_LIST = pgettext_lazy("rosterfile.not-a-list", "This roster is damaged: its “%(field)s” is not a list of entries.")
NOT_TEXT = pgettext_lazy("rosterfile.not-text", "This roster is damaged: a “%(field)s” is not text.")
NOT_A_NUMBER = pgettext_lazy(
    "rosterfile.not-a-number", "This roster is damaged: “%(text)s” is not a usable %(field)s of %(name)s."
)
DEEP_FORCES = pgettext_lazy("rosterfile.deep-forces", "A file nests at most %(most)s forces deep.")
