"""A page's unsaved forms go in; the game as it would be comes out. Nothing is written."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from catalog.admin.base import game_of
from catalog.admin.editing import editing
from catalog.admin.sites import site_of
from catalog.artwork.maps import draw_map
from catalog.artwork.pictures import pictures_named
from catalog.content.allowance import refuse_excess
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.ruleset import Ruleset
from catalog.models import GameRow, Scenario, Unit
from catalog.models import ReferenceCard as CardRow
from catalog.rules.errors import InputError
from catalog.rules.reference_cards import ReferenceCard


def _previewed(request: HttpRequest, model: type[GameRow]) -> tuple[Ruleset, Any]:
    page: Any = site_of(request).get_model_admin(model)
    row = page.get_object(request, request.POST["_row"]) if request.POST.get("_row") else None
    game = game_of(request, row)
    if game is None:
        raise Http404
    data = request.POST.copy()
    data["name"] = data.get("name") or f"New {model._meta.verbose_name}"
    form = page.get_form(request, row)(data, request.FILES, instance=row)
    data["seen"] = form.initial["seen"]
    forms = [form]
    if form.is_valid():
        for make_formset, _ in page.get_formsets_with_inlines(request, row):
            formset = make_formset(data, instance=form.instance)
            forms += [part for part in formset if part not in formset.deleted_forms]
            for part in formset.deleted_forms:
                if part.table != "side":  # effects may still name it, and it shows on no preview
                    editing(request, game).drop(part.table, part.instance.key)
    faults = [
        f"{each[name].label}: {errors[0]}" if name in each.fields else str(errors[0])
        for each in forms
        for name, errors in each.errors.items()
    ]
    if faults:
        raise InputError(*faults)
    refuse_excess(game, editing(request, game).content)
    return compile_ruleset(editing(request, game).content, game.current.number if game.current else 1), form


def previewed_unit(request: HttpRequest) -> tuple[Ruleset, str, dict[str, bytes]]:
    ruleset, form = _previewed(request, Unit)
    unit, new = ruleset.units[form.instance.key], form.cleaned_data["new_picture"]
    pictures = pictures_named([unit.picture, unit.faction.emblem_picture if unit.faction else ""])
    return ruleset, unit.key, pictures | ({new.hash: new.data} if new else {})


def previewed_card(request: HttpRequest) -> tuple[Ruleset, ReferenceCard]:
    ruleset, form = _previewed(request, CardRow)
    keys = [row["key"] for row in editing(request, game_of(request)).content["referencecard"]]
    return ruleset, ruleset.cards[keys.index(form.instance.key)]


@require_POST
def map_preview(request: HttpRequest) -> HttpResponse:
    ruleset, form = _previewed(request, Scenario)
    drawn = draw_map(ruleset.scenarios[form.instance.key], ruleset.length_unit)
    return JsonResponse({"svg": drawn.svg, "detail": " ".join(drawn.legend)})
