"""What the findings of a community game say. Codes are stored, so a reworded sentence keeps its code."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

# What a node is called.
UNNAMED = pgettext_lazy("community.unnamed", "an unnamed option")
ONE_OF_NAMESAKES = pgettext_lazy("community.one-of-namesakes", "%(name)s (%(place)s of %(lines)s)")

# What we could not check.
ALLIES_NOT_CHECKED = pgettext_lazy(
    "community.allies-not-checked", "The game's data may not check whether %(factions)s can be in one army."
)
FILES_LACKING = pgettext_lazy("community.files-lacking", "%(faction)s needs files that this game lacks (%(files)s).")
RULE_NOT_APPLIED = pgettext_lazy(
    "community.rule-not-applied", "%(name)s has a rule that we could not apply (%(rule)s)."
)
JOINING_NOT_APPLIED = pgettext_lazy(
    "community.joining-not-applied", "%(name)s joins units by a rule that we could not apply (%(rule)s)."
)
CHECK_BY_HAND = pgettext_lazy("community.check-by-hand", "Check it by hand.")

# A rule that we could not apply. Tags and attributes are the file format's own words.
STRANGE_ELEMENT = pgettext_lazy("community.strange-element", "the element “%(tag)s”")
STRANGE_TYPE = pgettext_lazy("community.strange-type", "a %(tag)s of the type “%(type)s”")
STRANGE_ATTRIBUTE = pgettext_lazy("community.strange-attribute", "a %(tag)s with “%(attribute)s”")
STRANGE_REPEAT = pgettext_lazy("community.strange-repeat", "a conditionGroup that repeats")
STRANGE_SCOPE = pgettext_lazy("community.strange-scope", "the scope “%(scope)s”")
STRANGE_REACH = pgettext_lazy("community.strange-reach", "a modifier that affects “%(reach)s”")
STRANGE_MODIFIER = pgettext_lazy("community.strange-modifier", "a modifier of “%(field)s”")
STRANGE_COUNT = pgettext_lazy("community.strange-count", "a count of “%(field)s”")
STRANGE_VALUE = pgettext_lazy("community.strange-value", "a %(tag)s whose value is no number")

# What may not be taken.
NO_PLACE = pgettext_lazy(
    "community.no-place", "%(who)s has no place for %(what)s. Move it to another force, or remove it."
)
OFF_STEP = pgettext_lazy(
    "community.off-step", "%(who)s takes %(what)s %(step)s at a time, and has %(has)s. Change the number."
)
NOT_NOW = pgettext_lazy("community.not-now", "%(who)s cannot take %(what)s as the roster now stands. Remove it.")
ONLY_AS = pgettext_lazy(
    "community.only-as",
    "%(who)s takes %(what)s only as %(category)s, which depends on its other units. "
    "Add or change one of those, or remove %(what)s.",
)
ONLY_WITH = pgettext_lazy(
    "community.only-with", "%(who)s may have %(what)s only with %(wanted)s. Add that, or remove %(what)s."
)
NOT_TOGETHER = pgettext_lazy(
    "community.not-together", "%(who)s cannot have %(what)s together with %(unwanted)s. Remove one of them."
)
LOST_FORCE = pgettext_lazy("community.lost-force", "The force %(name)s is not in this revision of the game.")
LOST_LINE = pgettext_lazy("community.lost-line", "%(name)s is not in this revision of the game.")
LOST_OPTION = pgettext_lazy("community.lost-option", "%(name)s of %(unit)s is not in this revision of the game.")
REMOVE_IT = pgettext_lazy("community.remove-it", "Remove it.")
CANNOT_JOIN = pgettext_lazy("community.cannot-join", "%(name)s cannot join %(unit)s. Detach it.")
MEANT_TO_JOIN = pgettext_lazy("community.meant-to-join", "%(name)s is meant to join a unit. Attach it to one.")

# Spend what is left.
FOR_UNIT = pgettext_lazy("community.for-unit", "%(what)s for %(unit)s")
IN_FORCE = pgettext_lazy("community.in-force", "In %(force)s.")
IN_NEW_FORCE = pgettext_lazy("community.in-new-force", "In a new %(force)s.")
IN_PLACE_OF = pgettext_lazy("community.in-place-of", "In place of %(name)s.")
IN_ALL = pgettext_lazy("community.in-all", "That makes %(number)s.")
CHOSEN_FOR_YOU = pgettext_lazy("community.chosen-for-you", "With %(names)s.")
NO_LIMIT_TO_FILL = pgettext_lazy("community.no-limit-to-fill", "This roster has no limit. Set one, and ask again.")
NOTHING_LEFT = pgettext_lazy("community.nothing-left", "There is nothing left to spend.")
NOTHING_FOUND = pgettext_lazy("community.nothing-found", "Nothing that was tried fits and breaks no rule.")
MEND_IT_FIRST = pgettext_lazy(
    "community.mend-it-first", "Nothing that was tried fits. Fix the roster’s problems, and ask again."
)
CAPPED = pgettext_lazy("community.capped", "The game’s own limit for this force leaves only %(amount)s.")
NOT_EXACT = pgettext_lazy("community.not-exact", "Not everything was tried, so a closer fit may exist.")
NOT_A_SUGGESTION = pgettext_lazy("community.not-a-suggestion", "That is not one of our suggestions. Reload the page.")
SUGGESTION_OUTDATED = pgettext_lazy(
    "community.suggestion-outdated", "That suggestion no longer fits the roster, so nothing was added."
)

# The data's own words, which are not ours to translate.
OWN_WORDS = pgettext_lazy("community.own-words", "%(text)s")
OWN_WORDS_OF_UNIT = pgettext_lazy("community.own-words-of-unit", "%(unit)s: %(text)s")

# Constraints.
MOST = pgettext_lazy("community.most", "%(who)s may have at most %(limit)s %(what)s, and has %(has)s.")
MOST_FROM = pgettext_lazy("community.most-from", "%(who)s may have at most %(limit)s from %(what)s, and has %(has)s.")
NONE = pgettext_lazy("community.none", "%(who)s may have no %(what)s, and has %(has)s.")
NONE_FROM = pgettext_lazy("community.none-from", "%(who)s may have nothing from %(what)s, and has %(has)s.")
LEAST = pgettext_lazy("community.least", "%(who)s needs at least %(limit)s %(what)s.")
LEAST_FROM = pgettext_lazy("community.least-from", "%(who)s needs at least %(limit)s from %(what)s.")
LEAST_AND_HAS = pgettext_lazy("community.least-and-has", "%(who)s needs at least %(limit)s %(what)s, and has %(has)s.")
LEAST_FROM_AND_HAS = pgettext_lazy(
    "community.least-from-and-has", "%(who)s needs at least %(limit)s from %(what)s, and has %(has)s."
)
CONTRADICTION = pgettext_lazy(
    "community.contradiction",
    "%(who)s needs at least %(least)s %(what)s, but may have at most %(most)s. This may be a fault in the game's data.",
)
CHOOSE_YOUR = pgettext_lazy("community.choose-your", "Choose your %(setting)s.")
CHOOSE_FOR_FORCE = pgettext_lazy("community.choose-for-force", "Choose the %(setting)s of %(force)s.")
CHOICE_WANTED = pgettext_lazy("community.choice-wanted", "%(who)s needs a choice from %(group)s. Pick one.")

# What a constraint counts. Each follows its limit, which is the count.
CHOICES = npgettext_lazy("community.choices", "choice", "choices")
SELECTIONS = npgettext_lazy("community.selections", "selections", "selections")
SELECTIONS_IN = npgettext_lazy("community.selections-in", "selections in %(force)s", "selections in %(force)s")
FORCES = npgettext_lazy("community.forces", "forces", "forces")
ATTACHED_UNITS = npgettext_lazy("community.attached-units", "attached units", "attached units")
ATTACHED = npgettext_lazy("community.attached", "attached %(what)s", "attached %(what)s")
CURRENCY_OF = pgettext_lazy("community.currency-of", "%(currency)s of %(name)s")
CURRENCY_FROM = pgettext_lazy("community.currency-from", "%(currency)s from %(group)s")
WITH_SHARE = pgettext_lazy("community.with-share", "%(what)s (%(share)s%%)")
HOW_TO_CORRECT = pgettext_lazy("community.how-to-correct", "Give your count and then ours, as in “%(example)s”.")

# The builder.
# Translators: the heading of a roster's settings, such as its size of battle.
SETUP = pgettext_lazy("community.setup", "Set-up")
# Translators: it stands for the name of a unit that has none, as in “Removed that line”.
THAT_LINE = pgettext_lazy("community.that-line", "that line")
OPTION_LACKING = pgettext_lazy("community.option-lacking", "This revision of the game lacks it.")

ON_GITHUB = pgettext_lazy("community.on-github", "%(repository)s on GitHub")
OTHER_AUTHORS = pgettext_lazy("community.other-authors", "others")
DATA_FROM = pgettext_lazy("community.data-from", "Community data from %(origin)s.")
DATA_BY = pgettext_lazy("community.data-by", "Community data from %(origin)s, by %(authors)s.")
DATA_BELONGS = pgettext_lazy("community.data-belongs", "The data belongs to its authors and to the game's publishers.")
PARAGRAPHS = pgettext_lazy("community.paragraphs", "%(first)s\n\n%(second)s")
