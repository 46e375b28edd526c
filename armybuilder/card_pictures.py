"""Real printed cards as pictures, for the home page and a unit's page. No page waits for them."""

import threading
from collections.abc import Sequence
from io import BytesIO
from itertools import zip_longest

from cachetools import LRUCache, cached
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from PIL import Image

from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import TooManyRequests, spend
from armybuilder.printing import output
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.pages.faction_units import unit_of
from catalog.pages.views import announce_opening, visible_game
from catalog.revisions import current_revision, current_rules
from catalog.rules.abilities import UnitList
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.protocol import Rules

_UNIT_WIDTH, _HAND_WIDTH = 680, 420
_IN_A_HAND = 3
_FEW_RULES = 2  # which leave room for a card's picture
_LOOKED_AT = 12


def unit_card(request: HttpRequest, slug: str, key: str, faction: str = "") -> HttpResponse:
    game = visible_game(request, slug)
    rules = current_rules(game)
    announce_opening(request, rules)
    unit = unit_of(current_revision(game), faction, key)
    if unit is None:
        raise Http404
    return _picture(request, rules, [unit], _UNIT_WIDTH)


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


def _picture(request: HttpRequest, rules: Rules, units: Sequence[ForceUnit], width: int) -> HttpResponse:
    try:
        jobs = [_job(rules, unit) for unit in units]
        if not all(map(output.is_cached, jobs)):
            spend(request, "card")
        response = HttpResponse(_side_by_side(jobs, width), content_type="image/webp")
    except (InputError, TooManyRequests, Unavailable):
        context = {"units": units, "game": rules}
        response = render(request, "catalog/card_backs.svg", context, content_type="image/svg+xml")
        add_never_cache_headers(response)
        return response
    patch_cache_control(response, private=True, max_age=24 * 3600)
    return response


def _job(rules: Rules, unit: ForceUnit) -> Job:
    force = Force(
        unit.name,
        rules.slug,
        rules.title,
        str(rules.revision),
        (unit,),
        faction=unit.faction,
        currency=rules.currency,
        datasheets=rules.has_datasheets,
        theme=rules.theme,
    )
    return plan("cards", Subject((force,), rules.ruleset, is_deck=True), Options(size="poker", print_shop=True))


@cached(LRUCache(4 * 2**20, len), key=lambda jobs, width: (*map(output.job_key, jobs), width), lock=threading.Lock())
def _side_by_side(jobs: Sequence[Job], width: int) -> bytes:
    cards = [Image.open(BytesIO(output.picture_of(output.pdf_of(job), 0, width))) for job in jobs]
    row, out = Image.new("RGB", (cards[0].width * len(cards), cards[0].height)), BytesIO()
    for place, card in enumerate(cards):
        row.paste(card, (place * cards[0].width, 0))
    row.save(out, "WEBP", quality=82)
    return out.getvalue()
