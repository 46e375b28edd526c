"""What an authored game says to its players. Codes are stored, so a reworded sentence keeps its code."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

# What a line is called.
DETAILED = pgettext_lazy("authored.detailed", "%(name)s (%(details)s)")
NO_OPTIONS = pgettext_lazy("authored.no-options", "no options")
# The English of this and of WITHOUT is also the list format's.
FIGURES = npgettext_lazy("authored.figures", "%(count)s figure", "%(count)s figures")
SQUAD_SIZE = npgettext_lazy("authored.squad-size", "%(count)s figures", "%(count)s figures")
OPTION_OF_UNIT = pgettext_lazy("authored.option-of-unit", "%(option)s of %(unit)s")
UNIT_OF_FACTION = pgettext_lazy("authored.unit-of-faction", "%(unit)s (%(faction)s)")

# Factions, sides and set forces.
ONE_FACTION = pgettext_lazy(
    "authored.one-faction", "A roster takes one faction, and this one is %(faction)s. Remove %(units)s."
)
ONLY_FACTIONS = pgettext_lazy("authored.only-factions", "Only %(factions)s may take %(unit)s. Remove it.")
CHOOSE_SIDE = pgettext_lazy(
    "authored.choose-side", "Choose a side for %(scenario)s (%(sides)s): until then, no side's limit or rules apply."
)
SET_FORCE_LACKS = pgettext_lazy("authored.set-force-lacks", "This is not the set force for %(mission)s: add %(add)s.")
SET_FORCE_EXCEEDS = pgettext_lazy(
    "authored.set-force-exceeds", "This is not the set force for %(mission)s: remove %(remove)s."
)
SET_FORCE_DIFFERS = pgettext_lazy(
    "authored.set-force-differs", "This is not the set force for %(mission)s: add %(add)s; remove %(remove)s."
)

# Sizes and groups of options.
TOO_MANY_FIGURES = npgettext_lazy(
    "authored.too-many-figures",
    "%(unit)s has %(count)s figures and takes at most %(most)s.",
    "%(unit)s has %(count)s figures and takes at most %(most)s.",
)
TOO_FEW_FIGURES = npgettext_lazy(
    "authored.too-few-figures",
    "%(unit)s needs at least %(count)s figures.",
    "%(unit)s needs at least %(count)s figures.",
)
GROUP_MOST = pgettext_lazy(
    "authored.group-most", "%(who)s may take at most %(most)s from %(group)s, and has %(options)s."
)
GROUP_LEAST = pgettext_lazy("authored.group-least", "%(who)s needs at least %(least)s from %(group)s.")
OPTION_MOST = pgettext_lazy("authored.option-most", "%(who)s may take at most %(most)s %(option)s.")
ONLY_IF = pgettext_lazy("authored.only-if", "%(option)s can be taken only if %(conditions)s.")
UNIQUE = pgettext_lazy("authored.unique", "%(unit)s is %(keyword)s, so a roster takes only one.")

# Conditions: clauses that follow "if".
ROSTER_IS = pgettext_lazy("authored.roster-is", "the roster is %(faction)s")
ROSTER_IS_NOT = pgettext_lazy("authored.roster-is-not", "the roster is not %(faction)s")
ROSTER_HAS = pgettext_lazy("authored.roster-has", "the roster has %(what)s")
ROSTER_LACKS = pgettext_lazy("authored.roster-lacks", "the roster lacks %(what)s")
UNIT_IS = pgettext_lazy("authored.unit-is", "the unit is %(what)s")
UNIT_IS_NOT = pgettext_lazy("authored.unit-is-not", "the unit is not %(what)s")
UNIT_HAS = pgettext_lazy("authored.unit-has", "the unit has %(what)s")
UNIT_LACKS = pgettext_lazy("authored.unit-lacks", "the unit lacks %(what)s")
KEYWORD = pgettext_lazy("authored.keyword", "the keyword %(keyword)s")

# Limits.
MOST = pgettext_lazy("authored.most", "At most %(quantity)s.")
MOST_IF = pgettext_lazy("authored.most-if", "At most %(quantity)s, if %(conditions)s.")
MOST_IN_UNIT = pgettext_lazy("authored.most-in-unit", "At most %(quantity)s in each unit.")
MOST_IN_UNIT_IF = pgettext_lazy("authored.most-in-unit-if", "At most %(quantity)s in each unit, if %(conditions)s.")
LEAST = pgettext_lazy("authored.least", "At least %(quantity)s.")
LEAST_IF = pgettext_lazy("authored.least-if", "At least %(quantity)s, if %(conditions)s.")
LEAST_IN_UNIT = pgettext_lazy("authored.least-in-unit", "At least %(quantity)s in each unit.")
LEAST_IN_UNIT_IF = pgettext_lazy("authored.least-in-unit-if", "At least %(quantity)s in each unit, if %(conditions)s.")
EXACTLY = pgettext_lazy("authored.exactly", "Exactly %(quantity)s.")
EXACTLY_IF = pgettext_lazy("authored.exactly-if", "Exactly %(quantity)s, if %(conditions)s.")
EXACTLY_IN_UNIT = pgettext_lazy("authored.exactly-in-unit", "Exactly %(quantity)s in each unit.")
EXACTLY_IN_UNIT_IF = pgettext_lazy(
    "authored.exactly-in-unit-if", "Exactly %(quantity)s in each unit, if %(conditions)s."
)

# A limit's quantity. An amount is such as "3 models", "12 pts" or "2".
UNITS = npgettext_lazy("authored.units", "%(count)s unit", "%(count)s units")
NUMBER = pgettext_lazy("authored.number", "%(count)s")
SHARE = pgettext_lazy("authored.share", "%(share)s%% of the limit")
IN_ONE_KIND = pgettext_lazy("authored.in-one-kind", "%(amount)s in any one kind of unit")
OF_EACH_PICK = pgettext_lazy("authored.of-each-pick", "%(amount)s of each %(name)s pick")
SPENT_ON = pgettext_lazy("authored.spent-on", "%(amount)s on %(name)s")
SPENT_ON_KEYWORD = pgettext_lazy("authored.spent-on-keyword", "%(amount)s on picks with the keyword %(name)s")
AMOUNT_OF = pgettext_lazy("authored.amount-of", "%(amount)s of %(name)s")
AMOUNT_OF_KEYWORD = pgettext_lazy("authored.amount-of-keyword", "%(amount)s of picks with the keyword %(name)s")
WITH_KEYWORD = pgettext_lazy("authored.with-keyword", "%(amount)s with the keyword %(name)s")
WITH_GEAR = pgettext_lazy("authored.with-gear", "%(amount)s with %(name)s")
SO_MANY = pgettext_lazy("authored.so-many", "%(amount)s %(name)s")
RATIO = pgettext_lazy("authored.ratio", "%(quantity)s for every %(each)s")
RATIO_UP = pgettext_lazy("authored.ratio-up", "%(quantity)s for every %(each)s (rounded up)")
RATIO_DOWN = pgettext_lazy("authored.ratio-down", "%(quantity)s for every %(each)s (rounded down)")
EVERY_MODEL = pgettext_lazy("authored.every-model", "model")
EVERY_UNIT = pgettext_lazy("authored.every-unit", "unit")

# A broken limit: how the roster stands, and then what to do.
STANDING_AND_ADVICE = pgettext_lazy("authored.standing-and-advice", "%(standing)s: %(advice)s.")
HAS = pgettext_lazy("authored.has", "%(who)s has %(has)s")
HAS_FOR = pgettext_lazy("authored.has-for", "%(who)s has %(has)s for %(per)s")
HAS_FOR_NAMED = pgettext_lazy("authored.has-for-named", "%(who)s has %(has)s for %(per)s× %(name)s")
SHARE_IN_ROSTER = pgettext_lazy("authored.share-in-roster", "That is %(allowed)s, and the roster has %(has)s")
SHARE_IN_UNIT = pgettext_lazy("authored.share-in-unit", "That is %(allowed)s, and %(unit)s has %(has)s")
ADVISE_REMOVING = pgettext_lazy("authored.advise-removing", "remove %(what)s")
ADVISE_ADDING = pgettext_lazy("authored.advise-adding", "add %(what)s")
ADVISE_REMOVING_SUCH = pgettext_lazy("authored.advise-removing-such", "remove %(what)s, such as %(example)s")
ADVISE_ADDING_SUCH = pgettext_lazy("authored.advise-adding-such", "add %(what)s, such as %(example)s")
ADVISE_REMOVING_GEAR = pgettext_lazy("authored.advise-removing-gear", "remove %(gear)s from %(models)s")
ADVISE_ADDING_GEAR = pgettext_lazy("authored.advise-adding-gear", "add %(gear)s to %(models)s")
ADVISE_OR_ADDING = pgettext_lazy("authored.advise-or-adding", "%(advice)s, or add %(name)s")

# Mending a condition.
REMOVE = pgettext_lazy("authored.remove", "Remove %(option)s.")
REMOVE_FROM = pgettext_lazy("authored.remove-from", "Remove %(option)s from %(unit)s.")
REMOVE_EITHER_FROM = pgettext_lazy("authored.remove-either-from", "Remove %(option)s or %(other)s from %(unit)s.")
REMOVE_OR_ADD = pgettext_lazy("authored.remove-or-add", "Remove %(option)s, or add %(add)s.")
REMOVE_FROM_OR_ADD = pgettext_lazy("authored.remove-from-or-add", "Remove %(option)s from %(unit)s, or add %(add)s.")
OR_ADD = pgettext_lazy("authored.or-add", "Or add %(add)s.")
OR_REMOVE = pgettext_lazy("authored.or-remove", "Or remove %(remove)s.")
OR_ADD_AND_REMOVE = pgettext_lazy("authored.or-add-and-remove", "Or add %(add)s, and remove %(remove)s.")

# The builder's headings, counters and options.
ROSTER_PICKS = pgettext_lazy("authored.roster-picks", "For the whole roster")
ALL_MODELS = pgettext_lazy("authored.all-models", "Models")
ALL_UNITS = pgettext_lazy("authored.all-units", "Units")
MODELS_WITH = pgettext_lazy("authored.models-with", "Models with %(name)s")
MODELS_OF = pgettext_lazy("authored.models-of", "%(name)s models")
# Translators: a way to sort units, by one of their stats.
HIGHEST = pgettext_lazy("authored.highest", "Highest %(stat)s")
# Translators: it follows a price, as in “2 a figure”.
A_FIGURE = pgettext_lazy("authored.a-figure", "a figure")
ADD_MORE = npgettext_lazy("authored.add-more", "Add %(count)s more.", "Add %(count)s more.")
# Translators: a unit does without an option that it comes with.
WITHOUT = pgettext_lazy("authored.without", "no %(name)s")
STRANGE_BUTTON = pgettext_lazy("authored.strange-button", "That button is not one of this game's. Reload the page.")
NO_DATA_FILES = pgettext_lazy(
    "authored.no-data-files",
    "%(game)s was not loaded from BattleScribe's data files, so other builders cannot read or write its rosters. "
    "Use text or JSON.",
)

# Spend what is left.
NO_LIMIT_TO_FILL = pgettext_lazy(
    "authored.no-limit-to-fill", "There is nothing to spend. Give this roster a limit first."
)
NO_POINTS_TO_FILL = pgettext_lazy("authored.no-points-to-fill", "There is nothing to spend. This game has no points.")
SET_FORCE_IS_FULL = pgettext_lazy("authored.set-force-is-full", "Nothing fits: this scenario has a set force.")
MEND_IT_FIRST = pgettext_lazy(
    "authored.mend-it-first", "Nothing fits: adding units cannot make this roster legal. Mend it first."
)
NOTHING_FITS = pgettext_lazy("authored.nothing-fits", "Nothing fits in the %(amount)s left.")
NOTHING_FOUND = pgettext_lazy("authored.nothing-found", "Nothing was found that fits in the %(amount)s left.")
NOTHING_MENDS = pgettext_lazy("authored.nothing-mends", "Nothing fits that would make this roster legal.")
NOTHING_FOUND_MENDS = pgettext_lazy(
    "authored.nothing-found-mends", "Nothing was found that would make this roster legal."
)
INEXACT = pgettext_lazy(
    "authored.inexact", "Not every way to combine these units and options could be tried, so this may not be the best."
)

# A game's pages and cards. An effect's change is one of the four clauses about a stat.
COST = pgettext_lazy("authored.cost", "Cost")
STAT_IS = pgettext_lazy("authored.stat-is", "%(stat)s is %(value)s")
STAT_LESS = pgettext_lazy("authored.stat-less", "%(stat)s is %(value)s less")
STAT_MORE = pgettext_lazy("authored.stat-more", "%(stat)s is %(value)s more")
STAT_TIMES = pgettext_lazy("authored.stat-times", "%(stat)s is multiplied by %(value)s")
# Translators: the change is a clause such as “Speed is 2 more”.
EFFECT = pgettext_lazy("authored.effect", "%(change)s.")
EFFECT_FOR = pgettext_lazy("authored.effect-for", "%(change)s for %(units)s.")
EFFECT_IF = pgettext_lazy("authored.effect-if", "%(change)s, if %(conditions)s.")
EFFECT_FOR_IF = pgettext_lazy("authored.effect-for-if", "%(change)s for %(units)s, if %(conditions)s.")
# Translators: the units that have a keyword. It follows “for”.
KEYWORD_UNITS = pgettext_lazy("authored.keyword-units", "%(keyword)s units")
ONLY_THESE_FACTIONS = pgettext_lazy("authored.only-these-factions", "Only %(factions)s may take %(unit)s.")
ONE_FACTION_A_ROSTER = pgettext_lazy("authored.one-faction-a-roster", "One faction a roster.")
USUAL_LIMITS = pgettext_lazy("authored.usual-limits", "The usual limit is %(limits)s %(currency)s.")
EACH_SIDE = pgettext_lazy("authored.each-side", "Each side: %(size)s")
# Translators: under a faction's name, on a button that starts a roster for one side of a scenario.
AS_SIDE = pgettext_lazy("authored.as-side", "as %(side)s")
NEW_ROSTER = pgettext_lazy("authored.new-roster", "New roster")
SET_FORCE = pgettext_lazy("authored.set-force", "Set force, %(size)s")
OWN_TEAM = pgettext_lazy("authored.own-team", "Your own team")
NO_SCENARIO_TABLE = pgettext_lazy("authored.no-scenario-table", "%(game)s has no random scenario table.")
WHOLE_DECK = pgettext_lazy("authored.whole-deck", "All units")
# Translators: the heading of a card that shows an option, and no unit.
OPTION_CARD = pgettext_lazy("authored.option-card", "Option")
