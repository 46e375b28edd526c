"""A player's events, and an event's own page: for its organiser, its entrants and whoever has its link."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.battles.inviting import invitation_to
from armybuilder.battles.models import Participant
from armybuilder.events import access, operations, players, terms
from armybuilder.events.catching_up import catch_up
from armybuilder.events.downloads import are_too_long_in_full, volumes_of
from armybuilder.events.host import EventHost
from armybuilder.events.models import Candidate, Entry, Event
from armybuilder.events.pack_links import link_of
from armybuilder.rosters.access import army_of, keeper_of
from armybuilder.rosters.tiles import tiles_of
from catalog.pages.game_index import families
from catalog.rules.game_parts import Faction
from catalog.rules.names import alphabetical

_EVENTS_A_PAGE, _ROSTERS_A_PAGE = 20, 8
_MOST_STARTS_IN_VIEW = 8


def mine(request: HttpRequest) -> HttpResponse:
    keeper = keeper_of(request)
    entered = Participant.objects.kept_by(keeper)
    begun = Candidate.objects.current().filter(roster__in=keeper.rosters().filter(deleted_at=None))
    own = Q(organiser=request.user.pk or 0) | Q(competition__in=entered.values("competition"))
    own |= Q(pk__in=begun.values("event"))
    counted = Entry.objects.filter(event=OuterRef("pk")).values("event").annotate(count=Count("pk")).values("count")
    player = entered.filter(competition=OuterRef("competition")).values("name")[:1]
    events = access.events().filter(own).annotate(players=Subquery(counted), player=Subquery(player))
    page = Paginator(events.order_by("-deadline", "pk"), _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "events/mine.html", {"page": page})


@access.for_link_holders
def event_page(request: HttpRequest, event: Event) -> HttpResponse:
    catch_up(event)
    is_organiser, entry = access.is_organiser(request, event), access.own_entry(request, event)
    context: dict[str, Any] = {"event": event, "is_organiser": is_organiser, "entry": entry, "tints": []}
    own, playing = players.player_of(event, keeper_of(request)), event.participants.playing().count()
    context.update(count=event.entries.count(), own=own, playing=playing)
    if event.competition.rounds.exists():
        context["host"] = EventHost(event)
    context["packs"] = [(use, link_of(use) if use.slug in event.open_packs else "") for use in event.pack_uses]
    if is_organiser:
        listless = event.participants.playing().exclude(pk__in=event.entries.values("participant"))
        context["without_lists"] = sorted(listless, key=lambda each: alphabetical(each.name))
        context.update(invitation_to(request, event.get_absolute_url()))
    if entry:
        operations.bring_up_to_date(entry)
        roster = keeper_of(request).rosters().filter(pk=entry.roster_id or 0, deleted_at=None).first()
        context.update(roster=roster, has_changed=roster and terms.digest_of(roster) != entry.roster_digest)
    if is_organiser or event.is_published:
        context.update(_table(event))
    if event.is_open and (own or playing < event.most_players):
        ways = _ways_to_enter(request, event)
        context.update(ways, can_enter=True, tints=[*context["tints"], *ways["tints"]])
    return render(request, "events/event.html", context)


def _table(event: Event) -> dict[str, Any]:
    entries = operations.entries_as_they_are(event)
    rows = [(entry, Faction(colour=entry.outcome["colour"])) for entry in entries]
    verdicts = Counter(entry.outcome["legal"] for entry in entries)
    return {
        "rows": rows,
        "waiting": sum(entry.is_behind for entry in entries),
        "illegal": verdicts[False],
        "with_house_rules": sum(bool(entry.outcome.get("has_house_rules")) for entry in entries),
        "volumes": volumes_of(entries),
        "are_brief": are_too_long_in_full(entries),
        "tints": [f for _, f in rows],
    }


def _ways_to_enter(request: HttpRequest, event: Event) -> dict[str, Any]:
    game, starts = event.revision.game, terms.starts_for(event)
    fitting = Q(revision__game=game) | Q(revision=None) if game.system_id else Q(revision__game=game)
    rosters = keeper_of(request).rosters().filter(fitting, deleted_at=None).order_by("-updated_at")
    page = Paginator(rosters, _ROSTERS_A_PAGE).get_page(request.GET.get("page"))
    tiles = list(tiles_of(each for each in page if each.revision or army_of(each).system_id == game.system_id))
    are_many = len(starts) > _MOST_STARTS_IN_VIEW
    return {
        "page": page,
        "tiles": tiles,
        "are_many": are_many,
        "families": families(starts) if are_many else [("", starts)],
        "tints": [*(start.faction for start in starts), *(tile.force.faction for tile in tiles)],
    }
