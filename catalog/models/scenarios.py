"""Scenarios, their sides and maps, and the tokens that play needs."""

from django.db import models

from catalog.models.base import NamedRow, amount, line, long_text, optional_icon, optional_link, whole


class Terms(NamedRow):
    """What a scenario, or one side of it, asks of a roster."""

    limit = amount("point limit", least="0.01", null=True, blank=True)
    card_rule = line("rule for the cards", "One line on every card, saying what changes here.")
    set_force = models.JSONField(default=list, blank=True)

    class Meta(NamedRow.Meta):
        abstract = True


class Scenario(Terms):
    summary = long_text("briefing")
    setup = long_text("set-up")
    special_rules = long_text()
    victory = long_text()
    turns = whole(least=1, most=30, null=True, blank=True, help_text="Blank: there is no last turn.")
    phases = line("rows of the turn track", "With semicolons between. Blank: one row a side.")
    scores = line("things to score", "A row of boxes for each, with semicolons between.")
    width = amount("table width", least="1", most=1000, default=48)
    depth = amount("table depth", least="1", most=1000, default=48)
    roll_from = whole("rolled on", least=1, null=True, blank=True, help_text="Its place in the random table.")
    roll_to = whole("up to", least=1, null=True, blank=True)


class Side(Terms):
    scenario = models.ForeignKey(Scenario, models.CASCADE, "sides")

    def __str__(self) -> str:
        return f"{self.name} in {self.scenario}"


class MapFeature(NamedRow):
    KINDS = [("zone", "Zone along an edge"), ("marker", "Marker"), ("radius", "Distance around a point")]
    EDGES = [(edge, edge) for edge in ("top", "bottom", "left", "right")]

    scenario = models.ForeignKey(Scenario, models.CASCADE, "features")
    kind = models.CharField(max_length=10, default="zone", choices=KINDS)
    edge = models.CharField(max_length=10, blank=True, default="", choices=EDGES)
    size = amount("depth or distance", least="0.01", most=1000, null=True, blank=True)
    x = amount("from the left", most=1000, null=True, blank=True)
    y = amount("from the top", most=1000, null=True, blank=True)
    placed_freely = models.BooleanField(default=False, help_text="The map shows only an example position.")


class Token(NamedRow):
    is_template = models.BooleanField("is an area template", default=False)
    size = amount("diameter", least="0.01", most=1000, default=25)
    size_unit = models.CharField("in", max_length=2, default="mm", choices=[("mm", "mm"), ("in", "inches")])
    count = whole(least=1, most=100, default=1)
    scenario = optional_link("Scenario", "only in the scenario")
    ability = optional_link("Ability", "only for rosters with the ability")
    is_status = models.BooleanField(
        "is a status marker", default=False, help_text="It is put beside a model, and play mode offers it."
    )
    one_per = whole(
        "one for every … units",
        least=1,
        null=True,
        blank=True,
        help_text="A roster gets as many as it needs, up to the count. With an ability, only its units are counted.",
    )
    icon = optional_icon()
