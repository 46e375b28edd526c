"""Real printed cards as pictures, for the home page, a unit's page and a presentation's. No page waits for them."""

import threading
from collections.abc import Sequence
from io import BytesIO
from itertools import zip_longest

from cachetools import LRUCache, cached
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, get_conditional_response, patch_cache_control, set_response_etag
from PIL import Image

from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import TooManyRequests, spend
from armybuilder.printing import output
from armybuilder.printing.languages import in_language_asked
from armybuilder.printing.paper.job import CARDS_MM, Job, Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.admin.presentations import community_game
from catalog.datasets.presenting import presentation_of
from catalog.pack_cards import as_in_its_game
from catalog.pages.faction_units import unit_of
from catalog.pages.views import announce_opening, visible_game
from catalog.presentations.operations import layers_of
from catalog.presentations.samples import lone_force, sample_force, sample_request
from catalog.revisions import current_revision, current_rules
from catalog.rules.abilities import UnitList
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.protocol import Rules

_UNIT_WIDTH, _HAND_WIDTH = 680, 420
_IN_A_HAND = 3
_FEW_RULES = 2  # which leave room for a card's picture
_LOOKED_AT = 12
_SAMPLE_SIZE, _SAMPLE_WIDTH, _SAMPLE_CARDS = "index", 1000, 4


@in_language_asked
def unit_card(request: HttpRequest, slug: str, key: str, faction: str = "") -> HttpResponse:
    game = visible_game(request, slug)
    rules = current_rules(game)
    announce_opening(request, rules)
    unit = unit_of(current_revision(game), faction, key)
    if unit is None:
        raise Http404
    return _picture(request, rules, [unit], _UNIT_WIDTH, presentation_of(current_revision(game)))


def presentation_card(request: HttpRequest, pk: int) -> HttpResponse:
    """For an editor: the cards of one unit, under changes to its game's presentation that may not be saved yet."""
    game = community_game(request, pk)
    spend(request, "preview")
    try:
        asked = sample_request(request.GET.get("sample", ""))
    except BadSignature:
        raise Http404 from None
    force = sample_force(game, layers_of(game).changed(asked.changes).edits, asked.faction, asked.unit)
    if force is None:
        raise Http404
    # A datasheet is a whole page, too small to read here.
    size = force.presentation.card_size if force.presentation.card_size in CARDS_MM else _SAMPLE_SIZE
    pdf = output.pdf_of(plan("cards", Subject((force,), is_deck=True), Options(size=size, print_shop=True)))
    pages = range(min(output.page_count(pdf), _SAMPLE_CARDS))
    cards = [Image.open(BytesIO(output.picture_of(pdf, page, _SAMPLE_WIDTH))) for page in pages]
    response = HttpResponse(_joined(cards, is_column=True), content_type="image/webp")
    add_never_cache_headers(response)
    return response


@in_language_asked
def hand_of_cards(request: HttpRequest, slug: str) -> HttpResponse:
    """Three cards side by side in one picture, which the home page fans out."""
    rules = current_rules(visible_game(request, slug))
    if not (rules.unit_list and rules.unit_list.keys_of("")):
        raise Http404
    return _picture(request, rules, _hand(rules.unit_list, list(rules.factions)), _HAND_WIDTH)


def _hand(listed: UnitList, factions: Sequence[str]) -> list[ForceUnit]:
    """From each faction in turn, the dearest of its simpler units."""
    decks = [listed.as_they_come(listed.keys_of(key)[:_LOOKED_AT]) for key in ["", *factions][:4]]
    ranked = [sorted(deck, key=lambda unit: (len(unit.rules) > _FEW_RULES, -(unit.cost or 0))) for deck in decks]
    in_turn = [unit for units in zip_longest(*ranked[1:]) for unit in units if unit] or ranked[0]
    return (in_turn * _IN_A_HAND)[:_IN_A_HAND]


def _picture(
    request: HttpRequest,
    rules: Rules,
    units: Sequence[ForceUnit],
    width: int,
    presentation: Presentation = NOTHING_SAID,
) -> HttpResponse:
    try:
        jobs = [_job(rules, unit, presentation) for unit in units]
        if not all(map(output.is_cached, jobs)):
            spend(request, "card")
        response = HttpResponse(_side_by_side(jobs, width), content_type="image/webp")
    except (InputError, TooManyRequests, Unavailable):
        context = {"units": units, "game": rules}
        response = render(request, "catalog/card_backs.svg", context, content_type="image/svg+xml")
        add_never_cache_headers(response)
        return response
    # Only an address that names its language gives the same picture once the visitor has switched to another.
    if presentation == NOTHING_SAID and request.GET.get("language"):
        patch_cache_control(response, private=True, max_age=24 * 3600)
        return response
    # A presentation can change at any moment, under the same address.
    patch_cache_control(response, private=True, no_cache=True)
    set_response_etag(response)
    return get_conditional_response(request, etag=response["ETag"], response=response) or response


def _job(rules: Rules, unit: ForceUnit, presentation: Presentation) -> Job:
    force = as_in_its_game(rules, lone_force(rules, unit, presentation))
    without_glossary = Options(size="poker", print_shop=True, only=(unit.name,))
    return plan("cards", Subject((force,), rules.ruleset, is_deck=True), without_glossary)


@cached(LRUCache(4 * 2**20, len), key=lambda jobs, width: (*map(output.job_key, jobs), width), lock=threading.Lock())
def _side_by_side(jobs: Sequence[Job], width: int) -> bytes:
    return _joined([Image.open(BytesIO(output.picture_of(output.pdf_of(job), 0, width))) for job in jobs])


def _joined(cards: Sequence[Image.Image], *, is_column: bool = False) -> bytes:
    (width, height), out = cards[0].size, BytesIO()
    whole = Image.new("RGB", (width, height * len(cards)) if is_column else (width * len(cards), height))
    for place, card in enumerate(cards):
        whole.paste(card, (0, place * height) if is_column else (place * width, 0))
    whole.save(out, "WEBP", quality=82)
    return out.getvalue()
