"""What every game's admin page shares: who may edit, choices from one game only, and one revision a save."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.contrib.admin.utils import flatten_fieldsets
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import models
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy

from catalog.admin.deleting import PartFormSet
from catalog.admin.editing import as_one_revision, editing
from catalog.admin.forms import PageForm, RowForm, stat_fields
from catalog.admin.icons import IconInput
from catalog.admin.sites import admin_url, is_in_workshop
from catalog.content.schema import table_of
from catalog.models import Column, Game, GameRow, Option, Unit
from catalog.models.base import IconField
from catalog.rules.numbers import show

# In a list of fields, this stands for one field for each of the game's stats.
STATS = "(stats)"
_POINT_FIELDS = ("cost", "cost_per_figure", "limit", "of_cost", "is_share")
_CHOICE_DELETED = gettext_lazy("What was chosen here is no longer in the game. Make a valid choice, and save again.")


def my_games(request: HttpRequest) -> "models.QuerySet[Game]":
    return Game.objects.editable_by(request.user).filter(in_workshop=is_in_workshop(request))


def my_authored_games(request: HttpRequest) -> "models.QuerySet[Game]":
    """Those that can have rows."""
    return my_games(request).filter(system_id="")


def game_of(request: HttpRequest, obj: models.Model | None = None) -> Game | None:
    """The game of the row on the page; for a new row, the one that its link or form names."""
    if isinstance(obj, Game | GameRow) and obj.pk:
        vars(request)["admin_game"] = obj if isinstance(obj, Game) else obj.game
    if "admin_game" not in vars(request):
        from_list = QueryDict(request.GET.get("_changelist_filters", "")).get("game")
        pk = str(request.POST.get("_game") or request.GET.get("game") or from_list or "")
        vars(request)["admin_game"] = (
            my_authored_games(request).filter(pk=pk).first() if pk.isdecimal() and len(pk) < 18 else None
        )
    game: Game | None = vars(request)["admin_game"]
    return game


class _AddInSameGame(RelatedFieldWidgetWrapper):
    game: Game | None = None

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["url_params"] += f"&game={self.game.pk}" if self.game else ""
        return context


class _PlainNumber(forms.NumberInput):
    def format_value(self, value: Any) -> str | None:
        return show(value) if isinstance(value, Decimal) else super().format_value(value)


class InGame(BaseModelAdmin[Any]):
    """Rights come from being one of a game's editors, and querysets hold nothing of any other game."""

    point_fields: tuple[str, ...] = _POINT_FIELDS  # which a game with no points hides
    formfield_overrides = {
        models.TextField: {"widget": forms.Textarea({"rows": 3, "class": "vLargeTextField"})},
        models.DecimalField: {"widget": _PlainNumber},
        IconField: {"widget": IconInput},
    }

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_active and (request.user.is_staff or is_in_workshop(request)))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> "models.QuerySet[Any]":
        lookup = "pk__in" if self.model is Game else "game__in"
        return super().get_queryset(request).filter(**{lookup: my_games(request)})

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> Any:
        model = db_field.related_model
        return model.objects.filter(game=game_of(request)) if issubclass(model, GameRow) else None

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "colour":
            kwargs["widget"] = forms.ColorInput
        if db_field.name == "theme":
            kwargs["required"] = False  # a page opened before an upgrade sends none
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and isinstance(field.widget, IconInput):
            field.widget.search_url = admin_url(request, "icon-search")
        if isinstance(field, forms.ModelChoiceField):
            field.error_messages["invalid_choice"] = _CHOICE_DELETED
        if isinstance(field, forms.ModelChoiceField) and db_field.related_model in (Unit, Option, Column):
            session, table = editing(request, game_of(request)), table_of(db_field.related_model)
            vars(field)["label_from_instance"] = lambda row: session.labels.name(table, row.key)
        if (
            field
            and isinstance(field.widget, RelatedFieldWidgetWrapper)
            and issubclass(db_field.related_model, GameRow)
        ):
            old = field.widget
            field.widget = _AddInSameGame(old.widget, old.rel, old.admin_site, old.can_add_related)
            field.widget.game = game_of(request)
        return field

    def formfield_for_manytomany(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if not issubclass(db_field.related_model, GameRow):
            return super().formfield_for_manytomany(db_field, request, **kwargs)
        field = super().formfield_for_manytomany(
            db_field, request, widget=forms.CheckboxSelectMultiple({"class": "tick-boxes"})
        )
        assert field
        field.help_text = db_field.help_text
        return field

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        game = game_of(request, obj)
        stats = tuple(stat_fields(table_of(self.model), editing(request, game).stored))
        hidden = () if game and game.currency else self.point_fields

        def expanded(line: Any) -> tuple[str, ...]:
            names = stats if line == STATS else (line,) if isinstance(line, str) else line
            return tuple(name for name in names if name not in hidden)

        return [
            (
                title,
                {
                    **options,
                    "fields": [line if line[1:] else line[0] for line in map(expanded, options["fields"]) if line],
                },
            )
            for title, options in self.fieldsets or [(None, {"fields": self.fields or ()})]
        ]

    def form_class(self, request: HttpRequest, obj: Any) -> type:
        session = editing(request, game_of(request, obj))
        # A stat field that the page does not show would come back blank, and wipe its value.
        shown = flatten_fieldsets(self.get_fieldsets(request, obj))
        stats = {
            name: field for name, field in stat_fields(table_of(self.model), session.stored).items() if name in shown
        }
        return type("Form", (self.form,), {"editing": session, **stats})


class PartInline(InGame, admin.options.InlineModelAdmin[Any, Any]):
    form = RowForm
    formset = PartFormSet
    extra = 0
    template = "admin/edit_inline/stacked.html"

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, form=self.form_class(request, obj), **kwargs)
        formset.deletion_widget = forms.CheckboxInput({"aria-label": "Delete"})
        return formset


class TabularPartInline(PartInline):
    template = "admin/edit_inline/tabular.html"


class RevisedAdmin(InGame, admin.ModelAdmin[Any]):
    form = PageForm
    change_form_template = "admin/catalog/row_form.html"
    save_on_top = True

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        (title, first), *rest = super().get_fieldsets(request, obj)
        return [(title, {**first, "fields": [*first["fields"], ("seen",)]}), *rest]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, form=self.form_class(request, obj), **kwargs)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form = context["adminform"].form
        if any(inline.formset.has_vanished_rows for inline in context["inline_admin_formsets"]):
            form.explain_vanished_rows()
        if form.is_conflict:
            form.explain_conflict()
        if context["errors"] and request.FILES:
            messages.warning(
                request, "A browser forgets a chosen file when a form comes back. Choose the picture again."
            )
        return super().render_change_form(request, {**context, "game": game_of(request)}, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return as_one_revision(request, lambda: super(RevisedAdmin, self).changeform_view(request, *args, **kwargs))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"game": game_of(request)}
        if request.POST.get("action") == "delete_selected" and not {"post", "_save"} & request.POST.keys():
            return super().changelist_view(request, context)  # only asks, so it needs no lock
        return as_one_revision(request, lambda: super(RevisedAdmin, self).changelist_view(request, context))

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return as_one_revision(request, lambda: super(RevisedAdmin, self).delete_view(request, *args, **kwargs))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        editing(request, game_of(request, obj)).is_changed = True
