"""The print workers' leftovers, which stand apart so that they need no database."""

from collections.abc import Callable
from io import BytesIO
from math import ceil

import pikepdf

from armybuilder.printing.paper.cards.blocks import _LABEL_HEIGHT, LABEL_PT, Boxes
from armybuilder.printing.paper.cards.deck import impose_deck
from armybuilder.printing.paper.document import put_together
from armybuilder.printing.paper.fonts import lines, width
from armybuilder.printing.paper.job import Deck, Job
from armybuilder.printing.paper.layout import batches, lay_out_batch
from armybuilder.printing.paper.pieces import deck_pieces, pieces_of
from catalog.rules.force import ForceUnit, Track
from catalog.rules.names import fold

_BOX_MM = 4.5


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
