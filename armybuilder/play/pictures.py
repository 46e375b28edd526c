"""The address of each unit's picture: the player's photo, or else the game's own."""

from django.urls import reverse

from armybuilder.rosters import photos
from armybuilder.rosters.models import Roster
from catalog.rules.force import Force, ForceUnit


def games_picture(unit: ForceUnit) -> str:
    return reverse("catalog:picture", args=[unit.picture]) if unit.picture else ""


def pictures_of(roster: Roster, force: Force, *, is_owner: bool) -> list[str]:
    """One for each of the force's units, empty where it has none. An address changes with its picture."""
    whose = {"roster_id": roster.public_id} if is_owner else {"token": roster.share_token}
    addresses = []
    for line, unit in photos.lines_of(roster, force):
        if photo := roster.photo_hashes.get(line):
            addresses.append(reverse("rosters:photo", kwargs={**whose, "line": line}, query={"play": photo[:12]}))
        else:
            addresses.append(games_picture(unit))
    return addresses
