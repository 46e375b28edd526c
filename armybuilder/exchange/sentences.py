"""What is said of a list as it is read, rebuilt or written."""

from catalog.rules.messages import pgettext_lazy

# Reading.
UNKNOWN_GAME = pgettext_lazy("exchange.unknown-game", "Unknown game")
GUESSED_ENCODING = pgettext_lazy(
    "exchange.guessed-encoding", "The file is not UTF-8, so it was read as %(encoding)s. Check its accents."
)
# Translators: leave “Game” as it is, since lists are in English.
GUESSED_GAME = pgettext_lazy("exchange.guessed-game", "The list has no Game line, so it was read as %(game)s.")

# Rebuilding.
ALL_COPIES = pgettext_lazy("exchange.all-copies", "%(name)s (all %(number)s)")
OTHER_TOTAL = pgettext_lazy("exchange.other-total", "The total was %(old)s, and is now %(new)s.")

# Writing.
LACKING_IN_ROS = pgettext_lazy("exchange.lacking-in-ros", "The saved roster leaves out what the game lacks.")
