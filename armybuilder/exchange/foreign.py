"""What every roster from another builder is held to, whichever file it came in."""

from dataclasses import replace
from decimal import Decimal

from armybuilder.exchange import refusals as refuse
from catalog.rosterfile.units import ARMY_RULES, faction_called
from catalog.rules.errors import MAX_MODELS, MAX_RULE_LENGTH, InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.numbers import with_thousands
from catalog.rules.presentation import STYLES, Presentation
from catalog.rules.themes import THEMES, USUAL_THEME


def as_foreign(force: Force) -> Force:
    """A file cannot vouch for its own legality, choose styles, or name our pictures."""
    if any(unit.count < 1 or min(unit.figures, unit.wounds_each) < 0 for unit in force.units):
        raise InputError(refuse.BAD_COUNT())
    if max(force.models, sum(unit.count for unit in force.units if unit.is_unit)) > MAX_MODELS:
        raise InputError(refuse.TOO_MANY_MODELS(most=with_thousands(MAX_MODELS), number=with_thousands(force.models)))
    amounts = [force.total, force.limit, *(value for _, value in (*force.costs, *force.limits))]
    amounts += [value for unit in force.units for value in (unit.cost, *dict(unit.other_costs).values())]
    if any(value and not -12 < value.adjusted() < 18 for value in amounts):
        raise InputError(refuse.BAD_COST())
    units = tuple(map(_foreign_unit, force.units))
    theme = force.theme if force.theme in THEMES else USUAL_THEME
    style = force.presentation.style if force.presentation.style in STYLES else ""
    return replace(
        force,
        game="",
        faction=faction_called(force.faction.name),
        units=units,
        checked=False,
        has_house_rules=False,
        purse=None,
        theme=theme,
        presentation=Presentation(style=style),
    )


def _foreign_unit(unit: ForceUnit) -> ForceUnit:
    stats = [(profile.name, stat) for profile in (*unit.profiles, *unit.weapons) for stat in profile.stats]
    stats += [(badge.name, badge) for badge in unit.badges]
    texts = [(rule.name, text) for rule in unit.rules for text in (rule.text, rule.marked)]
    texts += [(name, text) for name, stat in stats for text in (stat.value, stat.marked)]
    for name, text in texts:
        if len(text) > MAX_RULE_LENGTH:
            raise InputError(refuse.LONG_RULE(most=Decimal(MAX_RULE_LENGTH), name=name[:60]))
    faction = faction_called(unit.faction.name)
    if not unit.is_unit and unit.name == ARMY_RULES:  # our JSON keeps only its English
        unit = replace(unit, name=ARMY_RULES)
    unit = replace(unit, sits_out=False, record=(), number=0)
    return replace(
        unit, faction=faction, picture="", token_mm=25, tracks=(), usual_cost=None, bought=None, house_mark=""
    )
