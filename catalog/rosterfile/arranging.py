"""A unit's profiles, rules and categories go in; they come out as its game's presentation shows them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from catalog.rosterfile.badges import Badges, Holders
from catalog.rosterfile.evidence import RANGE_COLUMN
from catalog.rosterfile.models import number_counted
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.presentation import Presentation

_DISTANCE = re.compile(r"\d")
# Such a category is a note from the data's authors to its conditions, though they did not hide it.
_INTERNAL = re.compile(r"[A-Z\d]+(_[A-Z\d]+)+|[$@%#!~_].*|.{51,}", re.DOTALL)


@dataclass(frozen=True)
class Arranged:
    stat_lines: tuple[Profile, ...]
    others: tuple[Profile, ...]
    rules: tuple[Rule, ...]
    badges: tuple[Stat, ...]
    keywords: tuple[str, ...]


def shown_profiles(profiles: Iterable[Profile], presentation: Presentation) -> list[Profile]:
    """Each with its use and its columns' uses, in the order of a card. What is hidden is left out."""
    used = (_with_uses(profile, presentation) for profile in profiles)
    shown: dict[Hashable, Profile] = {}
    for profile in (each for each in used if each.use != use.HIDDEN):
        # The data may have one weapon twice, with a capital letter between them.
        key = profile.name, profile.kind, profile.use, *(stat.value.casefold() for stat in profile.stats)
        shown.setdefault(key, profile)
    return sorted(shown.values(), key=lambda profile: _rank(profile, presentation))


def _with_uses(profile: Profile, presentation: Presentation) -> Profile:
    uses = zip(
        profile.stats, _column_uses(presentation, profile.kind, tuple(s.name for s in profile.stats)), strict=True
    )
    kept = tuple(replace(stat, use=said) if said else stat for stat, said in uses if said != use.HIDDEN)
    kind_use = profile.use or presentation.profile_use(profile.kind)
    if kind_use == use.STATS and presentation.numbers and all(stat.use != use.WOUNDS for stat in kept):
        kept = (*_wounds_by_rule(kept, presentation), *kept)
    return replace(profile, stats=kept, use=kind_use)


def _wounds_by_rule(stats: Sequence[Stat], presentation: Presentation) -> list[Stat]:
    """In a game whose stat lines name them among their rules, as `Sturdy(3)`. With no such rule a model has one."""
    pattern = next((name for name, counted in presentation.numbers if counted == use.WOUNDS), "")
    rules = (rule.strip() for stat in stats for rule in stat.value.split(","))
    wounds = number_counted(use.WOUNDS, rules, presentation)
    return [Stat(pattern.strip("*() "), str(wounds or 1), use=use.WOUNDS)] if pattern else []


@lru_cache(maxsize=256)
def _column_uses(presentation: Presentation, kind: str, columns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(presentation.column_use(kind, column) for column in columns)


def _rank(profile: Profile, presentation: Presentation) -> tuple[int, int, bool, str]:
    """A stat line keeps its place, so that a leader stays above the squad. Ranged weapons stand above the others."""
    if profile.use in (use.STATS, use.PART):
        return 0, profile.use == use.PART, False, ""
    is_melee = profile.use == use.WEAPON and not any(map(_is_a_distance, profile.stats))
    # With no column of ranges, the data may tell them apart by a sign before the name.
    has_signs = is_melee and not any(RANGE_COLUMN.match(stat.name) for stat in profile.stats)
    sign = profile.name[:1] if has_signs and not profile.name[:1].isalnum() else ""
    return 1, presentation.profile_use.place(profile.kind), is_melee, sign


def _is_a_distance(stat: Stat) -> bool:
    return bool(RANGE_COLUMN.match(stat.name) and _DISTANCE.search(stat.value))


def is_internal(category: str) -> bool:
    return bool(_INTERNAL.fullmatch(category))


def shown_keywords(categories: Iterable[str], heading: str, presentation: Presentation) -> tuple[str, ...]:
    """Its heading is one where the game uses it so, or where the unit has no other."""

    def is_shown(name: str) -> bool:
        said = presentation.category_use(name)
        return said == use.KEYWORD or not (said in (use.HIDDEN, use.SETTING) or is_internal(name))

    shown = [name for name in dict.fromkeys(categories) if name and is_shown(name)]
    others = [name for name in shown if name != heading]
    return tuple(shown if presentation.category_use(heading) == use.KEYWORD or not others else others)


def arranged(
    name: str,
    profiles: Iterable[Profile],
    rules: Sequence[Rule],
    keywords: Sequence[str],
    holders: Holders,
    presentation: Presentation,
) -> Arranged:
    """`name` is the unit's."""
    shown = shown_profiles(profiles, presentation)
    badges, kept = Badges(presentation, shown, holders), []
    for profile in badges.less_columns(shown):
        is_prose = profile.use in (use.ABILITY, use.RULE, use.DETAIL) and len(profile.stats) == 1
        if not (is_prose and badges.take(profile.name, profile.stats[0].value)):
            kept.append(profile)
    other_rules = tuple(rule for rule in rules if not badges.take(rule.name, rule.text))
    other_keywords = tuple(word for word in keywords if not badges.take(word, ""))
    lines = [badges.with_columns(profile) for profile in kept if profile.use in (use.STATS, use.PART)]
    return Arranged(
        stat_lines=tuple(_hero_first(name, lines)),
        others=tuple(profile for profile in kept if profile.use not in (use.STATS, use.PART)),
        rules=other_rules,
        keywords=other_keywords,
        badges=badges.of_the_unit,
    )


def _hero_first(name: str, lines: Sequence[Profile]) -> Sequence[Profile]:
    """His followers may come before him in the data. They have another type of stat line than his."""
    own = next((line for line in lines if line.use == use.STATS and line.name == name), None)
    if own is None or own.kind == lines[0].kind:
        return lines
    return [own, *(line for line in lines if line is not own)]
