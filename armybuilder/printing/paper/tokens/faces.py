"""A token's face in millimetres, less its words. Shape and tone tell the kinds apart, so greyscale does too."""

from math import cos, pi, sin, sqrt

from armybuilder.printing.paper.drawing.marks import WHITE, Shape
from armybuilder.printing.paper.tokens.fitting import FittedCounter

_RIM = 1.0
_NOTCHES = 16


def is_dark(token: FittedCounter, *, ink_saver: bool) -> bool:
    counter = token.counter
    is_light = ink_saver or counter.size_label or counter.is_opposing or counter.is_light
    return not is_light and bool(counter.faction or counter.status)


def shapes_of(token: FittedCounter, *, ink_saver: bool) -> list[Shape]:
    ground = _template if token.counter.size_label else _square if token.counter.status else _disc
    shapes = ground(token, ink_saver)
    path, side = token.drawing
    if path and token.emblem_size:
        ink = WHITE if is_dark(token, ink_saver=ink_saver) else token.colours[0]
        icon = Shape(path, ink, x=token.emblem_left, y=token.emblem_top, is_even_odd=side == 100)
        shapes.append(icon._replace(scale=token.emblem_size / side))
    return shapes


def _circle(token: FittedCounter, inset: float, fill: str, stroke: str = "") -> Shape:
    reach = token.radius - inset
    arc = f"a{reach:.2f} {reach:.2f} 0 0 1"
    return Shape(f"M{inset:.2f} {token.radius}{arc} {2 * reach:.2f} 0{arc} {-2 * reach:.2f} 0Z", fill, stroke)


def _ribbon(token: FittedCounter, stroke: str) -> Shape:
    """From rim to rim."""
    middle, reach = token.radius, token.radius - _RIM
    top, foot = token.ribbon
    upper, lower = (sqrt(max(0, reach**2 - (y - middle) ** 2)) for y in (top, foot))
    arc = f"A{reach:.2f} {reach:.2f} 0 0 1"
    outline = (
        f"M{middle - upper:.2f} {top:.2f}H{middle + upper:.2f}{arc} {middle + lower:.2f} {foot:.2f}"
        f"H{middle - lower:.2f}{arc} {middle - upper:.2f} {top:.2f}Z"
    )
    return Shape(outline, WHITE, stroke)


def _disc(token: FittedCounter, ink_saver: bool) -> list[Shape]:
    """The second side's are light where the first's are dark. In ink saver they have a heavy broken rim."""
    deep, pale = token.colours
    if is_dark(token, ink_saver=ink_saver):
        return [_circle(token, 0, deep), _circle(token, _RIM, "", WHITE), _ribbon(token, WHITE)]
    if ink_saver:
        notches = [_notches(token, deep)] if token.counter.is_opposing else []
        return [_circle(token, 0, "", deep), *notches, _circle(token, _RIM, "", deep), _ribbon(token, deep)]
    notches = [] if token.counter.faction else [_notches(token, WHITE)]
    return [_circle(token, 0, deep), *notches, _circle(token, _RIM, pale, deep), _ribbon(token, deep)]


def _notches(token: FittedCounter, ink: str) -> Shape:
    middle, reach = token.radius, token.radius - _RIM / 2
    angles = (pi * step / _NOTCHES for step in range(2 * _NOTCHES))
    ends = [f"{middle + reach * cos(angle):.2f} {middle + reach * sin(angle):.2f}" for angle in angles]
    arcs = (f"M{start}A{reach:.2f} {reach:.2f} 0 0 1 {end}" for start, end in zip(ends[::2], ends[1::2], strict=True))
    return Shape("".join(arcs), "", ink, _RIM / 2)


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    across, down, arc = f"{width - 2 * radius:.2f}", f"{height - 2 * radius:.2f}", f"a{radius} {radius} 0 0 1"
    return (
        f"M{x + radius:.2f} {y:.2f}h{across}{arc} {radius} {radius}v{down}{arc} -{radius} {radius}"
        f"h-{across}{arc} -{radius} -{radius}v-{down}{arc} {radius} -{radius}Z"
    )


def _square(token: FittedCounter, ink_saver: bool) -> list[Shape]:
    size, deep, top = token.size, token.colours[0], token.ribbon[0]
    frame = _rounded(0, 0, size, size, 2)
    if ink_saver:
        return [Shape(f"{frame}M0 {top:.2f}H{size}", "", deep)]
    return [Shape(frame, deep), Shape(_rounded(0.7, top, size - 1.4, max(2.6, size - 0.7 - top), 1.3), WHITE)]


def _template(token: FittedCounter, ink_saver: bool) -> list[Shape]:
    (deep, pale), middle = token.colours, token.radius
    cross = Shape(f"M{middle - 2} {middle}h4M{middle} {middle - 2}v4", "", deep, 0.35)
    if ink_saver:
        return [_circle(token, 0, "", deep), cross]
    ground = [_circle(token, 0, deep), _circle(token, _RIM, pale), _notches(token, WHITE)]
    return [*ground, _circle(token, _RIM + token.size * 0.05, WHITE), cross]
