"""A Track goes in; it comes out as runs of boxes, short enough for a line of the roster sheet, measured in pixels."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from armybuilder.printing.paper.fonts import width
from catalog.rules.force import Track

MM_PER_PX = 25.4 / 96
_PT, _LEAST_PITCH, _PADDING = 7, 19, 8
_MOST_BOXES, _LONGEST_RUN = 10, 570


@dataclass(frozen=True)
class BoxRun:
    """`marked` counts from 1, and is 0 where no box of this run is."""

    labels: tuple[str, ...]
    pitch: int
    marked: int

    @property
    def width(self) -> int:
        return self.pitch * len(self.labels)


def _pixels(label: str) -> float:
    return width(label, _PT) / MM_PER_PX


def box_runs_of(track: Track) -> Iterator[BoxRun]:
    pitch = max([_LEAST_PITCH, *(ceil(_pixels(label)) + _PADDING for label in track.boxes)])
    most = max(1, min(_MOST_BOXES, _LONGEST_RUN // pitch))
    for start in range(0, len(track.boxes), most):
        labels = track.boxes[start : start + most]
        yield BoxRun(labels, pitch, labels.index(track.marked) + 1 if track.marked in labels else 0)
