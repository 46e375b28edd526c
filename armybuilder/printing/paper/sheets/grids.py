"""Profiles of unlike kinds go in; one set of columns for them all comes out, and what fits none is left as text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import LEAST_PT
from armybuilder.printing.paper.sheets.cells import figure
from armybuilder.printing.paper.text.spans import BOLD, Span, styled, width_of
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat

_NARROWEST, _WIDEST, _PADDING = 5.2, 18.0, 1.6
_WIDEST_WITH_WORDS, _MOST_ADDED = 30.0, 3.0
_FIGURE, _LONGEST_CELL = 11, 24  # in letters

_Key = tuple[str, int]  # a column's name, and how many of that name stand before it


def has_value(stat: Stat) -> bool:
    return bool(stat.value.strip("-–— ")) or stat.is_changed


def _keyed(profile: Profile) -> dict[_Key, Stat]:
    met, stats = Counter[str](), {}
    for stat in profile.stats:
        stats[stat.name, met[stat.name]] = stat
        met[stat.name] += 1
    return stats


@dataclass(frozen=True)
class Grid:
    keys: tuple[_Key, ...]
    widths: tuple[float, ...]
    text_names: tuple[str, ...]  # the columns that hold something, and have no cells

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.keys]

    @property
    def width(self) -> float:
        return sum(self.widths)

    def widened(self, spare: float) -> "Grid":
        """By as much of `spare` as does its columns good."""
        each = max(0, min(_MOST_ADDED, spare / max(1, len(self.widths))))
        return replace(self, widths=tuple(width + each for width in self.widths))

    def rest_of(self, profile: Profile) -> list[Stat]:
        return [stat for key, stat in _keyed(profile).items() if key not in self.keys]

    def stats_of(self, profile: Profile) -> list[Stat | None]:
        """What each of its cells holds."""
        return list(map(_keyed(profile).get, self.keys))

    def labels(self, x: float, colour: str) -> Iterable[tuple[Span, float, float, str]]:
        for name, width in zip(self.names, self.widths, strict=True):
            yield styled(name, LEAST_PT, BOLD, colour), x + 0.3, width - 0.6, "center"
            x += width

    def draw(self, band: Band, profile: Profile, x: float, y: float, pt: float, face: str = BOLD) -> float:
        """Answers with where its cells end."""
        stats, end = _keyed(profile), y
        for key, width in zip(self.keys, self.widths, strict=True):
            if key in stats:
                end = max(end, band.write(figure(stats[key], pt, face), x + 0.3, y, width - 0.6, "center"))
            x += width
        return end


def _columns(profiles: Iterable[Profile]) -> dict[_Key, list[Stat]]:
    """A column that only some have stands before the next that they share."""
    order: list[_Key] = []
    found: dict[_Key, list[Stat]] = {}
    for profile in profiles:
        place = len(order)
        for key, stat in reversed(_keyed(profile).items()):
            if key in found:
                place = order.index(key)
            else:
                order.insert(place, key)
            found.setdefault(key, []).append(stat)
    return {key: found[key] for key in order}


def _is_text(stats: Sequence[Stat], takes_words: bool) -> bool:
    lengths = [len(stat.value) + len(stat.usual) * stat.is_changed for stat in stats if has_value(stat)]
    is_wordy = 2 * sum(each > _FIGURE for each in lengths) > len(lengths)
    if max(lengths, default=0) > _LONGEST_CELL or (is_wordy and not takes_words):
        return True
    return any(stat.use in (use.TEXT, use.KEYWORDS) or "\n" in stat.value for stat in stats)


def _needs(name: str, stats: Iterable[Stat], pt: float, widest: float) -> float:
    label = max((width_of(styled(word, LEAST_PT, BOLD)) for word in name.split()), default=0)
    values = max(width_of(*figure(stat, pt)) for stat in stats)
    return max(_NARROWEST, label + 1.1, min(values + _PADDING, widest))


def grid_for(
    profiles: Iterable[Profile], room: float, pt: float, *, keeps_empty: bool = False, takes_words: bool = False
) -> Grid:
    """Where they overrun `room`, the columns that are least used become text.

    An empty column may be kept to write in. One that holds a few words has cells only if it `takes_words`.
    """
    columns = _columns(profiles)
    used = {key: sum(map(has_value, stats)) for key, stats in columns.items()}
    shown = (key for key, stats in columns.items() if not _is_text(stats, takes_words) and (used[key] or keeps_empty))
    widths = {key: _needs(key[0], columns[key], pt, _WIDEST_WITH_WORDS if takes_words else _WIDEST) for key in shown}
    for key in sorted(widths, key=lambda key: -used[key])[::-1]:
        if sum(widths.values()) <= room:
            break
        del widths[key]
    text_names = tuple(key[0] for key in columns if used[key] and key not in widths)
    return Grid(tuple(widths), tuple(widths.values()), text_names)
