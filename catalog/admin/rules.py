"""Limits and effects, read back as sentences, and the smaller tables of a game."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from catalog import models as m
from catalog.admin.base import STATS, PartInline
from catalog.admin.conditions import EffectConditions, LimitConditions
from catalog.admin.editing import editing
from catalog.admin.grouping import make_option_group
from catalog.admin.rows import RowAdmin
from catalog.admin.uploads import PictureAdmin, PictureForm, picture_upload
from catalog.artwork.pictures import make_emblem
from catalog.content.labels import Labels
from catalog.content.schema import table_of
from catalog.content.tables import read_content

_EFFECT = (("operation", "column", "value"), "grants", "whole_roster", "units", "keywords")


def _worded(request: HttpRequest, rows: Any) -> None:
    for row in rows:
        row.sentence = editing(request, row.game).labels.name(table_of(type(row)), row.key)


class SentenceAdmin(RowAdmin):
    list_display = ("__str__", "game")
    list_select_related = ("game",)
    search_fields = ()

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        _worded(request, changelist.result_list)
        return changelist

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        _worded(request, [row] if row else [])
        return row

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.instance.sentence = Labels(read_content(form.instance.game)).name(form.table, form.instance.key)


class EffectInline(PartInline):
    model = m.Effect
    fields = _EFFECT
    show_change_link = True  # its conditions are on its own page


class AbilityEffectInline(EffectInline):
    fk_name = "ability"


@admin.register(m.Limit)
class LimitAdmin(SentenceAdmin):
    inlines = (LimitConditions,)
    fieldsets = (
        (None, {"fields": (("bound", "amount"),)}),
        (
            "What it covers",
            {
                "description": "Choose one, or none to cover everything in the roster.",
                "fields": ("unit", "option", "any_list", "keyword", "each", "within_unit"),
            },
        ),
        (
            "What it measures",
            {
                "description": "Choose one, or none to count how many times it is taken.",
                "fields": ("of_models", "of_cost", "is_share", "column"),
            },
        ),
        (
            "For a ratio",
            {
                "description": "Such as 1 Banner for every 5 Guards. Leave it alone for a fixed amount.",
                "fields": ("per_count", "per_unit", "per_option", "per_keyword", "round_up"),
            },
        ),
    )


@admin.register(m.Effect)
class EffectAdmin(SentenceAdmin):
    inlines = (EffectConditions,)
    fieldsets = (
        ("What it does", {"fields": _EFFECT[:2]}),
        (
            "What it comes with",
            {
                "description": "Choose one, or none for an effect that always applies.",
                "fields": ("ability", "option", "scenario", "side"),
            },
        ),
        ("Whom it reaches", {"fields": _EFFECT[2:]}),
    )


@admin.register(m.Ability)
class AbilityAdmin(RowAdmin):
    fields = ("name", "text", "position")
    list_display = ("name", "text", "game")
    search_fields = ("name", "text")
    inlines = (AbilityEffectInline,)


@admin.register(m.Equipment)
class EquipmentAdmin(RowAdmin):
    fieldsets = (
        (None, {"fields": ("name", STATS, "text", "position"), "description": "An item with stats is a weapon."}),
    )
    list_display = ("name", "text", "game")
    search_fields = ("name", "text")
    actions = (make_option_group,)


@admin.register(m.Keyword)
class KeywordAdmin(RowAdmin):
    fields = ("name", "is_heading", "position")
    list_display = ("name", "is_heading", "game")


class _FactionForm(PictureForm):
    picture_field = "emblem_picture_id"
    picture_maker = make_emblem
    picture_route = "catalog:emblem"

    new_picture = picture_upload("Own emblem", "In place of the shape. A PNG with a transparent ground looks best.")


@admin.register(m.Faction)
class FactionAdmin(PictureAdmin):
    form = _FactionForm
    fields = ("name", "summary", "colour", "emblem", ("new_picture", "remove_picture"), "position")


@admin.register(m.Section)
class SectionAdmin(RowAdmin):
    fields = ("name", "text", "is_ruling", "scenario", "lists_weapons", "position")
    list_display = ("name", "is_ruling", "game")
    search_fields = ("name", "text")


@admin.register(m.Token)
class TokenAdmin(RowAdmin):
    fields = (
        "name",
        "icon",
        "is_status",
        "is_template",
        ("size", "size_unit"),
        "count",
        "one_per",
        "scenario",
        "ability",
    )
