"""The parts that a host's own page is made of. That page links `site/battles.css`."""

from dataclasses import replace
from typing import Any

from django import template
from django.db.models import Count, Max

from armybuilder.battles import cards
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import State, System
from armybuilder.battles.pairing import MOST_TO_LOOK_AHEAD
from armybuilder.battles.reporting import unconfirmed_in_rounds
from armybuilder.battles.rounds import latest_round
from armybuilder.hosting.times import ago
from armybuilder.rosters.access import keeper_of
from catalog.rules.names import alphabetical

register = template.Library()
register.filter(ago)
_MOST_DISPUTES = 10


@register.inclusion_tag("battles/parts/own_games.html", takes_context=True)
def own_games(context: template.RequestContext, host: Host) -> dict[str, Any]:
    """The visitor's table, the battles that want something of them, and the way to report another."""
    keeper = keeper_of(context["request"])
    kept = list(host.competition.participants.kept_by(keeper))
    if not kept:
        return {}
    latest = latest_round(host.competition)
    own = cards.own_cards(host, keeper, kept, latest)
    is_playing = any(not each.has_dropped for each in kept)
    has_a_place = any(card.battle.round == latest for card in own)
    is_at_a_table = any(card.battle.state == State.PAIRED for card in own)
    return {
        "host": host,
        "cards": own,
        "keeps_several": len(kept) > 1,
        "unseated_in": latest if is_playing and not has_a_place else None,
        "awaits_a_round": is_playing and not host.takes_unpaired_battles and not is_at_a_table,
        "may_report": is_playing and host.takes_unpaired_battles,
    }


@register.inclusion_tag("battles/parts/dropping.html", takes_context=True)
def dropping_out(context: template.RequestContext, host: Host) -> dict[str, Any]:
    """The visitor's way out of the rounds, and back in. It shows once there are rounds."""
    kept = host.competition.participants.kept_by(keeper_of(context["request"]))
    return {"host": host, "kept": kept if host.competition.rounds.exists() else []}


@register.inclusion_tag("battles/parts/organiser.html", takes_context=True)
def organiser_panel(context: template.RequestContext, host: Host) -> dict[str, Any]:
    """Disputes, the next round, drops and scoring. Others are shown nothing."""
    keeper, competition = keeper_of(context["request"]), host.competition
    if not host.is_run_by(keeper):
        return {}
    latest, disputed = latest_round(competition), competition.battles.filter(state=State.DISPUTED)
    states = list(latest.battles.filter(is_bye=False).values_list("state", flat=True)) if latest else []
    everybody = sorted(competition.participants.exclude(name=""), key=lambda each: alphabetical(each.name))
    playing = [each for each in everybody if not each.has_dropped]
    is_a_small_field = len(playing) <= MOST_TO_LOOK_AHEAD
    return {
        "host": host,
        "disputes": cards.cards_of(host, disputed.with_sides().order_by("pk")[:_MOST_DISPUTES], keeper),
        "latest": latest,
        "tables": len(states),
        "results": sum(state not in (State.PAIRED, State.DISPUTED) for state in states),
        "unconfirmed": unconfirmed_in_rounds(competition).aggregate(count=Count("pk"), latest=Max("changed_at")),
        "number": latest.number + 1 if latest else 1,
        "systems": System.choices,
        "system": latest.system if latest else System.SWISS,
        "looks_ahead": latest and latest.number > 1 and latest.system == System.SWISS and is_a_small_field,
        "playing": playing,
        "dropped": [each for each in everybody if each.has_dropped],
        "unseated": competition.participants.playing().exclude(sides__battle__round=latest).count() if latest else 0,
    }


@register.inclusion_tag("battles/parts/leaders.html", takes_context=True)
def standings(context: template.RequestContext, host: Host, most: int = 10) -> dict[str, Any]:
    """The top of the table, and the visitor's own rows, with the first tie-break alone."""
    rows = cards.table_of(host, keeper_of(context["request"]))
    shown = [replace(row, tie_breaks=row.tie_breaks[:1]) for n, row in enumerate(rows) if n < most or row.is_own]
    return {
        "host": host,
        "rows": shown,
        "tie_breaks": cards.tie_breaks_of(host)[:1],
        "is_provisional": any(row.standing.is_provisional for row in shown),
        "latest": latest_round(host.competition),
    }


@register.inclusion_tag("battles/parts/recent.html", takes_context=True)
def recent_battles(context: template.RequestContext, host: Host, most: int = 5) -> dict[str, Any]:
    battles = host.competition.battles.fought().with_sides()[:most]
    return {"host": host, "cards": cards.cards_of(host, battles, keeper_of(context["request"]))}
