"""What accounts, rosters, battles and printing, which know nothing of campaigns, need of them."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models import F
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from armybuilder.accounts.guests import guest_of
from armybuilder.accounts.models import User
from armybuilder.battles.hosts import Host, delete_competition_with
from armybuilder.battles.models import Battle, Competition, Participant
from armybuilder.battles.signals import asking_where_it_fights, battle_changed
from armybuilder.campaigns import operations, printouts, recording
from armybuilder.campaigns.host import CampaignHost
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.individuals import make_recruits_fresh
from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.paper.job import Job
from armybuilder.printing.preferences import downloaded_in_a_campaign
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.ledgers import asking_for_the_ledger, recruiting
from armybuilder.rosters.models import Roster
from catalog.rules.messages import Message

delete_competition_with(Campaign)


@receiver(asking_for_the_ledger)
def lay_ledger_over(roster: Roster, army: ArmyList, **kwargs: Any) -> ArmyList | None:
    warband = recording.warbands().filter(roster=roster).first()
    return recording.under_ledger(warband, army) if warband else None


@receiver(recruiting)
def leave_the_past_behind(roster: Roster, draft: RosterDraft, lines: list[int], **kwargs: Any) -> None:
    """Before the first battle nobody has a past, and a copy keeps the skill that was chosen for it."""
    warband = recording.warbands().filter(roster=roster).first()
    if warband and not recording.is_founding(warband):
        desk = Desk(draft, warband.campaign.terms(draft.rules.currency), {})
        make_recruits_fresh(desk, lines=[line for line in lines if line in desk.stock])


@receiver(asking_where_it_fights)
def fights_in_its_campaign(roster: Roster, **kwargs: Any) -> list[tuple[Host, Participant]]:
    found = recording.warbands().filter(roster=roster) if roster.is_in_campaign else ()
    return [(CampaignHost(warband.campaign), warband.participant) for warband in found]


@receiver(battle_changed)
def log_battle(competition: Competition, battle: Battle, message: Message, **kwargs: Any) -> None:
    if campaign := Campaign.objects.filter(competition=competition).first():
        recording.announce(campaign, message, battle=battle)


@receiver(downloaded_in_a_campaign)
def note_printed_cards(roster: Roster, job: Job, **kwargs: Any) -> None:
    if warband := recording.warbands().filter(roster=roster).first():
        warband.roster = roster
        printouts.note_printed(warband, job)


@receiver(user_logged_in)
def adopt_guest_campaigns(request: HttpRequest, user: User, **kwargs: Any) -> None:
    Campaign.objects.filter(guest=guest_of(request)).update(owner=user, guest="")


@receiver(pre_delete, sender=User)
def pass_on_campaigns(instance: User, **kwargs: Any) -> None:
    operations.pass_on_campaigns(owner_id=instance.pk)


@receiver(post_delete, sender=Warband)
def release_roster(instance: Warband, **kwargs: Any) -> None:
    """Its participant stays only for the sake of the battles that others have had with it."""
    Roster.objects.filter(pk=instance.roster_id).update(is_in_campaign=False, version=F("version") + 1)
    participant = Participant.objects.filter(pk=instance.participant_id)
    participant.update(has_dropped=True)
    participant.filter(sides=None).delete()
