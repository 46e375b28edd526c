"""A line's photo on a page, with the form that changes it."""

from typing import Any

from django import template
from django.urls import reverse

from armybuilder.rosters import photos
from armybuilder.rosters.models import Roster
from catalog.rules.errors import MAX_UPLOAD_BYTES
from catalog.rules.force import Force, ForceUnit

register = template.Library()


@register.inclusion_tag("rosters/photo.html")
def line_photo(
    roster: Roster, unit: ForceUnit, force: Force | None = None, is_owner: bool = True, page: int = 0
) -> dict[str, Any]:
    """A roster from another builder needs its `force`, and the `page` to come back to."""
    line = next(number for number, each in photos.lines_of(roster, force) if each is unit) if force else unit.line
    whose = {"roster_id": roster.public_id} if is_owner else {"token": roster.share_token}
    return {
        "unit": unit,
        "line": line,
        "page": page,
        "hash": roster.photo_hashes.get(line),
        "address": reverse("rosters:photo", kwargs={**whose, "line": line}),
        "action": is_owner and reverse("rosters:change-photo", args=[roster.public_id, line]),
        "most_mb": MAX_UPLOAD_BYTES >> 20,
        "most": photos.MOST_IN_A_ROSTER,
    }
