"""The panel in which Play reports a battle. Play itself knows nothing of battles."""

from collections.abc import Sequence
from typing import Any

from django import template

from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Participant, Result
from armybuilder.battles.places import place_of
from armybuilder.battles.signals import asking_where_it_fights
from armybuilder.rosters.access import keeper_of
from armybuilder.rosters.models import Roster
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_POINTS

register = template.Library()


@register.inclusion_tag("play/report.html", takes_context=True)
def report_panel(
    context: template.Context, roster: Roster | None, fights: Sequence[tuple[Host, Participant]]
) -> dict[str, Any]:
    """For the keeper of a participant alone. `fights` are those of a list that is no roster."""
    answers: list[tuple[Any, Any]] = asking_where_it_fights.send(Roster, roster=roster) if roster else []
    found: list[tuple[Host, Participant]] = [*fights, *(each for _receiver, answer in answers for each in answer or ())]
    keeper = keeper_of(context["request"]) if found else None
    return {
        "places": [place_of(host, own, keeper) for host, own in found if keeper and own.keeper == keeper],
        "results": Result.choices,
        "longest_name": MAX_NAME_LENGTH,
        "most_score": str(MAX_POINTS),
    }
