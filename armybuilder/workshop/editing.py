"""The admin's pages for a game's tables, on a site of their own for players. Nothing else is registered on it."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_POST

from armybuilder.hosting.rates import spend
from armybuilder.printing.preview import as_picture, card_preview, reference_card_preview
from armybuilder.workshop.access import for_players
from armybuilder.workshop.metering import begin_editing, turns_to_save
from armybuilder.workshop.pruning import trim_history
from catalog.admin import transfers
from catalog.admin.base import game_of, my_games
from catalog.admin.games import GameAdmin
from catalog.admin.previews import previewed_card, previewed_unit
from catalog.admin.rows import RowAdmin
from catalog.admin.sites import WORKSHOP, admin_url
from catalog.content.allowance import MOST_CHARACTERS
from catalog.content.schema import ROW_MODELS
from catalog.models import Game
from catalog.rules.errors import InputError

# A tool that is added for staff reaches players only by being named here.
_TOOLS = (
    *("game-history", "game-restore", "game-release", "game-playtest", "game-export", "game-import-units"),
    *("game-group-equipment", "map-preview", "icon-search"),
)
_PREVIEWS = ("unit-preview", "card-preview", "map-preview", "icon-search")
_UPLOADS = ("game-import-units", "game-import-own")
_NOT_THEIRS = ("slug", "draft", "editors")
_MOST_FORMS, _MOST_DUPLICATED, _LONGEST_SEARCH = 110, 20, 100


class _Unlogged(admin.ModelAdmin[Any]):
    """A game's history says who did what, and the admin's log would only grow."""

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        return None

    log_change = log_deletions = log_addition


class _OwnGameAdmin(_Unlogged, GameAdmin):
    autocomplete_fields = ()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            (title, {**options, "fields": [name for name in options["fields"] if name not in _NOT_THEIRS]})
            for title, options in super().get_fieldsets(request, obj)
        ]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Since this request read the game, it may have been taken down, or made private."""
        obj.refresh_from_db(fields=["draft", "is_listed", "owner", "withdrawn_at", "taken_down_at", "current"])
        super().save_model(request, obj, form, change)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("workshop:index")

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        return redirect("workshop:game", obj.slug)

    def tools(self) -> dict[str, tuple[str, Any]]:
        shared = super().tools()
        return {
            **{name: shared[name] for name in _TOOLS},
            "game-import-own": ("<int:pk>/import/", transfers.import_own_game_file),
            "unit-preview": ("unit-preview.png", _unit_preview),
            "card-preview": ("card-preview.png", _card_preview),
        }


@require_POST
def _unit_preview(request: HttpRequest) -> HttpResponse:
    return as_picture(*card_preview(*previewed_unit(request)))


@require_POST
def _card_preview(request: HttpRequest) -> HttpResponse:
    return as_picture(*reference_card_preview(*previewed_card(request)))


class _OwnRows(_Unlogged, RowAdmin):
    """A list is always of one game, so that no request works on twenty at once."""

    list_max_show_all = 100

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Only the list's own filters. Django would take any, such as a regular expression that never ends."""
        return lookup in [each.parameter_name for each in self.list_filter]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [name for name in super().get_list_display(request) if name != "game"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, search_term[:_LONGEST_SEARCH])

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request)
        return rows.filter(game=vars(request)["listed_game"]) if "listed_game" in vars(request) else rows

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if game := game_of(request):
            vars(request)["listed_game"] = game
            return super().changelist_view(request, extra_context)
        title = gettext("Which game’s %(rows)s?") % {"rows": self.opts.verbose_name_plural}
        context = {**self.admin_site.each_context(request), "title": title, "games": my_games(request)}
        return render(request, "admin/catalog/choose_game.html", context)

    def response_action(self, request: HttpRequest, queryset: Any) -> Any:
        is_all = request.POST.get("select_across", "0").lower() not in ("0", "", "false")
        count = queryset.count() if is_all else len(request.POST.getlist("_selected_action"))
        if "duplicate" in request.POST.getlist("action") and count > _MOST_DUPLICATED:
            messages.error(request, gettext("Duplicate at most %(most)d at a time.") % {"most": _MOST_DUPLICATED})
            return None
        return super().response_action(request, queryset)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        response = super().response_delete(request, obj_display, obj_id)
        rows, game = admin_url(request, f"catalog_{self.opts.model_name}_changelist"), game_of(request)
        return redirect(f"{rows}?game={game.pk}") if game and response.get("Location") == rows else response

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        game_of(request, obj)
        super().delete_model(request, obj)


def _refuse_long_pages(request: HttpRequest) -> None:
    """Each of a page's rows is checked against the whole game."""
    typed = sum(len(value) for name, values in request.POST.lists() if name != "carried" for value in values)
    if typed > MOST_CHARACTERS:
        raise InputError(gettext("This page holds more text than a whole game may."))
    totals = (str(value) for name, value in request.POST.items() if name.endswith("-TOTAL_FORMS"))
    if not all(total.isdecimal() and len(total) < 5 and int(total) <= _MOST_FORMS for total in totals):
        raise InputError(gettext("One page can save at most %(most)d rows of a kind.") % {"most": _MOST_FORMS})


def _limited(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        name = request.resolver_match.url_name if request.resolver_match else ""
        begin_editing(request, "workshop-preview" if name in _PREVIEWS else "workshop-edit")
        is_saving = request.method == "POST" and name not in _PREVIEWS
        if is_saving and (request.FILES or name in _UPLOADS):
            spend(request, "workshop-file")
        _refuse_long_pages(request)
        if not is_saving or (name in _UPLOADS and request.FILES):  # an upload's first step only shows its changes
            return view(request, *args, **kwargs)
        with turns_to_save.taken():
            response = view(request, *args, **kwargs)
            trim_history(my_games(request))
        return response

    return limited


def _to_the_workshop(request: HttpRequest, **kwargs: str) -> HttpResponse:
    return redirect("workshop:index")


class _WorkshopSite(admin.AdminSite):
    site_header = site_title = "Army Builder"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        """Every page then finds rows only among the games that are theirs."""
        return bool(request.user.is_active)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return never_cache(for_players(csrf_protect(_limited(view))))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "in_workshop": True}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without Django's own pages for signing in, passwords, autocompletion and links to any object."""
        return [
            path("", for_players(_to_the_workshop), name="index"),
            path("<slug:app_label>/", for_players(_to_the_workshop), name="app_list"),
            path("words.js", for_players(self.i18n_javascript), name="jsi18n"),
            *(path(f"catalog/{page.opts.model_name}/", include(page.urls)) for page in self._registry.values()),
        ]


@cache
def workshop_site() -> admin.AdminSite:
    """Call it once the admin has found its pages."""
    site = _WorkshopSite(WORKSHOP)
    site.register(Game, _OwnGameAdmin)
    for model in filter(admin.site.is_registered, ROW_MODELS):
        page = type(admin.site.get_model_admin(model))
        site.register(model, type(page.__name__, (_OwnRows, page), {}))
    return site
