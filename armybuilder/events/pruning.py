"""Clearing out events that are long over. docs/hosting.md states the rule."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from armybuilder.events.models import Event

EVENT_DAYS = 365


def long_over() -> QuerySet[Event]:
    since = timezone.now() - timedelta(days=EVENT_DAYS)
    return Event.objects.filter(deadline__lt=since).exclude(played_on__gte=since.date())
