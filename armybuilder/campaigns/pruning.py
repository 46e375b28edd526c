"""Clearing out campaigns that everybody has left. docs/hosting.md states the rule."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from armybuilder.campaigns.models import Campaign, LogEntry, Warband
from armybuilder.rosters.pruning import rosters_to_go

CAMPAIGN_DAYS = 365


def deserted() -> QuerySet[Campaign]:
    """A ledger is part of its roster, so a campaign lasts as long as any of its rosters does."""
    long_ago = timezone.now() - timedelta(days=CAMPAIGN_DAYS)
    staying = Warband.objects.filter(campaign=OuterRef("pk")).exclude(roster__in=rosters_to_go())
    recent = LogEntry.objects.filter(campaign=OuterRef("pk"), made_at__gte=long_ago)
    return Campaign.objects.filter(~Exists(staying), ~Exists(recent), made_at__lt=long_ago)
