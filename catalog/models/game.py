"""A game itself, its stat columns and reference, and what an installation keeps about it."""

import re
from typing import Any

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from catalog.models.base import NamedRow, amount, line, long_text, optional_icon, optional_link, whole
from catalog.models.stored import ContentField
from catalog.rules import sentences as say
from catalog.rules.campaign_terms import LONGEST_LABEL
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.themes import THEMES, USUAL_THEME

GAME_FORMAT = 1
GITHUB = "github:"
# Snapshots of held edits are numbered above this, apart from the revisions that players see.
PLAYTESTS_ABOVE = 1_000_000
# A workshop game's short name ends in a secret of these.
SECRET_LENGTH, SECRET_LETTERS = 16, "abcdefghijkmnpqrstuvwxyz23456789"
SECRET_SLUG = re.compile(rf".+-[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}")
dice = RegexValidator(r"\A([1-9]|10)?[dD]([2-9]|[1-9][0-9]|100)\Z", "Write dice like D20 or 2D6, up to 10D100.")
lower_case = RegexValidator(r"[A-Z]", "Use small letters.", inverse_match=True)


class GameQuerySet(models.QuerySet["Game"]):
    def get_by_natural_key(self, slug: str) -> "Game":
        return self.get(slug=slug)

    def editable_by(self, user: Any) -> "GameQuerySet":
        """Staff edit the site's own games. A workshop's game is its authors' alone, whoever is an administrator."""
        if not user.is_active:
            return self.none()
        is_theirs = models.Q(pk__in=user.edited_games.values("pk"))
        allowed = models.Q(pk__in=[])
        if settings.HAS_WORKSHOP:
            allowed |= is_theirs & models.Q(in_workshop=True, withdrawn_at=None, taken_down_at=None)
        if user.is_staff:
            allowed |= models.Q(in_workshop=False) & (models.Q() if user.is_superuser else is_theirs)
        return self.filter(allowed)

    def public(self) -> "GameQuerySet":
        """The games that anybody may find."""
        return self.open_by_link().filter(is_listed=True, extends="")

    def open_by_link(self) -> "GameQuerySet":
        """The games and packs that anybody may use who knows their short name, which in the workshop is a secret."""
        found = self.filter(draft=False, current__isnull=False, withdrawn_at=None, taken_down_at=None)
        return found if settings.HAS_WORKSHOP else found.exclude(in_workshop=True, is_listed=False)


class Game(models.Model):
    format = models.IntegerField(default=GAME_FORMAT, editable=False)
    slug = models.SlugField(
        "short name", unique=True, validators=[lower_case], help_text="For addresses and lists, such as iron-tide."
    )
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    other_names = line(help_text="Other titles that a typed list may use, with semicolons between.")
    summary = long_text(help_text="A sentence or two for the home page.")
    credits = long_text(help_text="Who made the game. Shown on its page and its rules reference.")
    currency = line(help_text="What costs are counted in, such as pts. Blank for a game with no points.", length=20)
    sizes = line("usual limits", "Such as 100; 200; 300. A new roster starts at the smallest.")
    one_faction = models.BooleanField("one faction a roster", default=True)
    length_unit = models.CharField("maps are in", max_length=2, default="in", choices=[("in", "inches"), ("cm", "cm")])
    attack_dice = models.CharField(
        max_length=6, blank=True, default="", validators=[dice], help_text="Such as D20 or 2D6. Blank: no odds table."
    )
    attack_must_beat = models.BooleanField(default=False, help_text="Unticked, it is enough to equal the defence.")
    cover_bonus = whole(null=True, blank=True, help_text="Added to the defence in cover. Blank: no cover.")
    odds_note = long_text("what the odds leave out")
    scenario_dice = models.CharField(
        max_length=6, blank=True, default="", validators=[dice], help_text="Rolled for a random scenario, such as D6."
    )
    theme = models.CharField(
        max_length=20,
        default=USUAL_THEME,
        choices=THEMES,
        help_text="The look of its cards. A player can pick another.",
    )
    extends = models.SlugField(blank=True, default="", editable=False, help_text="A pack's game, by its short name.")

    # The usual terms of its campaigns.
    funds = amount("starting funds", least="0.01", null=True, blank=True, help_text="What each roster has to spend.")
    money = line("name of the funds", "Such as Gold. Blank: the game's currency.", length=LONGEST_LABEL)
    resources = line(help_text="What a roster keeps beside its funds, such as Relics; Fame.", length=300)
    tallies = line(help_text="What each model keeps count of, such as Experience; Kills.", length=300)
    rating = line("rating sums", "A totalled stat column. Blank: the roster's cost.", length=MAX_NAME_LENGTH)
    advances = line(help_text="Options or groups that are earned, and cost no funds. Put semicolons between.")
    injuries = line(help_text="Options or groups that are lasting injuries. Put semicolons between.")

    # The rest belongs to this installation, and is never exported.
    draft = models.BooleanField(default=False, help_text="A draft is hidden from players.")
    hold_edits = models.BooleanField(
        "hold edits back", default=False, help_text="Players see no edit until you release them all as one revision."
    )
    editors = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="edited_games")
    held_authors = models.CharField(max_length=150, blank=True, editable=False)
    current = models.ForeignKey("Revision", models.SET_NULL, "+", null=True, editable=False)

    # A player's own game or pack has these. Its owner is one of its editors, and only an administrator lists it.
    in_workshop = models.BooleanField(default=False, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "own_games", null=True, editable=False)
    is_listed = models.BooleanField("listed on the home page", default=True)
    withdrawn_at = models.DateTimeField(null=True, editable=False, help_text="When its author gave it up.")
    taken_down_at = models.DateTimeField(null=True, editable=False, help_text="When an administrator closed it.")

    # A community game has these, and no rows.
    system_id = models.CharField(max_length=200, blank=True, default="", editable=False)
    source = models.CharField(max_length=200, blank=True, default="", editable=False)
    data_set = models.ForeignKey("DataSet", models.DO_NOTHING, "games", null=True, editable=False)
    # Its editors' changes, as JSON. It is text so that a tap can tell at a glance whether it has changed.
    presentation = models.TextField(blank=True, default="", editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["system_id"], condition=~models.Q(system_id=""), name="system_loaded_once")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_community(self) -> bool:
        return bool(self.system_id)

    @property
    def is_pack(self) -> bool:
        return bool(self.extends)

    @property
    def is_from_github(self) -> bool:
        return self.source.startswith(GITHUB)

    @property
    def is_open(self) -> bool:
        """To whoever has its link, as `open_by_link` finds it."""
        if self.draft or self.withdrawn_at or self.taken_down_at:
            return False
        return settings.HAS_WORKSHOP or self.is_listed or not self.in_workshop

    def is_visible_to(self, user: Any) -> bool:
        """A draft is for its editors only, who can try it out as players. A guest may be given as None."""
        return self.is_open or (user is not None and Game.objects.editable_by(user).filter(pk=self.pk).exists())

    def history(self) -> "models.QuerySet[Revision]":
        return self.revisions.filter(number__lte=PLAYTESTS_ABOVE)

    def playtests(self) -> "models.QuerySet[Revision]":
        """Newest first."""
        return self.revisions.filter(number__gt=PLAYTESTS_ABOVE)

    def natural_key(self) -> tuple[str]:
        return (self.slug,)


class Revision(models.Model):
    """An immutable snapshot of a game's content."""

    game = models.ForeignKey(Game, models.CASCADE, "revisions")
    number = models.PositiveIntegerField()
    content: Any = ContentField()
    content_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=150, blank=True)
    is_draft = models.BooleanField(default=False, help_text="Taken while players could not see the game.")
    note = models.CharField(max_length=500, blank=True)
    data_set = models.ForeignKey("DataSet", models.DO_NOTHING, "revisions", null=True, editable=False)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="revision_number_once_per_game")]

    def __str__(self) -> str:
        if self.is_playtest:
            return str(say.PLAYTEST(number=self.number - PLAYTESTS_ABOVE))
        return str(say.REVISION(number=self.number))

    @property
    def in_a_sentence(self) -> str:
        """A Message. Lowering its name would be wrong in German."""
        if self.is_playtest:
            return say.PLAYTEST_WITHIN(number=self.number - PLAYTESTS_ABOVE)
        return say.REVISION_WITHIN(number=self.number)

    @property
    def is_playtest(self) -> bool:
        return self.number > PLAYTESTS_ABOVE

    @property
    def is_community(self) -> bool:
        return self.data_set_id is not None


class BundledGame(models.Model):
    """The bundled fixture that this installation last took or declined. It outlives a game that is deleted."""

    slug = models.SlugField(primary_key=True)
    content_hash = models.CharField(max_length=64)
    file_hash = models.CharField(max_length=64)
    offered: Any = ContentField(null=True, help_text="Newer bundled content, waiting for the game's editors.")

    def __str__(self) -> str:
        return self.slug


class Picture(models.Model):
    """A downscaled JPEG, or for an emblem a PNG, named by its SHA-256."""

    hash = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class Column(NamedRow):
    for_weapons = models.BooleanField(default=False, help_text="Unticked, it is a stat of units.")
    suffix = line(help_text='Follows a number, such as " or +.', length=6)
    meaning = line(help_text="Explained in the glossary.")
    role = models.CharField(
        "in the attack roll",
        max_length=10,
        blank=True,
        default="",
        choices=[("attack", "is added to the dice"), ("defence", "is the number to reach")],
    )
    track_step = amount(least="0.01", null=True, blank=True, help_text="Gives cards a box to tick for each step.")
    is_totalled = models.BooleanField(
        "totalled", default=False, help_text="Added up over every model, shown beside the points, and can be limited."
    )
    icon = optional_icon()

    class Meta(NamedRow.Meta):
        verbose_name = "stat column"


class ReferenceCard(NamedRow):
    """A stratagem, a spell or an objective: something to have at hand, which is not bought for a roster."""

    cost = line(help_text="As it is to be printed, such as 1 CP.", length=20)
    kind = line("kind or phase", "Cards of one kind are printed together.", length=MAX_NAME_LENGTH)
    text = long_text()
    only_with = line(
        help_text="A faction, detachment, unit, option or keyword that the roster must have. With several, put "
        "semicolons between, and any one will do. Blank: every roster."
    )


class Section(NamedRow):
    text = long_text()
    is_ruling = models.BooleanField("is a ruling", default=False, help_text="It settles what the rules leave unclear.")
    scenario = optional_link("Scenario", help_text="Also print it on this scenario's mission sheet.")
    lists_weapons = models.BooleanField(default=False, help_text="Follow the text with a table of every weapon.")

    class Meta(NamedRow.Meta):
        verbose_name = "reference section"
