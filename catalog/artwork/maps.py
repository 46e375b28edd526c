"""A scenario goes in; its deployment map comes out as SVG, to scale and with its measurements."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from catalog.rules.numbers import grouped
from catalog.rules.terms import MapFeature, Scenario

_WIDEST, _DEEPEST, _MARGIN = 100.0, 76.0, 9.0
_INK, _GRID, _ZONES = "#1b2029", "#dfe2e7", ("#c5d6ec", "#f3e0bd")
_LABEL = 3.1
_LONGEST_LABEL = 18


@dataclass(frozen=True)
class Map:
    svg: SafeString
    legend: tuple[str, ...]


def draw_map(scenario: Scenario, length_unit: str) -> Map:
    return _Drawing(scenario, '"' if length_unit == "in" else f" {length_unit}").draw()


class _Drawing:
    def __init__(self, scenario: Scenario, unit: str) -> None:
        self.scenario, self.unit = scenario, unit
        self.scale = min(_WIDEST / float(scenario.width), _DEEPEST / float(scenario.depth))
        self.width, self.depth = self.scaled(scenario.width), self.scaled(scenario.depth)
        self.shapes: list[str] = []
        self.labels: list[str] = []
        self.legend: list[str] = []

    def scaled(self, length: Decimal | None) -> float:
        return round(float(length or 0) * self.scale, 3)

    def length(self, value: Decimal | None) -> str:
        return grouped(value or 0) + self.unit

    def draw(self) -> Map:
        scenario, w, d = self.scenario, self.width, self.depth
        step = next(step for step in (6, 12, 30, 100) if max(scenario.width, scenario.depth) / step <= 16)
        size = f"{self.length(scenario.width)} × {self.length(scenario.depth)}"
        table = gettext("The table is %(size)s, and each square %(square)s.")
        self.legend.append(table % {"size": size, "square": self.length(Decimal(step))})
        zones = [feature for feature in scenario.features if feature.kind == "zone"]
        for number, zone in enumerate(zones):
            self.zone(zone, _ZONES[number % 2])
        for feature in scenario.features:
            if feature.kind != "zone":
                (self.radius if feature.kind == "radius" else self.marker)(feature)
        self.measure(0, w, d + 3, self.length(scenario.width), upright=False, side=1)
        self.measure(0, d, w + 3, self.length(scenario.depth), upright=True, side=1)
        lines = [f"M{x * self.scale:.2f} 0V{d}" for x in range(step, int(scenario.width), step)]
        lines += [f"M0 {y * self.scale:.2f}H{w}" for y in range(step, int(scenario.depth), step)]
        box = f'x="{-_MARGIN}" y="{-_MARGIN}" width="{w + 2 * _MARGIN}" height="{d + 2 * _MARGIN}"'
        label = escape(gettext("Deployment map"))
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="map" role="img" aria-label="{label}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {w + 2 * _MARGIN} {d + 2 * _MARGIN}" font-size="{_LABEL}" '
            f'font-family="Fira Sans Condensed, sans-serif" fill="{_INK}"><rect {box} fill="#fff"/>'
            f'<defs><clipPath id="table"><rect width="{w}" height="{d}"/></clipPath></defs>'
            f'<path d="M0 0{"".join(lines)}" fill="none" stroke="{_GRID}" stroke-width=".25"/>{"".join(self.shapes)}'
            f'<rect width="{w}" height="{d}" fill="none" stroke="{_INK}" stroke-width=".6"/>'
            f"{''.join(self.labels)}</svg>"
        )
        return Map(mark_safe(svg), tuple(dict.fromkeys(self.legend)))

    def text(self, x: float, y: float, words: str, *, upright: bool = False, bold: bool = False) -> None:
        # The legend has every name in full, so the map can shorten a long one.
        words = words if len(words) <= _LONGEST_LABEL else words[: _LONGEST_LABEL - 1] + "…"
        reach = len(words) * _LABEL / 4
        if upright:
            y = min(max(y, reach - _MARGIN), self.depth + _MARGIN - reach)
        else:
            x = min(max(x, reach - _MARGIN), self.width + _MARGIN - reach)
        place = f"translate({x:.2f} {y:.2f}){' rotate(-90)' if upright else ''}"
        tag = '<text transform="{}" y="1.05" text-anchor="middle" font-weight="{}">{}</text>'
        self.labels.append(format_html(tag, place, 700 if bold else 400, words))

    def measure(self, start: float, end: float, at: float, words: str, *, upright: bool, side: int) -> None:
        ends = "".join(f"M{at - 1} {p}h2" if upright else f"M{p} {at - 1}v2" for p in (start, end))
        line = f"M{at} {start}V{end}" if upright else f"M{start} {at}H{end}"
        self.labels.append(f'<path d="{line}{ends}" fill="none" stroke="{_INK}" stroke-width=".25"/>')
        along, beside = (start + end) / 2, at + 3 * side
        self.text(*((beside, along) if upright else (along, beside)), words, upright=upright)

    def zone(self, zone: MapFeature, colour: str) -> None:
        size, across = self.scaled(zone.size), zone.edge in ("top", "bottom")
        start = 0 if zone.edge in ("top", "left") else (self.depth if across else self.width) - size
        x, y, w, d = (0, start, self.width, size) if across else (start, 0, size, self.depth)
        self.shapes.append(
            f'<rect x="{x}" y="{y}" width="{w}" height="{d}" fill="{colour}" fill-opacity=".75" stroke="{_INK}" '
            'stroke-width=".3" stroke-dasharray="1.4 1"/>'
        )
        near_edge = min(size / 2, 4.5)
        inset = start + (near_edge if zone.edge in ("top", "left") else size - near_edge)
        self.text(*((w / 2, inset) if across else (inset, d / 2)), zone.label, upright=not across, bold=True)
        self.measure(start, start + size, -3, self.length(zone.size), upright=across, side=-1)
        along = {
            "top": gettext("%(zone)s: within %(distance)s of the top edge."),
            "bottom": gettext("%(zone)s: within %(distance)s of the bottom edge."),
            "left": gettext("%(zone)s: within %(distance)s of the left edge."),
            "right": gettext("%(zone)s: within %(distance)s of the right edge."),
        }
        self.legend.append(along[zone.edge] % {"zone": zone.label, "distance": self.length(zone.size)})

    def marker(self, marker: MapFeature) -> None:
        x, y, fill = self.scaled(marker.x), self.scaled(marker.y), "#fff" if marker.placed_freely else _INK
        self.labels.append(f'<circle cx="{x}" cy="{y}" r="1.4" fill="{fill}" stroke="{_INK}" stroke-width=".5"/>')
        self.text(x, y + (3.8 if y < self.depth - 6 else -3.8), marker.label)
        self.legend.append(self.place(marker))

    def place(self, feature: MapFeature) -> str:
        if feature.placed_freely:
            return gettext("%(marker)s (hollow): an example position.") % {"marker": feature.label}
        if (feature.x, feature.y) == (self.scenario.width / 2, self.scenario.depth / 2):
            return gettext("%(marker)s: at the centre.") % {"marker": feature.label}
        place = gettext("%(marker)s: %(across)s from the left, %(down)s from the top.")
        return place % {"marker": feature.label, "across": self.length(feature.x), "down": self.length(feature.y)}

    def radius(self, ring: MapFeature) -> None:
        x, y, r = self.scaled(ring.x), self.scaled(ring.y), self.scaled(ring.size)
        direction = -1 if x > self.width / 2 else 1  # sideways, clear of a marker's label
        self.shapes.append(
            f'<g clip-path="url(#table)" fill="none" stroke="{_INK}" stroke-width=".35">'
            f'<circle cx="{x}" cy="{y}" r="{r}" stroke-dasharray=".6 .9"/><path d="M{x} {y}h{direction * r}"/></g>'
        )
        reach = min(r, max(x, self.width - x))
        self.text(x + direction * reach * 0.7, y + (-2.2 if y > 4 else 2.2), self.length(ring.size), bold=True)
        within = gettext("%(zone)s: within the dotted circle, %(distance)s from its centre.")
        self.legend.append(within % {"zone": ring.label, "distance": self.length(ring.size)})
