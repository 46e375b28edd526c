"""A pack's faction that has the name of one of its game's keeps its units for that one. Any other is for all."""

from collections.abc import Mapping

from catalog.rules.game_parts import Faction
from catalog.rules.names import fold

_JOINT = " - "  # community data puts a faction under its alliances, as in "North - Hill Clans - Herons"


def short_name(faction: Faction) -> str:
    return faction.name.rpartition(_JOINT)[2]


def is_named_by(faction: Faction, packs: Faction) -> bool:
    """By its own name, or by that of an alliance or a faction that it is under."""
    return fold(short_name(packs)) in map(fold, faction.name.split(_JOINT))


def namesake(packs: Faction, games: Mapping[str, Faction]) -> Faction | None:
    """The game's faction of that name, or else the first that is under it."""
    named = [each for each in games.values() if is_named_by(each, packs)]
    return min(named, key=lambda each: fold(short_name(each)) != fold(short_name(packs)), default=None)
