"""Clearing out events that are long over. docs/hosting.md states the rule."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from armybuilder.events.models import Entry, Event
from catalog.rules.house_lines import PackUse

EVENT_DAYS = 365


def long_over() -> QuerySet[Event]:
    return Event.objects.filter(deadline__lt=timezone.now() - timedelta(days=EVENT_DAYS))


def packs_named(events: QuerySet[Event]) -> set[PackUse]:
    """The revisions of packs that these events or their entries need. No foreign key protects them."""
    entries = Entry.objects.filter(event__in=events, choices__has_key="packs")
    named = [*events.values_list("packs", flat=True), *entries.values_list("choices__packs", flat=True)]
    return {PackUse(**use) for packs in named for use in packs}
