"""A participant goes in; what Play needs to report its battle with no connection comes out, as JSON."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language, gettext

from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Participant, State
from armybuilder.rosters.access import Keeper
from catalog.rules.names import alphabetical


def place_of(host: Host, own: Participant, keeper: Keeper) -> dict[str, Any]:
    """`scripts/types/reports.d.ts` has its shape."""
    at = timezone.now()

    def rival(other: Participant) -> dict[str, str]:
        return {"id": other.public_id, "name": str(other), "token": host.page_of(other, keeper).strip("/")}

    battles = battles_in_rounds(own)
    pairings = [
        {**_pairing(battle, side.participant), "other": rival(side.participant)}
        for battle in battles
        if _awaits(battle, own)
        for side in battle.all_sides
        if side.participant and side.participant != own
    ]
    return {
        "address": f"{host.path}from-play/{own.public_id}/",
        "path": host.path,
        "title": host.title,
        "at": _for_a_script(at),
        "language": get_language(),
        "mostSides": host.most_sides,
        "takesUnpaired": host.takes_unpaired_battles and not own.has_dropped,
        "pairings": pairings,
        "others": list(map(rival, _others(host, own))),
        "known": [battle.public_id for battle in battles],
    }


def battles_in_rounds(own: Participant) -> list[Battle]:
    battles = Battle.objects.with_sides().filter(sides__participant=own, is_bye=False).exclude(round=None)
    return list(battles.order_by("round__number"))


def _awaits(battle: Battle, own: Participant) -> bool:
    side = battle.side_of(own)
    return battle.is_open and bool(side and not side.claim)


def _pairing(battle: Battle, other: Participant) -> dict[str, Any]:
    assert battle.round
    blanks = {"number": battle.round.number, "name": other}
    return {
        "battle": battle.public_id,
        "round": battle.round.number,
        "label": gettext("Round %(number)s: %(name)s") % blanks,
        "pairedAt": _for_a_script(battle.played_at) if battle.state == State.PAIRED else None,
    }


def _others(host: Host, own: Participant) -> list[Participant]:
    """An event's players are not named to each other before play begins."""
    if own.has_dropped or not (host.takes_unpaired_battles or host.competition.rounds.exists()):
        return []
    others = host.competition.participants.playing().exclude(pk=own.pk)
    return sorted(others, key=lambda other: alphabetical(other.name))


def _for_a_script(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
