"""What is said of a list's lines as they are read, in every kind of game."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

REPRICED = pgettext_lazy("lists.repriced", "Line %(number)s: %(name)s costs %(ours)s here, and %(stated)s in the list.")

# Of one unit or option
TOO_LONG = pgettext_lazy("lists.too-long", "A line holds at most %(most)s characters.")
TOO_DEEP = pgettext_lazy("lists.too-deep", "Options nest at most %(most)s deep.")
BAD_SIZE = pgettext_lazy("lists.bad-size", "A squad has 1 to %(most)s models, not %(size)s.")
UNCLEAR_NUMBER = pgettext_lazy("lists.unclear-number", "The number in “%(words)s” is unclear.")
NOT_ITS_PRICE = pgettext_lazy("lists.not-its-price", "%(number)s is not the price of %(name)s.")
IF_A_COUNT = pgettext_lazy("lists.if-a-count", "If it is how many, write “%(counted)s”.")
AMONG_TALK = pgettext_lazy("lists.among-talk", "“%(words)s” counts a unit among other words.")
IF_MEANT = pgettext_lazy("lists.if-meant", "If it is part of the list, write “%(counted)s”.")
SHARED_NAME = pgettext_lazy("lists.shared-name", "Several have the name “%(name)s”.")
WHICH_ONE = pgettext_lazy("lists.which-one", "It could be %(names)s. Write one of those, or give a Faction.")
DID_YOU_MEAN = pgettext_lazy("lists.did-you-mean", "Did you mean %(names)s?")
NOTHING_TO_DROP = pgettext_lazy("lists.nothing-to-drop", "%(name)s is not in a roster unless its list names it.")
OPTION_AS_UNIT = pgettext_lazy(
    "lists.option-as-unit",
    "“%(option)s” is an option of %(unit)s, not a unit. Put it on that unit's line, as in “%(unit)s: %(option)s”.",
)
NEITHER_UNIT_NOR_MODEL = pgettext_lazy(
    "lists.neither-unit-nor-model",
    "“%(name)s” is neither a unit nor a model of %(unit)s above it. "
    "What a model carries follows its name, as in “%(model)s: its options”.",
)
NOTHING_TO_JOIN = pgettext_lazy("lists.nothing-to-join", "The list has no “%(name)s” to join.")
UNIT_ABOVE_UNREAD = pgettext_lazy("lists.unit-above-unread", "This is said of the unit above, which was not read.")
NOTE_LIKE_OPTIONS = pgettext_lazy(
    "lists.note-like-options", "Line %(number)s has the note “%(note)s”, which names no option of %(unit)s."
)
OPTION_NICKNAME = pgettext_lazy(
    "lists.option-nickname", "Line %(number)s: only units have nicknames in this game, so “%(nickname)s” was left out."
)

# Of a squad's size
MODELS_BELOW = pgettext_lazy(
    "lists.models-below", "Line %(number)s has “%(name)s” below it, which was read as models of that unit."
)
COUNT_AS_SIZE = pgettext_lazy(
    "lists.count-as-size",
    "Line %(number)s was read as one unit of %(name)s with %(size)s models, which fits its price.",
)
COUNT_AS_UNITS = pgettext_lazy(
    "lists.count-as-units",
    "Line %(number)s was read as %(size)s units of %(name)s. "
    "For one of %(size)s models, write “%(name)s (%(size)s models)”.",
)
OTHER_SIZE = pgettext_lazy(
    "lists.other-size", "Line %(number)s gives %(stated)s models for %(name)s, but with its options it has %(ours)s."
)

# Of a whole line
PASSED_OVER = pgettext_lazy("lists.passed-over", "Passed over line %(number)s: “%(text)s”.")
PASSED_OVER_NAME = pgettext_lazy(
    "lists.passed-over-name",
    "Passed over line %(number)s: “%(text)s”. It may be a unit, but %(game)s has none of that name.",
)
STRUCK_OUT = pgettext_lazy("lists.struck-out", "Left out “%(text)s” on line %(number)s, which is struck out.")
NOT_A_COMMENT = pgettext_lazy(
    "lists.not-a-comment", "Line %(number)s was read as a unit. To make it a comment, start it with “##”."
)
OTHER_SPEAKER = pgettext_lazy(
    "lists.other-speaker", "Line %(number)s is from another speaker, but was read as part of the list."
)
LATE_HEADER = pgettext_lazy(
    "lists.late-header", "“%(text)s” is a header, and headers come before the units. Move it up."
)
NOT_A_HEADER = pgettext_lazy("lists.not-a-header", "“%(word)s” is neither a header nor a unit.")
TOO_MUCH_UNREAD = pgettext_lazy(
    "lists.too-much-unread", "The list was not read from here on, since too much above was not understood."
)
NOT_READ = pgettext_lazy("lists.not-read", "The reading stopped above this line.")
TOO_MANY_UNITS = pgettext_lazy(
    "lists.too-many-units", "The list was not read from here on, since a roster holds at most %(most)s models."
)

# Of stated points
PRICE_LINES = npgettext_lazy(
    "lists.price-lines",
    "Passed over the price on line %(numbers)s: units are priced by the game.",
    "Passed over the prices on lines %(numbers)s: units are priced by the game.",
)
NO_POINTS = pgettext_lazy("lists.no-points", "Passed over line %(number)s: %(game)s has no points.")
OTHER_TOTAL = pgettext_lazy(
    "lists.other-total", "Line %(number)s gives a total of %(stated)s, but the list comes to %(ours)s."
)
SECOND_LIMIT = pgettext_lazy(
    "lists.second-limit", "Passed over %(stated)s on line %(number)s: the list has a limit already."
)
TOOK_AS_LIMIT = pgettext_lazy("lists.took-as-limit", "Took %(stated)s on line %(number)s as the limit.")

# Names for things
# Translators: a kind of thing. It fills the first blank in “There is no … called …”.
OPTION_OF = pgettext_lazy("lists.option-of", "option of %(name)s")
# Translators: a kind of thing. It fills the first blank in “There is no … called …”.
SIDE_IN = pgettext_lazy("lists.side-in", "side in %(scenario)s")
# Translators: the title of a deck with a card for every unit of a faction.
DECK_OF = pgettext_lazy("lists.deck-of", "%(faction)s units")
