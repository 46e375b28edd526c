"""The boxes of a stat that is ticked off."""

from decimal import Decimal
from math import ceil

from catalog.rules.numbers import show

MAX_TRACK_BOXES = 60


def boxes_for(top: Decimal, step: Decimal) -> tuple[str, ...]:
    """Each is labelled with what is left before it is ticked. Where they would be too many, each stands for more."""
    step *= ceil(top / step / MAX_TRACK_BOXES)
    return tuple(show(top - step * n) for n in range(ceil(top / step)))
