"""Fitting an icon, a name and a number inside a token, and choosing its colours. Lengths are in millimetres."""

from dataclasses import dataclass

from armybuilder.printing.paper.fonts import MM_PER_PT, largest_fitting, lines
from armybuilder.printing.paper.sheets.plans import Counter
from catalog.artwork.colours import deep, pale
from catalog.artwork.emblems import EMBLEMS
from catalog.artwork.icons import icon_path

NAME_LEADING = 1.02
_NAME_SIZES = (14, 12, 10, 9, 8, 7, 6, 5.5)
_LEAST_USUAL_PT = 7
_LARGEST_MM = 180
_RIBBON_PAD = 0.55
_SLATE = "#39424f"
_STATUS_COLOURS = ("#1d6b3c", "#1f5fa8", "#a8500f", "#6b3fa0", "#0f6b72", "#a31f3c")
_SQUAD_COLOURS = (_SLATE, *_STATUS_COLOURS[1:], "#6b5a00", "#8f2a80")


@dataclass(frozen=True)
class FittedCounter:
    """The name runs across on a ribbon, with the icon above it and the number below."""

    counter: Counter
    size: float
    name_pt: float
    name_width: float
    name_top: float
    emblem_size: float
    number_pt: float
    name_height: float = 0
    emblem_top: float = 0

    @property
    def radius(self) -> float:
        return self.size / 2

    @property
    def ribbon(self) -> tuple[float, float]:
        return self.name_top - _RIBBON_PAD, self.name_top + self.name_height + _RIBBON_PAD

    @property
    def name_room(self) -> float:
        """From the top of the name to that of the number."""
        return round(self.name_height + _RIBBON_PAD + self.size * (0.16 if self.counter.size_label else 0.022), 2)

    @property
    def emblem_left(self) -> float:
        return round((self.size - self.emblem_size) / 2, 2)

    @property
    def drawing(self) -> tuple[str, int]:
        """A path, and the side of the square that it is drawn on. A model with no icon bears its faction's emblem."""
        faction = self.counter.faction
        if path := icon_path(self.counter.icon):
            return path, 24
        if faction:
            return "" if faction.emblem_picture else EMBLEMS[faction.emblem], 100
        return "" if self.counter.size_label else icon_path("rhombus-split"), 24

    @property
    def colours(self) -> tuple[str, str]:
        """Its deep shade and its pale one."""
        counter, colour = self.counter, _SLATE
        if counter.squad:
            colour = _SQUAD_COLOURS[counter.squad % len(_SQUAD_COLOURS)]
        elif counter.faction:
            colour = counter.faction.colour
        elif counter.status:
            colour = _STATUS_COLOURS[(counter.status - 1) % len(_STATUS_COLOURS)]
        return deep(colour), pale(colour)


def fit(counter: Counter) -> FittedCounter:
    """A name too long for its ribbon at the smallest type gets a larger token, never a cut."""
    size = float(counter.size_mm)
    while True:
        room, tallest = size * (0.9 if counter.status else 0.76), size * 0.32
        pt = _name_pt(counter.name, size, room, tallest)
        height = lines(counter.name, pt, room, bold=True) * _line(pt)
        if height <= tallest or size >= _LARGEST_MM:
            break
        size += 5
    # A template keeps its centre clear.
    foot = size * (0.42 if counter.size_label else 0.93 if counter.status else 0.755)
    top, head = foot - height, size * 0.1
    above = top - _RIBBON_PAD - size * 0.03 - head
    emblem = max(0, min(above, size * 0.56))
    figures = (room, top, emblem, min(size * 0.36, 20), height, head + (above - emblem) / 2)
    return FittedCounter(counter, size, pt, *(round(figure, 2) for figure in figures))


def _name_pt(name: str, size: float, room: float, tallest: float) -> float:
    """One line leaves the icon most room, so type is large only where the name keeps to one."""
    for pt in (pt for pt in _NAME_SIZES if pt <= size / 2.7):
        most_lines = 1 if pt > max(_LEAST_USUAL_PT, size / 4) else int(tallest / _line(pt))
        if largest_fitting(name, (pt, 0), room, most_lines):
            return pt
    return _NAME_SIZES[-1]


def _line(pt: float) -> float:
    return pt * MM_PER_PT * NAME_LEADING
