"""A line's house rules as a form showed them, as it was filled in, and as they are now go in; one set comes out.

Each stat, weapon and rule is settled by itself, so two devices clash only where both changed the same thing.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import TypeVar

from catalog.house import sentences as say
from catalog.rules.house_lines import HouseLine, OwnProfile, OwnRule, OwnUnit, StatChange

_T = TypeVar("_T")
_Three = tuple[_T, _T, _T]  # as shown, as typed, and now


def merged(shown: HouseLine, typed: HouseLine, now: HouseLine) -> tuple[HouseLine, list[str]]:
    """With the names of what clashes. There, what was typed is taken."""
    merge = _Merge()
    return merge.line((shown, typed, now)), merge.clashes


class _Merge:
    def __init__(self) -> None:
        self.clashes: list[str] = []

    def line(self, lines: _Three[HouseLine]) -> HouseLine:
        shown, typed, now = lines
        return HouseLine(
            price=self._value(say.THE_PRICE(), (shown.price, typed.price, now.price)),
            stats=self._items((shown.stats, typed.stats, now.stats), _stat_key, self._stat),
            weapons=self._items((shown.weapons, typed.weapons, now.weapons), _profile_key, self._profile),
            rules=self._items((shown.rules, typed.rules, now.rules), lambda rule: rule.name, self._rule),
            unit=self._unit((shown.unit, typed.unit, now.unit)) if shown.unit and typed.unit and now.unit else now.unit,
        )

    def _value(self, name: str, values: _Three[_T]) -> _T:
        shown, typed, now = values
        if typed == shown:
            return now
        if now not in (shown, typed):
            self.clashes.append(name)
        return typed

    def _items(
        self,
        lists: _Three[Iterable[_T]],
        key: Callable[[_T], Hashable],
        settle: Callable[[_T, _Three[_T | None]], _T | None],
    ) -> tuple[_T, ...]:
        shown, typed, now = ({key(each): each for each in items} for items in lists)
        every = {**typed, **now}
        settled = (settle(each, (shown.get(name), typed.get(name), now.get(name))) for name, each in every.items())
        return tuple(each for each in settled if each is not None)

    def _stat(self, stat: StatChange, versions: _Three[StatChange | None]) -> StatChange | None:
        return self._value(say.STAT_OF(column=stat.column, profile=stat.profile), versions)

    def _rule(self, rule: OwnRule, versions: _Three[OwnRule | None]) -> OwnRule | None:
        return self._value(rule.name, versions)

    def _profile(self, profile: OwnProfile, versions: _Three[OwnProfile | None]) -> OwnProfile | None:
        shown, typed, now = versions
        if not (shown and typed and now):
            return self._value(profile.name, versions)

        def cell(own: tuple[str, str], cells: _Three[tuple[str, str] | None]) -> tuple[str, str] | None:
            return self._value(say.STAT_OF(column=own[0], profile=profile.name), cells)

        stats = self._items((shown.stats, typed.stats, now.stats), lambda own: own[0], cell)
        models = self._value(say.THE_MODELS(), (shown.models, typed.models, now.models))
        return replace(typed, stats=stats, models=models)

    def _unit(self, units: _Three[OwnUnit]) -> OwnUnit:
        shown, typed, now = units
        return OwnUnit(
            name=self._value(say.THE_NAME(), (shown.name, typed.name, now.name)),
            heading=self._value(say.THE_HEADING(), (shown.heading, typed.heading, now.heading)),
            models=self._value(say.THE_MODELS(), (shown.models, typed.models, now.models)),
            keywords=self._value(say.THE_KEYWORDS(), (shown.keywords, typed.keywords, now.keywords)),
            profiles=self._items((shown.profiles, typed.profiles, now.profiles), _profile_key, self._profile),
        )


def _stat_key(stat: StatChange) -> Hashable:
    return stat.kind, stat.profile, stat.column


def _profile_key(profile: OwnProfile) -> Hashable:
    return profile.kind, profile.name
