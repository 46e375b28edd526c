"""Shades of a faction's colour that stay readable, whatever colour its author chose."""

from functools import lru_cache

Rgb = tuple[float, float, float]


def rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def mix(colour: str, other: str, share: float) -> str:
    channels = (a + (b - a) * share for a, b in zip(rgb(colour), rgb(other), strict=True))
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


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
    while luminance(colour) < 0.4:
        colour = mix(colour, "#ffffff", 0.08)
    return colour
