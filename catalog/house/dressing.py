"""Stats that a player or a pack gives go in; they come out as the game's own are, with its roles, icons and boxes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from catalog.house.shapes import Shape
from catalog.rules import presentation as use
from catalog.rules.force import Force, ForceUnit, Profile, Stat, Track
from catalog.rules.game_parts import Column
from catalog.rules.house_lines import OwnProfile
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO, as_number
from catalog.rules.protocol import OTHERS
from catalog.rules.tracks import boxes_for

_PROFILES_KEPT = 300  # for each shape


@dataclass(frozen=True)
class Dresser:
    """`columns` are an authored game's. `shape` is slow the first time, so it is called only when it is needed."""

    force: Force
    columns: Sequence[Column]
    shape: Callable[[], Shape]

    def _column(self, name: str, *, for_weapons: bool) -> Column | None:
        return next((each for each in self.columns if (each.name, each.for_weapons) == (name, for_weapons)), None)

    def value(self, column: str, text: str, *, for_weapons: bool) -> str:
        """With its column's suffix, if it is a bare number."""
        known = self._column(column, for_weapons=for_weapons)
        return text + known.suffix if known and as_number(text) is not None else text

    def _stat(self, kind: str, name: str, text: str, *, for_weapons: bool) -> Stat:
        value = self.value(name, text, for_weapons=for_weapons)
        if column := self._column(name, for_weapons=for_weapons):
            return Stat(name, value, role=column.role, icon=column.icon)
        presentation = self.force.presentation
        is_badge = not for_weapons and any(name == label for _, label in presentation.badges)
        return Stat(name, value, use=use.BADGE if is_badge else presentation.column_use(kind, name))

    def profile(self, own: OwnProfile, *, for_weapons: bool) -> Profile:
        """A datasheet's tables have every column in every row."""
        is_table = self.force.has_datasheets
        cells = ((name, text or "-") for name, text in own.stats if text or is_table)
        stats = tuple(self._stat(own.kind, name, text, for_weapons=for_weapons) for name, text in cells)
        return Profile(own.name, stats, own.kind, (use.WEAPON if for_weapons else use.STATS) if is_table else "")

    def tracks(self, unit: ForceUnit) -> tuple[Track, ...]:
        """A datasheet has none: its boxes come from its stats. A track keeps its mark, if it had one."""
        marked, found = {track.name: track for track in unit.tracks}, []
        for profile, for_weapons in (*((each, False) for each in unit.profiles), *((w, True) for w in unit.weapons)):
            for stat in profile.stats:
                column = self._column(stat.name, for_weapons=for_weapons)
                top = column and as_number(stat.value.removesuffix(column.suffix))
                if column and column.track_step and top and top > 0:
                    name = column.name if profile.name == unit.name else f"{profile.name} {column.name}"
                    found.append(replace(marked.get(name, Track(name, ())), boxes=boxes_for(top, column.track_step)))
        return tuple(dict.fromkeys(found))

    def heading(self, name: str) -> str:
        """As the game spells it. Where the game has headings, a unit that has none is among the others."""
        headings = self.shape().headings
        if not name:
            return OTHERS if headings else ""
        return next((each for each in headings if fold(each) == fold(name)), name)

    def pack_unit(self, unit: ForceUnit) -> ForceUnit:
        cost = (unit.cost or ZERO) if self.force.currency else None
        profiles = tuple(self._dressed(each, for_weapons=False) for each in unit.profiles)
        weapons = tuple(self._dressed(each, for_weapons=True) for each in unit.weapons)
        unit = replace(unit, cost=cost, role=unit.role and self.heading(unit.role), profiles=profiles, weapons=weapons)
        if self.force.has_datasheets:
            icon = self.force.presentation.icon(unit.role, *unit.keywords) if unit.is_unit else ""
            return replace(unit, tracks=(), icon=unit.icon or icon, counts_models=True)
        return unit if unit.tracks else replace(unit, tracks=self.tracks(unit))

    def _dressed(self, profile: Profile, *, for_weapons: bool) -> Profile:
        """Every tap asks again for each unit on offer."""
        shape = self.shape()
        if (found := shape.dressed.get((profile, for_weapons))) is None:
            if len(shape.dressed) > _PROFILES_KEPT:
                shape.dressed.clear()
            if self.force.has_datasheets:
                found = self._in_table(profile, shape, for_weapons=for_weapons)
            else:
                found = self._in_columns(profile, for_weapons=for_weapons)
            shape.dressed[profile, for_weapons] = found
        return found

    def _in_columns(self, profile: Profile, *, for_weapons: bool) -> Profile:
        """In an authored game's order, and then those that it lacks."""
        others, stats = {stat.name: stat for stat in profile.stats}, []
        for column in self.columns:
            if column.for_weapons == for_weapons and (stat := others.pop(column.name, None)):
                value = self.value(stat.name, stat.value, for_weapons=for_weapons)
                stats.append(replace(stat, value=value, role=column.role, icon=column.icon))
        return replace(profile, stats=(*stats, *others.values()))

    def _in_table(self, profile: Profile, shape: Shape, *, for_weapons: bool) -> Profile:
        table = shape.table_for(profile) if for_weapons else shape.stats
        given = {stat.name: stat for stat in profile.stats}
        columns: Iterable[str] = dict.fromkeys([*(table.columns if table else ()), *given])
        cells = tuple((name, given[name].value if name in given else "") for name in columns)
        made = self.profile(OwnProfile(profile.name, cells, table.kind if table else ""), for_weapons=for_weapons)
        stats = (replace(stat, usual=given[stat.name].usual) if stat.name in given else stat for stat in made.stats)
        return replace(made, stats=tuple(stats))
