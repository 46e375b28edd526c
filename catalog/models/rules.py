"""Limits on what a roster may hold, effects on what it holds, and the conditions that either may depend on."""

from typing import Any

from django.db import models

from catalog.models.base import GameRow, amount, line, optional_link, whole


class Sentence(GameRow):
    """A row with no name. The admin gives it the sentence that it reads as, made from the whole game."""

    sentence = ""

    class Meta(GameRow.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.sentence or self.key


class Limit(Sentence):
    bound = models.CharField(max_length=5, default="most", choices=[("most", "At most"), ("least", "At least")])
    amount = amount()
    of_cost = models.BooleanField("the amount is a cost", default=False, help_text="Unticked, it is a count.")
    unit = optional_link("Unit", "of the unit")
    option = optional_link("Option", "or the option")
    keyword = optional_link("Keyword", "or the keyword")
    each = models.BooleanField("each by itself", default=False, help_text="Unticked, a keyword's units count together.")
    within_unit = models.BooleanField("within each unit", default=False, help_text="Unticked, within the roster.")
    per_count = whole("for every", least=1, default=1)
    per_unit = optional_link("Unit", "of this unit")
    per_option = optional_link("Option", "or this option")
    per_keyword = optional_link("Keyword", "or this keyword")
    round_up = models.BooleanField(default=True, help_text="A part of that number counts as a whole one.")
    of_models = models.BooleanField("count models", default=False, help_text="Unticked, a squad counts as one.")
    is_share = models.BooleanField(
        "the amount is a share", default=False, help_text="A percentage of the roster's limit, such as 25."
    )
    column = optional_link("Column", "the amount is of the total", "A stat column that is totalled.")
    any_list = models.BooleanField(
        "in any list", default=False, help_text="Options of the same name in other groups count too."
    )


class Effect(Sentence):
    OPERATIONS = [("add", "Add to"), ("multiply", "Multiply"), ("set", "Set"), ("grant", "Grant an ability")]

    ability = optional_link("Ability", "comes with the ability", related_name="effects")
    option = optional_link("Option", "or the option", related_name="effects")
    scenario = optional_link("Scenario", "or the scenario", related_name="effects")
    side = optional_link("Side", "or the side", related_name="effects")
    operation = models.CharField(max_length=10, default="add", choices=OPERATIONS)
    column = optional_link("Column", "stat", "Blank: the cost.")
    value = line(length=40)
    grants = optional_link("Ability", "ability granted")
    whole_roster = models.BooleanField(
        "reaches the whole roster",
        default=False,
        help_text="Unticked, an ability or option changes only the model that has it.",
    )
    units: "models.ManyToManyField[Any, Any]" = models.ManyToManyField(
        "Unit", "+", blank=True, verbose_name="only these units"
    )
    keywords: "models.ManyToManyField[Any, Any]" = models.ManyToManyField(
        "Keyword", "+", blank=True, verbose_name="or those with these keywords"
    )


class Condition(Sentence):
    """A limit or an effect applies, and an option can be taken, only where all of its conditions hold."""

    TESTS = [
        ("unit-has", "The unit has"),
        ("unit-lacks", "The unit lacks"),
        ("roster-has", "The roster has"),
        ("roster-lacks", "The roster lacks"),
        ("faction-is", "The roster's faction is"),
        ("faction-not", "The roster's faction is not"),
    ]

    for_limit = optional_link("Limit", "of the limit", related_name="conditions")
    for_effect = optional_link("Effect", "or the effect", related_name="conditions")
    for_option = optional_link("Option", "or the option", related_name="conditions")
    test = models.CharField("only if", max_length=12, default="unit-has", choices=TESTS)
    unit = optional_link("Unit", "the unit")
    option = optional_link("Option", "or the option", "Or any option of its name, in whichever group.")
    keyword = optional_link("Keyword", "or the keyword")
    faction = optional_link("Faction", "or the faction")
