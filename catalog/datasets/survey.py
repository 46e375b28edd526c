"""A source's files go in; the game systems in them come out, with all that a host should know. Nothing is stored."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from catalog.datasets.circles import endless_links
from catalog.datasets.outlines import Outline, outline_of, storable
from catalog.datasets.prices import PriceList
from catalog.datasets.sources import Member, members_at
from catalog.datasets.studies import Study, study_of
from catalog.engines.community.documents import CatalogueLink
from catalog.engines.community.logic import number_in
from catalog.engines.community.packing import Packed, PackedDocument
from catalog.engines.community.vocabulary import unknown_in
from catalog.rules.errors import InputError

# What a file that cannot be parsed says of itself, in XML or JSON.
_FIRST_ID, _SYSTEM_ID = (re.compile(rf"""\b{name}"?\s*[=:]\s*["']([^"']+)""") for name in ("id", "gameSystemId"))
_REASONS_SHOWN = 20


@dataclass(frozen=True)
class FoundSystem:
    """`listing` and `prices` are a DataSet's. `files` are compressed texts by hash, and `packed` their quick forms."""

    id: str
    name: str
    listing: dict[str, Any]
    prices: dict[str, Any]
    files: dict[str, bytes]
    unknown: dict[str, int]
    warnings: list[str]
    packed: dict[str, Packed] = field(default_factory=dict)
    study: Study | None = None


@dataclass
class Survey:
    """`passed_over` has each file's name, and why."""

    systems: list[FoundSystem] = field(default_factory=list)
    passed_over: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Progress:
    """A `total` of 0 is not known."""

    doing: str
    done: int = 0
    total: int = 0


def survey(members: Sequence[Member]) -> Survey:
    return next(each for each in _surveying(members) if isinstance(each, Survey))


def surveying_path(path: Path, name: str) -> Iterator[Progress | Survey]:
    """Progress, and at last the Survey."""
    with members_at(path, name) as members:
        yield from _surveying(members)


def _surveying(members: Sequence[Member]) -> Iterator[Progress | Survey]:
    reader = _Reader()
    for done, member in enumerate(members):
        yield Progress(f"Reading {_file_name(member.name)}", done, len(members))
        reader.read(member)
    yield Progress("Checking links", len(members), len(members))
    found = Survey(reader.systems(), sorted(reader.passed_over))
    if not found.systems:
        reasons = [f"Passed over {name}: {why}" for name, why in found.passed_over]
        more = [f"And {len(reasons) - _REASONS_SHOWN} more files."] * (len(reasons) > _REASONS_SHOWN)
        lead = "No game here can be loaded." if reasons else "There is no .gst, .cat or JSON data file here."
        raise InputError(lead, *reasons[:_REASONS_SHOWN], *more)
    yield found


def _file_name(path: str) -> str:
    return storable(PurePosixPath(path).name)


class _Reader:
    def __init__(self) -> None:
        self.passed_over: list[tuple[str, str]] = []
        self._files: dict[tuple[str, str], Outline] = {}
        self._paths: dict[Outline, PurePosixPath] = {}
        # A broken file's name, by what a link may call it: its id if that can be seen, and its name's stem.
        self._broken: dict[str, str] = {}
        self._with_broken_files: set[str] = set()

    def read(self, member: Member) -> None:
        name, data = _file_name(member.name), b""
        try:
            data = member.read()
            self._keep(outline_of(name, data), PurePosixPath(storable(member.name)))
        except InputError as error:
            self.passed_over.append((name, storable(str(error))))
            start = data[:4096].decode(errors="replace")
            self._broken[PurePosixPath(name).stem] = name
            if found := _FIRST_ID.search(start):
                self._broken[found[1]] = name
            self._with_broken_files.update(_SYSTEM_ID.findall(start))

    def _keep(self, file: Outline, path: PurePosixPath) -> None:
        """Of two with one id, that nearer the top is meant, since old copies go into folders. Then the newer."""
        key, self._paths[file] = (file.system_id, file.id), path
        if twin := self._files.get(key):
            file, other = sorted((twin, file), key=lambda each: (self._depth(each), -(number_in(each.revision) or 0)))
            if self._depth(other) > self._depth(file):
                name = "/".join(self._paths[other].parts[self._depth(file) - 1 :])
                self.passed_over.append((name, f"It has the same id as {file.path}, and lies in a folder below."))
            else:
                self.passed_over.append((other.path, f"It has the same id as {file.path}, and is no newer."))
        self._files[key] = file

    def _depth(self, file: Outline) -> int:
        return len(self._paths[file].parts)

    def systems(self) -> list[FoundSystem]:
        by_system: dict[str, dict[str, Outline]] = {}
        for file in self._files.values():
            by_system.setdefault(file.system_id, {})[file.id] = file
        found = []
        for key, files in by_system.items():
            if key in files and files[key].is_system:
                found.append(self._system(files[key], files))
                continue
            why = "Its game system (a .gst file) is not here. Load the whole repository."
            if key in self._broken:
                why = f"It needs {self._broken[key]}, which cannot be read."
            self.passed_over += [(file.path, why) for file in files.values()]
        return sorted(filter(None, found), key=lambda system: system.name)

    def _system(self, system: Outline, files: dict[str, Outline]) -> FoundSystem | None:
        catalogues = [file for file in files.values() if not file.is_system and not file.is_library]
        if not catalogues and (not system.roots or system.id in self._with_broken_files):
            self.passed_over.append((system.path, "No catalogue that can be read here gives this system a faction."))
            return None
        may_be_endless = bool(endless_links(list(files.values()), every_reading=True))
        factions, warnings = [], set[str]()
        for catalogue in sorted(catalogues or [system], key=lambda file: file.name.casefold()):
            needed, absent = _needed_by(catalogue, system, files)
            if why := self._broken_among(absent) or (endless_links(needed) if may_be_endless else ""):
                self.passed_over.append((catalogue.path, why))
                continue
            factions.append(needed)
            warnings |= {
                f"{file.path} links to “{storable(link.name or link.target)}”, which is not here."
                for file, link in absent
            }
        return _found(system, factions, sorted(warnings)) if factions else None

    def _broken_among(self, absent: list[tuple[Outline, CatalogueLink]]) -> str:
        for _, link in absent:
            if name := self._broken.get(link.target) or self._broken.get(link.name):
                return f"It needs {name}, which cannot be read."
        return ""


def _needed_by(
    catalogue: Outline, system: Outline, files: dict[str, Outline]
) -> tuple[list[Outline], list[tuple[Outline, CatalogueLink]]]:
    """A faction's files, its own first and the system last, and the links that lead to none."""
    needed, seen, absent = [catalogue], {catalogue.id, system.id}, []
    for file in needed:
        for link in file.links:
            if link.target not in files:
                absent.append((file, link))
            elif link.target not in seen:
                seen.add(link.target)
                needed.append(files[link.target])
    return list(dict.fromkeys([*needed, system])), absent


def _found(system: Outline, factions: list[list[Outline]], warnings: list[str]) -> FoundSystem:
    used = list(dict.fromkeys([system, *(file for needed in factions for file in needed)]))
    price_list = PriceList(used)
    prices = {needed[0].id: price_list.units(needed) for needed in factions}
    listing = {
        "system_id": system.id,
        "files": {file.id: file.hash for file in used},
        "names": {file.id: file.name for file in used},
        "factions": [{"id": own.id, "name": own.name, "units": len(prices[own.id])} for own, *_ in factions],
        "currency": next((file.main_currency for file in used if file.main_currency), ""),
        "authors": list(dict.fromkeys(file.author[:200] for file in used if file.author)),
    }
    ids = set[str]().union(*(file.ids for file in used))
    unknown = Counter(storable(unknown_in(each, ids.__contains__)) for file in used for each in file.suspects)
    del unknown[""]
    texts = {file.hash: file.packed for file in used}
    packed = {file.hash: file.opened for file in used if file.opened}
    study, counted = study_of(map(PackedDocument, packed.values())), dict(unknown.most_common())
    return FoundSystem(system.id, system.name, listing, prices, texts, counted, warnings, packed, study)
