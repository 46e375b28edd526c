"""What a community game's revision holds: the list of its files, and what its editors say of it."""

from typing import Any

from catalog.models import DataSet, Game
from catalog.rules.themes import USUAL_THEME

SETTINGS = ("title", "summary", "credits", "other_names", "theme")
# A setting is stored only once it differs from these, so that an older revision keeps its hash.
_UNSTORED = {"theme": USUAL_THEME}


def about_of(content: dict[str, Any]) -> dict[str, Any]:
    about: dict[str, Any] = _UNSTORED | content["about"]
    return about


def community_content(game: Game) -> dict[str, Any]:
    about = {name: getattr(game, name) for name in ("slug", "source", *SETTINGS)}
    return {
        "about": {name: value for name, value in about.items() if value != _UNSTORED.get(name)},
        "data_set": game.data_set_id,
        "listing": DataSet.objects.values_list("listing", flat=True).get(pk=game.data_set_id),
    }
