"""A campaign, as the pages of its battles see it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django.urls import reverse

from armybuilder.battles.models import Battle, Participant, State
from armybuilder.campaigns import access
from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.models import Campaign, LogEntry, Warband
from armybuilder.rosters.access import Keeper

_MOST_SIDES = 8


class CampaignHost:
    most_sides = _MOST_SIDES
    takes_unpaired_battles = True
    desk_template = players_path = ""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.competition = campaign, campaign.competition
        self.title, self.path = campaign.title, campaign.get_absolute_url()

    @cached_property
    def warbands(self) -> dict[int, Warband]:
        """By their participants' pks, and less those whose rosters are deleted."""
        rows = self.campaign.warbands.filter(roster__deleted_at=None).select_related("participant", "roster")
        brief = rows.defer("seen", "printed", "roster__choices").order_by("pk")
        return {warband.participant_id: warband for warband in brief}

    @cached_property
    def _entered(self) -> set[tuple[int, int]]:
        entries = LogEntry.objects.filter(campaign=self.campaign).exclude(battle=None).exclude(warband=None)
        return set(entries.values_list("warband__participant", "battle").distinct())

    def is_run_by(self, keeper: Keeper) -> bool:
        return access.is_run_by(self.campaign, keeper)

    def remarks(self, participants: Sequence[Participant]) -> Mapping[int, str]:
        return {
            pk: str(say.PLAYER_AND_RATING(player=each.player, rating=each.rating)) for pk, each in self.warbands.items()
        }

    def page_of(self, participant: Participant, keeper: Keeper) -> str:
        return warband.get_absolute_url() if (warband := self.warbands.get(participant.pk)) else ""

    def play_link(self, own: Participant, other: Participant | None) -> str:
        if (warband := self.warbands.get(own.pk)) is None:
            return ""
        path = reverse("play:play", kwargs={"roster_id": warband.roster.public_id})
        enemy = self.warbands.get(other.pk) if other else None
        return f"{path}#against={enemy.as_opponent}" if enemy else path

    def after_battle(self, battle: Battle, own: Participant) -> str:
        is_fought = battle.state not in (State.PAIRED, State.VOID) and not battle.is_bye
        if not is_fought or own.pk not in self.warbands or (own.pk, battle.pk) in self._entered:
            return ""
        return reverse("campaigns:after-battle", args=[self.campaign.token, own.public_id, battle.public_id])

    def why_not_back(self, participant: Participant) -> str:
        return "" if participant.pk in self.warbands else str(say.ROSTER_IS_GONE())


def find_host(token: str) -> CampaignHost | None:
    campaign = access.campaigns().filter(token=token).first()
    return CampaignHost(campaign) if campaign else None
