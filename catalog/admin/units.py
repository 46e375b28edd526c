"""A unit on one page beside its card, the list of units, and option groups."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from catalog import models as m
from catalog.admin.base import STATS, TabularPartInline, game_of
from catalog.admin.conditions import OptionConditions
from catalog.admin.deleting import PartFormSet
from catalog.admin.editing import editing
from catalog.admin.forms import explain_if_deleted
from catalog.admin.rows import GameFilter, RowAdmin, row_filter
from catalog.admin.rules import EffectInline
from catalog.admin.sites import admin_url
from catalog.admin.uploads import PictureAdmin, PictureForm
from catalog.artwork.pictures import make_picture
from catalog.content.copying import find_row, with_duplicate
from catalog.content.importer import import_content
from catalog.content.tables import read_content
from catalog.content.unit_rules import rules_left_behind
from catalog.engines.authored.compile import conditions_of
from catalog.engines.authored.conditions import option_sentence
from catalog.engines.authored.ruleset import UNIQUE_KEYWORD
from catalog.models.stored import blank_row
from catalog.revisions import lock
from catalog.rules.numbers import show
from catalog.rules.rows import Row


class UnitForm(PictureForm):
    picture_field = "picture_id"
    picture_maker = make_picture
    picture_route = "catalog:picture"

    unique = forms.BooleanField(required=False, help_text="A roster may take only one.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = find_row(self.editing.stored, "unit", self.instance.key)
        self.initial["unique"] = bool(stored and UNIQUE_KEYWORD in stored["keywords"])
        keywords: Any = self.fields["keywords"]
        keywords.queryset = keywords.queryset.exclude(key=UNIQUE_KEYWORD)
        if "cost" in self.fields:
            self.fields["cost"].help_text = gettext(
                "Paid once for the whole unit. Any cost per figure, under Squad size, is added to it."
            )
        game = self.editing.game
        if game and game.is_pack and not stored and len(self.editing.stored["faction"]) == 1:
            self.initial["faction"] = game.faction_set.get().pk  # the one that the pack was made for

    def row(self) -> Row:
        if "usual_size" not in self.changed_data:
            self.instance.usual_size = max(self.instance.usual_size, self.instance.least_size)
        row = super().row()
        if self.cleaned_data["unique"]:
            row["keywords"].append(UNIQUE_KEYWORD)
            if not find_row(self.editing.content, "keyword", UNIQUE_KEYWORD):
                self.editing.put("keyword", blank_row("keyword") | {"key": UNIQUE_KEYWORD, "name": "Unique"})
        return row

    def save(self, commit: bool = True) -> Any:
        if self.cleaned_data["unique"]:
            unique, _ = m.Keyword.objects.get_or_create(
                game=self.instance.game, key=UNIQUE_KEYWORD, defaults={"name": "Unique"}
            )
            self.cleaned_data["keywords"] = [*self.cleaned_data["keywords"], unique]
        return super().save(commit)


class CostForm(forms.ModelForm[m.Unit]):
    """The list sends back the cost that it showed, so an untouched row never undoes another editor's change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["cost"].show_hidden_initial = True
        self.fields["cost"].widget.attrs["aria-label"] = f"Cost of {self.instance.name}"

    def clean(self) -> None:
        if not self.instance.pk and "id" not in self.errors:  # a unit that this editor may not have
            self.add_error("id", self.fields["id"].error_messages["required"])
        explain_if_deleted(self)

    def clean_cost(self) -> Any:
        field, shown_as = self.fields["cost"], self.add_initial_prefix("cost")
        shown, cost = self.data.get(shown_as), self.cleaned_data["cost"]
        if field.has_changed(self.instance.cost, shown) and cost not in (field.to_python(shown), self.instance.cost):
            raise forms.ValidationError(
                f"Somebody else has made this {show(self.instance.cost)}. Reload the list first."
            )
        return cost


class ProfileInline(TabularPartInline):
    model = m.Profile
    fields = ("name", STATS)


class TrackMarkInline(TabularPartInline):
    model = m.TrackMark
    fields = ("column", "at", "name")


@admin.register(m.Unit)
class UnitAdmin(PictureAdmin):
    form = UnitForm
    change_form_template = "admin/catalog/unit_form.html"
    inlines = (ProfileInline, TrackMarkInline)
    list_display = ("name", "faction", "cost", "game")
    list_editable = ("cost",)
    list_select_related = ("faction", "game")
    list_filter = (GameFilter, row_filter(m.Faction, "faction"), row_filter(m.Keyword, "keywords"))
    search_fields = ("name", "other_names", "faction__name", "keywords__name", "game__title")
    actions = ("duplicate",)
    fieldsets = (
        (
            None,
            {"fields": ("name", "faction", "factions", "cost", "unique", "icon", ("new_picture", "remove_picture"))},
        ),
        ("Stats", {"fields": (STATS,), "classes": ("stats",)}),
        ("What it has", {"fields": ("equipment", "abilities", "keywords", "groups")}),
        (
            "Squad size",
            {"fields": ("least_size", "most_size", "usual_size", "cost_per_figure"), "classes": ("collapse",)},
        ),
        (
            "More",
            {
                "fields": ("summary", "other_names", "starts_with", "attacks", "cover_bonus", "token_mm", "position"),
                "classes": ("collapse",),
            },
        ),
    )

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        game = game_of(request)
        return [name for name in self.list_display if name != "cost" or not game or game.currency]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist: Any = super().get_changelist_instance(request)
        changelist.list_editable = [name for name in self.list_editable if name in changelist.list_display]
        return changelist

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=CostForm, **kwargs)

    @admin.action(description="Duplicate selected units")
    def duplicate(self, request: HttpRequest, units: Any) -> HttpResponse | None:
        made: list[m.Unit] = []
        left_behind: dict[str, list[str]] = {}
        for game in m.Game.objects.filter(pk__in=list(units.values_list("game", flat=True))):
            content = original = read_content(lock(game))
            keys = []
            for unit in units.filter(game=game):
                left_behind[unit.name] = rules_left_behind(original, unit.key)
                content, key = with_duplicate(content, unit.key)
                keys.append(key)
            import_content(content, author=request.user.get_username())
            made += m.Unit.objects.filter(game=game, key__in=keys)
        messages.success(request, f"Made {', '.join(unit.name for unit in made)}.")
        message = gettext("These rules name %(unit)s, and pay no heed to its copy: %(rules)s")
        for name, rules in left_behind.items():
            if rules:
                messages.warning(request, message % {"unit": name, "rules": " ".join(rules)})
        return redirect(admin_url(request, "catalog_unit_change", made[0].pk)) if len(made) == 1 else None


class OptionFormSet(PartFormSet):
    """A group's options, which limits, effects and set forces may name."""


class OptionInline(TabularPartInline):
    model = m.Option
    formset = OptionFormSet
    fk_name = "group"
    fields = ("name", "cost", "per_figure", "default_count", "most_count", "is_model")
    show_change_link = True
    extra = 2


@admin.register(m.OptionGroup)
class OptionGroupAdmin(RowAdmin):
    fields = ("name", ("least", "most"), "whole_roster", "position")
    list_display = ("name", "least", "most", "game")
    inlines = (OptionInline,)


@admin.register(m.Option)
class OptionAdmin(RowAdmin):
    list_display = ("name", "group", "requires", "game")
    list_select_related = ("group", "game")
    search_fields = ("name", "group__name")
    inlines = (OptionConditions, EffectInline)
    fieldsets = (
        (None, {"fields": ("name", "group", "cost", "per_figure", "text", "other_names", "position")}),
        ("How many", {"fields": ("default_count", "most_count")}),
        ("What it brings", {"fields": ("equipment", "abilities", "keywords", "groups")}),
        ("As a member of a squad", {"fields": ("is_model", STATS), "classes": ("stats",)}),
    )

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        for option in changelist.result_list:
            vars(option)["requirement"] = _requirement(request, option)
        return changelist

    @admin.display(description="conditions")
    def requires(self, option: m.Option) -> str:
        return str(vars(option)["requirement"])

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if option := context["original"]:
            context["reads_as"] = _requirement(request, option)
        return super().render_change_form(request, context, *args, **kwargs)


def _requirement(request: HttpRequest, option: m.Option) -> str:
    conditions = conditions_of("option", option.key, editing(request, option.game).labels.rows)
    return option_sentence(option.name, conditions) if conditions else ""
