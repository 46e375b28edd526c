"""Counters go in; bands of them come out, each token with its face and its words."""

from collections.abc import Sequence

from armybuilder.printing.paper.drawing.bands import Band, line_height
from armybuilder.printing.paper.drawing.marks import WHITE, Image
from armybuilder.printing.paper.sheets.plans import Counter
from armybuilder.printing.paper.text.spans import BOLD, styled
from armybuilder.printing.paper.tokens.faces import is_dark, shapes_of
from armybuilder.printing.paper.tokens.fitting import NAME_LEADING, FittedCounter
from armybuilder.printing.paper.tokens.strips import GAP_MM, rows_of


def token_bands(counters: Sequence[Counter], *, ink_saver: bool) -> list[Band]:
    bands = []
    for row in rows_of(counters):
        bands += [band := Band(is_whole=True), Band(height=GAP_MM)]
        for x, y, token in row:
            _draw(band, token, x, y, ink_saver)
    return bands[:-1]


def _draw(band: Band, token: FittedCounter, x: float, y: float, ink_saver: bool) -> None:
    counter = token.counter
    band.add(*(shape._replace(x=x + shape.x, y=y + shape.y) for shape in shapes_of(token, ink_saver=ink_saver)))
    band.height = max(band.height, y + token.size)
    if counter.faction and counter.faction.emblem_picture and not token.drawing[0]:
        band.add(Image(x + token.emblem_left, y + token.emblem_top, token.emblem_size, counter.faction.emblem_picture))
    left, top = x + (token.size - token.name_width) / 2, y + token.name_top
    name = styled(counter.name, token.name_pt, BOLD)
    band.write([name], left, top, token.name_width, "center", pitch=line_height(token.name_pt, NAME_LEADING))
    colour = WHITE if is_dark(token, ink_saver=ink_saver) else token.colours[0]
    number = styled(counter.size_label or counter.number, token.number_pt, BOLD, colour)
    band.write([number], x, top + token.name_room, token.size, "center", pitch=line_height(number[1].pt, NAME_LEADING))
