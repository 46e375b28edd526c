"""A campaign lays its ledger over a roster, though rosters know nothing of campaigns."""

from django.dispatch import Signal

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.models import Roster

# Sent with a `roster` that is in a campaign, and its `army`. A receiver answers with the army as it stands there.
asking_for_the_ledger = Signal()
# Sent with such a `roster`, and the `draft` of an edit that has given it new `lines`. A receiver may change the draft.
recruiting = Signal()


def with_ledger(roster: Roster, army: ArmyList) -> ArmyList:
    answers = asking_for_the_ledger.send(Roster, roster=roster, army=army) if roster.is_in_campaign else ()
    for _, answer in answers:
        if isinstance(answer, ArmyList):
            return answer
    return army


def keep_individuals(roster: Roster, draft: RosterDraft) -> None:
    """For an edit of a roster that is in a campaign."""
    draft.one_to_a_line()
    if lines := [each.line for each in draft.choices.selections if each.line > roster.lines_made]:
        recruiting.send(Roster, roster=roster, draft=draft, lines=lines)
