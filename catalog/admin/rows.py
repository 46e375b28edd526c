"""The list and the page of one kind of row within a game."""

from typing import Any, ClassVar

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext

from catalog.admin.base import RevisedAdmin, game_of, my_authored_games
from catalog.admin.deleting import consequences
from catalog.admin.editing import editing
from catalog.admin.sites import admin_url
from catalog.content.schema import table_of
from catalog.models import Game, GameRow


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"
    lookup = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(my_authored_games(request).values_list("pk", "title"))

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        chosen = [pk for pk, _ in self.lookup_choices if str(pk) == self.value()]
        return queryset.filter(**{f"{self.lookup}__in": chosen}) if self.value() else queryset


def row_filter(model: type[GameRow], field: str) -> type[GameFilter]:
    class RowFilter(GameFilter):
        title, parameter_name, lookup = str(model._meta.verbose_name), table_of(model), field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
            game = game_of(request)
            return [
                (row.pk, str(row) if game else f"{row} ({row.game})")
                for row in model.objects.filter(game__in=[game] if game else my_authored_games(request)).select_related(
                    "game"
                )
            ]

    return RowFilter


class RowAdmin(RevisedAdmin):
    list_display: Any = ("name", "game")
    list_filter: ClassVar[Any] = (GameFilter,)
    search_fields: ClassVar[Any] = ("name",)
    change_list_template = "admin/catalog/row_list.html"

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """A row's fields and choices depend on its game, so that comes first."""
        if game_of(request):
            return super().add_view(request, form_url, extra_context)
        if request.method == "POST":
            lost = gettext("Nothing was saved, since you can no longer edit that game. Go back to copy what you typed.")
            messages.error(request, lost)
        context = {"title": f"Add {self.opts.verbose_name} to which game?", "games": my_authored_games(request)}
        return render(request, "admin/catalog/choose_game.html", {**self.admin_site.each_context(request), **context})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """What was typed for a row that is now deleted comes back as the form of a new one."""
        if not request.POST.get("seen") or self.get_object(request, object_id) or not (game := game_of(request)):
            return super().change_view(request, object_id, form_url, extra_context)
        typed = request.POST.copy()
        for formset, _ in self.get_formsets_with_inlines(request):
            prefix, ids = f"{formset.get_default_prefix()}-", ("-id", f"-{formset.fk.name}")
            typed[f"{prefix}INITIAL_FORMS"] = "0"
            for name in [name for name in typed if name.startswith(prefix) and name.endswith(ids)]:
                del typed[name]
        request.POST = typed  # type: ignore[assignment]
        return self.add_view(request, f"{admin_url(request, f'catalog_{self.opts.model_name}_add')}?game={game.pk}")

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._within_the_game(request, super().changeform_view(request, *args, **kwargs))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        game_of(request, self.get_object(request, object_id))  # noted while the row is still there
        return self._within_the_game(request, super().delete_view(request, object_id, extra_context))

    def _within_the_game(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        pages = (admin_url(request, f"catalog_{self.opts.model_name}_{page}") for page in ("add", "changelist"))
        if isinstance(response, HttpResponseRedirect) and response.url in pages and (game := game_of(request)):
            return HttpResponseRedirect(f"{response.url}?game={game.pk}")
        return response

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            return super().history_view(request, object_id, extra_context)
        return HttpResponseRedirect(
            f"{admin_url(request, 'game-history', row.game_id)}?{table_of(self.model)}={row.key}"
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *_, protected = super().get_deleted_objects(objs, request)
        changed, obstacles = ([], protected) if protected or not objs else consequences(list(objs))
        return changed, {self.opts.verbose_name_plural: len(objs)}, set(), obstacles

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for game in Game.objects.filter(pk__in=list(queryset.values_list("game", flat=True))):
            editing(request, game).is_changed = True
        queryset.delete()
