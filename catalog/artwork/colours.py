"""Shades of a faction's colour that stay readable, whatever colour its author chose."""

import colorsys
from collections.abc import Iterable
from functools import lru_cache

Rgb = tuple[float, float, float]


def rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def _hex(channels: Iterable[float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def mix(colour: str, other: str, share: float) -> str:
    return _hex(a + (b - a) * share for a, b in zip(rgb(colour), rgb(other), strict=True))


@lru_cache(maxsize=256)
def deep(colour: str) -> str:
    """Dark enough for 7:1 against white, which leaves 4.5:1 against its own pale shade and in greyscale."""
    while luminance(colour) > 0.1:
        colour = mix(colour, "#000000", 0.06)
    return colour


def pale(colour: str) -> str:
    return mix(deep(colour), "#ffffff", 0.89)


@lru_cache(maxsize=256)
def bright(colour: str) -> str:
    """Light enough for text on a dark page."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*rgb(colour))
    while luminance(colour) < 0.36:
        lightness = min(1, lightness + 0.02)
        colour = _hex(colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.8)))
    return colour
