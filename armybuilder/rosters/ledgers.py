"""A campaign lays its ledger over a roster, though rosters know nothing of campaigns."""

from django.dispatch import Signal

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.models import Roster

# Sent with a `roster` that is in a campaign, and its `army`. A receiver answers with the army as it stands there.
asking_for_the_ledger = Signal()


def with_ledger(roster: Roster, army: ArmyList) -> ArmyList:
    answers = asking_for_the_ledger.send(Roster, roster=roster, army=army) if roster.is_in_campaign else ()
    for _, answer in answers:
        if isinstance(answer, ArmyList):
            return answer
    return army
