"""The print workers' leftovers, which stand apart so that they need no database."""

from collections.abc import Callable, Iterator
from io import BytesIO
from math import ceil, cos, pi, sin

import pikepdf

from armybuilder.printing.paper.art import SVG
from armybuilder.printing.paper.box_runs import MM_PER_PX, BoxRun, box_runs_of
from armybuilder.printing.paper.cards.blocks import LABEL_PT, LINE_MM, Boxes
from armybuilder.printing.paper.cards.deck import impose_deck
from armybuilder.printing.paper.document import put_together
from armybuilder.printing.paper.fonts import lines, width
from armybuilder.printing.paper.job import Deck, Job
from armybuilder.printing.paper.layout import batches, lay_out_batch
from armybuilder.printing.paper.pieces import deck_pieces, pieces_of
from catalog.artwork.colours import deep, mix, pale
from catalog.artwork.emblems import EMBLEMS
from catalog.rules.force import ForceUnit, Track
from catalog.rules.names import fold

_BOX_MM = 4.5
_LABEL_HEIGHT = LABEL_PT * LINE_MM
_RAYS = 14
_HEIGHT, _GAP = 16, 2  # of a box, in pixels


def track_block(track: Track, room: float) -> Boxes:
    """The room that a track takes when it is set as text. Cards draw theirs: see tallies.py."""
    box = min(room - 1, max(_BOX_MM, max(width(label, LABEL_PT) for label in track.boxes) + 1.1))
    label = width(track.name, LABEL_PT, bold=True) + 1.5
    beside = int(max(0, room - label) // box)
    rows = ceil(label / room) + ceil(max(0, len(track.boxes) - beside) / (room // box))
    note = lines(f"At {track.marked}: {track.mark_label}", LABEL_PT, room) * _LABEL_HEIGHT if track.marked else 0
    return Boxes(track, round(box - 0.5, 2), rows * _BOX_MM + note)


def loadout_adds_something(unit: ForceUnit) -> bool:
    named = {fold(part.name) for part in unit.weapons} | {fold(rule.name) for rule in unit.rules}
    return unit.figures > 1 or any(pick.count > 1 or pick.picks or fold(pick.name) not in named for pick in unit.picks)


def print_deck(job: Job, deck: Deck) -> pikepdf.Pdf:
    printed = [
        pdf for batch in batches(dict(enumerate(deck_pieces(job, deck)))) for pdf in lay_out_batch(batch).values()
    ]
    return impose_deck(job, deck, [pikepdf.open(BytesIO(pdf)) for pdf in printed])


def print_job(job: Job, starting: Callable[[int], None]) -> bytes:
    """With nothing kept. `starting` hears the number of each part as work on it begins."""
    part_of = [
        n for n, part in enumerate(job.parts) for _ in range(len(part.cards) + 1 if isinstance(part, Deck) else 1)
    ]
    printed: dict[int, bytes] = {}
    for batch in batches(dict(enumerate(pieces_of(job)))):
        starting(part_of[min(*batch, len(part_of) - 1)])
        printed.update(lay_out_batch(batch))
    return put_together(job, printed)


class Run(BoxRun):
    """Boxes as one line of text over one drawing, which is how WeasyPrint set them."""

    @property
    def text(self) -> str:
        """Spaces bring each label to about the middle of its box."""
        spare = ((self.pitch - _GAP - width(label, LABEL_PT) / MM_PER_PX) / 2 for label in self.labels)
        spaces = (" " * round(each * MM_PER_PX / width(" ", LABEL_PT)) for each in spare)
        return "\t".join(map(str.__add__, spaces, self.labels))


def runs_of(track: Track) -> Iterator[Run]:
    return (Run(run.labels, run.pitch, run.marked) for run in box_runs_of(track))


def run_svg(count: int, pitch: int, marked: int) -> str:
    def boxes(places: range, weight: float, colour: str) -> str:
        path = "".join(
            f"M{place * pitch + 1} 1h{pitch - _GAP - 1}v{_HEIGHT - 2}h{_GAP + 1 - pitch}z" for place in places
        )
        return f'<path fill="none" stroke="{colour}" stroke-width="{weight}" d="{path}"/>'

    drawn = boxes(range(count), 0.75, "#5c6470") + (boxes(range(marked - 1, marked), 2, "#14181f") if marked else "")
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{count * pitch}" height="{_HEIGHT}">{drawn}</svg>'


def panel_svg(name: str, colour: str, width: float, height: float, *, ink_saver: bool) -> str:
    """Cards draw their own backdrops: see frames.py."""
    size = min(height * 0.62, width * 0.5, 30)
    ground = ""
    if not ink_saver:
        points = [f"{width * cos(pi * n / _RAYS):.1f} {width * sin(pi * n / _RAYS):.1f}" for n in range(2 * _RAYS)]
        rays = "".join(f"M0 0L{a} {b}Z" for a, b in zip(points[::2], points[1::2], strict=True))
        ground = (
            f'<path fill="{pale(colour)}" d="M{-width} {-height}H{width}V{height}H{-width}Z"/>'
            f'<path fill="{mix(deep(colour), "#ffffff", 0.8)}" d="{rays}"/>'
            f'<circle r="{size * 0.72:.2f}" fill="{deep(colour)}" stroke="#fff" stroke-width="{size / 28:.2f}"/>'
        )
    paint = f'fill="none" stroke="{deep(colour)}" stroke-width="1"' if ink_saver else 'fill="#fff"'
    place = f"scale({size / 100:.4f}) translate(-50 -50)"
    shape = f'<path transform="{place}" {paint} fill-rule="evenodd" d="{EMBLEMS[name]}"/>'
    return SVG.format(-width / 2, -height / 2, width, height, ground + shape)
