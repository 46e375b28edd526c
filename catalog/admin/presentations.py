"""A community game's presentation: its page with a live card, and its export, import and reset."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from catalog.admin import transfers
from catalog.admin.presentation_form import PresentationForm, Sent, names_near, sent_in
from catalog.admin.tools import confirm_page, editable_game, is_confirmed, tool_page
from catalog.models import Game
from catalog.presentations import form, labels, operations, samples
from catalog.presentations.editing import LEADERS, Cell, Layers
from catalog.presentations.names import passed_over, unfitting
from catalog.presentations.reading import read_presentation
from catalog.revisions import current_rules
from catalog.rules.errors import InputError
from catalog.rules.figures import wounds_of
from catalog.rules.force import ForceUnit
from catalog.rules.presentation import NOTHING_SAID
from catalog.text import clean_line

_LONGEST_SAMPLE = 3000  # characters in the card's address, which servers bound
_WARNINGS = 20


def community_game(request: HttpRequest, pk: int) -> Game:
    game = editable_game(request, pk)
    if not (game.is_community and game.current_id):
        raise Http404
    return game


def _page_of(game: Game, **asked: str) -> str:
    return reverse("admin:presentation", args=[game.pk]) + (f"?{urlencode(asked)}" if asked else "")


def presentation(request: HttpRequest, pk: int) -> HttpResponse:
    game = community_game(request, pk)
    asked = request.POST if request.method == "POST" else request.GET
    try:
        sent = sent_in(request.POST) if request.method == "POST" else Sent()
    except InputError as error:
        messages.error(request, str(error))
        return redirect(_page_of(game))
    if request.headers.get("Accept") == "application/json":
        return _live_card(request, game, sent, asked)
    problems: tuple[str, ...] = ()
    if "save" in request.POST and not sent.faults:
        try:
            if operations.save_changes(game, sent.changes, sent.seen):
                messages.success(request, _("Saved. Every roster of this game shows it now."))
                return redirect(_page_of(game, faction=asked.get("faction", ""), unit=asked.get("unit", "")))
        except InputError as error:
            problems = error.problems
        game.refresh_from_db()
    return _form_page(request, game, sent, asked, problems)


def _drafted(stored: Layers, sent: Sent) -> Layers:
    try:
        return stored.changed(sent.changes)
    except InputError as error:  # a table is full
        sent.faults |= {cell: (value, str(error)) for cell, value in sent.changes.items()}
        sent.changes = {}
        return stored


def _form_page(
    request: HttpRequest, game: Game, sent: Sent, asked: QueryDict, problems: tuple[str, ...]
) -> HttpResponse:
    stored, factions = operations.layers_of(game), current_rules(game).factions
    draft, query = _drafted(stored, sent), clean_line(asked.get("q", "")[: form.MAX_NAME_LENGTH])
    faction = asked.get("faction", "") if asked.get("faction") in factions else next(iter(factions))
    units = samples.units_by_heading(game, faction)
    key = _chosen(units, asked.get("unit", ""))
    card = _card(game, draft, sent, faction, key)
    return tool_page(
        request,
        "presentation",
        _("How %(game)s is shown") % {"game": game},
        game=game,
        form=PresentationForm(stored, draft, sent, query, names_near(card.get("unit"), units)),
        factions=factions,
        faction=faction,
        units=units,
        unit_key=key,
        query=query,
        problems=problems,
        clashes=_told(operations.clashes_in(stored, sent.changes, sent.seen)),
        has_edits=stored.edits != NOTHING_SAID,
        is_unsaved=bool(sent.changes or sent.faults),
        bundled_unfitting=[(labels.FIELDS[field], name) for field, name in unfitting(stored.bundled, stored.names)],
        **card,
    )


def _chosen(units: Mapping[str, list[ForceUnit]], wanted: str) -> str:
    listed = [unit for own in units.values() for unit in own]
    keys = [unit.key for unit in sorted(listed, key=lambda unit: not unit.is_unit)]
    return wanted if wanted in keys else next(iter(keys), "")


def _told(clashes: Mapping[Cell, str]) -> list[str]:
    told = []
    for (field, name), value in clashes.items():
        theirs = labels.in_words(field, value) or (_("no") if field == LEADERS else _("as usual"))
        told.append(" ".join(filter(None, [str(labels.FIELDS[field]), name and f"“{name}”"])) + f": {theirs}")
    return told


def _card(game: Game, draft: Layers, sent: Sent, faction: str, key: str) -> dict[str, Any]:
    faults = [f"{cell.name or labels.FIELDS[cell.field]}: {fault}" for cell, (_typed, fault) in sent.faults.items()]
    force = samples.sample_force(game, draft.edits, faction, key)
    if force is None:
        return {"faults": faults}
    unit, signed = force.units[0], samples.SampleRequest(faction, key, sent.changes).signed()
    address = f"{reverse('presentation-card', args=[game.pk])}?{urlencode({'sample': signed})}"
    return {
        "faults": faults,
        "unit": unit,
        "is_setting": force.is_setting(unit),
        "models": unit.figures if unit.is_unit else 0,
        "wounds": int(wounds_of(unit, force)),
        "card": address if len(signed) < _LONGEST_SAMPLE else "",
    }


def _live_card(request: HttpRequest, game: Game, sent: Sent, asked: QueryDict) -> HttpResponse:
    faction = asked.get("faction", "")
    if faction not in current_rules(game).factions:
        raise Http404
    card = _card(game, _drafted(operations.layers_of(game), sent), sent, faction, asked.get("unit", ""))
    return JsonResponse({"html": render_to_string("admin/catalog/presentation_card.html", card, request)})


def export(request: HttpRequest, pk: int) -> HttpResponse:
    game = community_game(request, pk)
    return transfers.download(operations.exported(game).encode(), f"{game.slug}-presentation", "yaml")


def import_file(request: HttpRequest, pk: int) -> HttpResponse:
    game, title = community_game(request, pk), _("Import a presentation")

    def take(data: bytes) -> HttpResponse:
        file = read_presentation(data)
        if file.system != game.system_id:
            message = _("The field system names %(other)s, and the id of %(game)s is %(system)s.")
            raise InputError(message % {"other": file.system, "game": game, "system": game.system_id})
        plan = operations.plan_replacing(game, file.presentation)
        if not is_confirmed(request, plan.changes):
            for field, name in list(unfitting(file.presentation, operations.layers_of(game).names))[:_WARNINGS]:
                messages.warning(request, passed_over(field, name))
            return transfers.ask(request, title, plan.changes, data, game=game)
        plan.apply()
        messages.success(request, _("Imported. Every roster of this game shows it now."))
        return redirect(_page_of(game))

    lead = _("A .yaml file from “Export”. It takes the place of all that editors have changed here.")
    return transfers.upload_page(request, title, lead, game, take)


def reset(request: HttpRequest, pk: int) -> HttpResponse:
    game = community_game(request, pk)
    plan = operations.plan_replacing(game, NOTHING_SAID)
    if not is_confirmed(request, plan.changes):
        lead = _("This drops all that editors have changed, and leaves what is bundled or guessed.")
        return confirm_page(request, _("Reset the presentation"), plan.changes, game=game, lead=lead, button=_("Reset"))
    try:
        plan.apply()
        messages.success(request, _("The presentation is reset."))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(_page_of(game))
