"""What is said of house rules."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

CHANGED = pgettext_lazy("house.mark.changed", "House rule")
OWN = pgettext_lazy("house.mark.own", "House unit")
FROM_PACK = pgettext_lazy("house.mark.pack", "From %(pack)s")

NOT_COUNTED = npgettext_lazy(
    "house.not-counted",
    "%(names)s counts towards the point limit. The game’s other rules do not count it: not its limits on headings, "
    "keywords or copies, its shares of points, or its rules on factions and leaders.",
    "%(names)s count towards the point limit. The game’s other rules do not count them: not its limits on headings, "
    "keywords or copies, its shares of points, or its rules on factions and leaders.",
)
NOT_COUNTED_AT_ALL = pgettext_lazy(
    "house.not-counted-at-all",
    "The game’s rules do not count %(names)s: not its set forces, its limits on headings, keywords or copies, "
    "or its rules on factions and leaders.",
)
REPRICED = pgettext_lazy(
    "house.repriced", "The point limit counts your price for %(names)s. The game’s other rules count the usual one."
)
STAT_GONE = pgettext_lazy(
    "house.stat-gone", "%(name)s has no %(column)s for %(profile)s now, so your change to it is set aside."
)
IN_PACK = pgettext_lazy("house.in-pack", "%(pack)s: %(problem)s")
PACK_GONE = pgettext_lazy(
    "house.pack-gone", "%(name)s is from %(pack)s, which this roster cannot open, so it is not counted. Remove it."
)
UNIT_GONE = pgettext_lazy("house.unit-gone", "%(pack)s has no %(name)s now, so it is not counted. Remove it.")
OTHER_FACTION = pgettext_lazy("house.other-faction", "In %(pack)s, %(name)s is for %(faction)s only. Remove it.")
A_PACK = pgettext_lazy("house.a-pack", "a pack")

# What two devices have both changed.
STAT_OF = pgettext_lazy("house.stat-of", "%(column)s of %(profile)s")
THE_PRICE = pgettext_lazy("house.the-price", "the price")
THE_NAME = pgettext_lazy("house.the-name", "the name")
THE_HEADING = pgettext_lazy("house.the-heading", "the heading")
THE_MODELS = pgettext_lazy("house.the-models", "the number of models")
THE_KEYWORDS = pgettext_lazy("house.the-keywords", "the keywords")

NOT_AMONG_THE_GAMES = pgettext_lazy(
    "house.not-among-the-games", "Your own units and a pack’s belong in “house_rules”, not among the game’s “units”."
)
SEE_ITS_RULE = pgettext_lazy("house.see-its-rule", "See its rule")
