"""Limits and effects, read back as sentences, and the smaller tables of a game."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from catalog import models as m
from catalog.admin.base import STATS, PartInline, game_of
from catalog.admin.deleting import PartFormSet
from catalog.admin.editing import editing
from catalog.admin.rows import RowAdmin
from catalog.content.schema import table_of
from catalog.content.sentences import Wording

_EFFECT = (("operation", "column", "value"), "grants", "whole_roster", "units", "keywords")


def _worded(request: HttpRequest, rows: Any) -> None:
    wordings: dict[int, Wording] = {}
    for row in rows:
        if row.game_id not in wordings:
            wordings[row.game_id] = Wording(editing(request, row.game).stored)
        row.sentence = wordings[row.game_id].name(table_of(type(row)), row.key)


class SentenceAdmin(RowAdmin):
    list_display = ("__str__", "game")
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
        form.instance.sentence = Wording(editing(request, game_of(request)).content).name(form.table, form.instance.key)


class EffectInline(PartInline):
    model = m.Effect
    fields = _EFFECT

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        class WordedFormSet(PartFormSet):
            def get_queryset(self) -> Any:
                rows = super().get_queryset()
                _worded(request, [row for row in rows if not row.sentence])
                return rows

        return super().get_formset(request, obj, formset=WordedFormSet, **kwargs)


class AbilityEffectInline(EffectInline):
    fk_name = "ability"


@admin.register(m.Limit)
class LimitAdmin(SentenceAdmin):
    fieldsets = (
        (None, {"fields": (("bound", "amount"), "of_cost", ("unit", "option", "keyword"), "each", "within_unit")}),
        ("For a ratio", {"fields": ("per_count", ("per_unit", "per_option", "per_keyword"), "round_up")}),
    )


@admin.register(m.Effect)
class EffectAdmin(SentenceAdmin):
    fields = (("ability", "option"), ("scenario", "side"), *_EFFECT)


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


@admin.register(m.Keyword)
class KeywordAdmin(RowAdmin):
    fields = ("name", "position")


@admin.register(m.Faction)
class FactionAdmin(RowAdmin):
    fields = ("name", "summary", "colour", "emblem", "position")


@admin.register(m.Section)
class SectionAdmin(RowAdmin):
    fields = ("name", "text", "is_ruling", "scenario", "lists_weapons", "position")
    list_display = ("name", "is_ruling", "game")
    search_fields = ("name", "text")


@admin.register(m.Token)
class TokenAdmin(RowAdmin):
    fields = ("name", "is_template", ("size", "size_unit"), "count", "scenario", "ability")
