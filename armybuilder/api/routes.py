"""Version 1 of the API. It only reads, needs no key, and calls the same functions as the pages."""

import json
from dataclasses import fields
from typing import Any, Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from ninja import Field, NinjaAPI, Query, Schema
from ninja.errors import ValidationError
from ninja.openapi.docs import DocsBase

from armybuilder.api import schemas
from armybuilder.exchange import exports
from armybuilder.exchange.headers import choices_from_names
from armybuilder.exchange.json_list import full_report, report
from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.hosting.errors import explain
from armybuilder.hosting.languages import language_called
from armybuilder.hosting.middleware import Unavailable, refusal
from armybuilder.hosting.rates import TooManyRequests, spend
from armybuilder.printing.output import pdf_of, zip_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import enemy_faction, plan, plan_pictures
from armybuilder.printing.print_options import PARTS
from armybuilder.printing.subjects import roster_subject
from armybuilder.rosters.access import army_of, shared_roster
from armybuilder.rosters.updates import pending_update
from armybuilder.rosters.views.reading import download
from catalog.models import Game, Revision
from catalog.registry import exchange_of, rules_of
from catalog.revisions import current_revision, current_rules, with_current
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError
from catalog.rules.numbers import as_json
from catalog.rules.protocol import scenarios_in
from catalog.rules.themes import THEMES

_REFUSALS = dict.fromkeys((400, 404, 429), schemas.Problem)
_LIST_BODY = {
    "requestBody": {
        "required": True,
        "description": "The list itself (text, JSON, .ros or .rosz), or a form upload named `file`.",
        "content": {
            "text/plain": {"schema": {"type": "string"}},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
}


class LocalDocs(DocsBase):
    """A page made from the OpenAPI description, with no script, so the content policy holds there too."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        description = json.loads(json.dumps(api.get_openapi_schema()).replace('"$ref"', '"ref"'))
        context = {"api": description, "root": request.build_absolute_uri("/api/v1/")}
        return render(request, "api/docs.html", {**context, "game": Game.objects.public().first()})


def _within_rate(request: HttpRequest) -> bool:
    spend(request, "api")
    return True


api = NinjaAPI(title="Army Builder API", version="1", urls_namespace="api", docs=LocalDocs(), auth=_within_rate)


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, ValidationError):
        error = InputError(*(f"The parameter {fault['loc'][-1]}: {fault['msg']}." for fault in error.errors))
    return refusal(request, error) or explain(request, 404, "There is no such game or shared roster.")


for _error in (InputError, Unavailable, TooManyRequests, ValidationError, Http404):
    api.add_exception_handler(_error, _refuse)


def _revision(slug: str) -> Revision:
    return current_revision(get_object_or_404(with_current(Game.objects.open_by_link()), slug=slug, extends=""))


def _speak(language: str) -> None:
    """For the rest of this request."""
    if language:
        translation.activate(language_called(language))


def _posted_list(request: HttpRequest, *, rebuild: bool, game: str, lenient: bool) -> ArmyList:
    return read_list(_posted_bytes(request), game, rebuild=rebuild, lenient=lenient)


def _posted_bytes(request: HttpRequest) -> bytes:
    if request.content_type != "multipart/form-data":
        return request.body
    if "file" not in request.FILES:
        raise InputError("Send the list as the request's body, or as a form upload named “file”.")
    return bytes(request.FILES.getlist("file")[0].read(MAX_UPLOAD_BYTES + 1))


@api.get("games", response={200: list[schemas.Game], **_REFUSALS}, summary="List the games")
def games(request: HttpRequest) -> list[schemas.Game]:
    return [schemas.game_of(current_rules(game)) for game in with_current(Game.objects.public())]


@api.get("games/{slug}", response={200: schemas.Game, **_REFUSALS}, summary="Read one game")
def game(request: HttpRequest, slug: str) -> schemas.Game:
    return schemas.game_of(rules_of(_revision(slug)))


@api.get("games/{slug}/units", response={200: list[schemas.CatalogUnit], **_REFUSALS}, summary="List a game's units")
def units(request: HttpRequest, slug: str, faction: str = "") -> list[schemas.CatalogUnit]:
    """Each with its default options. Picks for the whole roster come last, with no figures.

    `faction` is a faction's key or name. A community game needs one.
    """
    revision = _revision(slug)
    rules = rules_of(revision)
    choices = choices_from_names(rules, {"faction": faction})
    if (listed := rules.unit_list) is None:
        deck = exchange_of(revision).deck(choices)
        return [
            schemas.CatalogUnit(**dict(schemas.unit_of(unit)), least_cost=as_json(unit.least_cost), groups=[])
            for unit in deck.units
            if unit.is_unit
        ]
    of_others = set(listed.keys_of("")) - set(listed.keys_of(choices.faction))
    return [
        schemas.CatalogUnit(**dict(schemas.unit_of(unit)), groups=schemas.groups_of(listed.by_key[unit.key], rules))
        for unit in listed.as_they_come([key for key in listed.by_key if key not in of_others])
    ]


@api.get("games/{slug}/scenarios", response={200: list[schemas.Scenario], **_REFUSALS}, summary="List its scenarios")
def scenarios(request: HttpRequest, slug: str) -> list[schemas.Scenario]:
    rules = rules_of(_revision(slug))
    return [schemas.scenario_of(scenario, rules) for scenario in scenarios_in(rules).values()]


@api.post("validate", response={200: schemas.FullReport, **_REFUSALS}, summary="Check a list", openapi_extra=_LIST_BODY)
def validate(
    request: HttpRequest, rebuild: bool = False, game: str = "", lenient: bool = False, language: str = ""
) -> dict[str, Any]:
    """An illegal list is still a 200: read `legal` and `findings`.

    `rebuild` takes only the choices from another builder's roster, and prices and checks them by its loaded game.
    `game` is the slug of the game that a text is for, if several fit.
    `lenient` passes over a line that cannot be settled, and says so in `remarks`.
    `language`, such as `de`, is that of the findings and remarks.
    """
    _speak(language)
    army = _posted_list(request, rebuild=rebuild, game=game, lenient=lenient)
    return full_report(army.force, army.remarks, army.choices)


class PrintQuery(Schema):
    kind: Literal["pack", "cards", "reference-cards", "roster", "summary", "mission", "reference", "tokens", "odds"] = (
        "pack"
    )
    paper: Literal["a4", "letter"] = "a4"
    size: Literal["", "poker", "tarot", "index", "sheet"] = ""
    against: str = ""
    each: bool = False
    ink_saver: bool = False
    backs: bool = False
    print_shop: bool = False
    theme: str = Field("", description=f"{', '.join(THEMES)}; the game's own by default.")
    only: list[str] = Field([], description="Just this unit's cards. May be repeated.")
    parts: list[str] = Field([], description=f"Of a pack, with commas between: {','.join(PARTS)}.")
    blanks: int = Field(0, description="Blank cards to add.")
    wounds: str = Field("", description="The column of a datasheet that gives boxes to tick.")
    png: bool = Field(False, description="With `kind=cards`: a zip with a picture of each card, in place of the PDF.")
    both_sides: bool = Field(False, description="Adds the other player's set force. A pack always has it.")
    rebuild: bool = False
    joined: bool = Field(False, description="One datasheet for a unit and its leaders.")
    unit_tokens: bool = Field(False, description="One token for each unit, not for each model.")
    game: str = Field("", description="The slug of the game that a text is for, if several fit.")
    lenient: bool = Field(False, description="Passes over a line that cannot be settled. `validate` says which.")
    language: str = Field("", description="Of the labels, such as `de`; English by default.")


_PDF = {"responses": {200: {"description": "The PDF", "content": {"application/pdf": {}, "application/zip": {}}}}}


@api.post(
    "print",
    response={200: None, **_REFUSALS, 503: schemas.Problem},
    summary="Print a list",
    openapi_extra={**_LIST_BODY, **_PDF},
)
def print_list(request: HttpRequest, query: Query[PrintQuery]) -> HttpResponse:
    """Answers with a PDF. `against` names the enemy faction of the odds table."""
    _speak(query.language)
    spend(request, "print")
    subject = roster_subject(_posted_list(request, rebuild=query.rebuild, game=query.game, lenient=query.lenient))
    enemy = enemy_faction(subject, query.against) if query.against else None
    options = Options(**query.dict(include={field.name for field in fields(Options)}))
    if query.both_sides and query.kind != "pack":
        subject = subject.for_both_sides()
    if query.png:
        if query.kind != "cards":
            raise InputError("Only cards come as pictures: add kind=cards.")
        job = plan_pictures(subject, options)
        return download(zip_of(job), "application/zip", exports.file_name(job.title, ".zip"))
    job = plan(query.kind, subject, options, enemy)
    return download(pdf_of(job), "application/pdf", exports.file_name(job.title, ".pdf"))


@api.get("shared/{token}", response={200: schemas.SharedRoster, **_REFUSALS}, summary="Read a shared roster")
def shared(request: HttpRequest, token: str) -> dict[str, Any]:
    """`token` is the last part of the roster's link."""
    roster = shared_roster(token)
    is_outdated, army = bool(pending_update(roster)), army_of(roster)
    return {
        **report(army.force, army.choices),
        "revision": army.force.revision,
        "newer_data_exists": is_outdated,
        "units": [schemas.unit_of(unit) for unit in army.force.units],
        "text": exports.as_text(army) if army.revision else None,
    }
