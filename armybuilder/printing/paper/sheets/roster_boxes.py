"""The boxes to tick on a roster sheet: a strip for each model, or a regiment in its ranks."""

from collections.abc import Sequence
from dataclasses import dataclass

from armybuilder.printing.paper.box_runs import MM_PER_PX
from armybuilder.printing.paper.cards.tallies import harm_track
from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, Line, Rect
from armybuilder.printing.paper.sheets.plans import RosterRow
from armybuilder.printing.paper.sheets.roster_tables import StatStrip
from armybuilder.printing.paper.text.spans import BOLD, INK, REGULAR, Span, styled, width_of

_PITCH, _BOX_HEIGHT, _BOX_GAP = 4.5, 3.7, 0.8
_RANK_PITCH, _LABEL_MM, _WIDER_GAP = 4.7, 7.5, 1.4
_FILES, _MOST_IN_FIVES = 5, 15  # a larger regiment stands ten wide
_MOST_WOUNDS_IN_RANKS = 8
_HARM_FILES = 15
_BOX_LINE = "#5c6470"

_Model = tuple[str, ...]  # the labels of its boxes


@dataclass(frozen=True)
class Regiment:
    label: str
    note: str
    ranks: tuple[tuple[_Model, ...], ...]


def ranks_of(row: RosterRow, room: float) -> list[Regiment]:
    """One for each copy of the unit, or none where strips suit it better, as they do a hero."""
    figures = row.figures
    tracks = [track for figure in figures for track in figure.tracks]
    if harm := harm_track(figures):
        return _in_ranks(row, [(box,) for box in harm.boxes], _HARM_FILES)
    if len(figures) < 2 or any(track.is_extra or len(track.boxes) > _MOST_WOUNDS_IN_RANKS for track in tracks):
        return []
    wounds = (figure.tracks[0].boxes if figure.tracks else () for figure in figures)
    models = [boxes if len(boxes) > 1 else (str(number),) for number, boxes in enumerate(wounds, 1)]
    widest = max(map(len, models)) * _RANK_PITCH + _BOX_GAP + _WIDER_GAP
    files = _FILES if len(models) <= _MOST_IN_FIVES else 2 * _FILES
    return _in_ranks(row, models, min(files, int((room - _LABEL_MM) // widest)))


def _in_ranks(row: RosterRow, models: Sequence[_Model], files: int) -> list[Regiment]:
    ranks = tuple(tuple(models[start : start + files]) for start in range(0, len(models), files))
    return [Regiment(f"#{number}", "\n".join(filter(None, words)), ranks) for number, *words in row.models]


def _box(band: Band, label: str, x: float, y: float, width: float, *, is_marked: bool = False) -> None:
    paint = (INK, 0.55) if is_marked else (_BOX_LINE, 0.2)
    band.add(Rect(x, y + 0.4, width, _BOX_HEIGHT, "", *paint))
    if label.strip():
        band.add(Line(x, y + 0.4, width, _BOX_HEIGHT, (styled(label, LEAST_PT, REGULAR, GREY),), "center"))


def draw_ranks(band: Band, regiments: Sequence[Regiment], left: float, y: float, room: float) -> None:
    """One model's wounds touch, and a wider gap follows them, and each fifth model."""
    for regiment in regiments:
        band.write([styled(regiment.label, 7.5, BOLD)], left, y, _LABEL_MM, pitch=_PITCH)
        for rank in regiment.ranks:
            x = left + _LABEL_MM
            for place, model in enumerate(rank, 1):
                for label in model:
                    _box(band, label, x, y, _RANK_PITCH)
                    x += _RANK_PITCH
                x += _BOX_GAP + _WIDER_GAP * (place % _FILES == 0 or len(model) > 1)
            y += _PITCH
        y = band.write([styled(regiment.note, 8)], left, y, room) + 1


def fit_on_a_line(strips: Sequence[StatStrip], room: float) -> bool:
    return sum(strip.width for strip in strips) <= room and not any(strip.note for strip in strips)


def draw_strips(band: Band, strips: Sequence[StatStrip], left: float, y: float, room: float) -> None:
    x = 0.0
    for strip in strips:
        if x and x + strip.width > room:
            x, y = 0, y + _PITCH
        y = _draw_strip(band, strip, left + x, y, left + room)
        x += strip.width
        if strip.note:
            x, y = 0, band.write([styled(strip.note, 8)], left, y + _PITCH, room)


def _draw_strip(band: Band, strip: StatStrip, left: float, y: float, right: float) -> float:
    """Answers with the top of its last line, since a long one takes several."""
    x = left

    def make_room(width: float) -> None:
        nonlocal x, y
        if x > left and x + width > right + 0.1:
            x, y = left, y + _PITCH

    def label(span: Span) -> None:
        nonlocal x, y
        make_room(width := width_of(span))
        y = max(y, band.write([span], x, y, right - x, pitch=_PITCH) - _PITCH)
        x += width + 1

    label(styled(strip.label, 7.5, BOLD))
    for name, runs in strip.tracks:
        label(styled(name, LEAST_PT, REGULAR, GREY))
        for run in runs:
            pitch = run.pitch * MM_PER_PX
            for place, text in enumerate(run.labels, 1):
                make_room(pitch)
                _box(band, text, x, y, pitch - _BOX_GAP, is_marked=place == run.marked)
                x += pitch
            x += 0.5
    return y
