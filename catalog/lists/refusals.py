"""Why a list, or a part of one, cannot be read, in every kind of game."""

from catalog.rules.errors import MAX_MODELS
from catalog.rules.messages import pgettext_lazy
from catalog.rules.numbers import with_thousands

# Sizes
WOULD_BE_TOO_MANY = pgettext_lazy(
    "lists.would-be-too-many", "A roster holds at most %(most)s models, and this would be %(number)s."
)
TOO_MANY_LINES = pgettext_lazy(
    "lists.too-many-lines", "A roster holds at most %(most)s models, and this has more lines than that."
)
BAD_COUNT = pgettext_lazy(
    "lists.bad-count", "A count is 1 or more, and a roster holds at most %(most)s models: %(number)s cannot be used."
)
LONG_NAMES = pgettext_lazy("lists.long-names", "A nickname holds %(nickname)s characters at most, and a note %(note)s.")

# A typed line. Headers are English in every language.
NEVER_OPENED = pgettext_lazy("lists.never-opened", "A “]” has no “[” before it.")
NEVER_CLOSED = pgettext_lazy("lists.never-closed", "A “[” is never closed with “]”.")
HEADER_TWICE = pgettext_lazy("lists.header-twice", "%(header)s is given twice. Keep one.")
NOT_A_NUMBER = pgettext_lazy("lists.not-a-number", "“%(text)s” is not a number.")

# JSON. The names of its fields are English in every language.
NOT_TEXT = pgettext_lazy("lists.not-text", "“%(field)s” must be text or a number.")
NOT_WHOLE = pgettext_lazy("lists.not-whole", "“%(field)s” is a whole number from 1 to %(most)s, not “%(text)s”.")
NOT_LISTS = pgettext_lazy(
    "lists.not-lists", "“units” and “options” must be lists of objects, each with a key or a name."
)
NOT_A_LIST = pgettext_lazy("lists.not-a-list", "“%(field)s” must be a list of objects, each with a key or a name.")
IN_UNIT = pgettext_lazy("lists.in-unit", "Unit %(number)s: %(problem)s")
IN_OPTION = pgettext_lazy("lists.in-option", "Option %(number)s: %(problem)s")
IN_FORCE = pgettext_lazy("lists.in-force", "Force %(number)s: %(problem)s")
IN_LIMIT = pgettext_lazy("lists.in-limit", "Limit %(number)s: %(problem)s")
IN_PACK = pgettext_lazy("lists.in-pack", "Pack %(number)s: %(problem)s")
IN_HOUSE_UNIT = pgettext_lazy("lists.in-house-unit", "House unit %(number)s: %(problem)s")


def too_many_models(number: int) -> str:
    return WOULD_BE_TOO_MANY(most=with_thousands(MAX_MODELS), number=with_thousands(number))
