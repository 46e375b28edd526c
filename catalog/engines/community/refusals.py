"""Why a community game refuses an edit, or a part of a list."""

from catalog.rules.messages import pgettext_lazy

# An edit.
FORCE_UNKNOWN = pgettext_lazy(
    "community.force-unknown", "That force is not in this roster's revision of the game. Reload the page."
)
ENTRY_UNKNOWN = pgettext_lazy(
    "community.entry-unknown", "That is not in this roster's revision of the game. Reload the page."
)
FACTION_UNKNOWN = pgettext_lazy("community.faction-unknown", "That faction is not in the game now. Reload the page.")
FORCE_GONE = pgettext_lazy(
    "community.force-gone",
    "That force was already removed, perhaps on another device. This is the roster as it is now.",
)
NOT_OF_THAT_FACTION = pgettext_lazy("community.not-of-that-faction", "%(force)s is of a faction that has no %(unit)s.")

# Sizes.
TOO_MANY_FORCES = pgettext_lazy(
    "community.too-many-forces", "A roster holds at most %(most)s forces, nested at most %(deepest)s deep."
)
TOO_MANY_SELECTIONS = pgettext_lazy("community.too-many-selections", "A roster holds at most %(most)s selections.")
TOO_MANY_OR_DEEP = pgettext_lazy(
    "community.too-many-or-deep", "A roster holds at most %(most)s selections, at most %(deepest)s deep."
)
ONE_TOO_MANY = pgettext_lazy(
    "community.one-too-many",
    "A roster holds at most %(most)s selections, nested at most %(deepest)s deep. %(name)s would take it past that.",
)

# The game's data.
NO_KIND_OF_FORCE = pgettext_lazy(
    "community.no-kind-of-force", "The data of %(faction)s has no kind of force, so no roster can be started from it."
)
ENDLESS_ENTRY = pgettext_lazy(
    "community.endless-entry", "In this game's data, %(name)s links to itself or lies too many groups deep."
)
TOO_MANY_OPTIONS = pgettext_lazy(
    "community.too-many-options", "One entry offers at most %(most)s options, and this game's data has more."
)
DEEP_RULE = pgettext_lazy(
    "community.deep-rule", "A rule nests at most %(most)s elements deep, and one of %(name)s goes deeper."
)
DECK_NEEDS_FACTION = pgettext_lazy(
    "community.deck-needs-faction",
    "The units of %(game)s come a faction at a time. Name a faction, such as %(factions)s.",
)

# A list. What stands in quotes is the list format's own English.
# Translators: leave “Faction:” as it is, since lists are in English.
LIST_NEEDS_FACTION = pgettext_lazy(
    "community.list-needs-faction", "A list for %(game)s needs a line such as “Faction: %(example)s” above its units."
)
ITS_NAME = pgettext_lazy("community.its-name", "its name")
ONLY_A_SUMMARY = pgettext_lazy(
    "community.only-a-summary", "Markdown for %(game)s is only a summary. Paste the list's text, or use its JSON."
)
BAD_COUNT = pgettext_lazy("community.bad-count", "A count is 1 to %(most)s: %(number)s cannot be used.")
TOO_MANY_COPIES = pgettext_lazy(
    "community.too-many-copies", "A roster holds at most %(most)s models: %(number)s cannot be used."
)
NO_SUCH_SIZE = pgettext_lazy("community.no-such-size", "%(name)s has %(sizes)s models, and cannot have %(size)s.")
NO_MODELS = pgettext_lazy("community.no-models", "%(name)s has no models to count. Name what it has after a colon.")
NO_MODELS_BUT_COPIES = pgettext_lazy(
    "community.no-models-but-copies", "%(name)s has no models to count. For several, write “%(example)s”."
)
NO_FORCE_ABOVE = pgettext_lazy(
    "community.no-force-above", "This force has no force above it to be inside. Take away a “Sub”."
)
GOES_INSIDE = pgettext_lazy("community.goes-inside", "%(name)s goes inside %(force)s. Write “%(example)s”.")
LONG_KEY = pgettext_lazy("community.long-key", "“%(field)s” holds at most %(most)s characters.")
BAD_INSIDE = pgettext_lazy("community.bad-inside", "“inside” must be the number of a force above it.")
FORCE_NEEDS_KEYS = pgettext_lazy("community.force-needs-keys", "A force needs its “key”, and the key of its “faction”.")
