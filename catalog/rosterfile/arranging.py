"""A unit's profiles, rules and categories go in; they come out as its game's presentation shows them."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from catalog.rosterfile.models import number_in_name
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.presentation import Presentation

_ROLL = re.compile(r"(?<![\w+])\d{1,2}\+{1,2}(?![\d+])")
_LONE_FIGURE = re.compile(r"\d{1,2}\+{1,2}\*?")
_ONE_PLAIN_SENTENCE = 70  # letters; a longer text has conditions that its badge does not tell
_FOOTNOTE = "*"
_DISTANCE = re.compile(r"\d")
_RANGE_COLUMN = re.compile(r"(range|rng|r|reach)\b", re.IGNORECASE)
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
    wounds = max((number_in_name(rule) for rule in rules if presentation.number_use(rule) == use.WOUNDS), default=0)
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
    has_signs = is_melee and not any(_RANGE_COLUMN.match(stat.name) for stat in profile.stats)
    sign = profile.name[:1] if has_signs and not profile.name[:1].isalnum() else ""
    return 1, presentation.profile_use.place(profile.kind), is_melee, sign


def _is_a_distance(stat: Stat) -> bool:
    return bool(_RANGE_COLUMN.match(stat.name) and _DISTANCE.search(stat.value))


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
    profiles: Iterable[Profile], rules: Sequence[Rule], keywords: Sequence[str], presentation: Presentation
) -> Arranged:
    badges: list[Stat] = []
    kept = []
    for profile in _less_badge_columns(shown_profiles(profiles, presentation), badges):
        is_prose = profile.use in (use.ABILITY, use.RULE, use.DETAIL) and len(profile.stats) == 1
        if not (is_prose and _is_told_by_badge(profile.name, profile.stats[0].value, presentation, badges)):
            kept.append(profile)
    return Arranged(
        stat_lines=tuple(profile for profile in kept if profile.use in (use.STATS, use.PART)),
        others=tuple(profile for profile in kept if profile.use not in (use.STATS, use.PART)),
        rules=tuple(rule for rule in rules if not _is_told_by_badge(rule.name, rule.text, presentation, badges)),
        keywords=tuple(word for word in keywords if not _is_told_by_badge(word, "", presentation, badges)),
        badges=tuple(dict.fromkeys(badges)),
    )


def _less_badge_columns(profiles: Sequence[Profile], badges: list[Stat]) -> Iterator[Profile]:
    """A column in which a unit's stat lines differ stays a column."""
    values: dict[str, set[str]] = {}
    for stat in (stat for profile in profiles for stat in profile.stats if stat.use == use.BADGE):
        values.setdefault(stat.name, set()).add(stat.value.strip("-–— "))
    moved = {name for name, found in values.items() if len(found) == 1}
    badges += (Stat(name, value) for name in values if name in moved for value in values[name] if value)
    for profile in profiles:
        stats = tuple(stat for stat in profile.stats if not (stat.use == use.BADGE and stat.name in moved))
        if stats or not profile.stats:
            yield replace(profile, stats=stats) if len(stats) < len(profile.stats) else profile


def _is_told_by_badge(name: str, text: str, presentation: Presentation, badges: list[Stat]) -> bool:
    """Adds its badge if it has one, and says whether that leaves nothing more to tell."""
    label = presentation.badge_label(name)
    if not label and not _LONE_FIGURE.fullmatch(text):
        return False
    in_name = _ROLL.search(name)
    found = in_name or _ROLL.search(text)
    if not found:
        return False
    is_whole = len(text) <= _ONE_PLAIN_SENTENCE and len(set(_ROLL.findall(text))) <= 1
    has_conditions = _FOOTNOTE in name or text.endswith(_FOOTNOTE) or not (is_whole or in_name)
    badges.append(Stat(label or name, found[0] + _FOOTNOTE * has_conditions))
    # A name that its text does not repeat, such as that of the gear which gives the save, is worth keeping.
    is_plain = not text or _LONE_FIGURE.fullmatch(text) or _words(name) <= _words(text)
    return bool(is_whole and is_plain and not has_conditions)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))
