"""Two priced rosters go in; what a page needs to show them side by side comes out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext, pgettext

from armybuilder.exchange.house.telling import house_facts
from armybuilder.rosters.matching import Pair, gear_of, match_units
from armybuilder.rosters.updates import stats_of
from catalog.rosterfile.units import ARMY_RULES
from catalog.rules.figures import wounds_of
from catalog.rules.force import Force, ForceUnit
from catalog.rules.names import fold, times
from catalog.rules.numbers import ZERO, grouped, price

_LONGEST_FIGURE = 18


@dataclass(frozen=True)
class Fact:
    """A total or a setting, as each roster has it."""

    label: str
    first: str
    second: str

    @property
    def differs(self) -> bool:
        return self.first != self.second


@dataclass(frozen=True)
class Half:
    """A unit in one roster. `only` is what it has there and not in the other."""

    unit: ForceUnit
    only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    """`changes` name how the halves differ. `gain` is what the second costs more, with its sign."""

    first: Half | None
    second: Half | None
    changes: tuple[str, ...] = ()
    gain: str = ""

    @property
    def unit(self) -> ForceUnit:
        half = self.second or self.first
        assert half
        return half.unit


@dataclass(frozen=True)
class Differences:
    gain: str
    other_settings: list[Fact]
    same_settings: list[Fact]
    totals: list[Fact]
    dropped: list[Row]
    added: list[Row]
    changed: list[Row]
    same: list[Row]

    @property
    def are_none(self) -> bool:
        return not (self.dropped or self.added or self.changed or self.other_settings)


def differences(first: Force, second: Force) -> Differences:
    # Two rosters' forces are told apart by name, which says something only if they have the same ones.
    has_places = len(first.forces) > 1 and {each.name for each in first.forces} == {each.name for each in second.forces}
    bought = [_bought(force, has_places=has_places) for force in (first, second)]
    is_one_game = first.checked and second.checked and first.game == second.game
    is_one_currency = fold(first.currency) == fold(second.currency)
    rows = [_row(pair, is_one_currency) for pair in match_units(bought[0], bought[1], by_key=is_one_game)]
    in_both = [row for row in rows if row.first and row.second]
    settings = _facts(*(_settings(force, has_revisions=is_one_game) for force in (first, second)))
    return Differences(
        gain=_gain(first.total, second.total) if is_one_currency else "",
        other_settings=[fact for fact in settings if fact.differs],
        same_settings=[fact for fact in settings if not fact.differs],
        totals=_facts(_totals(first), _totals(second)),
        dropped=[row for row in rows if not row.second],
        added=[row for row in rows if not row.first],
        changed=[row for row in in_both if row.changes],
        same=[row for row in in_both if not row.changes],
    )


def _bought(force: Force, *, has_places: bool) -> list[ForceUnit]:
    """A host goes by its name alone, since its number is another in the other roster."""
    names = {unit.line: unit.name for unit in force.units if unit.line}
    return [
        replace(
            unit, attached_to=names.get(unit.joins, unit.attached_to), detachment=unit.detachment if has_places else ""
        )
        for unit in force.units
        if not force.is_setting(unit)
    ]


def _gain(first: Decimal | None, second: Decimal | None) -> str:
    if first is None or second is None or first == second:
        return ""
    return f"{'+' if second > first else '−'}{grouped(abs(second - first))}"


def _facts(first: dict[str, str], second: dict[str, str]) -> list[Fact]:
    facts = (Fact(label, first.get(label, ""), second.get(label, "")) for label in {**first, **second})
    return [fact for fact in facts if fact.first or fact.second]


def _settings(force: Force, *, has_revisions: bool) -> dict[str, str]:
    settings = {
        gettext("Game"): force.game_title,
        gettext("Revision"): force.revision if has_revisions else "",
        gettext("Faction"): force.faction.name,
        gettext("Scenario"): force.mission,
        gettext("Limit"): "" if force.limit is None else price(force.limit, force.currency),
        pgettext("parts of a roster", "Forces"): "\n".join(each.name for each in force.forces),
    }
    chosen: dict[str, list[str]] = {}
    for unit in filter(force.is_setting, force.units):
        if unit.name == ARMY_RULES:  # which nobody chose
            continue
        picked = ", ".join(sorted(map(str, unit.picks)))
        chosen.setdefault(unit.name if picked else gettext("Also has"), []).append(picked or unit.name)
    for label, values in chosen.items():
        settings[label] = "\n".join(filter(None, (settings.get(label), *sorted(set(values)))))
    return {**settings, gettext("Notes"): force.notes}


def _totals(force: Force) -> dict[str, str]:
    units = [unit for unit in force.units if unit.is_unit]
    wounds = sum(wounds_of(unit, force) * unit.count for unit in units)
    totals = {
        gettext("Units"): grouped(sum(unit.count for unit in units)),
        gettext("Models"): grouped(sum(unit.count * unit.figures for unit in units)),
        gettext("Wounds"): grouped(wounds) if wounds else "",
        **{name: grouped(total) for name, total, _ in force.other_costs},
    }
    by_role: dict[str, Decimal] = {}
    for unit in force.units:
        if unit.role and unit.total:
            by_role[unit.role] = by_role.get(unit.role, ZERO) + unit.total
    spent_on = gettext("Spent on %(role)s")
    return totals | {spent_on % {"role": role}: price(total, force.currency) for role, total in by_role.items()}


def _row(pair: Pair, is_one_currency: bool) -> Row:
    first, second = pair.first, pair.second
    gain = _gain(first.total if first else ZERO, second.total if second else ZERO) if is_one_currency else ""
    if not (first and second):
        return Row(Half(first) if first else None, Half(second) if second else None, gain=gain)
    changes, only_first, only_second = [], [], []
    for change, one, other in _changes(first, second):
        changes.append(change)
        only_first += one
        only_second += other
    return Row(Half(first, tuple(only_first)), Half(second, tuple(only_second)), tuple(dict.fromkeys(changes)), gain)


def _changes(first: ForceUnit, second: ForceUnit) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each way in which they differ, with what the first has and what the second has instead."""
    if first.count != second.count:
        is_more = second.count > first.count
        yield pgettext("copies of a unit", "More") if is_more else pgettext("copies of a unit", "Fewer"), [], []
    one, other = _other_gear(first, second)
    is_resized = first.figures != second.figures
    if is_resized:
        yield gettext("Resized"), [], []
    if one or other:
        yield gettext("Equipped otherwise"), one, other
    house_first, house_second = _other_house_rules(first, second)
    if house_first or house_second:
        yield gettext("House rules"), house_first, house_second
    if not (is_resized or one or other or house_first or house_second):
        yield from _changes_of_data(first, second)
    for change, sentence, was, now in (
        (gettext("Renamed"), "%(name)s", first.title, second.title),
        (gettext("Attached otherwise"), gettext("Attached to %(name)s"), first.attached_to, second.attached_to),
        (gettext("Moved"), gettext("In %(name)s"), first.detachment, second.detachment),
        (gettext("Another note"), "%(name)s", first.note, second.note),
    ):
        if fold(was) != fold(now):
            yield change, [sentence % {"name": was}] * bool(was), [sentence % {"name": now}] * bool(now)


def _other_house_rules(first: ForceUnit, second: ForceUnit) -> tuple[list[str], list[str]]:
    one, other = ([*filter(None, [str(unit.house_mark)]), *house_facts(unit)] for unit in (first, second))
    return [fact for fact in one if fact not in other], [fact for fact in other if fact not in one]


def _other_gear(first: ForceUnit, second: ForceUnit) -> tuple[list[str], list[str]]:
    one, other = gear_of(first.picks), gear_of(second.picks)
    if one == other:  # though another model may carry it
        one, other = gear_of(first.picks, by_carrier=True), gear_of(second.picks, by_carrier=True)
    growth = second.figures - first.figures

    def is_told(name: str) -> bool:
        """That ten more models carry ten more spears goes without saying."""
        more = other[name] - one[name]
        comes_with_them = one[name] and other[name] and more * growth > 0 and more % growth == 0
        return bool(more) and not comes_with_them

    def told(gear: Counter[str]) -> list[str]:
        return [times(count, name) for name, count in gear.items() if count and is_told(name)]

    return told(one), told(other)


def _changes_of_data(first: ForceUnit, second: ForceUnit) -> Iterator[tuple[str, list[str], list[str]]]:
    """What another revision, or the rest of the roster, makes of the same unit."""
    if (first.cost or ZERO) != (second.cost or ZERO):
        yield gettext("Another price"), [], []
    one, other = stats_of(first), stats_of(second)
    unlike = [label for label in one if label in other and one[label].split() != other[label].split()]
    figures = [label for label in unlike if max(len(one[label]), len(other[label])) <= _LONGEST_FIGURE]
    if figures:
        yield gettext("Other stats"), [f"{x} {one[x]}" for x in figures], [f"{x} {other[x]}" for x in figures]
    was, now = _texts(first), _texts(second)
    lost, gained = [name for name in was if name not in now], [name for name in now if name not in was]
    if reworded := [name for name in was if now.get(name, was[name]) != was[name]]:
        gained.append(gettext("Reworded: %(names)s") % {"names": ", ".join(reworded)})
    if lost or gained:
        yield gettext("Other rules"), lost, gained


def _texts(unit: ForceUnit) -> dict[str, list[str]]:
    """The words of each rule, ability and weapon, less its figures."""
    texts = {rule.name: rule.text.split() for rule in unit.rules}
    for profile in unit.weapons:
        prose = (stat.value for stat in profile.stats if len(stat.value) > _LONGEST_FIGURE)
        texts[profile.name] = texts.get(profile.name, []) + " ".join(prose).split()
    return texts
