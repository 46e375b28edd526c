"""An event is its terms and its deadline. An entry is one player's choices as they were submitted."""

from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from typing import Any, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext

from armybuilder.battles.models import Competition, Participant, ParticipantQuerySet
from armybuilder.rosters.models import Roster, new_public_id
from catalog.models import Game, Revision
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.house_lines import PackUse
from catalog.rules.messages import with_messages

MAX_PLAYERS = 256
# The games are played after the lists are in.
_PLAYED_WITHIN = timedelta(days=14)


class HouseTerms(models.TextChoices):
    NONE = "none"
    PACKS = "packs"
    ANY = "any"


class Event(models.Model):
    token = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "events")
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    notes = models.TextField(blank=True)
    revision = models.ForeignKey(Revision, models.PROTECT, "+")
    limit = models.DecimalField(max_digits=11, decimal_places=2, null=True, help_text="None: the scenario's or usual.")
    scenario = models.TextField(blank=True)
    deadline = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    is_locked = models.BooleanField(default=False)
    is_published = models.BooleanField(default=False)
    terms_version = models.PositiveIntegerField(default=0, help_text="Rises when its terms change.")
    claimed_until = models.DateTimeField(null=True, help_text="Until then, somebody is applying new terms.")
    house_rules = models.CharField(
        max_length=5, default=HouseTerms.NONE.value, help_text="Those that rosters may have."
    )
    packs = models.JSONField(default=list, help_text="Those that it names, as a roster's choices have them.")
    played_on = models.DateField(null=True)
    most_players = models.PositiveIntegerField(default=MAX_PLAYERS)
    forbidden = models.JSONField(default=list, help_text="Keywords, and words in names, that no list may have.")
    fixed_setup = models.JSONField(default=list, help_text="The set-up choices that every list must have.")
    competition = models.OneToOneField(Competition, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """The competition is made here, since programs from before there was one make events too."""
        if self.competition_id is None:
            self.competition = Competition.objects.create(one_per_keeper=True)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("events:event", args=[self.token])

    @property
    def participants(self) -> ParticipantQuerySet:
        return Participant.objects.filter(competition=self.competition_id)

    @property
    def has_a_cap(self) -> bool:
        return self.most_players < MAX_PLAYERS

    @property
    def pack_uses(self) -> list[PackUse]:
        return [PackUse(**use) for use in self.packs]

    @cached_property
    def open_packs(self) -> set[str]:
        """The short names of those that a player may still take up."""
        named = Game.objects.open_by_link().filter(slug__in=[use.slug for use in self.pack_uses])
        return set(named.values_list("slug", flat=True))

    @property
    def zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.time_zone)
        except ZoneInfoNotFoundError:  # the database came from a host that knows other zones
            return UTC

    def local(self, moment: datetime) -> str:
        place = str(self.zone).rpartition("/")[2].replace("_", " ")
        there = moment.astimezone(self.zone)
        blanks = {"day": dateformat.format(there, gettext("D j M Y")), "time": f"{there:%H:%M}", "city": place}
        if place == "UTC":
            return gettext("%(day)s, %(time)s UTC") % blanks
        # Translators: as in “Thu 31 Dec 2026, 23:59 Berlin time”.
        return gettext("%(day)s, %(time)s %(city)s time") % blanks

    @property
    def due(self) -> str:
        return self.local(self.deadline)

    @property
    def minutes_ahead_of_utc(self) -> int:
        """At the deadline."""
        return (self.deadline.astimezone(self.zone).utcoffset() or timedelta()) // timedelta(minutes=1)

    @property
    def is_past(self) -> bool:
        return self.deadline <= timezone.now()

    @property
    def is_open(self) -> bool:
        return not (self.is_locked or self.is_past)

    @property
    def why_closed(self) -> str:
        if self.is_past:
            return gettext("The deadline passed on %(when)s.") % {"when": self.due}
        return gettext("The organiser has locked the entries.") if self.is_locked else ""


class Entry(models.Model):
    """Its keeper and its player's name are those of its participant. One that the organiser added has no keeper."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    event = models.ForeignKey(Event, models.CASCADE, "entries")
    participant = models.OneToOneField(Participant, models.CASCADE, related_name="+")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True)
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    player = models.CharField(max_length=MAX_NAME_LENGTH)
    folded_player = models.TextField()
    roster = models.ForeignKey(Roster, models.SET_NULL, "+", null=True)
    roster_digest = models.CharField(max_length=64, help_text="Tells whether the roster has been edited since.")
    choices = models.JSONField()
    left_out = models.JSONField(default=list, help_text="Names of choices that the event's revision lacks.")
    outcome = models.JSONField(help_text="What the table shows, so that it opens no game's data.")
    terms_version = models.PositiveIntegerField(help_text="The event's, when the outcome was worked out.")
    submitted_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.CheckConstraint(condition=models.Q(owner=None) | models.Q(guest=""), name="entry_has_one_keeper"),
            models.UniqueConstraint(fields=["event", "owner"], name="one_entry_for_an_account"),
            models.UniqueConstraint(
                fields=["event", "guest"], condition=~models.Q(guest=""), name="one_entry_for_a_guest"
            ),
            models.UniqueConstraint(fields=["event", "folded_player"], name="one_entry_for_a_name"),
        ]

    def __str__(self) -> str:
        return self.player

    def get_absolute_url(self) -> str:
        return reverse("events:entry", args=[self.event.token, self.public_id])

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        """With Messages in its outcome, which a page shows in its reader's language."""
        entry = super().from_db(*args, **kwargs)
        if "outcome" in vars(entry):
            entry.outcome = with_messages(entry.outcome)
        return entry

    @property
    def as_opponent(self) -> str:
        """What names it to a play page, as a token names a shared roster."""
        return self.get_absolute_url().strip("/")

    @property
    def is_behind(self) -> bool:
        """Whether its outcome is from terms that the event no longer has."""
        return self.terms_version < self.event.terms_version

    @property
    def submitted(self) -> str:
        return self.event.local(self.submitted_at)


class CandidateQuerySet(models.QuerySet["Candidate"]):
    def current(self) -> "CandidateQuerySet":
        since = timezone.now() - _PLAYED_WITHIN
        return self.filter(models.Q(event__deadline__gt=since) | models.Q(event__played_on__gte=since.date()))


class Candidate(models.Model):
    """A roster that was started for an event or submitted to it. Its builder leads back there."""

    event = models.ForeignKey(Event, models.CASCADE, "+")
    roster = models.ForeignKey(Roster, models.CASCADE, "+")
    earlier_terms = models.JSONField(null=True, help_text="The old limit and scenario, while it waits to follow.")

    objects = CandidateQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "roster"], name="a_candidate_once")]

    def __str__(self) -> str:
        return f"{self.roster} for {self.event}"
