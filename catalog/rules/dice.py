"""Dice such as D20 or 2D6, and how often each total comes up."""

from functools import lru_cache

import icepool


@lru_cache(maxsize=32)
def ways_to_roll(notation: str) -> dict[int, int]:
    count, _, sides = notation.upper().partition("D")
    return dict((int(count or 1) @ icepool.d(int(sides))).items())
