"""What a revision of a community game says of itself. Lists of games read this, and open no file."""

from collections.abc import Callable
from dataclasses import dataclass

from catalog.rules.presentation import Presentation
from catalog.rules.themes import USUAL_THEME


@dataclass(frozen=True)
class FactionFile:
    """A catalogue that a player can pick. `units` is how many entries stand at its top, linked ones included."""

    id: str
    name: str
    units: int = 0


class _OnDemand:
    """A field that may be given as a function, which is called only when the field is read."""

    def __set__(self, manifest: object, given: Presentation | Callable[[], Presentation] | None) -> None:
        vars(manifest)["_presentation"] = given

    def __get__(self, manifest: object, owner: type) -> Presentation | None:
        given = vars(manifest)["_presentation"] if manifest else None
        found: Presentation | None = given() if callable(given) else given
        return found


@dataclass(frozen=True)
class Manifest:
    """`currency` is the trimmed name of the main one, or nothing for a game with no costs.

    With no `presentation`, each faction's is guessed from its own files.
    """

    slug: str
    title: str
    revision: int
    system_id: str
    factions: tuple[FactionFile, ...]
    currency: str = ""
    summary: str = ""
    credits: str = ""
    theme: str = USUAL_THEME
    presentation: _OnDemand = _OnDemand()
