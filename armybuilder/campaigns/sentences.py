"""What a campaign's log and findings say. The sums of money stand beside an entry's sentence, and not in it."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

JOINED = pgettext_lazy("campaign.joined", "The roster joined the campaign.")
JOINED_WITH_A_PAST = pgettext_lazy("campaign.joined-as-it-is", "The roster joined as it was, with nothing to pay.")
FUNDS_CHANGED = pgettext_lazy("campaign.funds-changed", "The starting funds were changed.")
RETIRED = pgettext_lazy("campaign.retired", "%(name)s retired from the campaign.")
LEFT = pgettext_lazy("campaign.left", "%(name)s left the campaign.")
HANDED_OVER = pgettext_lazy("campaign.handed-over", "The player of %(name)s is now the arbitrator.")
TERMS_CHANGED = pgettext_lazy("campaign.terms-changed", "The campaign’s terms were changed.")
AFTER_BATTLE = pgettext_lazy("campaign.after-battle", "After the battle against %(enemy)s.")
ADJUSTED = pgettext_lazy("campaign.adjusted", "The treasury was adjusted.")
ADJUSTED_FOR = pgettext_lazy("campaign.adjusted-for", "The treasury was adjusted: %(reason)s")
COLLECTED = pgettext_lazy("campaign.collected", "The treasury took in %(what)s.")
REVERSED = pgettext_lazy("campaign.reversed", "Reversed: %(entry)s")
RENAMED = pgettext_lazy("campaign.renamed", "Renamed %(old)s to %(new)s.")

HIRED = pgettext_lazy("campaign.hired", "Hired %(who)s.")
UNIT_REFUNDED = pgettext_lazy("campaign.unit-refunded", "Took back the hire of %(who)s.")
DISMISSED = pgettext_lazy("campaign.dismissed", "Dismissed %(who)s.")
DIED = pgettext_lazy("campaign.died", "%(who)s died.")
GEAR_KEPT = pgettext_lazy("campaign.gear-kept", "The gear went to the stash.")
UNIT_SOLD = pgettext_lazy("campaign.unit-sold", "Sold %(who)s.")
MODELS_HIRED = npgettext_lazy(
    "campaign.models-hired", "%(count)s model joined %(who)s.", "%(count)s models joined %(who)s."
)
MODELS_DIED = npgettext_lazy(
    "campaign.models-died", "%(count)s model of %(who)s died.", "%(count)s models of %(who)s died."
)
MODELS_LEFT = npgettext_lazy("campaign.models-left", "%(count)s model left %(who)s.", "%(count)s models left %(who)s.")
IS_READY = pgettext_lazy("campaign.is-ready", "%(who)s returned to the ranks.")
IS_RECOVERING = pgettext_lazy("campaign.is-recovering", "%(who)s went into recovery.")
IS_CAPTURED = pgettext_lazy("campaign.is-captured", "%(who)s fell into enemy hands.")
TALLY_UP = pgettext_lazy("campaign.tally-up", "%(who)s gained %(number)s %(what)s.")
TALLY_DOWN = pgettext_lazy("campaign.tally-down", "%(who)s lost %(number)s %(what)s.")
ADVANCED = pgettext_lazy("campaign.advanced", "%(who)s advanced: %(what)s.")
INJURED = pgettext_lazy("campaign.injured", "%(who)s suffered an injury: %(what)s.")
HEALED = pgettext_lazy("campaign.healed", "%(who)s recovered from %(what)s.")
GAINS = pgettext_lazy("campaign.gains", "%(who)s gained %(what)s.")
LOSES = pgettext_lazy("campaign.loses", "%(who)s lost %(what)s.")

BOUGHT = pgettext_lazy("campaign.bought", "Bought %(what)s for %(who)s.")
REFUNDED = pgettext_lazy("campaign.refunded", "%(who)s handed back %(what)s.")
SOLD = pgettext_lazy("campaign.sold", "%(who)s sold %(what)s.")
STORED = pgettext_lazy("campaign.stored", "%(what)s went from %(who)s to the stash.")
TAKEN = pgettext_lazy("campaign.taken", "%(who)s took %(what)s from the stash.")
PASSED = pgettext_lazy("campaign.passed", "%(what)s passed from %(giver)s to %(taker)s.")
STASH_GAINS = pgettext_lazy("campaign.stash-gains", "The stash gained %(what)s.")
ROSTER_BUYS = pgettext_lazy("campaign.roster-buys", "Bought %(what)s.")
ROSTER_REFUNDS = pgettext_lazy("campaign.roster-refunds", "Handed back %(what)s.")
ROSTER_SELLS = pgettext_lazy("campaign.roster-sells", "Sold %(what)s.")
ROSTER_GAINS = pgettext_lazy("campaign.roster-gains", "The roster gained %(what)s.")
ROSTER_LOSES = pgettext_lazy("campaign.roster-loses", "The roster lost %(what)s.")

CHOSE = pgettext_lazy("campaign.chose", "Under %(who)s, chose %(what)s.")
UNCHOSE = pgettext_lazy("campaign.unchose", "Under %(who)s, dropped %(what)s.")

OVERDRAWN = pgettext_lazy("campaign.overdrawn", "The treasury is %(amount)s short. Sell something, or buy less.")
# These two have no-break spaces, written as they are because xgettext drops an escaped one.
STAT_CHANGE = pgettext_lazy("campaign.stat-change", "%(column)s %(was)s → %(now)s")
RATING_CHANGE = pgettext_lazy("campaign.rating-change", "rating %(change)s")
MARK_WITH_CHANGE = pgettext_lazy("campaign.mark-with-change", "%(name)s (%(change)s)")
TALLY = pgettext_lazy("campaign.tally", "%(name)s %(number)s")
ADVANCES = pgettext_lazy("campaign.advances", "Advances")
INJURIES = pgettext_lazy("campaign.injuries", "Injuries")
READY = pgettext_lazy("campaign.ready", "Ready")
RECOVERING = pgettext_lazy("campaign.recovering", "Recovering")
CAPTURED = pgettext_lazy("campaign.captured", "Captured")
DEAD = pgettext_lazy("campaign.dead", "Dead")
NAMESAKE = pgettext_lazy("campaign.namesake", "%(name)s #%(number)s")

NO_LONGER_THERE = pgettext_lazy(
    "campaign.no-longer-there", "That is no longer in the roster. Perhaps it was changed on another device."
)
CANNOT_CARRY = pgettext_lazy("campaign.cannot-carry", "The game’s data does not offer %(what)s to %(who)s.")
CANNOT_GIVE_UP = pgettext_lazy("campaign.cannot-give-up", "The game’s data does not let %(who)s give up %(what)s.")
NO_MODELS_APART = pgettext_lazy(
    "campaign.no-models-apart",
    "The game’s data does not count the models of %(who)s one by one, so none can be taken out.",
)
TOO_FEW = pgettext_lazy("campaign.too-few", "%(who)s has only %(number)s %(what)s.")
REVERSED_ALREADY = pgettext_lazy("campaign.reversed-already", "That entry has been reversed already.")
NOT_REVERSIBLE = pgettext_lazy(
    "campaign.not-reversible", "That entry cannot be reversed. Make the change anew instead."
)
DEPENDED_ON = pgettext_lazy(
    "campaign.depended-on", "Reverse this later entry first, since it depends on that one: %(entry)s"
)
BREAKS_A_RULE = pgettext_lazy(
    "campaign.breaks-a-rule", "%(problem)s Pick what it asks for too, or write the advance as one of your own."
)
PLAYER_AND_RATING = pgettext_lazy("campaign.player-and-rating", "%(player)s · rating %(rating)s")
ROSTER_IS_GONE = pgettext_lazy("campaign.roster-is-gone", "That roster has been deleted, so it cannot return.")
