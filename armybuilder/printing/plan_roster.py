"""A Force goes in; the plan of its roster sheet comes out."""

import collections
from dataclasses import replace

from armybuilder.printing.paper.blocks import WIDE_MM, as_text, is_long, is_prose
from armybuilder.printing.paper.faces import loadout_adds_something
from armybuilder.printing.paper.job import RosterRow, RosterSheet
from armybuilder.printing.subjects import Subject
from catalog.rules.force import Force, ForceUnit, Profile, Track
from catalog.rules.ruleset import Rule


def _split_profile(profile: Profile) -> tuple[Profile | None, Rule | None]:
    """Short values stay on the unit's row, and long ones go to the glossary."""
    long = [stat for stat in profile.stats if is_long(stat, WIDE_MM)]
    short = tuple(stat for stat in profile.stats if stat.value and stat not in long)
    if len(long) >= len(short) or (len(profile.stats) == 1 and is_prose([profile])):
        return None, Rule(profile.name, as_text(profile.stats, labelled=len(profile.stats) > 1))
    return replace(profile, stats=short), Rule(profile.name, as_text(long)) if long else None


def plan_roster(subject: Subject, force: Force) -> RosterSheet:
    # Alike units share a row only within one detachment, and where they have the same attachments.
    alike: dict[tuple[ForceUnit, str, str], list[tuple[int, str, str]]] = {}
    counts = collections.Counter[tuple[ForceUnit, str, str]]()
    for unit, numbers in force.numbered_units():
        kind = replace(unit, count=1, line=0, nickname="", note="") if unit.is_unit else replace(unit, count=1, line=0)
        key = kind, unit.detachment, unit.attachments
        alike.setdefault(key, []).extend((number, unit.nickname, unit.note) for number in numbers)
        counts[key] += unit.count
    rows, glossary = [], dict[Rule, None]()
    for key, models in alike.items():
        unit = key[0]
        parts = [_split_profile(profile) for profile in (*unit.profiles, *unit.weapons)]
        rules = [*(rule for _, rule in parts if rule), *unit.rules]
        glossary.update((rule, None) for rule in rules if rule.text)
        profiles = tuple(profile for profile, _ in parts if profile)
        names = dict.fromkeys(rule.name for rule in rules if rule.name not in {unit.name, *(p.name for p in profiles)})
        loadout = unit.loadout_lines if loadout_adds_something(unit) else ""
        casualties = Track("Figures", tuple(map(str, range(unit.figures, 0, -1))))
        # In a squad, the casualty boxes stand for every track of a single box.
        tracks = (*(t for t in unit.tracks if len(t.boxes) > 1), casualties) if unit.figures > 1 else unit.tracks
        shown = () if subject.is_deck else tuple(models)
        rows.append(RosterRow(replace(unit, count=counts[key], tracks=tracks), shown, profiles, tuple(names), loadout))
    explained = tuple(sorted(glossary, key=lambda rule: rule.name.casefold()))
    share_url = subject.share_url if force is subject.force else ""
    return RosterSheet(replace(force, units=()), force.size, tuple(rows), explained, share_url, subject.is_deck)
