"""A Force goes in; out comes one side of the table: what its page shows, and what its script counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain
from typing import Any

from django.utils.translation import gettext

from catalog.artwork import colours
from catalog.pages.stat_table import named
from catalog.registry import Ruleset, rules_for
from catalog.rules.abilities import Reference
from catalog.rules.figures import countable_columns, counts_wounds, figures_of
from catalog.rules.force import Detachment, Force, ForceUnit, Track
from catalog.rules.game_parts import Column
from catalog.rules.messages import english
from catalog.rules.numbers import price
from catalog.rules.presentation import REGIMENTS, REMARK
from catalog.rules.protocol import Rules
from catalog.rules.teams import titled_by_players

_WOUNDS = "wounds"
_MOST_HARM = 99


@dataclass(frozen=True)
class PlayedLine:
    """`id` outlasts edits to the roster. `numbers` are those on its copies' tokens."""

    id: str
    unit: ForceUnit
    numbers: range
    picture: str = ""

    @property
    def label(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        return f"{first} {self.unit.title}" if first == last else f"{first}–{last} {self.unit.title}"

    @property
    def without_weapons(self) -> ForceUnit:
        """For the fold that holds its rules, where its weapons are few and always in sight."""
        return replace(self.unit, weapons=())

    @property
    def with_remarks(self) -> ForceUnit:
        """A lone stat line's remark follows its name, as it does in a table of several."""
        if len(self.unit.profiles) != 1:
            return self.unit
        [line] = self.unit.profiles
        stats = tuple(stat for stat in line.stats if stat.use != REMARK)
        return replace(self.unit, profiles=(replace(line, name=named(line), stats=stats),))

    @property
    def weapons_first(self) -> ForceUnit:
        """For a list from an older release, whose abilities are told from its weapons only by having one column."""
        if any(profile.use for profile in self.unit.weapons):
            return self.unit
        return replace(self.unit, weapons=tuple(sorted(self.unit.weapons, key=lambda each: len(each.stats) <= 1)))

    @property
    def colours(self) -> str:
        colour = self.unit.faction.colour
        return f"{colours.deep(colour)} {colours.bright(colour)}"


@dataclass(frozen=True)
class Army:
    """`id` and `version` are its roster's, and name its state on a device."""

    id: str
    version: int
    force: Force
    ruleset: Ruleset | None
    lines: tuple[PlayedLine, ...]

    @property
    def rules(self) -> Rules | None:
        return rules_for(self.ruleset) if self.ruleset else None

    @property
    def reference(self) -> Reference | None:
        return self.rules.reference if self.rules else None

    @property
    def groups(self) -> list[tuple[Detachment | None, list[PlayedLine]]]:
        return [(detachment, list(chain(*parties))) for detachment, parties in self.party_groups]

    @property
    def party_groups(self) -> list[tuple[Detachment | None, list[list[PlayedLine]]]]:
        groups = self.force.grouped((party[-1].unit, party) for party in self._parties())
        return [(detachment, parties) for detachment, parties in groups if parties]

    def _parties(self) -> list[list[PlayedLine]]:
        """Each unit, after the characters that are attached to it."""
        hosts = {line.unit.line for line in self.lines if line.unit.line and not line.unit.joins}
        leaders: dict[int, list[PlayedLine]] = {}
        for line in self.lines:
            if line.unit.joins in hosts:
                leaders.setdefault(line.unit.joins, []).append(line)
        return [[*leaders.pop(line.unit.line, ()), line] for line in self.lines if line.unit.joins not in hosts]

    @property
    def extras(self) -> list[ForceUnit]:
        """Picks that put no model on the table, such as upgrades and army rules."""
        return [unit for unit in self.force.units if not unit.is_unit]

    @property
    def uncounted(self) -> Decimal:
        """What the extras cost. They never stand or fall."""
        return sum((unit.total or Decimal(0) for unit in self.extras), Decimal(0))


def lines_of(force: Force, pictures: Sequence[str] = ()) -> tuple[PlayedLine, ...]:
    """Another builder's roster has no ids for its lines, but is never edited, so their places serve."""
    return tuple(
        PlayedLine(
            str(unit.line if force.checked else place),
            titled_by_players(unit, force),
            numbers,
            pictures[place] if pictures else "",
        )
        for place, (unit, numbers) in enumerate(force.numbered_units())
        if numbers and not unit.sits_out
    )


def army_data(army: Army) -> dict[str, Any]:
    columns = countable_columns(army.force)
    lines = [
        {
            "id": line.id,
            "kind": line.unit.key,
            "title": str(line.unit.title),
            "numbers": list(line.numbers),
            "cost": float(line.unit.cost or 0),
            "figures": list(_figures(line.unit, army, columns)),
        }
        for _, group in army.groups
        for line in group
    ]
    uncounted = price(army.uncounted, army.force.currency) if army.uncounted else ""
    return {
        "id": army.id,
        "version": army.version,
        "style": army.force.presentation.style,
        "columns": columns,
        "lines": lines,
        "uncounted": uncounted,
    }


def _figures(unit: ForceUnit, army: Army, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
    """A figure's id counts only its namesakes, so that it keeps its wounds when the squad gains other members."""
    by_column = {column: figures_of(unit, army.force, column) for column in columns}
    seen: Counter[str] = Counter()
    for place, figure in enumerate(figures_of(unit, army.force)):
        name = "" if figure.name == unit.name or unit.figures == 1 else figure.name
        seen[name] += 1
        others = ((column, track) for column, figures in by_column.items() for track in figures[place].tracks)
        yield {
            "id": f"{english(name)}#{seen[name]}",
            "name": str(name),
            "tracks": list(_tracks(figure.tracks, unit, army)) or _harm_tracks(unit, army.force),
            "columns": {column: float(track.boxes[0]) for column, track in others if not track.is_extra},
        }


def _harm_tracks(unit: ForceUnit, force: Force) -> list[dict[str, Any]]:
    """A regiment that stands as one piece with no wounds counts its harm upwards, and never falls by it."""
    if force.presentation.style != REGIMENTS or unit.figures != 1:
        return []
    name = gettext("Damage")
    return [{"id": "harm", "name": name, "sentence": "damage", "top": _MOST_HARM, "step": 1, "countsUp": True}]


def _tracks(tracks: Sequence[Track], unit: ForceUnit, army: Army) -> Iterator[dict[str, Any]]:
    wounds = next((track for track in tracks if counts_wounds(track, army.force)), None)
    seen: Counter[str] = Counter()
    for track in tracks:
        seen[track.name] += 1
        yield {
            "id": _WOUNDS if track is wounds else f"{track.name}#{seen[track.name]}",
            "name": str(track.name),
            **({"sentence": "wounds"} if track is wounds and _is_named_by_us(track, unit, army.force) else {}),
            "top": float(track.boxes[0]),
            "step": float(_step(track, army.reference.columns if army.reference else ())),
            "mark": {"at": float(track.marked), "label": track.mark_label} if track.marked else None,
        }


def _is_named_by_us(track: Track, unit: ForceUnit, force: Force) -> bool:
    """As it is where the player has given wounds to a model whose datasheet has none."""
    columns = (stat.name for line in (*unit.profiles, *unit.weapons) for stat in line.stats)
    return force.has_datasheets and track.name not in columns


def _step(track: Track, columns: Sequence[Column]) -> Decimal:
    """A long track's boxes skip values to fit a card, so the step is its column's."""
    own = (column for column in columns if column.track_step and track.name.endswith(column.name))
    column = max(own, key=lambda column: len(column.name), default=None)
    return (column and column.track_step) or Decimal(1)
