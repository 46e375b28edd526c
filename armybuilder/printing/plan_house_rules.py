"""What printouts say of a roster's house rules."""

from django.utils.translation import gettext

from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import changes_in, price_change


def house_rules_of(force: Force) -> tuple[Rule, ...]:
    """An entry for each different unit that has any."""
    return tuple(dict.fromkeys(_entry(unit, force.currency) for unit in force.units if unit.house_mark))


def _entry(unit: ForceUnit, currency: str) -> Rule:
    said = (str(unit.house_mark), price_change(unit, currency), *changes_in(unit))
    return Rule(unit.title, " · ".join(filter(None, said)))


def starred(name: str, unit: ForceUnit) -> str:
    """For a token or a column's head, which has no room for words."""
    return f"{name}*" if unit.house_mark else name


def what_a_star_means() -> str:
    return gettext("* marks a unit with house rules")


def edition_with_house_rules(edition: str) -> str:
    """For the foot of every card and sheet."""
    return gettext("%(edition)s · house rules") % {"edition": edition}
