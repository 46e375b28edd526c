"""A pack's page, which its link leads to, and turning a pack on and off."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from armybuilder.hosting.rates import spend
from armybuilder.rosters import creating, operations
from armybuilder.rosters.access import army_of, keeper_of, own_roster
from armybuilder.rosters.edits import Edit
from armybuilder.rosters.models import Roster
from armybuilder.rosters.packs import moving_to, turning_off, turning_on, use_in, use_of
from armybuilder.rosters.tiles import tiles_of
from armybuilder.rosters.updates import compare_pack, newest_of_pack
from armybuilder.rosters.views.home import chosen_start
from catalog import packs
from catalog.house.factions import namesake
from catalog.house.reference_cards import cards_of_game
from catalog.models import Game, Revision
from catalog.pack_cards import as_in_its_game, pack_cautions
from catalog.pages.game_index import families, shortened
from catalog.pages.views import announce_opening
from catalog.playtests import playtest_revision
from catalog.registry import rules_of
from catalog.revisions import current_revision, current_rules, next_playtest
from catalog.rules.choices import choices_from_json
from catalog.rules.errors import InputError
from catalog.rules.force import Force
from catalog.rules.game_parts import Faction
from catalog.rules.protocol import Rules
from catalog.rules.starts import Start

_ROSTERS_SHOWN, _UNITS_A_PAGE, _MOST_STARTS_IN_VIEW = 12, 24, 8


def _pack(request: HttpRequest, slug: str) -> Game:
    if (pack := packs.pack_named(slug, request.user)) is None:
        raise Http404
    return pack


def _may_try_held_edits(request: HttpRequest, pack: Game) -> bool:
    return pack.hold_edits and packs.is_author(request.user, pack)


def _wanted_revision(request: HttpRequest, pack: Game) -> Revision:
    is_trial = "playtest" in request.POST and _may_try_held_edits(request, pack)
    revision = playtest_revision(pack) if is_trial else current_revision(pack)
    revision.game = pack
    return revision


@require_safe
def pack_page(request: HttpRequest, slug: str) -> HttpResponse:
    pack = _pack(request, slug)
    game, is_author = packs.game_named(pack.extends, request.user), packs.is_author(request.user, pack)
    is_trial = "playtest" in request.GET and is_author and pack.hold_edits
    revision = next_playtest(pack) if is_trial else current_revision(pack)
    rules, of_game = rules_of(revision), current_rules(game) if game else None
    if of_game:
        announce_opening(request, of_game)
    held, starts = _what_it_holds(request, rules), of_game.starts() if of_game else []
    rosters = keeper_of(request).rosters().filter(revision__game__slug=pack.extends, deleted_at=None)
    newest = list(rosters.order_by("-updated_at")[: _ROSTERS_SHOWN + 1])
    tiles = list(tiles_of(newest[:_ROSTERS_SHOWN]))
    tinted = [*starts, *held["shown"].units, *(tile.force for tile in tiles)]
    context = {
        "pack": pack,
        "rules": rules,
        "revision": revision,
        "of_game": of_game,
        "is_author": is_author,
        "is_trial": is_trial,
        "cautions": list(pack_cautions(rules)) if is_author else [],
        "tiles": [(tile, _has(tile.roster, revision, exactly=is_trial)) for tile in tiles],
        "has_more_rosters": len(newest) > _ROSTERS_SHOWN,
        "tints": [Faction(), *(each.faction for each in tinted)],
    }
    response = render(request, "rosters/pack.html", {**context, **held, **_ways_to_start(rules, starts)})
    response["X-Robots-Tag"] = "noindex"
    return response


def _what_it_holds(request: HttpRequest, rules: Rules) -> dict[str, Any]:
    assert rules.unit_list and rules.reference, "a pack is authored"
    page = Paginator(rules.unit_list.keys_of(""), _UNITS_A_PAGE).get_page(request.GET.get("page"))
    force = Force("", rules.slug, rules.title, "", rules.unit_list.as_they_come(list(page)), currency=rules.currency)
    return {
        "page": page,
        "shown": as_in_its_game(rules, force),
        "cards": cards_of_game(rules),
        "limits": rules.reference.roster_rules(),
    }


def _ways_to_start(rules: Rules, starts: list[Start]) -> dict[str, Any]:
    """Of a game's many factions, only those that the pack names are in view."""
    if len(starts) <= _MOST_STARTS_IN_VIEW:
        return {"first_starts": list(map(shortened, starts))}
    factions = {start.faction.key: start.faction for start in starts}
    named = [namesake(each, factions) for each in rules.factions.values()]
    first = [shortened(start) for start in starts if start.faction in named]
    return {"first_starts": first[:_MOST_STARTS_IN_VIEW], "families": families(starts)}


def _has(roster: Roster, revision: Revision, *, exactly: bool) -> bool:
    use = use_in(choices_from_json(roster.choices), revision.game.slug)
    return use is not None and (use.revision == revision.number or not exactly)


@require_POST
def start_with_pack(request: HttpRequest, slug: str) -> HttpResponse:
    pack = _pack(request, slug)
    if (game := packs.game_named(pack.extends, request.user)) is None:
        raise InputError(gettext("The game that this pack was made for is not open to you, so no roster was started."))
    choices = chosen_start(request, current_rules(game))
    spend(request, "create")
    choices = replace(choices, packs=(use_of(_wanted_revision(request, pack)),))
    roster = creating.create_roster(keeper=keeper_of(request), revision=current_revision(game), choices=choices)
    return redirect(roster)


def _editable(request: HttpRequest, roster_id: str) -> Roster:
    roster = own_roster(request, roster_id)
    if roster.revision is None:
        raise InputError(gettext("A roster from another builder cannot have packs. Rebuild it here first."))
    return roster


def _edited(request: HttpRequest, roster: Roster, edit: Edit) -> HttpResponse:
    try:
        messages.success(request, str(operations.edit_roster(roster, edit=edit)))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(roster)


@require_POST
def turn_on(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = _editable(request, roster_id)
    if pack := packs.pack_named(packs.slug_in(request.POST.get("link", "")), request.user):
        return _edited(request, roster, turning_on(_wanted_revision(request, pack)))
    messages.error(request, gettext("No pack is open at that link. Check it, or ask the pack’s author for it again."))
    return redirect(roster)


@require_POST
def turn_off(request: HttpRequest, roster_id: str, slug: str) -> HttpResponse:
    return _edited(request, _editable(request, roster_id), turning_off(slug))


def change_revision(request: HttpRequest, roster_id: str, slug: str, number: int) -> HttpResponse:
    """Shows what the pack's newest revision, or the one to go back to, would change; a post accepts it."""
    roster = _editable(request, roster_id)
    use, now = use_in(choices_from_json(roster.choices), slug), roster.pack_revisions().get(slug)
    if use is None or now is None:
        messages.error(request, gettext("This roster no longer has that pack. Nothing was changed."))
        return redirect(roster)
    on_offer = (now, newest_of_pack(roster, use), packs.earlier_for(roster.owner, use))
    revision = next((each for each in on_offer if each and each.number == number), None)
    if revision is None:
        messages.error(request, gettext("The pack has changed again since that page was shown. Nothing was changed."))
        return redirect(roster)
    if request.method == "POST":
        return _edited(request, roster, moving_to(revision))
    if revision == now:
        return redirect(roster)
    force = army_of(roster).force
    context = {"roster": roster, "force": force, "update": compare_pack(roster, revision), "tints": [force.faction]}
    return render(request, "rosters/update.html", {**context, "current": now})
