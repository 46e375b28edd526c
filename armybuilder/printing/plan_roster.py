"""A Force goes in; the plan of its roster sheet comes out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import as_text, is_prose
from armybuilder.printing.paper.cards.loadouts import unwrapped, with_gear
from armybuilder.printing.paper.sheets.plans import RosterRow, RosterSheet
from armybuilder.printing.plan_house_rules import house_rules_of
from armybuilder.printing.plan_profiles import corrections_of, details_of, merged_lines, unsaid, with_remarks
from armybuilder.printing.subjects import Subject
from catalog.rosterfile.units import ARMY_RULES
from catalog.rules import presentation as use
from catalog.rules.figures import figures_of
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import with_marked_names
from catalog.rules.names import alphabetical, fold, times
from catalog.rules.numbers import grouped, price
from catalog.rules.teams import named_players

_MOST_STATS_IN_A_LINE = 2  # a weapon with more goes in a table
_SENTENCE, _FIGURE = 40, 6  # in letters
_FEWEST_FIGURES = 3
# Community data keeps its switches for what a builder offers in an entry so named. They are no part of an army.
_VIEW_SETTING = re.compile(r"\bshow\W+hide\b", re.IGNORECASE)

_Part = Rule | Profile
_Model = tuple[int, str, str]


def plan_roster(subject: Subject, force: Force, *, wounds: str = "", stands_alone: bool = True) -> RosterSheet:
    """Unless it `stands_alone`, cards come with it, and it leaves the text of rules and the weapon tables to them."""
    house_rules, share_url = house_rules_of(force), subject.share_url if force is subject.force else ""
    force = replace(force, units=tuple(map(with_marked_names, force.units)))
    kinds = [(_named(unit), models) for unit, models in _alike(force) if stands_alone or not _is_army_rules(unit)]
    labels = _labels([unit for unit, _ in kinds], _parts_of if stands_alone else _lines_apart)
    in_line = _brief_weapons(force)
    names_its_parts = stands_alone or not force.has_datasheets or force.presentation.style == use.TEAM
    rows = []
    for unit, models in kinds:
        weapons = tuple(weapon for weapon in unit.weapons if weapon in in_line)
        own = [part for part in _parts_of(unit) if part.name not in {weapon.name for weapon in weapons}]
        row = RosterRow(
            unit=replace(unit, cost=shown_cost(unit, force), picks=(), profiles=(), weapons=(), rules=(), tracks=()),
            models=() if subject.is_deck else tuple(models),
            profiles=in_its_table(unit, force),
            rule_names=_names(unit, own, labels) if names_its_parts else (),
            loadout=_loadout(unit, named=_parts_of(unit) if names_its_parts else ()),
            weapons=weapons,
            figures=figures_of(unit, force, wounds),
            details=details_of(unit),
            corrections=tuple(corrections_of(unit)),
            players=tuple(named_players(unit, force)),
        )
        rows.append(row)
    rows.sort(key=lambda row: subject.place_of(row.unit))
    explained = {part: label for part, label in labels.items() if part not in in_line}
    glossary, armoury = _explanations(explained)
    return RosterSheet(
        force=replace(force, units=(), presentation=use.NOTHING_SAID),
        size=size_of(force),
        rows=tuple(rows if force.has_datasheets else _in_one_table(rows)),
        glossary=glossary,
        share_url=share_url,
        is_catalog=subject.is_deck,
        armoury=armoury,
        changed=_changed(force),
        style=force.presentation.style,
        checking=_checking(force, subject.edition),
        house_rules=house_rules,
    )


def _is_army_rules(unit: ForceUnit) -> bool:
    """The line in which another builder's roster keeps the rules of its forces."""
    return not unit.is_unit and unit.name == ARMY_RULES


def _named(unit: ForceUnit) -> ForceUnit:
    return replace(unit, name=gettext("Army rules")) if _is_army_rules(unit) else unit


def shown_cost(unit: ForceUnit, force: Force) -> Decimal | None:
    """In some community games only equipment has a price, and a nought on every unit would say nothing."""
    return unit.cost if unit.cost or unit.usual_cost or not force.has_datasheets else None


def size_of(force: Force) -> str:
    is_free = force.has_datasheets and not force.total and force.limit is None
    return replace(force, total=None).size if is_free else force.size


def _checking(force: Force, edition: str) -> str:
    if force.checked:
        totals = ((name, [total] if limit is None else [total, limit]) for name, total, limit in force.other_costs)
        checked = gettext("Checked against %(edition)s.") % {"edition": edition}
        others = (f"{name}: {' / '.join(map(grouped, amounts))}." for name, amounts in totals)
        return " ".join([checked, str(force.limit_remark), *others])
    if not force.stated_costs:
        return gettext("This roster comes from another builder, and its totals are the file's own.")
    stated = gettext("This roster comes from another builder, and its totals are the file's own: %(totals)s.")
    return stated % {"totals": ", ".join(price(value, name) for name, value in force.stated_costs)}


def _alike(force: Force) -> list[tuple[ForceUnit, list[_Model]]]:
    """Alike units share a row only within one detachment, and where they have the same attachments."""
    models: dict[tuple[ForceUnit, str, str], list[_Model]] = {}
    counts = Counter[tuple[ForceUnit, str, str]]()
    for unit, numbers in force.numbered_units():
        if force.has_datasheets and says_nothing(unit):
            continue
        kind = replace(unit, count=1, line=0, nickname="", note="") if unit.is_unit else replace(unit, count=1, line=0)
        key = kind, unit.detachment, unit.attachments
        models.setdefault(key, []).extend((number, unit.nickname, unit.note) for number in numbers)
        counts[key] += unit.count
    return [(replace(key[0], count=counts[key]), own) for key, own in models.items()]


def says_nothing(unit: ForceUnit) -> bool:
    if unit.house_mark:
        return False
    if unit.is_unit or unit.cost or unit.other_costs or unit.note or _parts_of(unit) or details_of(unit):
        return False
    return not unit.picks or bool(_VIEW_SETTING.search(unit.name))


def _columns(profile: Profile) -> tuple[str, ...]:
    return tuple(stat.name for stat in profile.stats)


def _stat_lines(unit: ForceUnit) -> tuple[Profile, ...]:
    """The profiles that stand in the unit's own table."""
    if not unit.is_unit or not unit.profiles or is_prose(unit.profiles[:1]):
        return ()
    columns = _columns(_widest_line(unit))
    return tuple(profile for profile in unit.profiles if _fits(profile, columns))


def _widest_line(unit: ForceUnit) -> Profile:
    """It gives the unit's table its columns, which include all those of the first line."""
    fuller = (line for line in unit.profiles if _fits(unit.profiles[0], _columns(line)))
    return max(fuller, key=lambda line: len(line.stats))


def _lines_apart(unit: ForceUnit) -> tuple[_Part, ...]:
    """Stat lines with other columns than its table's. They get a table of their own, even beside cards."""
    apart = (line for line in unit.profiles if line not in _stat_lines(unit))
    return tuple(with_remarks(line) for line in apart if not _are_rules([line]))


def _fits(line: Profile, columns: Sequence[str]) -> bool:
    """A hero's followers may lack some of his columns."""
    own = _columns(line)
    return own == columns or bool(line.use and len(set(own)) == len(own) and set(own) <= set(columns))


def in_its_table(unit: ForceUnit, force: Force) -> tuple[Profile, ...]:
    lines = _stat_lines(unit)

    def filled(line: Profile) -> Profile:
        own, widest = {stat.name: stat for stat in line.stats}, _widest_line(unit)
        stats = tuple(own.get(stat.name, Stat(stat.name, "-", use=stat.use)) for stat in widest.stats)
        return line if _columns(line) == _columns(widest) else replace(line, stats=stats)

    shown = tuple(with_remarks(filled(line)) for line in lines)
    return merged_lines(shown) if force.has_datasheets and not named_players(unit, force) else shown


def _in_one_table(rows: Sequence[RosterRow]) -> Iterator[RosterRow]:
    """An authored game has one set of columns, of which a unit's stat line leaves out those that it lacks."""
    names = dict.fromkeys(name for row in rows for profile in row.profiles for name in _columns(profile))

    def filled(profile: Profile) -> Profile:
        own = {stat.name: stat for stat in profile.stats}
        is_plain = len(own) == len(profile.stats)
        return replace(profile, stats=tuple(own.get(name, Stat(name, "-")) for name in names)) if is_plain else profile

    return (replace(row, profiles=tuple(map(filled, row.profiles))) for row in rows)


def _parts_of(unit: ForceUnit) -> tuple[_Part, ...]:
    lines = _stat_lines(unit)
    others = (profile for profile in (*unit.profiles, *unit.weapons) if profile not in lines)
    return (*(with_remarks(profile) for profile in others if profile.use != use.DETAIL), *unit.rules)


def _brief_weapons(force: Force) -> set[Profile]:
    """Where no weapon has more than a figure or two, each is told on its bearer's row."""
    weapons = {weapon for unit in force.units for weapon in unit.weapons}
    is_brief = all(len(weapon.stats) <= _MOST_STATS_IN_A_LINE and not is_prose([weapon]) for weapon in weapons)
    return weapons if is_brief and not force.has_datasheets else set()


def _is_explained(part: _Part) -> bool:
    return bool(part.text) if isinstance(part, Rule) else any(stat.value for stat in part.stats)


def _labels(units: Sequence[ForceUnit], parts_of: Callable[[ForceUnit], Iterable[_Part]]) -> dict[_Part, str]:
    """What each rule and weapon is called. Namesakes that differ are told apart by the first unit that has each."""
    holders: dict[_Part, str] = {}
    for unit in units:
        for part in filter(_is_explained, parts_of(unit)):
            holders.setdefault(part, unit.name)
    # A weapon in one table is not mistaken for its namesake in another, or for a rule.
    tables = {
        profile: kind
        for kind, profiles in _by_kind(holders).items()
        if not _are_rules(profiles)
        for profile in profiles
    }
    identities = {part: (fold(part.name), tables.get(part) if isinstance(part, Profile) else None) for part in holders}
    namesakes, met = Counter(identities.values()), Counter[tuple[object, str]]()
    labels = {}
    for part, holder in holders.items():
        met[identities[part], holder] += 1
        nth = met[identities[part], holder]
        whose = holder if nth == 1 else f"{holder}, {nth}"
        labels[part] = f"{part.name} ({whose})" if namesakes[identities[part]] > 1 else part.name
    return labels


def _by_kind(parts: Iterable[_Part]) -> dict[tuple[str, tuple[str, ...]], list[Profile]]:
    kinds: dict[tuple[str, tuple[str, ...]], list[Profile]] = {}
    for part in parts:
        if isinstance(part, Profile):
            kinds.setdefault((part.heading, _columns(part)), []).append(part)
    return kinds


def _names(unit: ForceUnit, parts: Iterable[_Part], labels: dict[_Part, str]) -> tuple[str, ...]:
    """Less those that the unit's name, its members' lines or its stat lines have said."""
    said = {unit.name, *(carried.name for pick in unit.picks for carried in pick.picks)}
    names = (labels.get(part, part.name).removesuffix(f" ({unit.name})") for part in parts)
    lists = (stat.value for line in _stat_lines(unit) for stat in line.stats if line.use)
    return tuple(unsaid((name for name in dict.fromkeys(names) if name not in said), lists))


def _explanations(labels: dict[_Part, str]) -> tuple[tuple[Rule, ...], tuple[tuple[Profile, ...], ...]]:
    """The glossary, and a table for each kind of profile that holds figures."""
    rules = [Rule(label, part.text, part.marked) for part, label in labels.items() if isinstance(part, Rule)]
    tables = []
    for kind in _by_kind(labels).values():
        profiles = [replace(profile, name=labels[profile]) for profile in kind]
        if _are_rules(profiles):
            rules += (Rule(each.name, _as_a_rule(each), _marked(each)) for each in profiles)
        else:
            tables.append(tuple(sorted(profiles, key=lambda profile: alphabetical(profile.name))))
    return tuple(sorted(rules, key=lambda rule: alphabetical(rule.name))), tuple(tables)


def _as_a_rule(profile: Profile) -> str:
    if profile.use == use.FIGURES:
        return " · ".join(as_text([stat]) for stat in profile.stats if stat.value)
    return as_text(profile.stats, labelled=len(profile.stats) > 1)


def _marked(profile: Profile) -> str:
    """The same with the data's Markdown, if it has any."""
    if not any(stat.marked for stat in profile.stats):
        return ""
    return _as_a_rule(replace(profile, stats=tuple(replace(s, value=s.marked or s.value) for s in profile.stats)))


def _are_rules(profiles: Sequence[Profile]) -> bool:
    """Some games keep their rules and spells as profiles, which are better read as text than as a table."""
    if profiles[0].use:
        return profiles[0].use not in (use.STATS, use.PART, use.WEAPON)
    wordy = sum(any(len(stat.value) > _SENTENCE for stat in profile.stats) for profile in profiles)
    figures = max(sum(0 < len(stat.value) <= _FIGURE for stat in profile.stats) for profile in profiles)
    return is_prose(profiles) or (wordy * 2 >= len(profiles) and figures < _FEWEST_FIGURES)


def _loadout(unit: ForceUnit, named: Iterable[_Part]) -> str:
    """A line for each pick that has picks of its own. A single pick that the row names anyway is left out."""
    names = {fold(unit.name), *(fold(part.name) for part in named)} if unit.is_unit else set()
    picks = unwrapped(unit.picks)
    plain = [pick for pick in picks if not pick.picks and (pick.count > 1 or fold(pick.name) not in names)]
    size = [str(unit.size_in_words)] if unit.figures > 1 and not any(pick.is_model for pick in unit.picks) else []
    nested = [_with_its_picks(pick, unit) for pick in picks if pick.picks]
    return "\n".join(filter(None, (", ".join([*size, *map(_in_words, plain)]), *nested)))


def _with_its_picks(pick: Pick, unit: ForceUnit) -> str:
    """A hero's one model has the unit's own name, which needs no repeating."""
    name = times(pick.count, pick.name)
    return _listed(pick.picks) if name == unit.name and unit.figures == 1 else f"{name}: {_listed(pick.picks)}"


def _listed(picks: Sequence[Pick]) -> str:
    return ("; " if any(pick.picks for pick in picks) else ", ").join(map(_in_words, picks))


def _in_words(pick: Pick) -> str:
    name = times(pick.count, pick.name)
    return with_gear(name, ", ".join(map(_in_words, pick.picks))) if pick.picks else name


def _changed(force: Force) -> tuple[str, ...]:
    stats = (stat for unit in force.units for profile in (*unit.profiles, *unit.weapons) for stat in profile.stats)
    return tuple(dict.fromkeys(stat.name for stat in stats if stat.usual))
