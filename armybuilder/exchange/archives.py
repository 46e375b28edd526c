"""Uploaded files go in, zips of many rosters among them; each roster's file comes out, once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from armybuilder.exchange import files
from armybuilder.exchange import refusals as refuse
from catalog.rules.errors import MAX_UNZIPPED_BYTES, InputError
from catalog.rules.numbers import with_thousands
from catalog.text import clean_line, open_zip, refuse_large

MAX_ROSTERS = 1_000
DELETED_FOLDER = "deleted"
# “Download all” writes each roster in two forms. The first of these that it has is the fullest.
_FORMS = ("original", "json", "txt")
_OUR_NAME = re.compile(rf"(.*?\d+-[^./]+)\.({'|'.join(_FORMS)})(?:\.\w+)?")
_MAX_BYTES = 2 * MAX_UNZIPPED_BYTES


@dataclass(frozen=True)
class RosterFile:
    """`problem` says why it could not be unpacked."""

    name: str
    data: bytes = b""
    problem: str = ""
    is_from_archive: bool = False
    is_pasted: bool = False

    @property
    def content(self) -> bytes | str:
        """A paste is text already, and its encoding is not to be guessed."""
        return self.data.decode() if self.is_pasted else self.data

    @property
    def is_deleted(self) -> bool:
        return DELETED_FOLDER in PurePosixPath(self.name).parts[:-1] and bool(_OUR_NAME.fullmatch(self.name))


def roster_files(uploads: Iterable[tuple[str, bytes]]) -> list[RosterFile]:
    found: list[RosterFile] = []
    room = _MAX_BYTES
    for name, data in uploads:
        try:
            unpacked = _each_once(_unpacked(name, data))
        except InputError as error:
            unpacked = [RosterFile(name, problem=str(error))]
        found += unpacked
        room -= sum(map(_size, unpacked))
        if room < 0:
            raise InputError(refuse.LARGE_IMPORT(size=_MAX_BYTES >> 20))
    found = _each_once(found)
    if len(found) > MAX_ROSTERS:
        raise InputError(refuse.TOO_MANY_ROSTERS(most=with_thousands(MAX_ROSTERS), number=with_thousands(len(found))))
    return found


def _size(file: RosterFile) -> int:
    try:
        return files.unzipped_size(file.data)
    except InputError:  # which is named when the file is read
        return 0


def _unpacked(name: str, data: bytes) -> list[RosterFile]:
    refuse_large(len(data))
    if not files.is_zip(data):
        return [RosterFile(name, data)]
    archive = open_zip(data)
    members = files.members_of(archive)
    if not members or (len(members) == 1 and not members[0].filename.lower().endswith(".rosz")):
        return [RosterFile(name, data)]
    unpacked = []
    for member in members:
        inner = clean_line(member.filename)[-300:]
        try:
            unpacked.append(RosterFile(inner, files.read_member(archive, member), is_from_archive=True))
        except InputError as error:
            unpacked.append(RosterFile(inner, problem=str(error)))
    return unpacked


def _each_once(found: list[RosterFile]) -> list[RosterFile]:
    ours = [_OUR_NAME.fullmatch(file.name) for file in found]
    fullest: dict[str, str] = {}
    for name in filter(None, ours):
        fullest[name[1]] = min(name[2], fullest.get(name[1], name[2]), key=_FORMS.index)
    return [file for file, name in zip(found, ours, strict=True) if not name or name[2] == fullest[name[1]]]
