"""What a player can pick, and what it carries."""

from django.core.validators import RegexValidator
from django.db import models

from catalog.artwork.emblems import EMBLEMS
from catalog.models.base import NamedRow, amount, line, long_text, optional_icon, whole
from catalog.rules.game_parts import NEUTRAL_COLOUR


class Faction(NamedRow):
    summary = line()
    colour = models.CharField(
        max_length=7,
        default=NEUTRAL_COLOUR,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write a colour like #1f5fa8.")],
        help_text="A light colour is darkened wherever it carries text.",
    )
    emblem = models.CharField(max_length=20, default="shield", choices=[(name, name) for name in EMBLEMS])
    emblem_picture = models.ForeignKey(
        "Picture", models.PROTECT, "+", verbose_name="uploaded emblem", null=True, blank=True
    )


class Keyword(NamedRow):
    is_heading = models.BooleanField(
        "is a heading", default=False, help_text="The builder lists units with this keyword under it, as with Heroes."
    )


class Ability(NamedRow):
    text = long_text()

    class Meta(NamedRow.Meta):
        verbose_name_plural = "abilities"


class Equipment(NamedRow):
    """An item with stats is a weapon."""

    stats = models.JSONField(default=dict, blank=True)
    text = long_text()

    class Meta(NamedRow.Meta):
        verbose_name_plural = "equipment"


class OptionGroup(NamedRow):
    least = whole(default=0, help_text="The fewest that must be taken from this group.")
    most = whole(least=1, null=True, blank=True, default=1, help_text="Blank for any number.")
    whole_roster = models.BooleanField(
        "picked for the whole roster", default=False, help_text="Its options stand on lines of their own."
    )


class Pickable(NamedRow):
    other_names = line(help_text="Other spellings that a typed list may use, with semicolons between.")
    cost = amount(default=0)
    stats = models.JSONField(default=dict, blank=True)
    keywords = models.ManyToManyField(Keyword, blank=True)
    equipment = models.ManyToManyField(Equipment, blank=True)
    abilities = models.ManyToManyField(Ability, blank=True)
    groups = models.ManyToManyField(OptionGroup, "%(class)s_holders", blank=True, verbose_name="option groups")

    class Meta(NamedRow.Meta):
        abstract = True

    def taken_keys(self) -> set[str]:
        """A roster's line names a unit or an option by key alone, so the two share one set of keys."""
        tables: tuple[type[Pickable], ...] = (Unit, Option)
        return {key for table in tables for key in table.objects.filter(game=self.game).values_list("key", flat=True)}


class Option(Pickable):
    group = models.ForeignKey(OptionGroup, models.CASCADE, "options")
    text = long_text(help_text="A rule that comes with this option.")
    default_count = whole("taken by default", default=0, help_text="How many a new unit starts with.")
    is_model = models.BooleanField("is a model", default=False, help_text="Tick it for a member of a squad.")
    per_figure = models.BooleanField(
        "for each figure", default=False, help_text="Every figure of the unit has it, and pays for it."
    )
    most_count = whole(
        "at most", least=1, null=True, blank=True, help_text="Of this option. Blank: as its group allows."
    )


class Unit(Pickable):
    faction = models.ForeignKey(
        Faction, models.RESTRICT, null=True, blank=True, help_text="Blank: any faction may take it."
    )
    factions = models.ManyToManyField(
        Faction, "+", blank=True, verbose_name="only these factions", help_text="For a unit with no faction of its own."
    )
    summary = long_text()
    starts_with = models.ManyToManyField(Option, "+", blank=True, help_text="In place of their groups' defaults.")
    least_size = whole("fewest figures", least=1, default=1)
    most_size = whole("most figures", least=1, null=True, blank=True, default=1, help_text="Blank for any number.")
    usual_size = whole("figures to start with", least=1, default=1)
    cost_per_figure = amount(default=0, help_text="Added to the cost for every figure.")
    attacks = models.BooleanField("can attack", default=True, help_text="Unticked, it has no row in the odds table.")
    cover_bonus = whole(null=True, blank=True, help_text="In place of the game's bonus.")
    token_mm = whole("token size in mm", least=20, most=150, default=25)
    picture = models.ForeignKey("Picture", models.PROTECT, "+", null=True, blank=True)
    icon = optional_icon("On its card and its token. Blank: its faction's emblem.")


class Profile(NamedRow):
    unit = models.ForeignKey(Unit, models.CASCADE, "profiles")
    stats = models.JSONField(default=dict, blank=True)

    class Meta(NamedRow.Meta):
        verbose_name = "further stat line"


class TrackMark(NamedRow):
    """The name says what happens at this point of a unit's track."""

    unit = models.ForeignKey(Unit, models.CASCADE, "marks")
    column = models.ForeignKey("Column", models.CASCADE, "+", verbose_name="track")
    at = amount("when this much is left")
