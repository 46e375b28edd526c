"""Emblems, icons and other drawings that a laid-out page can ask for, as SVG."""

from catalog.artwork.emblems import EMBLEMS
from catalog.artwork.icons import icon_path

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">{}</svg>'


def emblem_svg(name: str, colour: str) -> str:
    return SVG.format(0, 0, 100, 100, f'<path fill="{colour}" fill-rule="evenodd" d="{EMBLEMS[name]}"/>')


def icon_svg(name: str, colour: str) -> str:
    return SVG.format(0, 0, 24, 24, f'<path fill="{colour}" d="{icon_path(name)}"/>')
