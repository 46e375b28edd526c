"""A competition is who plays, and the battles that they have played. Standings are worked out from those."""

from decimal import Decimal

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from armybuilder.rosters.models import new_public_id
from catalog.rules.errors import MAX_NAME_LENGTH

MAX_BATTLES = 5_000


class Result(models.TextChoices):
    WIN = "win", gettext_lazy("Won")
    DRAW = "draw", gettext_lazy("Drew")
    LOSS = "loss", gettext_lazy("Lost")


class State(models.TextChoices):
    PAIRED = "paired"
    REPORTED = "reported"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"
    VOID = "void"


def _points(usual: int) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(max_digits=6, decimal_places=2, default=Decimal(usual))


class Competition(models.Model):
    """An event has one, and so has a campaign."""

    win_points = _points(3)
    draw_points = _points(1)
    loss_points = _points(0)

    def __str__(self) -> str:
        return f"Competition {self.pk}"


class Participant(models.Model):
    """A player in an event, or a roster in a campaign. With no owner and no guest, the organiser reports for it."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, "participants")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty once its account is deleted.")
    has_dropped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Round(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, "rounds")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="a_round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Battle(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, "battles")
    round = models.ForeignKey(Round, models.CASCADE, "battles", null=True)
    table = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=9, choices=State, default=State.PAIRED)
    played_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.public_id


class Side(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, "sides")
    participant = models.ForeignKey(Participant, models.RESTRICT, "sides", null=True)
    outsider = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="One who is no participant.")
    score = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    fallen = models.JSONField(default=dict, help_text="From Play: how many models went down, by line.")

    def __str__(self) -> str:
        return str(self.participant or self.outsider)
