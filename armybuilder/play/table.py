"""What a game brings to the table besides its armies: the scenario, its scores, the status markers and the rolls."""

from typing import Any

from armybuilder.exchange.lists import ArmyList
from armybuilder.play.armies import Army
from armybuilder.play.rolls import Side, roll_table
from armybuilder.printing.plan import enemy_faction
from armybuilder.printing.subjects import roster_subject
from catalog.artwork.icons import icon_path
from catalog.rules.abilities import Reference
from catalog.rules.force import Force
from catalog.rules.names import fold
from catalog.rules.protocol import scenarios_in
from catalog.rules.terms import Scenario

# The scores that the page works out from the models still standing, and what it counts for each.
# A game is stored under these names and “Score”, so they stay English here. static/play/sentences.js translates them.
_STANDING = {"Points left": "points", "Units left": "units", "Models left": "models"}
# Every unit has a button for this, which the next turn clears, so it is not offered as a marker too.
_ACTIVATED = fold("Activated")


def scenario_of(army: ArmyList) -> Scenario | None:
    """The one whose mission sheet is in the roster's pack, if that has just one."""
    scenarios = roster_subject(army).scenarios or tuple(scenarios_in(army.rules).values())
    return scenarios[0] if len(scenarios) == 1 else None


def scores_of(force: Force, scenario: Scenario | None) -> list[dict[str, str]]:
    """The scenario's own come first, or else the game's. One that `counts` nothing is kept by the players."""
    counted = {fold(name): counts for name, counts in _STANDING.items()}
    own = (scenario and scenario.scores) or force.presentation.scores or ("Score",)
    scores = {fold(name): name for name in own}
    for name in ("Points left" if force.total else "Units left", "Models left"):
        scores.setdefault(fold(name), name)
    return [{"name": name, "counts": counted.get(key, "")} for key, name in scores.items()]


def status_markers(reference: Reference | None, scenario: Scenario | None) -> list[dict[str, str]]:
    in_play = ("", scenario.key if scenario else "")
    return [
        {"name": token.name, "icon": icon_path(token.icon)}
        for token in (reference.tokens if reference else ())
        if token.is_status and token.scenario in in_play and fold(token.name) != _ACTIVATED
    ]


def _side(army: Army) -> Side:
    return [(line.id, line.label, line.unit) for line in army.lines]


def rolls_between(source: ArmyList, mine: Army, theirs: Army | None = None) -> dict[str, Any] | None:
    """With no opponent's list of the same game, the other side is every unit of the game, as it comes."""
    if not (mine.rules and mine.rules.attacks):
        return None
    if theirs and theirs.force.checked and theirs.force.game == mine.force.game:
        others = {"theirs": _side(theirs)}
    else:
        others = {"game": [(unit.key, unit.name, unit) for unit in enemy_faction(roster_subject(source)).units]}
    return roll_table(mine.rules.attacks.roll, {"mine": _side(mine), **others})
