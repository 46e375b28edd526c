"""The way from a unit of another builder's roster to the page where its keeper attaches or corrects it."""

from django import template
from django.urls import reverse

from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import lines_of
from catalog.rules.force import Force, ForceUnit

register = template.Library()


@register.simple_tag
def imported_line_url(roster: Roster, unit: ForceUnit, force: Force) -> str:
    line = next(number for number, each in lines_of(roster, force) if each is unit)
    return reverse("rosters:imported-line", args=[roster.public_id, line])
