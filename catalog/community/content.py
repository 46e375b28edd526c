"""What a community game's revision holds: the list of its files, and what its editors say of it."""

from typing import Any

from catalog.models import DataSet, Game

SETTINGS = ("title", "summary", "credits", "other_names")


def community_content(game: Game) -> dict[str, Any]:
    return {
        "about": {name: getattr(game, name) for name in ("slug", "source", *SETTINGS)},
        "data_set": game.data_set_id,
        "listing": DataSet.objects.values_list("listing", flat=True).get(pk=game.data_set_id),
    }
