"""A team's line goes in; out come the players with names of their own that it holds, such as hired stars."""

from dataclasses import replace

from catalog.rules.figures import figure_names, member_names
from catalog.rules.force import Force, ForceUnit
from catalog.rules.presentation import TEAM


def named_players(unit: ForceUnit, force: Force) -> list[str]:
    """None unless each has a stat line, and no other figure is of that name."""
    if force.presentation.style != TEAM or not unit.is_unit:
        return []
    names, lines = figure_names(unit), {line.name for line in unit.profiles}
    are_named = unit.name not in names and len(set(names)) == len(names) and lines.issuperset(names)
    return names if are_named else []


def titled_by_players(unit: ForceUnit, force: Force) -> ForceUnit:
    """The line's own name is then only that of the list that they were picked from."""
    if not named_players(unit, force):
        return unit
    return replace(unit, name=", ".join(pick.name for pick in unit.picks if member_names([pick])))
