"""What a stored roster keeps of its Force, so that My rosters can show and find it without pricing it."""

from typing import Any

from armybuilder.rosters.models import Roster
from catalog.registry import rules_of
from catalog.rules.force import Force
from catalog.rules.messages import with_codes
from catalog.text import clean_line


def outcome_of(roster: Roster, force: Force) -> dict[str, Any]:
    shown = with_codes({"size": force.size, "legal": force.legal, "verdict": force.verdict}, "size", "verdict")
    if force.has_house_rules:
        shown["has_house_rules"] = True
    return {**shown, "is_empty": not any(unit.is_unit for unit in force.units), "version": roster.version}


def keep_outcome(roster: Roster, force: Force) -> None:
    """Where checking a roster means opening a faction, which is too slow for a list of rosters."""
    if (
        roster.revision
        and rules_of(roster.revision).opens_by_faction
        and (now := outcome_of(roster, force)) != roster.outcome
    ):
        Roster.objects.filter(pk=roster.pk, version=roster.version).update(outcome=now)
        roster.outcome = now


def search_text_of(force: Force) -> str:
    words = [force.title, force.game_title, force.faction.name, force.mission, force.notes]
    return clean_line(" ".join(words)).casefold()
