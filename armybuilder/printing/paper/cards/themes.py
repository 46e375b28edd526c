"""A theme and a faction's colour go in; the colours of a card come out."""

from dataclasses import dataclass, replace
from functools import lru_cache

from catalog.artwork.colours import bright, deep, mix, pale

INK, GREY, WHITE = "#14181f", "#5c6470", "#ffffff"
_GOLD, _PARCHMENT, _BUFF = "#d2b067", "#faf2de", "#ebe3cf"


@dataclass(frozen=True)
class Palette:
    accent: str  # the faction's own colour, dark enough to read on `paper`
    ground: str  # from the cut edge to the panel
    on_ground: str
    paper: str
    tint: str
    trim: str
    name: str
    cell: str
    cell_label: str
    cell_figure: str
    cell_line: str = ""
    changed: str = "#ffdf7e"
    saves_ink: bool = False


@lru_cache(maxsize=256)
def palette_of(theme: str, colour: str, *, ink_saver: bool = False) -> Palette:
    accent, tint = deep(colour), pale(colour)
    plain = Palette(accent, accent, WHITE, WHITE, tint, WHITE, WHITE, tint, accent, INK)
    if ink_saver:
        return replace(
            plain,
            ground=WHITE,
            on_ground=INK,
            tint=WHITE,
            trim=accent,
            name=INK,
            cell=WHITE,
            cell_line=GREY,
            changed=WHITE,
            saves_ink=True,
        )
    if theme == "science-fiction":
        night, glow = mix(accent, "#05070c", 0.8), bright(colour)
        label = mix(glow, WHITE, 0.45)
        return replace(plain, ground=night, paper="#f6f8fb", trim=glow, cell=night, cell_label=label, cell_figure=WHITE)
    if theme == "fantasy":
        leather, aged = mix(accent, "#1c1008", 0.4), mix(_PARCHMENT, _GOLD, 0.28)
        return replace(plain, ground=leather, paper=_PARCHMENT, tint=aged, trim=_GOLD, name=accent, cell=aged)
    if theme == "historical":
        paper = "#fcfaf3"
        return replace(
            plain, ground=_BUFF, on_ground=INK, paper=paper, tint=_BUFF, trim=INK, name=INK, cell=paper, cell_line=INK
        )
    return plain
