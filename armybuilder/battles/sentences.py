"""What is said of a battle. A campaign's log stores these codes, so a reworded one keeps its code."""

from catalog.rules.messages import pgettext_lazy

LEFT = pgettext_lazy("battle.left", "A player who left")

BEAT = pgettext_lazy("battle.beat", "%(first)s beat %(second)s")
BEAT_BY = pgettext_lazy("battle.beat-by", "%(first)s beat %(second)s, %(first_score)s to %(second_score)s")
DREW_WITH = pgettext_lazy("battle.drew-with", "%(first)s drew with %(second)s")
DREW_AT = pgettext_lazy("battle.drew-at", "%(first)s drew with %(second)s, %(first_score)s to %(second_score)s")
WON = pgettext_lazy("battle.side-won", "%(name)s won")
DREW = pgettext_lazy("battle.side-drew", "%(name)s drew")
LOST = pgettext_lazy("battle.side-lost", "%(name)s lost")
WON_WITH = pgettext_lazy("battle.side-won-with", "%(name)s won with a score of %(score)s")
DREW_ON = pgettext_lazy("battle.side-drew-with", "%(name)s drew with a score of %(score)s")
LOST_WITH = pgettext_lazy("battle.side-lost-with", "%(name)s lost with a score of %(score)s")

REPORTED = pgettext_lazy("battle.reported", "%(name)s reported a battle: %(result)s.")
CONFIRMED = pgettext_lazy("battle.confirmed", "%(name)s confirmed a battle: %(result)s.")
DISPUTED = pgettext_lazy("battle.disputed", "%(name)s disputes a battle, and says: %(result)s.")
CORRECTED = pgettext_lazy("battle.corrected", "The organiser set a battle’s result: %(result)s.")
VOIDED = pgettext_lazy("battle.voided", "The organiser voided the battle between %(names)s.")
RETRACTED = pgettext_lazy("battle.retracted", "%(name)s took back their report of a battle between %(names)s.")
REOPENED = pgettext_lazy("battle.reopened", "The organiser cleared the result of the battle between %(names)s.")
