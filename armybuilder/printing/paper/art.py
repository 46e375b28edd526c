"""Emblems, icons and other drawings that a laid-out page can ask for, as SVG."""

from math import cos, pi, sin

from catalog.artwork.colours import deep, mix, pale
from catalog.artwork.emblems import EMBLEMS
from catalog.artwork.icons import icon_path

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">{}</svg>'
_RAYS = 14


def emblem_svg(name: str, colour: str) -> str:
    return _SVG.format(0, 0, 100, 100, f'<path fill="{colour}" fill-rule="evenodd" d="{EMBLEMS[name]}"/>')


def icon_svg(name: str, colour: str) -> str:
    return _SVG.format(0, 0, 24, 24, f'<path fill="{colour}" d="{icon_path(name)}"/>')


def panel_svg(name: str, colour: str, width: float, height: float, *, ink_saver: bool) -> str:
    """A released name. Cards draw their own backdrops: see frames.py."""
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
    return _SVG.format(-width / 2, -height / 2, width, height, ground + shape)
