"""A Track goes in; it comes out as runs of boxes, each one line of text over one drawing.

WeasyPrint takes as long over one bordered box as over a whole run. It sets tabs in whole pixels, so these are too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from armybuilder.printing.paper.fonts import width
from catalog.rules.force import Track

MM_PER_PX = 25.4 / 96
_PT, _LEAST_PITCH, _PADDING, _HEIGHT, _GAP = 7, 19, 8, 16, 2
_MOST_BOXES, _LONGEST_RUN = 10, 570


@dataclass(frozen=True)
class Run:
    """`marked` counts from 1, and is 0 where no box of this run is."""

    labels: tuple[str, ...]
    pitch: int
    marked: int

    @property
    def width(self) -> int:
        return self.pitch * len(self.labels)

    @property
    def text(self) -> str:
        """Spaces bring each label to about the middle of its box."""
        spare = ((self.pitch - _GAP - _pixels(label)) / 2 for label in self.labels)
        spaces = (" " * round(each * MM_PER_PX / width(" ", _PT)) for each in spare)
        return "\t".join(map(str.__add__, spaces, self.labels))


def _pixels(label: str) -> float:
    return width(label, _PT) / MM_PER_PX


def runs_of(track: Track) -> Iterator[Run]:
    pitch = max([_LEAST_PITCH, *(ceil(_pixels(label)) + _PADDING for label in track.boxes)])
    most = max(1, min(_MOST_BOXES, _LONGEST_RUN // pitch))
    for start in range(0, len(track.boxes), most):
        labels = track.boxes[start : start + most]
        yield Run(labels, pitch, labels.index(track.marked) + 1 if track.marked in labels else 0)


def run_svg(count: int, pitch: int, marked: int) -> str:
    def boxes(places: range, weight: float, colour: str) -> str:
        path = "".join(
            f"M{place * pitch + 1} 1h{pitch - _GAP - 1}v{_HEIGHT - 2}h{_GAP + 1 - pitch}z" for place in places
        )
        return f'<path fill="none" stroke="{colour}" stroke-width="{weight}" d="{path}"/>'

    drawn = boxes(range(count), 0.75, "#5c6470") + (boxes(range(marked - 1, marked), 2, "#14181f") if marked else "")
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{count * pitch}" height="{_HEIGHT}">{drawn}</svg>'
