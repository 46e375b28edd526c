"""Outlines as SVG paths, in millimetres from the top left."""

from armybuilder.printing.paper.cards.positions import Box

Point = tuple[float, float]


def polygon(*points: Point) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def rectangle(box: Box) -> str:
    return polygon((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius:.2f} {radius:.2f} 0 1 0"
    return f"M{x - radius:.2f} {y:.2f}{half} {2 * radius:.2f} 0{half} {-2 * radius:.2f} 0Z"


def diamond(x: float, y: float, radius: float) -> str:
    return polygon((x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius))


def hexagon(x: float, y: float, radius: float) -> str:
    across, half = radius * 0.87, radius / 2
    right = (x, y - radius), (x + across, y - half), (x + across, y + half)
    return polygon(*right, (x, y + radius), (x - across, y + half), (x - across, y - half))


def shield(x: float, y: float, radius: float) -> str:
    left, right, top, waist, tip = x - radius * 0.9, x + radius * 0.9, y - radius, y + radius * 0.75, y + radius * 1.15
    return f"M{left} {top}H{right}V{y}Q{right} {waist} {x} {tip}Q{left} {waist} {left} {y}Z"


def rounded(box: Box, radius: float) -> str:
    return _cornered(box, radius, f"A{radius} {radius} 0 0 1 ")


def scalloped(box: Box, radius: float) -> str:
    return _cornered(box, radius, f"A{radius} {radius} 0 0 0 ")


def bevelled(box: Box, cut: float) -> str:
    return _cornered(box, cut, "L")


def _cornered(box: Box, size: float, turn: str) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    return (
        f"M{left + size} {top}H{right - size}{turn}{right} {top + size}V{bottom - size}{turn}{right - size} {bottom}"
        f"H{left + size}{turn}{left} {bottom - size}V{top + size}{turn}{left + size} {top}Z"
    )
