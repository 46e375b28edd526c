"""A scenario beside its map, with set forces typed as the lines of a list."""

from typing import Any

from django import forms
from django.contrib import admin

from catalog import models as m
from catalog.admin.base import PartInline, TabularPartInline
from catalog.admin.forms import PageForm, RowForm
from catalog.admin.rows import RowAdmin
from catalog.admin.rules import EffectInline
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.evaluate import refuse_too_many_models
from catalog.engines.authored.notation import read_line, write_line
from catalog.engines.authored.tree import resolve
from catalog.rules import effort
from catalog.rules.choices import selection_from_json, selection_to_json
from catalog.rules.errors import InputError
from catalog.text import clean_text

_MOST_PROBLEMS = 20


class SetForceForm(RowForm):
    force_lines = forms.CharField(
        label="Set force",
        required=False,
        widget=forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
        help_text="A unit a line, as in a list: “2x Unit: an option”. Blank: players build their own.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.set_force:
            ruleset = compile_ruleset(self.editing.stored)
            nodes = resolve(map(selection_from_json, self.instance.set_force), ruleset.pickable)
            self.initial["force_lines"] = "\n".join(write_line(ruleset, node) for node in nodes)

    def clean_force_lines(self) -> str:
        text, selections, problems = clean_text(self.cleaned_data["force_lines"]), [], []
        ruleset = compile_ruleset(self.editing.stored)
        for number, line in enumerate(text.splitlines(), 1):
            try:
                selections += [read_line(ruleset, line)] if line else []
                refuse_too_many_models(ruleset, selections)
            except InputError as error:
                problems.append(f"Line {number}: {error}")
            effort.step()
            if len(problems) == _MOST_PROBLEMS:
                break
        if problems:
            raise forms.ValidationError(problems)
        self.instance.set_force = [selection_to_json(selection) for selection in selections]
        return text


class ScenarioForm(SetForceForm, PageForm):
    pass


class SideInline(PartInline):
    model = m.Side
    form = SetForceForm
    fields = ("name", "limit", "card_rule", "force_lines")


class MapFeatureInline(TabularPartInline):
    model = m.MapFeature
    fields = ("name", "kind", "edge", "size", "x", "y", "placed_freely")


@admin.register(m.Scenario)
class ScenarioAdmin(RowAdmin):
    form = ScenarioForm
    change_form_template = "admin/catalog/scenario_form.html"
    inlines = (MapFeatureInline, SideInline, EffectInline)
    fieldsets = (
        (None, {"fields": ("name", "summary", "setup", "special_rules", "victory", "turns", ("width", "depth"))}),
        ("Rosters", {"fields": ("limit", "card_rule", "force_lines")}),
        ("More", {"fields": ("phases", "scores", "roll_from", "roll_to", "position"), "classes": ("collapse",)}),
    )
