"""A roster is a player's choices and the revision they were made under. Its prices are worked out from those."""

import secrets
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from catalog.models import Revision
from catalog.pack_revisions import revisions_in_use
from catalog.packs import is_on_trial
from catalog.rules.house_lines import PackUse
from catalog.rules.messages import from_json

LONGEST_FOLDER_NAME = 60
_HAS_ONE_KEEPER = models.Q(owner__isnull=False, guest="") | models.Q(owner__isnull=True) & ~models.Q(guest="")


def new_public_id() -> str:
    return secrets.token_hex(8)


class ImportedFile(models.Model):
    """Another builder's roster exactly as it was uploaded, named by its SHA-256."""

    hash = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class Folder(models.Model):
    """A group in My rosters."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "folders", null=True, db_index=False)
    guest = models.CharField(max_length=64, blank=True)
    name = models.CharField(max_length=LONGEST_FOLDER_NAME)
    folded_name = models.TextField(help_text="Without case, for searching and for telling names apart.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=_HAS_ONE_KEEPER, name="folder_has_an_owner_or_a_guest"),
            models.UniqueConstraint(fields=["owner", "folded_name"], name="an_owners_folders_differ"),
            models.UniqueConstraint(
                fields=["guest", "folded_name"], condition=models.Q(owner=None), name="a_guests_folders_differ"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rosters:folder", args=[self.public_id])


class Roster(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "rosters", null=True, db_index=False)
    guest = models.CharField(max_length=64, blank=True)
    revision = models.ForeignKey(Revision, models.PROTECT, "rosters", null=True, help_text="None: another builder's.")
    earlier_revision = models.ForeignKey(Revision, models.PROTECT, "+", null=True, help_text="To go back to.")
    file = models.ForeignKey(ImportedFile, models.PROTECT, "rosters", null=True)
    choices = models.JSONField()
    search_text = models.TextField(blank=True)
    outcome = models.JSONField(null=True, help_text="The total and verdict when last checked, for lists of rosters.")
    version = models.PositiveIntegerField(default=0)
    lines_made = models.PositiveIntegerField(default=0, help_text="So that a line's number is never used again.")
    steps_kept = models.PositiveIntegerField(default=0, help_text="The number of the newest undo step.")
    steps_undone = models.PositiveIntegerField(default=0, help_text="How many steps after that one can be redone.")
    recent_taps = models.JSONField(default=list, help_text="Requests already applied, which a retry must not repeat.")
    share_token = models.CharField(max_length=32, null=True, blank=True, unique=True)
    taken_down_at = models.DateTimeField(null=True, help_text="When an administrator stopped it from being shared.")
    updated_at = models.DateTimeField(default=timezone.now)
    opened_at = models.DateTimeField(default=timezone.now, help_text="To the day, for pruning.")
    deleted_at = models.DateTimeField(null=True)
    folder = models.ForeignKey(Folder, models.SET_NULL, "rosters", null=True)
    original = models.ForeignKey("self", models.SET_NULL, "+", null=True, help_text="What it is a variant of.")
    family = models.CharField(max_length=16, blank=True, help_text="A variant's first original, which it outlives.")
    is_in_campaign = models.BooleanField(default=False, help_text="So that no other roster's tap asks for a ledger.")

    _fetched_packs: tuple[tuple[PackUse, ...], dict[str, Revision]] = (), {}

    class Meta:
        indexes = [models.Index(fields=["owner", "-updated_at"]), models.Index(fields=["guest", "-updated_at"])]
        constraints = [models.CheckConstraint(condition=_HAS_ONE_KEEPER, name="roster_has_an_owner_or_a_guest")]

    def __str__(self) -> str:
        return self.choices["name"] or self.public_id

    def get_absolute_url(self) -> str:
        return reverse("rosters:builder", args=[self.public_id])

    @property
    def family_key(self) -> str:
        """What a roster shares with its variants, and with theirs."""
        return self.family or self.public_id

    @property
    def is_playtest(self) -> bool:
        """It uses held edits, or a draft's, of its game or of a pack."""
        return self.revision is not None and (is_on_trial(self.revision) or self.tries_a_pack)

    @property
    def tries_a_pack(self) -> bool:
        return any(map(is_on_trial, self.pack_revisions().values()))

    @property
    def packs(self) -> tuple[PackUse, ...]:
        return tuple(PackUse(**use) for use in self.choices.get("packs", ()))

    def pack_revisions(self) -> dict[str, Revision]:
        """By slug. They are fetched once, for as long as it keeps the same packs."""
        uses = self.packs
        if uses and self._fetched_packs[0] != uses:
            self._fetched_packs = uses, revisions_in_use(uses)
        return self._fetched_packs[1] if uses else {}

    @property
    def has_rules_page(self) -> bool:
        """Whether its player can still see its game's pages."""
        revision = self.revision
        return revision is not None and not revision.is_playtest and (revision.game.is_open or self.is_playtest)

    @property
    def is_shared(self) -> bool:
        return bool(self.share_token) and not self.taken_down_at and not self.is_playtest

    def step_to_redo(self) -> "Step | None":
        return self.steps.filter(number=self.steps_kept + 1).first() if self.steps_undone else None

    @cached_property
    def photo_hashes(self) -> dict[int, str]:
        return dict(self.photos.values_list("line", "hash"))


class Photo(models.Model):
    """A card-sized JPEG of a player's miniature, kept apart from the games' pictures, which anybody may fetch."""

    roster = models.ForeignKey(Roster, models.CASCADE, "photos", db_index=False)
    line = models.PositiveIntegerField()
    hash = models.CharField(max_length=64)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "line"], name="one_photo_a_line")]

    def __str__(self) -> str:
        return self.hash[:12]


class Step(models.Model):
    """A roster as it was before one change, for undo. Once undone, it is the roster as it was after, for redo."""

    roster = models.ForeignKey(Roster, models.CASCADE, "steps")
    number = models.PositiveIntegerField()
    revision = models.ForeignKey(Revision, models.PROTECT, "+")
    choices = models.JSONField()
    description = models.CharField(max_length=300)
    message = models.JSONField(null=True, help_text="The description's code and values. None: it has only its English.")

    def __str__(self) -> str:
        return str(self.description)

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        """With its description as a Message, which a page shows in its reader's language."""
        step = super().from_db(*args, **kwargs)
        if {"description", "message"} <= vars(step).keys():
            step.description = from_json(step.message, step.description)
        return step
