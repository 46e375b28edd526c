"""A player's photos of their miniatures, one to a line of a roster.

A line's id is never used again, so a removed line's photo simply waits, and is back if the removal is undone.
"""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters import sentences as say
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.models import Photo, Roster
from catalog.rules.choices import choices_from_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import Force, ForceUnit

MOST_IN_A_ROSTER = 40
MOST_FOR_A_PLAYER = 200
# Sent with `roster` and `to`, for whatever else goes with a player's own copy.
copied_by_its_keeper = Signal()


def lines_of(roster: Roster, force: Force) -> Iterator[tuple[int, ForceUnit]]:
    """Another builder's roster never changes, so a unit's place in it serves as its line."""
    for place, unit in enumerate(force.units, 1):
        yield unit.line if roster.revision_id else place, unit


def _lines_in(choices: object) -> set[int]:
    assert isinstance(choices, dict)
    return {selection.line for selection in choices_from_json(choices).selections}


def _waiting(roster: Roster) -> set[int]:
    """The removed lines that have a photo."""
    return (
        set(roster.photos.values_list("line", flat=True)) - _lines_in(roster.choices) if roster.revision_id else set()
    )


def photo_on(roster: Roster, line: int) -> Photo | None:
    is_removed = roster.revision_id and line not in _lines_in(roster.choices)
    return None if is_removed else roster.photos.filter(line=line).defer("data").first()


def _room_left(roster: Roster) -> tuple[int, int]:
    """In this roster, and among all of its keeper's that are not deleted."""
    rosters = Keeper(roster.owner_id, roster.guest).rosters().filter(deleted_at=None)
    kept = Photo.objects.filter(roster__in=rosters.values("pk")).count()
    return MOST_IN_A_ROSTER - roster.photos.count(), MOST_FOR_A_PLAYER - kept


def _make_room(roster: Roster) -> None:
    """Photos that a player cannot see must not stand in the way."""
    if min(_room_left(roster)) > 0:
        return
    for each in Keeper(roster.owner_id, roster.guest).rosters().filter(deleted_at=None).exclude(photos=None):
        each.photos.filter(line__in=_waiting(each)).delete()
    in_roster, in_all = _room_left(roster)
    if in_roster <= 0:
        refusal = gettext("A roster holds at most %(most)s photos. Remove one first.")
        raise InputError(refusal % {"most": MOST_IN_A_ROSTER})
    if in_all <= 0:
        refusal = gettext("Your rosters hold at most %(most)s photos in all. Remove one, or a roster, first.")
        raise InputError(refusal % {"most": MOST_FOR_A_PLAYER})


def set_photo(roster: Roster, *, force: Force, line: int, jpeg: bytes, seen: str | None = None) -> None:
    """`force` is the roster's, and `jpeg` is card-sized already: both are too slow to make under the lock.

    `seen` is the hash of the photo that the page showed, or empty if it showed none.
    """
    if not any(number == line and unit.is_unit for number, unit in lines_of(roster, force)):
        raise Conflict(gettext("That line is no longer in the roster, so the photo was not saved."))
    with transaction.atomic():
        if not Roster.objects.select_for_update(no_key=True).filter(pk=roster.pk, deleted_at=None).values("pk"):
            raise Conflict(say.IS_DELETED())
        photo = {"hash": hashlib.sha256(jpeg).hexdigest(), "data": jpeg}
        if seen is not None and roster.photos.filter(line=line).exclude(hash__in=[seen, photo["hash"]]).exists():
            raise Conflict(
                gettext("This line got another photo on another device. To replace that one, choose yours again.")
            )
        if not roster.photos.filter(line=line).update(**photo):
            _make_room(roster)
            roster.photos.create(line=line, **photo)


def remove_photo(roster: Roster, *, line: int, seen: str) -> None:
    """`seen` is the hash of the photo that the page showed."""
    roster.photos.filter(line=line, hash=seen).delete()
    if roster.photos.filter(line=line).exists():
        raise Conflict(
            gettext("That photo was replaced on another device, so it was not removed. This is the new one.")
        )


def copy_photos(roster: Roster, *, to: Roster) -> bool:
    """Only within one player's rosters, since a photo is lent by a link and not given. False if they have no room."""
    if (roster.owner_id, roster.guest) != (to.owner_id, to.guest):
        return True
    copied_by_its_keeper.send(Roster, roster=roster, to=to)
    photos = list(roster.photos.exclude(line__in=_waiting(roster)).values("line", "hash", "data"))
    if photos and len(photos) > min(_room_left(to)):
        return False
    Photo.objects.bulk_create(Photo(roster=to, **photo) for photo in photos)
    return True


def pass_photos_on(roster: Roster, *, origins: Mapping[int, int]) -> None:
    """Each new line takes the photo of the line that its models came from, as far as the limits allow."""
    photos = {photo.line: photo for photo in roster.photos.filter(line__in=origins.values())} if origins else {}
    heirs = [(line, photos[origin]) for line, origin in origins.items() if origin in photos]
    room = max(0, min(_room_left(roster))) if heirs else 0
    for line, photo in heirs[:room]:
        roster.photos.create(line=line, hash=photo.hash, data=photo.data)


def drop_unreachable_photos() -> int:
    """Those of removed lines that no undo can bring back."""
    dropped = 0
    for roster in Roster.objects.exclude(photos=None).iterator():
        if lines := _waiting(roster):
            lines = lines.difference(*map(_lines_in, roster.steps.values_list("choices", flat=True)))
            dropped += roster.photos.filter(line__in=lines, roster__version=roster.version).delete()[0]
    return dropped


def with_photos(roster: Roster, army: ArmyList) -> tuple[ArmyList, dict[str, bytes]]:
    """The list with each photo in place of its unit's picture, and the photos by hash."""
    photos = {photo.line: photo for photo in roster.photos.all()}
    units, shown = [], {}
    for line, unit in lines_of(roster, army.force):
        if photo := photos.get(line):
            shown[photo.hash] = bytes(photo.data)
        units.append(replace(unit, picture=photo.hash) if photo else unit)
    return replace(army, force=replace(army.force, units=tuple(units))), shown
