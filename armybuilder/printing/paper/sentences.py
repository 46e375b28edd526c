"""What each printout is called: on the Print page, at its head and in its bookmark."""

from catalog.rules.messages import pgettext_lazy

EVERYTHING = pgettext_lazy("printout.pack", "Everything")
CARDS = pgettext_lazy("printout.cards", "Cards")
REFERENCE_CARDS = pgettext_lazy("printout.reference-cards", "Reference cards")
ROSTER_SHEET = pgettext_lazy("printout.roster", "Roster sheet")
ARMY_SUMMARY = pgettext_lazy("printout.army-summary", "Army summary")
SUMMARY = pgettext_lazy("printout.summary", "Summary")
MISSION_SHEET = pgettext_lazy("printout.mission", "Mission sheet")
RULES_REFERENCE = pgettext_lazy("printout.reference", "Rules reference")
TOKENS = pgettext_lazy("printout.tokens", "Tokens")
ODDS = pgettext_lazy("printout.odds", "Odds")
FOOTER = pgettext_lazy("printout.footer", "Footer")

PRINTED_BUT_NOT_LEGAL = pgettext_lazy("printout.not-legal", "Printed, but this roster is not legal: %(findings)s")
