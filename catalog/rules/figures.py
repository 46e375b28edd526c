"""A ForceUnit goes in; each of its figures comes out, with the boxes that a player ticks for it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from catalog.rules import presentation as use
from catalog.rules import sentences as say
from catalog.rules.errors import MAX_MODELS
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat, Track
from catalog.rules.names import COUNT_WORDS, fold

WOUND_COLUMNS = ("w", "wounds", "health", "hp", "hit points", "hull points", "hull", "wound", "life")
_WOUNDS = re.compile(r"\(?\+?(\d{1,3})\)?\*?(?: ?\(.*\))?")  # a mount's are given as (+3), and a footnote may follow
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
        return _with_champions(members, unit)
    others = _with_carriers(unit.picks)
    if len(others) <= count and not (unit.usual_figures and len(members) == unit.usual_figures):
        # With no stat line of its own, the unit is the first of them, as a gun's crew is.
        own = others[0] if others and not unit.profiles and count - len(others) > 1 else unit.name
        return [own] * (count - len(others)) + others
    return _resized(members or others, count)


def _with_champions(members: list[str], unit: ForceUnit) -> list[str]:
    """A champion is bought as an upgrade of one of the ranks. He is told apart once he has wounds of his own."""
    if len(members) < 2 or len(set(members)) > 1:
        return members
    upgrades = {pick.name for pick in unit.picks if pick.count == 1 and not pick.is_model}
    upgrades -= {mount for _, mount in unit.mounts}
    lines = [line for line in unit.profiles if _has_house_wounds(line) and line.name in upgrades]
    if not (lines and (ranks := _stat_line_of(members[0], unit, ""))):
        return members

    def is_their_better(line: Profile) -> bool:
        """A crew's line fills other columns than its machine's does."""
        own, theirs = (_wounds_in(_wounds_stat(each, "")) for each in (line, ranks))
        return own not in (0, theirs) and _filled(line) == _filled(ranks)

    champions = [line.name for line in lines if is_their_better(line)][:1]
    return [*champions, *members[len(champions) :]]


def _has_house_wounds(line: Profile) -> bool:
    """The data's own part lines count as the presentation says, so only a house rule can set one apart."""
    stat = _wounds_stat(line, "")
    return line.use == use.PART and stat is not None and stat.is_changed


def _filled(line: Profile) -> set[str]:
    return {stat.name for stat in line.stats if stat.value.strip("-–— ")}


def _resized(names: list[str], count: int) -> list[str]:
    """Where the player has corrected their number, it is the commonest that there are more or fewer of."""
    counts = Counter(names)
    missing = count - len(names)
    for name, has in counts.most_common():
        change = max(missing, -has)
        counts[name], missing = has + change, missing - change
    return list(counts.elements())


def _amount(value: str) -> int:
    digits = value.strip()
    return int(digits) if digits.isdecimal() and len(digits) <= len(str(_MOST_WOUNDS)) else 0


def countable_columns(force: Force) -> list[str]:
    """The columns of its datasheets that could count wounds: those that hold a whole number."""
    stats = (stat for unit in force.units if unit.is_unit for profile in unit.profiles for stat in profile.stats)
    return list(dict.fromkeys(stat.name for stat in stats if _amount(stat.value))) if force.has_datasheets else []


def _wounds_stat(profile: Profile, column: str) -> Stat | None:
    """In the column that was asked for, or else the game's. A list exported by an older release marks none."""
    if column or not profile.use:
        by_name = {fold(stat.name): stat for stat in profile.stats if _wounds_in(stat)}
        return next(filter(None, (by_name.get(fold(name)) for name in ([column] if column else WOUND_COLUMNS))), None)
    return next((stat for stat in profile.stats if stat.use == use.WOUNDS and _wounds_in(stat)), None)


def _wounds_in(stat: Stat | None) -> int:
    found = _WOUNDS.fullmatch(stat.value.strip()) if stat else None
    return int(found[1]) if found else 0


def _track(name: str, top: int, *, is_extra: bool = False) -> Track:
    return Track(name, tuple(map(str, range(top, 0, -ceil(top / _MOST_BOXES)))), is_extra=is_extra)


def counts_wounds(track: Track, force: Force) -> bool:
    """Whether a figure falls when this track runs out, as it does not with its ammunition."""
    return not track.is_extra and (force.has_datasheets or fold(track.name) in map(fold, WOUND_COLUMNS))


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}


def _best_match(name: str, profiles: Sequence[Profile]) -> Profile:
    """Data seldom names a model just as its stat line. The most words in common win, then the fewest left over."""
    words = _words(name)

    def likeness(profile: Profile) -> tuple[int, int]:
        own = _words(profile.name)
        return len(own & words), -len(own - words) if own & words else 0

    return max(profiles, key=likeness)


def _stat_line_of(name: str, unit: ForceUnit, column: str) -> Profile | None:
    """The one that gives a model of that name its wounds."""
    # A hero's followers may have their stat lines in a table of their own, among the weapons.
    lines = [profile for profile in (*unit.profiles, *unit.weapons) if _wounds_stat(profile, column)]
    held = (line for place, line in enumerate(unit.profiles) if (name, place) in unit.own_lines and line in lines)
    champions = (line for line in lines if line.name == name != unit.name and _has_house_wounds(line))
    is_an_upgrade = any(pick.name == name and not pick.is_model for pick in unit.picks)
    own = list(held) or (list(champions) if is_an_upgrade else []) or [line for line in lines if line.use != use.PART]
    if not own:  # as with a gun, whose crew has the wounds
        own = [line for line in lines if (name, line.name) not in unit.mounts]
    best = _best_match(name, own) if own else None
    is_unhurt = name != unit.name and any(profile.name == name and profile not in lines for profile in unit.profiles)
    # A passenger whose own stat line has no wounds does not take its vehicle's.
    return None if best and is_unhurt and not _words(name) & _words(best.name) else best


def models_by_line(unit: ForceUnit) -> Counter[Profile]:
    """How many of its models have each stat line."""
    found = Counter[Profile]()
    for name, count in Counter(figure_names(unit)).items():
        if line := _stat_line_of(name, unit, "") or (_best_match(name, unit.profiles) if unit.profiles else None):
            found[line] += count
    return found


def _figure(name: str, unit: ForceUnit, column: str) -> Figure:
    line = _stat_line_of(name, unit, column)
    is_a_champion = line and line.name == name and _has_house_wounds(line)
    rider = next(iter(member_names(unit.picks)), name) if is_a_champion else name  # he rides what the ranks do
    mounts = [each for each in unit.profiles if {(name, each.name), (rider, each.name)}.intersection(unit.mounts)]
    stats = list(filter(None, (_wounds_stat(profile, column) for profile in filter(None, (line, *mounts)))))
    top = min(unit.wounds_each or sum(map(_wounds_in, stats)), _MOST_WOUNDS)
    wounds = [_track(stats[0].name if stats else str(say.WOUNDS()), top)] if top else []
    line = line or (_best_match(name, unit.profiles) if unit.profiles else None)
    further = (stat for stat in (line.stats if line else ()) if stat.use == use.TRACK and stat not in stats)
    extras = [_track(stat.name, _wounds_in(stat), is_extra=True) for stat in further if _wounds_in(stat)]
    return Figure(name, (*wounds, *extras))


def figures_of(unit: ForceUnit, force: Force, wounds: str = "") -> tuple[Figure, ...]:
    """For one copy of the unit. A datasheet has no tracks, so its wounds are in the column `wounds`, or its game's."""
    if not unit.is_unit:
        return ()
    names = figure_names(unit)
    if not force.has_datasheets:
        return tuple(Figure(name, unit.tracks) for name in names)
    by_name = {name: _figure(name, unit, wounds) for name in set(names)}
    return tuple(by_name[name] for name in names)


def wounds_of(unit: ForceUnit, force: Force) -> Decimal:
    """Those of all the models in one copy."""
    tracks = (next((t for t in each.tracks if counts_wounds(t, force)), None) for each in figures_of(unit, force))
    return sum((Decimal(track.boxes[0]) for track in tracks if track and track.boxes), Decimal(0))
