"""What is said of a list from another app as it is read."""

from catalog.rules.messages import pgettext_lazy

NO_SUCH_UNIT = pgettext_lazy("apps.no-such-unit", "%(faction)s has no unit called “%(words)s”.")
NO_SUCH_PART = pgettext_lazy("apps.no-such-part", "%(unit)s has nothing called “%(words)s”.")
NO_SUCH_SETTING = pgettext_lazy("apps.no-such-setting", "%(faction)s has no choice called “%(words)s”.")
NO_PLACE = pgettext_lazy("apps.no-place", "We found no way to give “%(words)s” to %(unit)s.")
NO_HOST = pgettext_lazy("apps.no-host", "The list has no unit called “%(words)s”.")
NO_FORCE = pgettext_lazy("apps.no-force", "There is no place for %(name)s in this roster.")
TOO_MANY = pgettext_lazy("apps.too-many", "Line %(number)s: a roster holds at most %(most)s models.")
TAKEN_AS = pgettext_lazy("apps.taken-as", "Line %(number)s: “%(words)s” was read as %(name)s.")
CHOSEN = pgettext_lazy("apps.chosen", "Line %(number)s: the list leaves a choice open, so %(unit)s has %(name)s.")
FEWER = pgettext_lazy(
    "apps.fewer", "Line %(number)s: %(unit)s has %(ours)s × %(words)s here, and %(stated)s in the list."
)
OTHER_SIZE = pgettext_lazy(
    "apps.other-size", "Line %(number)s: %(unit)s has %(ours)s models here, and %(stated)s in the list."
)
UNPRICED = pgettext_lazy(
    "apps.unpriced", "Line %(number)s: %(name)s costs %(ours)s here, and has no price in the list."
)
UNLISTED = pgettext_lazy("apps.unlisted", "%(name)s costs %(ours)s. The list does not name it, but must have it.")
TOTAL = pgettext_lazy("apps.total", "The total")
OTHER_TOTAL = pgettext_lazy(
    "apps.other-total", "Line %(number)s: the total is %(ours)s here, and %(stated)s in the list."
)
UNSUMMED = pgettext_lazy(
    "apps.unsummed", "Line %(number)s: the list’s own prices come to %(sum)s, and not to its total of %(stated)s."
)
ON_LINE = pgettext_lazy("apps.on-line", "Line %(number)s: %(problem)s")
DID_YOU_MEAN = pgettext_lazy("apps.did-you-mean", "Line %(number)s: %(problem)s Did you mean %(names)s?")
LEFT_OUT = pgettext_lazy("apps.left-out", "Left out on line %(number)s: %(problem)s")
TOO_MANY_DOUBTS = pgettext_lazy(
    "apps.too-many-doubts",
    "More than %(most)s names in this text are unknown, so it was not read. Paste one list alone.",
)
TOO_LONG = pgettext_lazy(
    "apps.too-long", "A list from another app has at most %(lines)s lines and %(characters)s characters."
)
NOT_LOADED = pgettext_lazy(
    "apps.not-loaded",
    "This seems to be a list for %(game)s, which this site has not loaded. Its administrator can add that game.",
)
OTHER_EDITION = pgettext_lazy(
    "apps.other-edition", "This seems to be a list for %(seems)s, but it was read as %(game)s."
)
NO_SUCH_NAME = pgettext_lazy("apps.no-such-name", "This roster can have nothing called “%(words)s”.")
BESIDE_EXACT = pgettext_lazy(
    "apps.beside-exact", "“%(label)s” says all that %(unit)s has. Put “%(words)s” on that line, or take it out."
)
EXACT_IS_ANOTHERS = pgettext_lazy("apps.exact-is-anothers", "This line is not about %(unit)s, the unit above it.")
NO_UNIT_ABOVE = pgettext_lazy("apps.no-unit-above", "This line is about a unit, and there is none above it.")
UNWRITABLE = pgettext_lazy(
    "apps.unwritable",
    "This layout cannot hold this roster: it would not read back the same. Use Army Builder’s own text.",
)
UNWRITABLE_UNITS = pgettext_lazy(
    "apps.unwritable-units",
    "This layout cannot hold this roster: %(names)s would not read back the same. Use Army Builder’s own text.",
)
LIMIT_ASSUMED = pgettext_lazy("apps.limit-assumed", "The list states no limit, so it was given one of %(limit)s.")
TOO_LARGE_TO_WRITE = pgettext_lazy(
    "apps.too-large-to-write", "This layout holds at most %(most)s units and settings. Use Army Builder’s own text."
)
TOO_MANY_EXACT = pgettext_lazy("apps.too-many-exact", "A list can have at most %(most)s “%(label)s” lines.")
