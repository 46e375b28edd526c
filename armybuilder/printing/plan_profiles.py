"""How the roster sheet and the summary tell a unit's profiles apart, and put the small ones into words."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import ngettext

from armybuilder.printing.paper.cards.blocks import spelled_out
from catalog.rules import presentation as use
from catalog.rules.force import ForceUnit, Pick, Profile
from catalog.rules.names import fold, times

_MODE = re.compile(r" [-–] ")  # as in "Sling - lobbed"
_INITIALS = re.compile(r"(?<=\()[A-Z]{2,5}(?=\)$)")


def with_remarks(profile: Profile) -> Profile:
    """Each stands in brackets after the name, and is no column."""
    told = (spelled_out(stat) for stat in profile.stats if stat.use == use.REMARK)
    remarks = [each for each in told if each.strip("-–— ")]
    name = f"{profile.name} ({', '.join(remarks)})" if remarks else profile.name
    return replace(profile, name=name, stats=tuple(stat for stat in profile.stats if stat.use != use.REMARK))


def merged_lines(lines: Sequence[Profile]) -> tuple[Profile, ...]:
    """Stat lines that differ only in name are one, with all their names."""
    alike: dict[Profile, dict[str, None]] = {}
    for line in lines:
        alike.setdefault(replace(line, name=""), {})[line.name] = None
    return tuple(replace(line, name=" / ".join(names)) for line, names in alike.items())


def carried_in(picks: Sequence[Pick]) -> Counter[str]:
    """How many there are of each piece of gear, by its folded name."""
    counts = Counter[str]()
    for pick in picks:
        wraps_its_namesake = any(fold(inner.name) == fold(pick.name) for inner in pick.picks)
        counts[fold(pick.name)] += 0 if pick.is_model or wraps_its_namesake else pick.count
        counts.update({name: count * pick.count for name, count in carried_in(pick.picks).items()})
    return counts


def counted_name(weapon: Profile, carried: Counter[str]) -> str:
    """It may have been picked by its whole name, without its mode, or by its initials."""
    names = (weapon.name, _MODE.split(weapon.name)[0], *_INITIALS.findall(weapon.name))
    return times(next(filter(None, (carried[fold(name)] for name in names)), 1), weapon.name)


def corrections_of(unit: ForceUnit) -> list[str]:
    """What the player has corrected, since the unit's loadout and stats still give the old numbers."""
    said = []
    if unit.usual_figures:
        models = ngettext("Corrected to %(count)s model", "Corrected to %(count)s models", unit.figures)
        said.append(models % {"count": unit.figures})
    if count := unit.wounds_each:
        wounds = ngettext("Corrected to %(count)s wound a model", "Corrected to %(count)s wounds a model", count)
        said.append(wounds % {"count": count})
    return said


def details_of(unit: ForceUnit, uses: Collection[str] = (use.DETAIL,)) -> tuple[str, ...]:
    """`Base: 25x25 / 30x60`, or `Veteran (Morale: 10)` where the profile's name is not one that has been said."""
    values: dict[str, dict[str, list[str]]] = {}
    said = {fold(name) for name in (unit.name, *(line.name for line in unit.profiles))}
    for profile in (each for each in unit.weapons if each.use in uses):
        is_said = fold(profile.name) in said or fold(profile.name) == fold(profile.heading)
        columns = values.setdefault("" if is_said else profile.name, {})
        for stat in (stat for stat in profile.stats if stat.value):
            columns.setdefault(stat.name, []).append(" ".join(spelled_out(stat).split()))
    lines = (_in_a_line(name, columns) for name, columns in values.items())
    return tuple(filter(None, lines))


def _in_a_line(name: str, columns: Mapping[str, Sequence[str]]) -> str:
    stats = ", ".join(f"{column}: {' / '.join(dict.fromkeys(own))}" for column, own in columns.items())
    return f"{name} ({stats})" if name and stats else name or stats


def unsaid(names: Iterable[str], texts: Iterable[str]) -> list[str]:
    """The names of rules that none of these lists gives. `Blast (D6)` gives `Blast (n)`, and `Anti-Fly 4+` `Anti-`."""
    said = {item.strip().lstrip("~") for text in texts for item in re.split(r"[,\n]", text.casefold())}

    def is_said(name: str) -> bool:
        stem = name.partition("(")[0].strip("*~ ").casefold().removesuffix(" x") or name.casefold()
        with_figure = re.compile(rf"{re.escape(stem.rstrip('-'))}(\W*$|-| ?\(| d?\d)")
        return any(map(with_figure.match, said))

    return [name for name in names if not is_said(name)]
