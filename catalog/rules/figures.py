"""A ForceUnit goes in; each of its figures comes out, with the boxes that a player ticks for it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from catalog.rules.errors import MAX_MODELS
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Track
from catalog.rules.names import COUNT_WORDS, fold

_WOUND_COLUMNS = ("w", "wounds", "health", "hp", "hit points", "hull points", "hull")
_MOST_WOUNDS = 999
_MOST_BOXES = 40


@dataclass(frozen=True)
class Figure:
    name: str
    tracks: tuple[Track, ...]


def member_names(picks: Sequence[Pick]) -> list[str]:
    """The models among these picks, each as often as it is fielded."""
    names: list[str] = []
    for pick in picks:
        names += (member_names(pick.picks) or [pick.name] * pick.is_model) * max(0, min(pick.count, MAX_MODELS))
        del names[MAX_MODELS + 1 :]  # a file's own counts are not bounded
    return names


def _counted(name: str) -> list[str]:
    """`Two Hounds` is a name for each of two."""
    found = re.fullmatch(r"(\d{1,3}|[A-Za-z]{3,5})[x×]? (.+)", name)
    if not found:
        return [name]
    count = int(found[1]) if found[1].isdigit() else COUNT_WORDS.get(found[1].lower(), 0)
    return [found[2]] * count or [name]


def _with_carriers(picks: Sequence[Pick]) -> list[str]:
    """A model that brings others along is one too."""
    names: list[str] = []
    for pick in picks:
        one = [*(_counted(pick.name) if pick.is_model else ()), *_with_carriers(pick.picks)]
        names += one * max(0, min(pick.count, MAX_MODELS))
        del names[MAX_MODELS + 1 :]
    return names


def figure_names(unit: ForceUnit) -> list[str]:
    """One for each figure. Those that no pick accounts for are the unit itself, such as a tank with its drones."""
    count = min(unit.figures, MAX_MODELS)
    if len(members := member_names(unit.picks)) == count:
        return members
    others = _with_carriers(unit.picks)
    return [unit.name] * (count - len(others)) + others if len(others) <= count else [unit.name] * count


def _amount(value: str) -> int:
    digits = value.strip()
    return int(digits) if digits.isdecimal() and len(digits) <= len(str(_MOST_WOUNDS)) else 0


def countable_columns(force: Force) -> list[str]:
    """The columns of its datasheets that could count wounds: those that hold a whole number."""
    stats = (stat for unit in force.units if unit.is_unit for profile in unit.profiles for stat in profile.stats)
    return list(dict.fromkeys(stat.name for stat in stats if _amount(stat.value))) if force.has_datasheets else []


def _wounds(profile: Profile, columns: Iterable[str]) -> Track | None:
    stats = {fold(stat.name): stat for stat in profile.stats if _amount(stat.value)}
    stat = next((stats[fold(column)] for column in columns if fold(column) in stats), None)
    if stat is None:
        return None
    top = _amount(stat.value)
    return Track(stat.name, tuple(map(str, range(top, 0, -ceil(top / _MOST_BOXES)))))


def counts_wounds(track: Track, force: Force) -> bool:
    """Whether a figure falls when this track runs out, as it does not with its ammunition."""
    return force.has_datasheets or fold(track.name) in map(fold, _WOUND_COLUMNS)


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}


def _best_match(name: str, profiles: Sequence[Profile]) -> Profile:
    """Data seldom names a model just as its stat line. The most words in common win, then the fewest left over."""
    words = _words(name)

    def likeness(profile: Profile) -> tuple[int, int]:
        own = _words(profile.name)
        return len(own & words), -len(own - words) if own & words else 0

    return max(profiles, key=likeness)


def figures_of(unit: ForceUnit, force: Force, wounds: str = "") -> tuple[Figure, ...]:
    """For one copy of the unit. A datasheet has no tracks, so its wounds are in the column `wounds`, or a usual one."""
    if not unit.is_unit:
        return ()
    names = figure_names(unit)
    if not force.has_datasheets:
        return tuple(Figure(name, unit.tracks) for name in names)
    columns = (wounds,) if wounds else _WOUND_COLUMNS
    # A hero's followers may have their stat lines in a table of their own, among the weapons.
    tracks = {profile: track for profile in (*unit.profiles, *unit.weapons) if (track := _wounds(profile, columns))}
    unhurt = {profile.name for profile in unit.profiles if profile not in tracks} - {unit.name}

    def figure(name: str) -> Figure:
        best = _best_match(name, list(tracks)) if tracks else None
        # A passenger whose own stat line has no wounds does not take its vehicle's.
        if best is None or (name in unhurt and not _words(name) & _words(best.name)):
            return Figure(name, ())
        return Figure(name, (tracks[best],))

    by_name = {name: figure(name) for name in set(names)}
    return tuple(by_name[name] for name in names)
