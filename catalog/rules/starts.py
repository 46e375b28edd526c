"""The ways to begin a roster with one tap."""

from dataclasses import dataclass
from urllib.parse import quote

from catalog.rules.game_parts import Faction


@dataclass(frozen=True)
class Start:
    """A one-tap way to begin a roster. `value` is `faction/scenario/side`, each a percent-encoded key."""

    label: str
    detail: str
    faction: Faction
    value: str


def faction_start(faction: Faction) -> Start:
    return Start(faction.name, faction.summary, faction, quote(faction.key, safe=""))
