"""A game's own page, and the routes of the tools that act on a whole game."""

import re
from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from catalog import models as m
from catalog.admin import community, grouping, history, loads, playtesting, presentations, transfers
from catalog.admin.base import RevisedAdmin, TabularPartInline
from catalog.admin.deleting import PartFormSet
from catalog.admin.icons import icon_search
from catalog.admin.previews import map_preview
from catalog.admin.sites import admin_url
from catalog.registry import kind_of


class ColumnFormSet(PartFormSet):
    """Deleting a column, or moving it between units and weapons, drops its values, so it takes a second word."""

    def losses(self) -> list[str]:
        losses = []
        for form in self.initial_forms:
            if form.cleaned_data.get("DELETE") or "for_weapons" in form.changed_data:
                rows = (row for table in form.editing.stored.values() for row in table)
                if count := sum(form.instance.key in row.get("stats", ()) for row in rows):
                    losses.append(f"{count} value{pluralize(count)} of {form.initial['name']}")
        return losses + [str(change) for change in self.side_effects() if change.action == "removed"]


class ColumnInline(TabularPartInline):
    model = m.Column
    formset = ColumnFormSet
    fields = ("name", "icon", "for_weapons", "suffix", "is_totalled", "role", "track_step", "meaning", "position")


class FactionInline(TabularPartInline):
    model = m.Faction
    fields = ("name", "colour", "emblem", "summary")
    show_change_link = True  # an emblem is uploaded on its own page


@admin.register(m.Game)
class GameAdmin(RevisedAdmin):
    inlines = (ColumnInline, FactionInline)
    list_display = ("title", "slug", "draft", "hold_edits")
    search_fields = ("title", "slug")
    actions = None
    autocomplete_fields: ClassVar[Any] = ("editors",)
    fieldsets = (
        (None, {"fields": ("title", "slug", "summary", "credits", "theme", "currency", "sizes", "one_faction")}),
        ("On this site", {"fields": ("draft", "hold_edits", "editors")}),
        (
            "Dice and more",
            {
                "fields": (
                    *("attack_dice", "attack_must_beat", "cover_bonus", "odds_note"),
                    *("scenario_dice", "length_unit", "other_names"),
                ),
                "classes": ("collapse",),
            },
        ),
        (
            _("Campaigns"),
            {
                "fields": ("funds", "money", "resources", "tallies", "advances", "injuries", "rating"),
                "description": _("A new campaign starts with these."),
                "classes": ("collapse",),
            },
        ),
    )

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj and not kind_of(obj).has_tables:
            about = ("title", "slug", "summary", "credits", "theme", "other_names", "seen")
            return [(None, {"fields": about}), fieldsets[1]]
        # A pack is played in its game's campaigns.
        return [each for each in fieldsets if not (obj and obj.is_pack and "funds" in each[1]["fields"])]

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return () if obj and not kind_of(obj).has_tables else self.inlines

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not kind_of(obj).has_tables:
            # An update of its files may have come in since this request read the game.
            obj.refresh_from_db(fields=["data_set", "source", "current", "presentation"])
        super().save_model(request, obj, form, change)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return transfers.may_add_games(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"currency": "pts"}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        _objects, counts, _permissions, protected = super().get_deleted_objects(objs, request)
        in_use = ["Players' rosters or events use this game. To hide it from everybody else, make it a draft."]
        return [f"{game}, with all its data and history" for game in objs], counts, set(), in_use if protected else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ("title",)}

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Players' saved lists name a game by its slug."""
        return ["slug"] * bool(obj) + ["editors"] * (not request.user.is_superuser)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change:
            transfers.make_editor(request, form.instance)
        if not form.instance.in_workshop:
            form.instance.editors.update(is_staff=True)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect(admin_url(request, "game-history", object_id if re.fullmatch("[0-9]{1,18}", object_id) else 0))

    def tools(self) -> dict[str, tuple[str, Any]]:
        """Each one's route and view, by its name."""
        return {
            "game-history": ("<int:pk>/revisions/", history.history),
            "game-restore": ("<int:pk>/revisions/<int:number>/", history.restore),
            "game-release": ("<int:pk>/release/", history.release),
            "game-playtest": ("<int:pk>/play-test/", playtesting.playtest),
            "game-upgrade": ("<int:pk>/upgrade/", history.upgrade),
            "game-export": ("<int:pk>/export.<slug:kind>", transfers.export),
            "game-import-units": ("<int:pk>/import-units/", transfers.import_spreadsheet),
            "game-group-equipment": ("<int:pk>/group-equipment/", grouping.group_equipment),
            "game-copy": ("<int:pk>/copy/", transfers.copy_game),
            "game-import": ("import/", transfers.import_game_file),
            "community-import": ("community/", community.import_community_game),
            "community-load": ("community/<int:pk>/", loads.follow_load),
            "community-update": ("<int:pk>/update/", community.update_community_game),
            "presentation": ("<int:pk>/presentation/", presentations.presentation),
            "presentation-export": ("<int:pk>/presentation/export/", presentations.export),
            "presentation-import": ("<int:pk>/presentation/import/", presentations.import_file),
            "presentation-reset": ("<int:pk>/presentation/reset/", presentations.reset),
            "map-preview": ("map-preview/", map_preview),
            "icon-search": ("icons/", icon_search),
        }

    def get_urls(self) -> list[URLPattern]:
        tools = self.tools().items()
        own = [path(route, self.admin_site.admin_view(view), name=name) for name, (route, view) in tools]
        return own + super().get_urls()
