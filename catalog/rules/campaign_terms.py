"""What a game usually keeps from one battle to the next, and which names in its data already stand for that."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.presentation import Table

# An option, or each option of a group. These cost no funds, and are never sold or passed on.
ADVANCE, INJURY = "advance", "injury"
# An option that puts its model into that state.
RECOVERING, CAPTURED = "recovering", "captured"
# A line that holds spare gear, and an option on a line that is no unit, which stands for the main funds.
STASH, FUNDS = "stash", "funds"
# A currency, which the tally of the same name adds up over a unit's picks.
SUM = "sum"
CAMPAIGN_USES = (ADVANCE, INJURY, RECOVERING, CAPTURED, STASH, FUNDS, SUM)

MOST_RESOURCES = MOST_TALLIES = 8
LONGEST_LABEL = 30


@dataclass(frozen=True)
class CampaignTerms:
    """A resource that is named as a currency of the game pays for what costs that. A tally that is named as an option
    is kept in that option.
    """

    funds: Decimal | None = None  # to start with
    money: str = ""  # what the funds are called, where the game's currency is no name for them
    resources: tuple[str, ...] = ()  # of a roster, beside its funds
    tallies: tuple[str, ...] = ()  # of each model
    rating: str = ""  # the currency that a rating sums, where that is not the main one
    uses: Table = ()  # names in the game's data, each with one of CAMPAIGN_USES
