"""Each theme's frame round a card, and its backdrop to a unit's icon, as shapes to draw."""

from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.printing.paper.cards import outlines
from armybuilder.printing.paper.cards.headers import HEADER_MM
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.cards.themes import WHITE, Palette
from catalog.artwork.colours import mix

BADGE = Box(3.0, 3.0, 9.2, 9.2)
_EDGE = 2.2
_GRID_MM = 3.0


@dataclass(frozen=True)
class Shape:
    """The ink saver draws only those that are `telling`, and only in outline."""

    path: str
    fill: str = ""
    stroke: str = ""
    weight: float = 0.25
    telling: bool = False


@dataclass(frozen=True)
class FrameStyle:
    """Shapes, and the colour of the icon that stands on them. `window` is the outline of a picture there."""

    shapes: tuple[Shape, ...]
    icon: str
    window: str = ""


def frame(theme: str, card: Box, footer: float, cost_width: float, colours: Palette) -> FrameStyle:
    panel = Box(_EDGE, HEADER_MM, card.width - 2 * _EDGE, card.height - HEADER_MM - footer + 0.1)
    before_cost = card.width - 3 - cost_width
    if theme == "science-fiction":
        return FrameStyle(tuple(_console(panel, before_cost, colours)), WHITE)
    if theme == "fantasy":
        return FrameStyle(tuple(_banner(card, panel, before_cost, colours)), colours.paper)
    if theme == "historical":
        return FrameStyle(tuple(_dispatch(card, panel, colours)), WHITE)
    disc = outlines.circle(*BADGE.centre, BADGE.width / 2)
    shapes = Shape(outlines.rounded(panel, 1.8), colours.paper, telling=True), Shape(disc, WHITE, telling=True)
    return FrameStyle(shapes, colours.accent)


def _console(panel: Box, end: float, colours: Palette) -> Iterator[Shape]:
    top, bottom = 2.4, HEADER_MM - 0.7
    plate = outlines.polygon((7.6, top), (end + 0.4, top), (end + 0.4, bottom - 3), (end - 2.6, bottom), (7.6, bottom))
    yield Shape(plate, colours.accent)
    yield Shape(outlines.rectangle(Box(7.6, top - 0.4, end - 7.2, 0.4)), colours.trim, telling=True)
    yield Shape(outlines.hexagon(*BADGE.centre, 5.5), colours.ground, colours.trim, 0.35, telling=True)
    yield Shape(outlines.bevelled(panel, 2.2), colours.paper, colours.trim, 0.35, telling=True)
    for x, lean in ((panel.x, -0.9), (panel.right, 0.9)):
        for y in (panel.y + 7 + step * 1.7 for step in range(3)):
            yield Shape(outlines.polygon((x, y), (x + lean, y + 0.7), (x + lean, y + 1.6), (x, y + 0.9)), colours.trim)


def _banner(card: Box, panel: Box, end: float, colours: Palette) -> Iterator[Shape]:
    top, bottom, middle = 2.7, HEADER_MM - 0.7, BADGE.centre[1]
    yield Shape(outlines.scalloped(card.grown(-1.5), 1.6), stroke=colours.trim, weight=0.2)
    ribbon = outlines.polygon((7, top), (end + 0.6, top), (end - 1.4, middle), (end + 0.6, bottom), (7, bottom))
    yield Shape(ribbon, colours.paper, colours.trim, 0.3, telling=True)
    yield Shape(outlines.shield(BADGE.centre[0], middle - 0.1, 5.1), colours.accent, colours.trim, 0.45, telling=True)
    inner = Box(panel.x + 0.2, panel.y + 0.2, panel.width - 0.4, panel.height - 0.2)
    yield Shape(outlines.scalloped(inner, 1.6), colours.paper, colours.trim, 0.45, telling=True)
    for x in (inner.x, inner.right):
        yield Shape(outlines.diamond(x, inner.centre[1], 0.85), colours.accent, colours.trim, 0.3, telling=True)


def _dispatch(card: Box, panel: Box, colours: Palette) -> Iterator[Shape]:
    yield Shape(outlines.rectangle(panel), colours.paper)
    yield Shape(outlines.rectangle(Box(panel.x, panel.y - 0.7, panel.width, 1.0)), colours.accent, telling=True)
    yield Shape(outlines.rectangle(Box(panel.x, panel.bottom - 0.2, panel.width, 0.2)), colours.trim)
    yield Shape(outlines.rectangle(card.grown(-1.6)), stroke=colours.accent, weight=0.55, telling=True)
    yield Shape(outlines.rectangle(card.grown(-_EDGE)), stroke=colours.trim, weight=0.16, telling=True)
    yield Shape(outlines.rectangle(BADGE.grown(-0.3)), colours.accent, telling=True)
    yield Shape(outlines.rectangle(BADGE.grown(-0.8)), stroke=colours.paper, weight=0.16)


def backdrop(theme: str, room: Box, colours: Palette) -> FrameStyle:
    if theme == "science-fiction":
        window = outlines.bevelled(room, 1.6)
        return FrameStyle((Shape(window, colours.ground, telling=True), *_scanner(room, colours)), WHITE, window)
    if theme == "fantasy":
        return FrameStyle(tuple(_flourish(room, colours)), colours.accent, outlines.scalloped(room, 2))
    if theme == "historical":
        return FrameStyle(tuple(_engraving(room, colours)), colours.accent, outlines.rectangle(room))
    window, disc = outlines.rounded(room, 1.2), outlines.circle(*room.centre, _halo(room))
    shapes = Shape(window, colours.tint, telling=True), Shape(disc, mix(colours.tint, WHITE, 0.7))
    return FrameStyle(shapes, colours.accent, window)


def small_box(theme: str, box: Box, corner: float) -> str:
    """The outline of a stat's cell, or of a box to tick."""
    cornered = {"science-fiction": outlines.bevelled, "fantasy": outlines.scalloped, "plain": outlines.rounded}
    return cornered[theme](box, corner) if theme in cornered else outlines.rectangle(box)


def icon_side(room: Box) -> float:
    return min(room.height * 0.68, room.width * 0.5, 26)


def _halo(room: Box) -> float:
    return icon_side(room) * 0.68


def _scanner(room: Box, colours: Palette) -> Iterator[Shape]:
    (x, y), radius = room.centre, _halo(room)
    across, down = int(room.width / _GRID_MM / 2), int(room.height / _GRID_MM / 2)
    grid = [f"M{x + n * _GRID_MM} {room.y}v{room.height}" for n in range(-across, across + 1)]
    grid += [f"M{room.x} {y + n * _GRID_MM}h{room.width}" for n in range(-down, down + 1)]
    yield Shape("".join(grid), stroke=mix(colours.ground, colours.trim, 0.2), weight=0.15)
    yield Shape(outlines.circle(x, y, radius * 1.45), stroke=mix(colours.ground, colours.trim, 0.4), weight=0.15)
    yield Shape(outlines.circle(x, y, radius), colours.accent, colours.trim, 0.3)
    reach = room.width / 2 - radius * 1.2 - 3
    sights = f"M{x - radius * 1.2} {y}h{-reach}M{x + radius * 1.2} {y}h{reach}"
    yield Shape(sights, stroke=colours.trim, weight=0.2, telling=True)


def _flourish(room: Box, colours: Palette) -> Iterator[Shape]:
    (x, y), radius = room.centre, min(_halo(room), room.height / 2 - 0.3)
    yield Shape(outlines.circle(x, y, radius), colours.tint, colours.trim, 0.4, telling=True)
    for side in (-1, 1):
        near, far = x + side * (radius + 3.6), x + side * (room.width / 2 - 2)
        yield Shape(outlines.diamond(x + side * (radius + 2), y, 1), colours.trim, telling=True)
        yield Shape(outlines.polygon((near, y - 0.3), (far, y), (near, y + 0.3)), colours.trim, telling=True)


def _engraving(room: Box, colours: Palette) -> Iterator[Shape]:
    hatching = "".join(f"M{room.x} {room.y + n * 0.7}h{room.width}" for n in range(int(room.height / 0.7) + 1))
    yield Shape(hatching, stroke=mix(colours.paper, colours.accent, 0.3), weight=0.15)
    yield Shape(outlines.circle(*room.centre, _halo(room)), colours.paper, colours.trim, 0.2)
    yield Shape(outlines.rectangle(room), stroke=colours.trim, weight=0.4, telling=True)
