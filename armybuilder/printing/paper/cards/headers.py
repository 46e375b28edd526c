"""The head of a card: its name, what kind of unit it is, and its cost, fitted to one height for the whole deck."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from armybuilder.printing.paper.cards.blocks import LABEL_PT, formerly
from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.fonts import width
from armybuilder.printing.paper.job import Card
from catalog.rules.force import ForceUnit
from catalog.rules.house_marks import price_change
from catalog.rules.numbers import grouped

HEADER_MM = 13.3
TITLES_LEFT_MM = 13.6
EMBLEM_MM = 3.4  # before the subtitle, where the badge has the unit's own icon
_ONE_LINE_PT, _TWO_LINES_PT = (14, 13, 12, 11, 10, 9), (8, 7)
_COST_PT = (15, 12, 9, 7)
_WIDEST_COST = 16.0
_LONGEST_NAME = 300
_ROOM_FOR_KEYWORDS_MM = 120


@dataclass(frozen=True)
class Header:
    """`name` may be two lines. What does not fit here is cut, and the card's body then gives it in full."""

    name: str
    name_pt: float
    subtitle: str
    cost: str
    cost_pt: float
    cost_note: str
    cost_width: float
    cost_height: float
    height: float

    def shows(self, name: str) -> bool:
        return self.name.split() == name.split()


def further_keywords(unit: ForceUnit) -> tuple[str, ...]:
    """A heading is a keyword too, and the card has said it already."""
    return tuple(keyword for keyword in unit.keywords if keyword != unit.role)


def house_label(card: Card, header: Header) -> str:
    """For under its stats. It has the usual price where the header has no room for that."""
    said = (card.unit.house_mark, "" if header.cost_note else price_change(card.unit, card.currency))
    return " · ".join(filter(None, said))


def header_of(card: Card, card_width: float, theme: str) -> Header:
    unit = card.unit
    cost = "" if unit.cost is None or not (unit.cost or unit.is_unit or unit.house_mark) else grouped(unit.cost)
    cost_pt = next((pt for pt in _COST_PT if display_width(cost, pt, theme) <= _WIDEST_COST), 0)
    note = formerly(grouped(unit.usual_cost)) if unit.usual_cost is not None else card.currency
    if not cost or not cost_pt or width(note, LABEL_PT) > _WIDEST_COST:
        note = ""
    cost = cost if cost_pt else ""
    cost_width = max(display_width(cost, cost_pt, theme), width(note, LABEL_PT), 6) + 2 if cost else 0.6
    room = card_width - TITLES_LEFT_MM - 3 - cost_width - 1.6
    name, name_pt = fitted_name(unit.nickname or unit.name, room, theme)
    room -= EMBLEM_MM * bool(unit.icon)
    subtitle = _datasheet_subtitle(unit, room) if card.is_datasheet else _subtitle(unit, room)
    return Header(name, name_pt, subtitle, cost, cost_pt, note, round(cost_width, 2), HEADER_MM - 3, HEADER_MM)


def fitted_name(name: str, room: float, theme: str) -> tuple[str, float]:
    words = name[:_LONGEST_NAME].split()
    whole = " ".join(words)
    for pt in _ONE_LINE_PT:
        if display_width(whole, pt, theme) <= room:
            return whole, pt
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) + 1)]
    evenest = min(halves, key=lambda pair: max(display_width(half, 1, theme) for half in pair))
    for pt in _TWO_LINES_PT:
        if all(display_width(half, pt, theme) <= room for half in evenest):
            return "\n".join(evenest).strip(), pt
    pt = _ONE_LINE_PT[-1]
    while whole and display_width(whole + "…", pt, theme) > room:
        whole = whole.rpartition(" ")[0] or whole[:-1]
    return whole + "…", pt


def _subtitle(unit: ForceUnit, room: float) -> str:
    """The fullest that fits on one line."""
    own = [unit.name] if unit.nickname else []
    kind = [*own, unit.role or unit.faction.name]
    with_keywords = [*kind, *further_keywords(unit)]
    with_picks = [*own, ", ".join(pick.name for pick in unit.picks)] if unit.picks and not unit.role else with_keywords
    return _first_to_fit((with_picks, with_keywords, kind, own), room)


def _datasheet_subtitle(unit: ForceUnit, room: float) -> str:
    """A small card never has its keywords here, so that they are in one place throughout its deck."""
    own = [unit.name] if unit.nickname else []
    kind = [*own, unit.role or unit.faction.name]
    keywords = further_keywords(unit) if room > _ROOM_FOR_KEYWORDS_MM else ()
    fullest = [*own, unit.role, *keywords] if keywords else kind
    return _first_to_fit((fullest, kind, [*own, unit.faction.name], own), room)


def _first_to_fit(choices: Iterable[Sequence[str]], room: float) -> str:
    texts = (" · ".join(filter(None, parts)) for parts in (*choices, ()))
    return next(text for text in texts if width(text, LABEL_PT) <= room)
