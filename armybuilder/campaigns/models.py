"""A campaign is its terms and its log. A warband is a roster that takes part, and its ledger is its part of the log."""

from decimal import Decimal
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.battles.models import Battle, Competition, Participant
from armybuilder.campaigns.ledger.terms import Terms
from armybuilder.rosters.models import Roster, new_public_id
from catalog.models import Game
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.messages import from_json

MAX_WARBANDS = 64
MAX_LEDGER_ENTRIES = 5_000


class Campaign(models.Model):
    token = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    competition = models.OneToOneField(Competition, models.RESTRICT, related_name="campaign")
    game = models.ForeignKey(Game, models.CASCADE, "+")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, help_text="Its arbitrator.")
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    notes = models.TextField(blank=True)
    is_open = models.BooleanField(default=True, help_text="To new rosters.")
    made_at = models.DateTimeField(default=timezone.now)
    funds = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0), help_text="To start with.")
    money = models.TextField(blank=True)
    resources = models.JSONField(default=list)
    tallies = models.JSONField(default=list)
    rating = models.TextField(blank=True)
    uses = models.JSONField(default=list, help_text="As its game gave them when it began.")
    resale_percent = models.PositiveSmallIntegerField(default=50)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("campaigns:campaign", args=[self.token])

    def terms(self, currency: str) -> Terms:
        lists = tuple(self.resources), tuple(self.tallies)
        kept = CampaignTerms(self.funds, self.money, *lists, self.rating, tuple(map(tuple, self.uses)))
        return Terms(kept, currency, self.resale_percent)


class Warband(models.Model):
    """Its participant bears its name and its battles, and outlasts it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "warbands")
    participant = models.OneToOneField(Participant, models.RESTRICT, related_name="warband")
    roster = models.OneToOneField(Roster, models.CASCADE, related_name="warband")
    player = models.CharField(max_length=MAX_NAME_LENGTH)
    has_a_past = models.BooleanField(default=False, help_text="It joined with nothing to pay, and gets nothing back.")
    seen = models.JSONField(default=dict, help_text="Each line that it has had, so that the dead can be brought back.")
    printed = models.JSONField(default=dict, help_text="A digest of each line's card, as it was last downloaded.")
    shown = models.JSONField(default=dict, help_text="Its faction and rating at its last entry, for lists of rosters.")

    def __str__(self) -> str:
        return self.participant.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:warband", args=[self.campaign.token, self.participant.public_id])

    @property
    def rating(self) -> Decimal:
        """At its last entry."""
        return Decimal(self.shown["rating"])

    @property
    def as_opponent(self) -> str:
        """What names it to a play page, as a token names a shared roster."""
        return self.get_absolute_url().strip("/")


class LogEntry(models.Model):
    """What it says never changes. One with no warband is about a battle or the whole campaign, and has no effects."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "log")
    warband = models.ForeignKey(Warband, models.CASCADE, "entries", null=True, db_index=False)
    number = models.PositiveIntegerField(null=True, help_text="In its warband's ledger.")
    battle = models.ForeignKey(
        Battle, models.SET_NULL, "+", null=True, help_text="What it tells of, or is entered for."
    )
    made_at = models.DateTimeField(default=timezone.now)
    is_arbitrators = models.BooleanField(default=False, help_text="Made in another player's ledger.")
    english = models.TextField()
    message = models.JSONField()
    effects = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [models.UniqueConstraint(fields=["warband", "number"], name="a_ledgers_numbers_differ")]

    def __str__(self) -> str:
        return str(self.sentence)

    @cached_property
    def sentence(self) -> str:
        return from_json(self.message, self.english)
