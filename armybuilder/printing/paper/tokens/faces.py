"""A token's face as SVG in millimetres, less its words. Shape and tone tell the kinds apart, so greyscale does too."""

from math import pi, sqrt

from armybuilder.printing.paper.tokens.fitting import FittedCounter

_RIM = 1.0
_LINE = 0.25
_WHITE = "#fff"


def is_dark(token: FittedCounter, *, ink_saver: bool) -> bool:
    counter = token.counter
    return not (ink_saver or counter.size_label or counter.is_opposing) and bool(counter.faction or counter.status)


def face_svg(token: FittedCounter, *, ink_saver: bool) -> str:
    shape = _template if token.counter.size_label else _square if token.counter.status else _disc
    ink = _WHITE if is_dark(token, ink_saver=ink_saver) else token.colours[0]
    return shape(token, ink_saver) + _icon(token, ink)


def _icon(token: FittedCounter, ink: str) -> str:
    path, side = token.drawing
    if not path or not token.emblem_size:
        return ""
    place = f"translate({token.emblem_left} {token.emblem_top}) scale({token.emblem_size / side:.4f})"
    rule = "evenodd" if side == 100 else "nonzero"
    return f'<path transform="{place}" fill="{ink}" fill-rule="{rule}" d="{path}"/>'


def _circle(token: FittedCounter, inset: float, fill: str, stroke: str = "none", more: str = "") -> str:
    middle = token.radius
    paint = f'fill="{fill}" stroke="{stroke}" stroke-width="{_LINE}"'
    return f'<circle cx="{middle}" cy="{middle}" r="{middle - inset:.2f}" {paint} {more}/>'


def _ribbon(token: FittedCounter, stroke: str) -> str:
    """From rim to rim."""
    middle, reach = token.radius, token.radius - _RIM
    top, foot = token.ribbon
    upper, lower = (sqrt(max(0, reach**2 - (y - middle) ** 2)) for y in (top, foot))
    arc = f"A{reach:.2f} {reach:.2f} 0 0 1"
    outline = (
        f"M{middle - upper:.2f} {top:.2f}H{middle + upper:.2f}{arc} {middle + lower:.2f} {foot:.2f}"
        f"H{middle - lower:.2f}{arc} {middle - upper:.2f} {top:.2f}Z"
    )
    return f'<path fill="{_WHITE}" stroke="{stroke}" stroke-width="{_LINE}" d="{outline}"/>'


def _disc(token: FittedCounter, ink_saver: bool) -> str:
    """The second side's are light where the first's are dark. In ink saver they have a heavy broken rim."""
    deep, pale = token.colours
    if is_dark(token, ink_saver=ink_saver):
        return _circle(token, 0, deep) + _circle(token, _RIM, "none", _WHITE) + _ribbon(token, _WHITE)
    if ink_saver:
        rim = _circle(token, 0, "none", deep) + (_notches(token, deep) if token.counter.is_opposing else "")
        return rim + _circle(token, _RIM, "none", deep) + _ribbon(token, deep)
    rim = _circle(token, 0, deep) + ("" if token.counter.faction else _notches(token, _WHITE))
    return rim + _circle(token, _RIM, pale, deep) + _ribbon(token, deep)


def _notches(token: FittedCounter, ink: str) -> str:
    middle = token.radius
    reach = middle - _RIM / 2
    paint = f'fill="none" stroke="{ink}" stroke-width="{_RIM / 2}" stroke-dasharray="{pi * reach / 16:.3f}"'
    return f'<circle cx="{middle}" cy="{middle}" r="{reach:.2f}" {paint}/>'


def _square(token: FittedCounter, ink_saver: bool) -> str:
    size, deep, top = token.size, token.colours[0], token.ribbon[0]
    frame = f'<rect width="{size}" height="{size}" rx="2"'
    if ink_saver:
        line = f'fill="none" stroke="{deep}" stroke-width="{_LINE}"'
        return f'{frame} {line}/><path {line} d="M0 {top:.2f}H{size}"/>'
    label = f'x=".7" y="{top:.2f}" width="{size - 1.4:.2f}" height="{size - 0.7 - top:.2f}" rx="1.3"'
    return f'{frame} fill="{deep}"/><rect {label} fill="{_WHITE}"/>'


def _template(token: FittedCounter, ink_saver: bool) -> str:
    (deep, pale), middle = token.colours, token.radius
    cross = f"M{middle - 2} {middle}h4M{middle} {middle - 2}v4"
    ground = _circle(token, 0, "none", deep) if ink_saver else _circle(token, 0, deep) + _circle(token, _RIM, pale)
    inner = "" if ink_saver else _notches(token, _WHITE) + _circle(token, _RIM + token.size * 0.05, _WHITE)
    return f'{ground}{inner}<path stroke="{deep}" stroke-width=".35" d="{cross}"/>'
