"""A competition is who plays, and the battles that they have played. Standings are worked out from those."""

from decimal import Decimal
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from armybuilder.battles import sentences as say
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.models import new_public_id
from catalog.rules.errors import MAX_NAME_LENGTH

MAX_BATTLES = 5_000
MAX_KEY_LENGTH = 100


class Result(models.TextChoices):
    WIN = "win", gettext_lazy("Won")
    DRAW = "draw", gettext_lazy("Drew")
    LOSS = "loss", gettext_lazy("Lost")


class State(models.TextChoices):
    PAIRED = "paired", gettext_lazy("No result yet")
    REPORTED = "reported", gettext_lazy("Not confirmed")
    DISPUTED = "disputed", gettext_lazy("Disputed")
    CONFIRMED = "confirmed", gettext_lazy("Confirmed")
    VOID = "void", gettext_lazy("Void")


OPEN_STATES = (State.PAIRED, State.REPORTED, State.DISPUTED)
COUNTED_STATES = (State.REPORTED, State.CONFIRMED)


class System(models.TextChoices):
    SWISS = "swiss", gettext_lazy("Swiss")
    ALL_PLAY_ALL = "all", gettext_lazy("All play all")


class TieBreak(models.TextChoices):
    """Each is a figure of a `Standing`."""

    SCORE = "score", gettext_lazy("Score")
    DIFFERENCE = "difference", gettext_lazy("Difference")
    STRENGTH = "strength", gettext_lazy("Opponents’ strength")


def usual_tie_breaks() -> list[str]:
    return list(TieBreak.values)


def _points(usual: int) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(max_digits=6, decimal_places=2, default=Decimal(usual))


class Competition(models.Model):
    """An event has one, and so has a campaign."""

    win_points = _points(3)
    draw_points = _points(1)
    loss_points = _points(0)
    bye_points = _points(3)
    bye_score = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0))
    tie_breaks = models.JSONField(default=usual_tie_breaks, help_text="In the order that they are tried.")
    one_per_keeper = models.BooleanField(default=False, help_text="Whether an account or guest has one participant.")

    def __str__(self) -> str:
        return f"Competition {self.pk}"


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def kept_by(self, keeper: Keeper) -> "ParticipantQuerySet":
        if keeper.owner_id:
            return self.filter(owner_id=keeper.owner_id)
        return self.filter(guest=keeper.guest) if keeper.guest else self.none()

    def playing(self) -> "ParticipantQuerySet":
        return self.filter(has_dropped=False)


class Participant(models.Model):
    """A player in an event, or a roster in a campaign. With no owner and no guest, the organiser reports for it."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, "participants")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty once its account is deleted.")
    has_dropped = models.BooleanField(default=False)
    is_kept_out = models.BooleanField(default=False, help_text="The organiser dropped it, and alone brings it back.")

    objects = ParticipantQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.label)

    @property
    def label(self) -> str:
        """Its name, or a Message once it has none."""
        return self.name or say.LEFT()

    @property
    def keeper(self) -> Keeper | None:
        return Keeper(self.owner_id, self.guest) if self.owner_id or self.guest else None


class Round(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, "rounds")
    number = models.PositiveIntegerField()
    system = models.CharField(max_length=5, choices=System, default=System.SWISS)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="a_round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class BattleQuerySet(models.QuerySet["Battle"]):
    def with_sides(self) -> "BattleQuerySet":
        sides = models.Prefetch("sides", Side.objects.select_related("participant"))
        return self.select_related("round").prefetch_related(sides)

    def fought(self) -> "BattleQuerySet":
        """Those that somebody has reported, the latest first."""
        return self.filter(is_bye=False).exclude(state=State.PAIRED).order_by("-played_at", "-pk")


class Battle(models.Model):
    """A bye is a confirmed one with a single side, which has no result."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    competition = models.ForeignKey(Competition, models.CASCADE, "battles")
    round = models.ForeignKey(Round, models.CASCADE, "battles", null=True)
    table = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=9, choices=State, default=State.PAIRED)
    is_bye = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now, help_text="Until it is reported, when it was paired.")
    changed_at = models.DateTimeField(default=timezone.now)

    objects = BattleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_battle_at_a_table")]

    def __str__(self) -> str:
        return self.public_id

    @cached_property
    def all_sides(self) -> list["Side"]:
        return list(self.sides.all())

    @property
    def is_open(self) -> bool:
        """Whether its players still have a say."""
        return self.state in OPEN_STATES

    @property
    def counts(self) -> bool:
        return self.state in COUNTED_STATES

    def side_of(self, participant: Participant) -> "Side | None":
        return next((side for side in self.all_sides if side.participant_id == participant.pk), None)

    def side_kept_by(self, keeper: Keeper) -> "Side | None":
        """Of several, the one that has spoken."""
        kept = [side for side in self.all_sides if side.keeper == keeper]
        return min(kept, key=lambda side: side.claim is None, default=None)


class Side(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, "sides")
    participant = models.ForeignKey(Participant, models.RESTRICT, "sides", null=True)
    outsider = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="One who is no participant.")
    score = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    result = models.CharField(max_length=4, choices=Result, blank=True)
    fallen = models.JSONField(default=dict, help_text="From Play: how many models went down, by line.")
    claim = models.JSONField(null=True, help_text="Its own version of the whole battle, once it has given one.")
    ended_at = models.DateTimeField(null=True, help_text="When the game ended, if its own report said so.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "participant"], name="on_one_side_of_a_battle")]

    def __str__(self) -> str:
        return str(self.label)

    @property
    def label(self) -> str:
        return self.participant.label if self.participant else self.outsider

    @property
    def keeper(self) -> Keeper | None:
        return self.participant.keeper if self.participant else None


class ReportKey(models.Model):
    """What a device called a report that has been taken."""

    participant = models.ForeignKey(Participant, models.CASCADE, "+")
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    battle = models.ForeignKey(Battle, models.CASCADE, "+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "key"], name="a_report_once")]

    def __str__(self) -> str:
        return self.key
