"""Everything that changes a campaign, or who is in it. `recording.py` writes the ledgers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from armybuilder.accounts.models import fold
from armybuilder.battles import participants
from armybuilder.battles.locking import locked
from armybuilder.battles.models import Competition, Participant
from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import FUNDS, Effects, summed
from armybuilder.campaigns.ledger.founding import open_ledger
from armybuilder.campaigns.models import MAX_WARBANDS, Campaign, Warband
from armybuilder.campaigns.recording import announce, is_founding, record, warbands, write
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.creating import create_roster
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.models import Roster
from catalog.models import Revision
from catalog.registry import rules_of
from catalog.rules.choices import Choices, highest_line
from catalog.rules.errors import Conflict, InputError


class NameTaken(InputError):
    pass


@transaction.atomic
def create_campaign(campaign: Campaign, *, keeper: Keeper) -> None:
    participants.hold_account(keeper)
    campaign.competition, campaign.owner_id, campaign.guest = (
        Competition.objects.create(),
        keeper.owner_id,
        keeper.guest,
    )
    campaign.save()


def change_campaign(campaign: Campaign, *, changes: Mapping[str, Any]) -> None:
    """New starting funds reach the rosters that have yet to fight."""
    row = Campaign.objects.filter(pk=campaign.pk)
    with locked(campaign.competition_id):
        old = row.get()
        changed = {name for name, value in changes.items() if getattr(old, name) != value}
        row.update(**changes)
        if changed - {"title", "notes", "is_open"}:
            announce(campaign, say.TERMS_CHANGED())
            # What is kept of a roster, here and on devices, is kept under its version.
            Roster.objects.filter(warband__campaign=campaign).update(version=F("version") + 1)
    if "funds" in changed:
        for warband in filter(is_founding, warbands().filter(campaign=campaign)):
            with suppress(Conflict):  # its player has deleted it
                record(warband, partial(_change_funds, changes["funds"] - old.funds), is_arbitrators=True)


def _change_funds(more: Decimal, desk: Desk) -> None:
    desk.post(say.FUNDS_CHANGED(), Effects(summed({FUNDS: more})))


def join(
    campaign: Campaign, *, keeper: Keeper, player: str, revision: Revision, choices: Choices, has_a_past: bool = False
) -> Warband:
    """With a new roster of these choices, which must have a name."""
    rules = rules_of(revision)
    limit = campaign.funds if rules.currency and campaign.funds else choices.limit
    begun = rules.sized(rules.start(replace(choices, limit=limit, limit_set_aside=None, rivals=())))
    draft = RosterDraft(rules.ruleset, begun, highest_line(begun), given_rules=rules)
    desk = Desk(draft, campaign.terms(rules.currency), {}, is_founding=not has_a_past)
    open_ledger(desk, has_a_past=has_a_past)
    with locked(campaign.competition_id):
        _refuse_if_no_room(campaign, keeper, choices.name)
        participant = participants.add(campaign.competition, name=choices.name, keeper=keeper)
        roster = create_roster(keeper=keeper, revision=revision, choices=draft.choices)
        Roster.objects.filter(pk=roster.pk).update(is_in_campaign=True)
        warband = campaign.warbands.create(participant=participant, roster=roster, player=player, has_a_past=has_a_past)
        vars(warband)["has_fought"] = False
        write(warband, desk)
    return warband


def _refuse_if_no_room(campaign: Campaign, keeper: Keeper, name: str) -> None:
    now = Campaign.objects.get(pk=campaign.pk)
    if not now.is_open and keeper != Keeper(now.owner_id, now.guest):
        raise Conflict(gettext("This campaign takes no new rosters. Ask its arbitrator to open it."))
    names = list(campaign.warbands.values_list("participant__name", flat=True))
    if len(names) >= MAX_WARBANDS:
        raise Conflict(gettext("A campaign has at most %(most)s rosters.") % {"most": MAX_WARBANDS})
    if fold(name) in map(fold, names):
        raise NameTaken(gettext("A roster in this campaign has that name already. Choose another."))


def leave(warband: Warband, *, by_arbitrator: bool) -> bool:
    """Whether it is gone, with its ledger. One that has been in a battle only retires, for others' records."""
    with locked(warband.campaign.competition_id):
        if warband.participant.sides.exists():
            participants.drop(warband.participant, by_organiser=by_arbitrator)
            announce(warband.campaign, say.RETIRED(name=warband.participant.label))
            return False
        if Warband.objects.filter(pk=warband.pk).delete()[0]:
            announce(warband.campaign, say.LEFT(name=warband.participant.label))
        return True


def hand_over(campaign: Campaign, *, to: Participant) -> None:
    with locked(campaign.competition_id):
        heir = Participant.objects.filter(pk=to.pk).first()
        if heir is None or heir.keeper is None:
            raise Conflict(gettext("That player has left, so the campaign is still yours."))
        Campaign.objects.filter(pk=campaign.pk).update(owner_id=heir.owner_id, guest=heir.guest)
        announce(campaign, say.HANDED_OVER(name=heir.label))


def others_in(campaign: Campaign) -> list[Participant]:
    """The participants of other players than its arbitrator, with the likeliest heir first."""
    with_rosters = campaign.competition.participants.filter(warband__isnull=False)
    own = with_rosters.kept_by(Keeper(campaign.owner_id, campaign.guest))
    return list(with_rosters.exclude(pk__in=own).order_by("has_dropped", "pk"))


def delete_campaign(campaign: Campaign, *, despite_others: bool = False) -> None:
    with locked(campaign.competition_id):
        if others_in(campaign) and not despite_others:
            raise Conflict(
                gettext("Other players’ ledgers are in this campaign, so hand it over to one of them instead.")
            )
        campaign.delete()


def pass_on_campaigns(*, owner_id: int) -> None:
    """Those of an account that is being deleted go to another of their players, or else go with it."""
    for campaign in Campaign.objects.filter(owner_id=owner_id).select_related("competition"):
        if heir := next((each for each in others_in(campaign) if each.keeper), None):
            hand_over(campaign, to=heir)
        else:
            campaign.delete()
