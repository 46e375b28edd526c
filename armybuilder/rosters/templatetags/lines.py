"""The way from a unit on a read-only page to the pages where it is attached, corrected or compared."""

from django import template
from django.urls import reverse

from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import lines_of
from catalog.rules.force import Force, ForceUnit

register = template.Library()


@register.simple_tag
def line_of(roster: Roster, unit: ForceUnit, force: Force) -> int:
    return next(number for number, each in lines_of(roster, force) if each is unit)


@register.simple_tag
def imported_line_url(roster: Roster, unit: ForceUnit, force: Force) -> str:
    line = line_of(roster, unit, force)
    return reverse("rosters:imported-line", args=[roster.public_id, line])
