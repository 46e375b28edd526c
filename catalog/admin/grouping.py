"""Ticked equipment becomes an option group, with its prices and the units that get it, on one page."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog import models as m
from catalog.admin.sites import admin_url
from catalog.admin.tools import editable_game, tool_page
from catalog.content.checks import problems_in
from catalog.content.deletion import keys_taken
from catalog.content.importer import apply_import
from catalog.content.labels import Labels
from catalog.content.planning import describe, plan_import, with_tables
from catalog.content.schema import with_row
from catalog.content.tables import read_content
from catalog.models.base import new_key
from catalog.models.stored import blank_row, fields_of, plain
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_POINTS, InputError
from catalog.rules.rows import Content, Row
from catalog.text import clean_line


@admin.action(description="Make an option group")
def make_option_group(page: Any, request: HttpRequest, items: Any) -> HttpResponse | None:
    games = set(items.values_list("game", flat=True))
    if len(games) != 1:
        messages.error(request, "Tick equipment of one game only.")
        return None
    ticked = ".".join(str(pk) for pk in items.values_list("pk", flat=True))
    return redirect(f"{admin_url(request, 'game-group-equipment', games.pop())}?items={ticked}")


class _GroupForm(forms.Form):
    name = forms.CharField(label="Name of the group", max_length=MAX_NAME_LENGTH, help_text="Such as Weapons.")
    least = forms.IntegerField(label="Take at least", min_value=0, max_value=MAX_MODELS, initial=0)
    most = forms.IntegerField(
        label="Take at most", min_value=1, max_value=MAX_MODELS, required=False, help_text="Blank for any number."
    )
    once_each = forms.BooleanField(label="Each item only once", required=False, initial=True)
    per_figure = forms.BooleanField(
        label="For each figure", required=False, help_text="Every figure of the unit has it, and pays for it."
    )
    units = forms.MultipleChoiceField(
        label="Units that get it", required=False, widget=forms.CheckboxSelectMultiple({"class": "tick-boxes"})
    )

    def __init__(self, data: Any, content: Content, items: list[Row]) -> None:
        super().__init__(data)
        self.content, self.items = content, items
        labels = Labels(content)
        self.fields["units"].choices = [(key, labels.name("unit", key)) for key in labels.rows["unit"]]  # type: ignore[attr-defined]
        for item in items if labels.currency else ():
            self.fields[f"cost_{item['key']}"] = forms.DecimalField(
                label=item["name"], min_value=0, max_value=MAX_POINTS, decimal_places=2, required=False
            )

    def prices(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("cost_")]

    def settings(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("cost_")]

    def clean_name(self) -> str:
        if name := clean_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the group a name.")

    def clean(self) -> None:
        if self.errors:
            return
        content, group = self.with_group()
        for problem in problems_in(content):
            if problem.table == "optiongroup" and problem.key == group:
                self.add_error(problem.field, problem.message)
            elif problem.table != "optiongroup":
                self.add_error("units" if problem.table == "unit" else None, describe(problem, content))

    def with_group(self) -> tuple[Content, str]:
        """Returns the new group's key too."""
        given, content = self.cleaned_data, self.content
        group = new_key(given["name"], "optiongroup", keys_taken(content, "optiongroup"))
        own = {name: given[name] for name in ("name", "least", "most")}
        content = with_row(content, "optiongroup", blank_row("optiongroup") | own | {"key": group})
        for item in self.items:
            option = {
                "key": new_key(item["name"], "option", keys_taken(content, "option")),
                "name": item["name"],
                "group": group,
                "cost": plain(fields_of("option")["cost"], given.get(f"cost_{item['key']}") or 0),
                "equipment": [item["key"]],
                "per_figure": given["per_figure"],
                "most_count": 1 if given["once_each"] else None,
            }
            content = with_row(content, "option", blank_row("option") | option)
        for unit in self.content["unit"]:
            if unit["key"] in given["units"]:
                content = with_row(content, "unit", {**unit, "groups": [*unit["groups"], group]})
        return content, group


def group_equipment(request: HttpRequest, pk: int) -> HttpResponse:
    game = with_tables(editable_game(request, pk))
    content, ticked = read_content(game), set(request.GET.get("items", "").split("."))
    keys = {key for item, key in m.Equipment.objects.filter(game=game).values_list("pk", "key") if str(item) in ticked}
    items = [item for item in content["equipment"] if item["key"] in keys]
    if not items:
        messages.error(request, "That equipment is no longer in the game. Tick some again.")
        return redirect(f"{admin_url(request, 'catalog_equipment_changelist')}?game={pk}")
    form = _GroupForm(request.POST if request.method == "POST" else None, content, items)
    if form.is_valid():
        grouped, key = form.with_group()
        try:
            apply_import(plan_import(grouped, before=content), author=request.user.get_username())
        except InputError as error:
            form.add_error(None, list(error.problems))
        else:
            messages.success(request, f"Made {form.cleaned_data['name']}, of {', '.join(i['name'] for i in items)}.")
            made = m.OptionGroup.objects.get(game=game, key=key)
            return redirect(admin_url(request, "catalog_optiongroup_change", made.pk))
    return tool_page(request, "group_equipment", "Make an option group", game=game, form=form)
