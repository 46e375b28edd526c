"""The spans that the roster sheet and the summary both set their figures and entries in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.marks import BOLD, INK, LEAST_PT, REGULAR, Look, Span
from catalog.rules.force import Stat
from catalog.rules.names import lead_in


def figure(stat: Stat, pt: float, face: str = BOLD) -> list[Span]:
    """One that an effect has changed is framed, with the usual one after it."""
    if not stat.usual:
        return [Span(stat.value, pt, face)]
    was = gettext("was\xa0%(usual)s") % {"usual": stat.usual}
    return [Span(stat.value, pt, BOLD, is_framed=True), Span(f" {was}", LEAST_PT)]


def in_one_line(stat: Stat) -> Stat:
    """Data gives a list a line for each item. Sentences keep their lines."""
    if "." in stat.value:
        return stat
    return replace(stat, value=", ".join(filter(None, (line.strip(" ,") for line in stat.value.splitlines()))))


def entry(name: str, text: str, pt: float, look: Look) -> list[Span]:
    if not text:
        return [Span(name, pt, BOLD, look.deep)]
    return [Span(lead_in(name), pt, BOLD, look.deep), Span(f" {text}", pt)]


def dotted(parts: Iterable[Sequence[Span]], pt: float, colour: str = INK) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if any(span.text for span in part):
            spans += [Span("\xa0· ", pt, REGULAR, colour), *part] if spans else part
    return spans


def labelled(stats: Iterable[Stat], pt: float) -> list[Span]:
    return dotted(([Span(f"{stat.name}\xa0", pt), *figure(stat, pt)] for stat in stats if stat.value), pt)
