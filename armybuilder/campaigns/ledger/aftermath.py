"""All that a roster enters after one battle. Its first entry stands for the rest, so one reversal takes all back."""

from collections.abc import Sequence
from dataclasses import dataclass

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import Amounts, Effects
from armybuilder.campaigns.ledger.individuals import Fate, enter_fate
from armybuilder.campaigns.ledger.trading import use_up


@dataclass(frozen=True)
class Aftermath:
    enemy: str
    income: Amounts
    fates: Sequence[Fate] = ()
    used_up: Sequence[int] = ()  # lines


def enter_aftermath(desk: Desk, aftermath: Aftermath) -> None:
    """What the roster fought with is paid for first."""
    desk.settle_all({})
    heading = say.AFTER_BATTLE(enemy=aftermath.enemy)
    first = desk.post(heading, Effects(aftermath.income))
    for fate in aftermath.fates:
        enter_fate(desk, fate)
    use_up(desk, lines=aftermath.used_up)
    desk.amend(first, heading, covers=max(desk.history) - first)
