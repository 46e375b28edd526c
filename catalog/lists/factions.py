"""A game's factions by the names that people type."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from catalog.rules.game_parts import Faction
from catalog.rules.names import NameIndex, fold


def faction_index(factions: Mapping[str, Faction]) -> NameIndex[Faction]:
    """“Herons” will do for “North - Hill Clans - Herons”, unless another ends so too. So will a faction's key."""
    short = {key: faction.name.rpartition(" - ")[2] for key, faction in factions.items()}
    uses = Counter(map(fold, short.values()))
    return NameIndex(
        replace(faction, other_names=(*faction.other_names, key, *[short[key]] * (uses[fold(short[key])] == 1)))
        for key, faction in factions.items()
    )
