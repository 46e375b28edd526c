"""The way from a unit to where it is attached, corrected or compared, and from a finding to where it is mended."""

from urllib.parse import quote

from django import template
from django.urls import reverse

from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import lines_of
from catalog.rules.force import Finding, Force, ForceUnit

register = template.Library()


@register.simple_tag
def line_of(roster: Roster, unit: ForceUnit, force: Force) -> int:
    return next(number for number, each in lines_of(roster, force) if each is unit)


@register.simple_tag
def imported_line_url(roster: Roster, unit: ForceUnit, force: Force) -> str:
    line = line_of(roster, unit, force)
    return reverse("rosters:imported-line", args=[roster.public_id, line])


@register.filter
def where_to_mend(finding: Finding) -> str:
    """An address within the builder."""
    if finding.line:
        place = finding.place or f"line-{finding.line}"
        return f"?tab=list&open={finding.line}#{place}"
    if finding.code not in ("too-few", "empty"):
        return f"?tab=list#force-{finding.force}"
    place = f"offer-{quote(finding.entry, safe=':')}" if finding.entry else finding.place or "offers"
    return f"?tab=units&force={finding.force}#{place}"
