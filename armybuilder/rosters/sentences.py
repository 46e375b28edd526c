"""What an edit says that it did, for Undo and screen readers. Codes are stored, so a reworded one keeps its code."""

from catalog.rules.force import Force
from catalog.rules.messages import Message, Value, npgettext_lazy, pgettext_lazy

ADDED = pgettext_lazy("step.added", "Added %(name)s")
REMOVED = pgettext_lazy("step.removed", "Removed %(name)s")
SPLIT = pgettext_lazy("step.split", "Split off one %(name)s")
DUPLICATED = pgettext_lazy("step.duplicated", "Duplicated %(name)s")
MOVED = pgettext_lazy("step.moved", "Moved %(name)s")
MOVED_UP = pgettext_lazy("step.moved-up", "Moved %(name)s up")
MOVED_DOWN = pgettext_lazy("step.moved-down", "Moved %(name)s down")
RESIZED = npgettext_lazy("step.resized", "Made %(name)s %(count)s figures", "Made %(name)s %(count)s figures")
COUNTED = pgettext_lazy("step.counted", "Set the number of %(name)s to %(number)s")
ATTACHED = pgettext_lazy("step.attached", "Attached %(name)s")
DETACHED = pgettext_lazy("step.detached", "Detached %(name)s")
CORRECTED = pgettext_lazy("step.corrected", "Corrected the count of %(name)s")
UNCORRECTED = pgettext_lazy("step.uncorrected", "Cleared the correction of %(name)s")
CHANGED_HOUSE_RULES = pgettext_lazy("step.changed-house-rules", "Changed the house rules of %(name)s")
CLEARED_HOUSE_RULES = pgettext_lazy("step.cleared-house-rules", "Took back the house rules of %(name)s")
CHANGED_OWN_UNIT = pgettext_lazy("step.changed-own-unit", "Changed %(name)s")
CHANGED_OPTIONS = pgettext_lazy("step.changed-options", "Changed the options of %(name)s")
CHANGED_FORCE = pgettext_lazy("step.changed-force", "Changed to %(name)s")
TOOK_SET_FORCE = pgettext_lazy("step.took-set-force", "Took the set force")
SET_LIMIT = pgettext_lazy("step.set-limit", "Set the limit to %(limit)s")
ROLLED = pgettext_lazy("step.rolled", "Rolled %(roll)s: %(scenario)s")
TO_REVISION = pgettext_lazy("step.to-revision", "Moved to revision %(number)s")
TO_PLAYTEST = pgettext_lazy("step.to-playtest", "Moved to play-test %(number)s")

# Packs.
TURNED_ON = pgettext_lazy("step.pack-on", "Turned on %(pack)s")
TURNED_OFF = pgettext_lazy("step.pack-off", "Turned off %(pack)s")
TURNED_OFF_WITH_UNITS = npgettext_lazy(
    "step.pack-off-with-units",
    "Turned off %(pack)s, and removed %(count)s unit of it",
    "Turned off %(pack)s, and removed %(count)s units of it",
)
PACK_TO_REVISION = pgettext_lazy("step.pack-to-revision", "Moved %(pack)s to revision %(number)s")
PACK_TO_PLAYTEST = pgettext_lazy("step.pack-to-playtest", "Moved %(pack)s to play-test %(number)s")
PACK_IS_ON = pgettext_lazy("packs.is-on", "%(pack)s is on already.")
PACK_IS_OFF = pgettext_lazy("packs.is-off", "That pack has been turned off already.")
PACK_OF_ANOTHER_GAME = pgettext_lazy("packs.another-game", "%(pack)s is not a pack for %(game)s, so it stays off.")
TOO_MANY_PACKS = pgettext_lazy("packs.too-many", "A roster has at most %(most)s packs. Turn one off first.")

# Typed fields, which may be out of view when Undo is tapped.
CHANGED_NAME = pgettext_lazy("step.changed-name", "Changed the roster’s name")
CHANGED_NOTES = pgettext_lazy("step.changed-notes", "Changed the roster’s notes")
CHANGED_FACTION = pgettext_lazy("step.changed-faction", "Changed the faction")
CHANGED_SCENARIO = pgettext_lazy("step.changed-scenario", "Changed the scenario")
CHANGED_LIMIT = pgettext_lazy("step.changed-limit", "Changed the limit")
CHANGED_LIMITS = pgettext_lazy("step.changed-limits", "Changed a further limit")
CHANGED_NICKNAME = pgettext_lazy("step.changed-nickname", "Changed the nickname of %(unit)s")
CHANGED_NOTE = pgettext_lazy("step.changed-note", "Changed the note of %(unit)s")
SAVED = pgettext_lazy("step.saved", "Saved")

# Texts in conflict.
TYPED_IN_CONFLICT = pgettext_lazy("step.typed-in-conflict", "Typed a text that another device had changed too")
IMPORTED_IN_CONFLICT = pgettext_lazy("step.imported-in-conflict", "Imported a text that was in conflict")
CHOSE_NAME = pgettext_lazy("step.chose-name", "Chose between two texts for the name")
CHOSE_NOTES = pgettext_lazy("step.chose-notes", "Chose between two texts for the notes")
CHOSE_NICKNAME = pgettext_lazy("step.chose-nickname", "Chose between two texts for the nickname")
CHOSE_NOTE = pgettext_lazy("step.chose-note", "Chose between two texts for the note")

NOT_OURS = pgettext_lazy("tap.not-ours", "That button is not one of ours. Reload the page.")
NOT_THIS_GAMES = pgettext_lazy("tap.not-this-games", "That button is not one of this game's. Reload the page.")
CANNOT_JOIN = pgettext_lazy("tap.cannot-join", "%(name)s cannot join that unit now. This is the roster as it is.")
IS_DELETED = pgettext_lazy("roster.is-deleted", "This roster has been deleted. You can restore it from My rosters.")
TOO_MANY_NUMBERS = pgettext_lazy("typed.too-many-numbers", "Type at most %(most)s numbers at a time.")
TOO_MANY_INDIVIDUALS = pgettext_lazy(
    "roster.too-many-individuals", "In a campaign each unit is kept by itself, and a roster has at most %(most)s."
)
TOO_MANY_LINES = pgettext_lazy(
    "typed.too-many-lines", "Each %(name)s takes a line of its own, so add at most %(most)s at a time."
)

MODELS_AND_WOUNDS = npgettext_lazy("models-and-wounds", "%(models)s, %(count)s wound", "%(models)s, %(count)s wounds")

BOTH = pgettext_lazy("step.both", "%(first)s. %(second)s")
UNDONE = pgettext_lazy("step.undone", "Undone: %(change)s")
REDONE = pgettext_lazy("step.redone", "Redone: %(change)s")
ANNOUNCED = pgettext_lazy("step.announced", "%(change)s. %(size)s. %(verdict)s.")


def announcement(change: str, force: Force) -> str:
    """What a screen reader says after a tap, in the reader's language."""
    return str(ANNOUNCED(change=_unexclaimed(change), size=force.size, verdict=force.verdict))


def _unexclaimed(value: Value) -> Value:
    """A full stop follows, so a name such as “Charge!” loses its mark where it ends the sentence."""
    if not isinstance(value, Message):
        return value.removesuffix("!") if isinstance(value, str) else value
    last = value.template.closing_blank
    return Message(value.template, {**value.values, last: _unexclaimed(value.values[last])}) if last else value
