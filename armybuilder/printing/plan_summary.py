"""A Force goes in; the plan of its summary comes out: every stat line and weapon, and rules by name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext, ngettext

from armybuilder.printing.paper.cards.blocks import is_prose
from armybuilder.printing.paper.cards.loadouts import members_and_gear, piece_in_words
from armybuilder.printing.paper.sheets.plans import SummarySheet, SummaryUnit
from armybuilder.printing.plan_house_rules import house_rules_of
from armybuilder.printing.plan_profiles import carried_in, counted_name, details_of, merged_lines, unsaid, with_remarks
from armybuilder.printing.plan_roster import says_nothing, size_of
from armybuilder.printing.subjects import Subject
from catalog.rules import presentation as use
from catalog.rules import sentences as say
from catalog.rules.errors import InputError
from catalog.rules.figures import figures_of, wounds_of
from catalog.rules.force import Force, ForceUnit, Pick, Profile
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import price_change, with_marked_names
from catalog.rules.names import alphabetical, fold, times
from catalog.rules.numbers import grouped, price, show
from catalog.rules.teams import titled_by_players

_LONGEST_IN_A_ROW = 70  # letters; more of a weapon's text is a footnote
_DAGGER = "†"

_Group = tuple[ForceUnit, ...]  # a unit after its leaders


def plan_summary(subject: Subject, force: Force) -> SummarySheet:
    if not any(unit.is_unit for unit in force.units):
        raise InputError(gettext("This roster is empty, so there is nothing to summarise."))
    house_rules = house_rules_of(force)
    force = replace(force, units=tuple(map(with_marked_names, force.units)))
    alike: dict[_Group, list[_Group]] = {}
    for group in sorted(_groups(force), key=lambda group: (not group[-1].is_unit, subject.place_of(group[-1]))):
        kind = tuple(replace(unit, count=unit.count if len(group) > 1 else 1, nickname="", note="") for unit in group)
        alike.setdefault(kind, []).append(group)
    rows = tuple(tuple(_row(copies, force) for copies in zip(*groups, strict=True)) for groups in alike.values())
    weapons = (weapon for unit in force.units if _has_row(unit) for weapon in _weapons_of(unit))
    notes = dict.fromkeys(note for weapon in weapons for note in _footnotes(weapon))
    return SummarySheet(
        force=replace(force, units=(), findings=(), presentation=use.NOTHING_SAID),
        size=size_of(force),
        settings=tuple(dict.fromkeys(_settings(force))),
        groups=rows,
        footnotes=tuple(sorted(notes, key=lambda note: alphabetical(note.name))),
        is_catalog=subject.is_deck,
        house_rules=house_rules,
    )


def _has_row(unit: ForceUnit) -> bool:
    return unit.is_unit or bool(_lines_of(unit) or _weapons_of(unit))


def _groups(force: Force) -> Iterator[_Group]:
    units = [unit for unit in force.units if _has_row(unit)]
    hosts = {unit.line for unit in units if not unit.joins}
    for unit in units:
        if not unit.joins:
            yield *(leader for leader in force.leaders_of(unit) if _has_row(leader)), unit
        elif unit.joins not in hosts:
            yield (unit,)


def _settings(force: Force) -> Iterator[Rule]:
    """What holds for the whole army: any verdict but Legal, the scenario's rule, and each line with no figures."""
    if force.legal is False or force.has_house_rules:
        yield Rule(str(force.verdict), "")
    if force.scenario_rule:
        yield Rule(force.mission, force.scenario_rule)
    for unit in force.units:
        if not _has_row(unit) and not (force.has_datasheets and says_nothing(unit)):
            told = [str(pick) for pick in unit.picks] or [name for name in _rule_names(unit) if name != unit.name]
            yield Rule(times(unit.count, unit.title), ", ".join([*told, *details_of(unit)]))


def _lines_of(unit: ForceUnit) -> tuple[Profile, ...]:
    return tuple(with_remarks(line) for line in unit.profiles if line.use or not is_prose([line]))


def _merged(lines: tuple[Profile, ...]) -> tuple[Profile, ...]:
    """A squad whose leader has the same stats as the rest needs one line."""
    return lines[:1] if len({(line.stats, line.use) for line in lines}) == 1 else merged_lines(lines)


def _is_weapon(profile: Profile) -> bool:
    """Where the game does not say, it is one if it holds a figure."""
    if profile.use:
        return profile.use == use.WEAPON
    return not is_prose([profile]) or any(stat.value[:1].isdigit() for stat in profile.stats)


def _weapons_of(unit: ForceUnit) -> list[Profile]:
    """A community game has put ranged ones first already."""
    weapons = [with_remarks(profile) for profile in unit.weapons if _is_weapon(profile)]
    return sorted(weapons, key=lambda weapon: not (weapon.use or replace(unit, weapons=(weapon,)).weapon_ranges))


def _footnotes(weapon: Profile) -> list[Rule]:
    """A list of keywords stays in its row however long it is, unless it has sentences in it."""
    long = (stat for stat in weapon.stats if len(stat.value) > _LONGEST_IN_A_ROW)
    prose = (stat.value for stat in long if stat.use != use.KEYWORDS or "." in stat.value)
    return [Rule(f"{_DAGGER} {weapon.name}", text) for text in prose]


def _in_its_row(weapon: Profile, name: str) -> Profile:
    noted = {note.text for note in _footnotes(weapon)}
    stats = tuple(replace(stat, value="") if stat.value in noted else stat for stat in weapon.stats)
    return replace(weapon, name=name + f"\xa0{_DAGGER}" * bool(noted), stats=stats)


def _rule_names(unit: ForceUnit) -> list[str]:
    """Less those that a stat line or a weapon's keywords have named."""
    lines, weapons = _lines_of(unit), _weapons_of(unit)
    texts = [stat.value for line in lines for stat in line.stats]
    texts += (stat.value for weapon in weapons for stat in weapon.stats if stat.use == use.KEYWORDS)
    others = [each for each in (*unit.profiles, *unit.weapons) if each.use not in (use.DETAIL, use.FIGURES)]
    profiles = (each.name for each in map(with_remarks, others) if each not in lines and each not in weapons)
    added = (rule.name for rule in unit.rules if rule.is_added)
    return list(dict.fromkeys([*profiles, *unsaid((rule.name for rule in unit.rules), texts), *added]))


def _other_gear(unit: ForceUnit) -> list[str]:
    """Picks that have no stats and no rule to be named by, such as a shield, a musician or an officer's rank."""
    parts: tuple[Profile | Rule, ...] = (*unit.profiles, *unit.weapons, *unit.rules)
    named = [fold(unit.name), *(fold(part.name) for part in parts if not part.is_added)]
    members, own = members_and_gear(unit)
    told = Counter[str]()
    for name, count, _ in () if unit.profiles else members:
        told[name] += count if name != unit.name else 0
    for count, gear in (*((count, gear) for _, count, gear in members), (1, own)):
        for piece in _unnamed([replace(piece, count=each) for piece, each in gear.items()], named):
            told[piece_in_words(piece)] += count * piece.count
    return [times(count, name) for name, count in told.items() if count]


def _unnamed(picks: Sequence[Pick], named: Sequence[str]) -> Iterator[Pick]:
    """One that is named stays for the sake of what was picked for it."""
    for pick in picks:
        inner = tuple(_unnamed(pick.picks, named))
        if inner or not any(fold(pick.name) in other for other in named):
            yield replace(pick, picks=inner)


def _facts(copies: Sequence[ForceUnit], force: Force) -> str:
    """Of each copy. Wounds are told where neither the number of models nor a stat line has told them."""
    unit = copies[0]
    models, wounds = len(figures_of(unit, force)), wounds_of(unit, force)
    facts = []
    if models > 1:
        facts.append(str(say.MODELS(count=models)))
    stats = {stat.value for line in unit.profiles for stat in line.stats if stat.use == use.WOUNDS}
    if force.has_datasheets and wounds > models and (models > 1 or show(wounds) not in stats):
        facts.append(ngettext("%(count)s wound", "%(count)s wounds", int(wounds)) % {"count": grouped(wounds)})
    if repriced := price_change(unit, force.currency):
        facts.append(repriced)
    elif unit.cost:
        facts.append(price(unit.cost, force.currency))
    told = ", ".join(facts)
    if told and sum(each.count for each in copies) > 1:
        told = gettext("Each: %(costs)s") % {"costs": told}
    nicknames = (f"“{each.nickname}”" for each in copies if each.nickname)
    return " · ".join(filter(None, [unit.house_mark, *nicknames, told]))


def _row(copies: Sequence[ForceUnit], force: Force) -> SummaryUnit:
    unit = copies[0]
    carried = carried_in(unit.picks)
    return SummaryUnit(
        name=times(sum(each.count for each in copies), titled_by_players(unit, force).name),
        icon=unit.icon,
        facts=_facts(copies, force),
        lines=_merged(_lines_of(unit)),
        badges=unit.badges,
        weapons=tuple(_in_its_row(weapon, counted_name(weapon, carried)) for weapon in _weapons_of(unit)),
        rule_names=tuple(dict.fromkeys([*_other_gear(unit), *_rule_names(unit)])),
        details=details_of(unit, (use.DETAIL, use.FIGURES)),
    )
