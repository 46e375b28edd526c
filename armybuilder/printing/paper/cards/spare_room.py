"""How the room under a card's text is shared between its boxes to tick and its picture."""

from collections.abc import Sequence

from armybuilder.printing.paper.cards.blocks import LABEL_PT
from armybuilder.printing.paper.cards.faces import BODY_TOP_MM, Format
from armybuilder.printing.paper.cards.tallies import BOX_SIZES, TallyLine, height_of, labels_of, numbers_only, tally_of
from armybuilder.printing.paper.fonts import width
from armybuilder.printing.paper.job import Card
from catalog.artwork.icons import icon_path

GAP_MM = 1.2
LEAST_ART_MM, _GOOD_ART_MM = 9.0, 19.0
_MOST_FURTHER_CARDS = 2  # for boxes alone


def share_of_boxes(card: Card, numbers: Sequence[int], fmt: Format, spare: float) -> list[Sequence[TallyLine]]:
    """The lines of boxes under the text, and then those on each further card."""
    sizes = BOX_SIZES[2 + card.is_datasheet :] if fmt.size == "sheet" else BOX_SIZES
    in_full = 0 < height_of(tally_of(card, numbers, fmt.room, sizes[-1], in_full=True)) <= spare
    largest_first = [tally_of(card, numbers, fmt.room, size, in_full=in_full) for size in sizes]
    small = largest_first[-1]
    has_art = fmt.size != "sheet" and bool(card.unit.picture or icon_path(card.unit.icon))
    art = _GOOD_ART_MM if has_art and spare - height_of(small) >= LEAST_ART_MM + 2 * GAP_MM else GAP_MM
    written = [tally_of(card, numbers, fmt.room, sizes[-1], write_in=True)] if len(numbers) > 1 else []
    roomy = [tally for tally in largest_first if height_of(tally) <= spare - art]
    for tally in (*roomy, small, *written):
        if not tally or height_of(tally) <= spare:
            return [tally]
    on_one_card = [tally for tally in largest_first if height_of(tally) <= fmt.body_end - BODY_TOP_MM]
    for tally in (*on_one_card, small, *written):
        further = _cut_up(tally, fmt.body_end - BODY_TOP_MM)
        if len(further) <= _MOST_FURTHER_CARDS or not written:
            return [(), *further]
    listed = numbers_only(numbers, fmt.room)
    return [listed] if height_of(listed) <= spare else [(), *_cut_up(listed, fmt.body_end - BODY_TOP_MM)]


def boxes_in_column(card: Card, numbers: Sequence[int], fmt: Format, spare: float, rise: float) -> Sequence[TallyLine]:
    """For a datasheet with one column that ends `rise` above the other. None if they take less room under both."""
    if any(width(label, LABEL_PT, bold=True) > fmt.column_width for label in labels_of(card)):
        return ()
    tallies = [tally_of(card, numbers, fmt.column_width, size) for size in BOX_SIZES[2:]]
    tally = next((each for each in tallies if height_of(each) <= rise), tallies[-1])
    under_both = height_of(tally_of(card, numbers, fmt.room, BOX_SIZES[-1]))
    return tally if height_of(tally) - rise <= min(spare, under_both) else ()


def _cut_up(tally: Sequence[TallyLine], depth: float) -> list[list[TallyLine]]:
    parts: list[list[TallyLine]] = [[]]
    for line in tally:
        if parts[-1] and height_of(parts[-1]) + line.height > depth:
            parts.append([])
        parts[-1].append(line)
    return parts
