"""Where each roster stands in My rosters, as files in Download all, and the way back from them.

`3-Raiders.extras/place.json` has a roster's folder and what it is a variant of. `folders.extras/empty.json` lists the
folders that hold no roster. The ids in them only tie one download's rosters together, and are never looked up.
"""

import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields

from django.utils.translation import gettext

from armybuilder.rosters import folders, operations
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.download_extras import EXTRAS, Attachments
from armybuilder.rosters.models import Roster
from catalog.lists.json_fields import text_in
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.text import decode

PLACE = "place.json"
_FOLDERS, _EMPTY = "folders", "empty.json"
_MOST_BYTES = 100_000


@dataclass(frozen=True)
class Place:
    """`name` is for another builder's roster, whose file has its original's."""

    id: str = ""
    folder: str = ""
    family: str = ""
    original: str = ""
    name: str = ""


def places_of(rosters: Sequence[Roster]) -> dict[int, Place]:
    """By primary key, for those that have anything to say."""
    ids, families = {roster.pk: roster.public_id for roster in rosters}, {roster.family for roster in rosters}
    places = {}
    for roster in rosters:
        name = "" if roster.revision_id else roster.choices["name"]
        if roster.folder or name or roster.family_key in families:
            folder = roster.folder.name if roster.folder else ""
            places[roster.pk] = Place(
                roster.public_id, folder, roster.family, ids.get(roster.original_id or 0, ""), name
            )
    return places


def write_place(archive: zipfile.ZipFile, stem: str, place: Place) -> None:
    archive.writestr(f"{stem}{EXTRAS}{PLACE}", json.dumps(asdict(place)))


def write_empty_folders(archive: zipfile.ZipFile, keeper: Keeper) -> None:
    if names := list(keeper.folders().filter(rosters=None).values_list("name", flat=True)):
        archive.writestr(f"{_FOLDERS}{EXTRAS}{_EMPTY}", json.dumps(names))


def _misfit() -> InputError:
    return InputError(gettext("It does not describe folders and variants, as Download all does."))


def _read(data: bytes) -> object:
    if len(data) > _MOST_BYTES:
        raise _misfit()
    try:
        return json.loads(decode(data), parse_int=str)
    except (ValueError, RecursionError) as error:
        raise _misfit() from error


def _read_place(data: bytes | None) -> Place:
    item = {} if data is None else _read(data)
    if not isinstance(item, dict) or len(text_in(item, "name")) > MAX_NAME_LENGTH:
        raise _misfit()
    return Place(**{each.name: text_in(item, each.name) for each in fields(Place)})


def _left_out(file: str, error: InputError) -> str:
    return gettext("%(file)s was left out. %(reason)s") % {"file": file, "reason": error}


class Placing:
    """One import's rosters. Variants are linked last, since an original may come later or not at all."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._by_id: dict[str, Roster] = {}
        self._variants: list[tuple[Roster, Place]] = []

    def recognise(self, roster: Roster, data: bytes | None) -> None:
        """A roster that the player still has stays where it is now, but may be the original of one that comes back."""
        with suppress(InputError):
            self._by_id[_read_place(data).id] = roster

    def place(self, roster: Roster, data: bytes | None) -> Iterator[str]:
        """Gives a remark if the file cannot be used."""
        try:
            place = _read_place(data)
            self._by_id[place.id] = roster
            self._settle(roster, place)
        except InputError as error:
            yield _left_out(PLACE, error)

    def _settle(self, roster: Roster, place: Place) -> None:
        if place.family:
            self._variants.append((roster, place))
        if place.name and not roster.revision_id:
            operations.name_imported(roster, name=place.name)
        if place.folder:
            folder = folders.make_folder(keeper=self._keeper, name=place.folder)
            folders.move_rosters(keeper=self._keeper, roster_ids=[roster.public_id], into=folder)

    def finish(self, attachments: Mapping[str, Attachments]) -> Iterator[tuple[str, str]]:
        """Gives remarks, each with the name of its file."""
        for roster, place in self._variants:
            original = self._by_id.get(place.original) if place.original else None
            head = self._by_id.setdefault(place.family, original or roster)
            Roster.objects.filter(pk=roster.pk).update(family=head.family_key, original=original)
        try:
            data = attachments.get(_FOLDERS, {}).get(_EMPTY)
            names = [] if data is None else _read(data)
            if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
                raise _misfit()
            for name in dict.fromkeys(names[: folders.MOST_FOLDERS + 1]):
                folders.make_folder(keeper=self._keeper, name=name)
        except InputError as error:
            yield _FOLDERS, _left_out(_EMPTY, error)
