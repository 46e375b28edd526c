"""The few words that tell an offer from others: whose it is, or what it has that its namesakes lack."""

import re
from collections.abc import Sequence
from typing import Protocol

from catalog.rules.force import ForceUnit

_MOST_TOLD = 2
_LIBRARY = re.compile(r"\blibrary\b", re.IGNORECASE)


class Described(Protocol):
    @property
    def unit(self) -> ForceUnit: ...
    @property
    def source(self) -> str: ...
    @property
    def options(self) -> tuple[str, ...]: ...


def ally_name(file_name: str) -> str:
    """Files are named as "North - Herons - Library" or "Library - Herons"."""
    parts = (" ".join(part.split()) for part in _LIBRARY.sub("", file_name).split(" - "))
    return next(reversed([part for part in parts if part]), file_name)


def difference(offer: Described, twins: Sequence[Described]) -> str:
    """Best are the traits that no twin has, and next those that some twin lacks."""
    others = [set(_traits(twin)) for twin in twins]
    sharers = {trait: sum(trait in other for other in others) for trait in _traits(offer)}
    fewest = min([*sharers.values(), len(others) - 1])
    return ", ".join([trait for trait, count in sharers.items() if count == fewest][:_MOST_TOLD])


def _traits(offer: Described) -> list[str]:
    """The most telling first."""
    unit = offer.unit
    names = (each.name for part in (unit.picks, unit.weapons, unit.rules) for each in part)
    stats = (f"{stat.name} {stat.value}" for profile in unit.profiles[:1] for stat in profile.stats)
    return list(filter(None, (*unit.keywords, *names, *stats, *offer.options, offer.source, *map(str, unit.picks))))
