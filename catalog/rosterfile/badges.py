"""The figures that stand beside a unit's stats, such as a special save, and whose they are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from catalog.rosterfile.evidence import is_named_after
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat
from catalog.rules.presentation import Presentation

# By an ability's name and text: the names of the stat lines of the models that hold it.
Holders = Mapping[tuple[str, str], set[str]]
_ROLL = re.compile(r"(?<![\w+])\d{1,2}\+{1,2}(?![\d+])")
_LONE_FIGURE = re.compile(r"\d{1,2}\+{1,2}\*?")
_IN_BRACKETS = re.compile(r"[(\[]([^\W\d][^()\[\]]{2,80})[)\]]")
_ONE_PLAIN_SENTENCE = 70  # letters; a longer text has conditions that its badge does not tell
_FOOTNOTE, _NONE = "*", "-"


class Badges:
    """Gathers those of one unit. One that only some of its models have becomes a column of its stat lines."""

    def __init__(self, presentation: Presentation, profiles: Sequence[Profile], holders: Holders) -> None:
        self._presentation, self._holders = presentation, holders
        self._lines = {profile.name for profile in profiles if profile.use == use.STATS}
        self._owners: dict[Stat, set[str]] = {}

    def less_columns(self, profiles: Sequence[Profile]) -> Iterator[Profile]:
        """A column in which a unit's stat lines differ stays a column."""
        values: dict[str, set[str]] = {}
        for stat in (stat for profile in profiles for stat in profile.stats if stat.use == use.BADGE):
            values.setdefault(stat.name, set()).add(stat.value.strip("-–— "))
        moved = {name: value for name, (value, *others) in values.items() if not others}
        self._owners.update((Stat(name, value), set(self._lines)) for name, value in moved.items() if value)
        for profile in profiles:
            stats = tuple(stat for stat in profile.stats if not (stat.use == use.BADGE and stat.name in moved))
            if stats or not profile.stats:
                yield replace(profile, stats=stats) if len(stats) < len(profile.stats) else profile

    def take(self, name: str, text: str) -> bool:
        """Takes an ability's badge if it has one, and says whether that leaves nothing more to tell."""
        label = self._presentation.badge_label(name)
        if not label and not _LONE_FIGURE.fullmatch(text):
            return False
        in_name = _ROLL.search(name)
        if not (found := in_name or _ROLL.search(text)):
            return False
        is_whole = len(text) <= _ONE_PLAIN_SENTENCE and len(set(_ROLL.findall(text))) <= 1
        has_conditions = _FOOTNOTE in name or text.endswith(_FOOTNOTE) or not (is_whole or in_name)
        badge = Stat(label or name, found[0] + _FOOTNOTE * has_conditions)
        self._owners.setdefault(badge, set()).update(self._whose(name, text))
        # A name that its text does not repeat, such as that of the gear which gives the save, is worth keeping.
        is_plain = not text or _LONE_FIGURE.fullmatch(text) or _words(name) <= _words(text)
        return bool(is_whole and is_plain and not has_conditions)

    def _whose(self, name: str, text: str) -> set[str]:
        named = {line for line in self._lines for owner in _IN_BRACKETS.findall(name) if is_named_after(line, owner)}
        return named or (self._holders.get((name, text), set()) & self._lines) or self._lines

    @property
    def _columns(self) -> list[str]:
        return list(dict.fromkeys(badge.name for badge, owners in self._owners.items() if owners != self._lines))

    @property
    def of_the_unit(self) -> tuple[Stat, ...]:
        return tuple(badge for badge in self._owners if badge.name not in self._columns)

    def with_columns(self, line: Profile) -> Profile:
        added = tuple(Stat(label, self._value(label, line), use=use.BADGE) for label in self._columns)
        return replace(line, stats=(*line.stats, *added)) if added and line.use == use.STATS else line

    def _value(self, label: str, line: Profile) -> str:
        """Its own comes before that of the whole unit."""
        found = (badge for badge, owners in self._owners.items() if badge.name == label and line.name in owners)
        nearest = min(found, key=lambda badge: len(self._owners[badge]), default=None)
        return nearest.value if nearest else _NONE


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))
