"""The spans that the roster sheet and the summary both set their figures and entries in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from armybuilder.printing.paper.cards.blocks import formerly
from armybuilder.printing.paper.drawing.marks import LEAST_PT, Look
from armybuilder.printing.paper.text.spans import BOLD, INK, REGULAR, Span, styled
from catalog.rules.force import Stat
from catalog.rules.names import lead_in


def figure(stat: Stat, pt: float, face: str = BOLD) -> list[Span]:
    """One that an effect has changed is framed, with the usual one after it."""
    if not stat.usual:
        return [styled(stat.value, pt, face)]
    was = formerly(stat.usual).replace(" ", "\xa0", 1)
    return [styled(stat.value, pt, BOLD, is_framed=True), styled(f" {was}", LEAST_PT)]


def in_one_line(stat: Stat) -> Stat:
    """Data gives a list a line for each item. Sentences keep their lines."""
    if "." in stat.value:
        return stat
    return replace(stat, value=", ".join(filter(None, (line.strip(" ,") for line in stat.value.splitlines()))))


def entry(name: str, text: str, pt: float, look: Look) -> list[Span]:
    if not text:
        return [styled(name, pt, BOLD, look.deep)]
    return [styled(lead_in(name), pt, BOLD, look.deep), styled(f" {text}", pt)]


def dotted(parts: Iterable[Sequence[Span]], pt: float, colour: str = INK) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if any(text for text, _ in part):
            spans += [styled("\xa0· ", pt, REGULAR, colour), *part] if spans else part
    return spans


def labelled(stats: Iterable[Stat], pt: float) -> list[Span]:
    return dotted(([styled(f"{stat.name}\xa0", pt), *figure(stat, pt)] for stat in stats if stat.value), pt)
