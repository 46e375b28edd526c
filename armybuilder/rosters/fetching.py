"""A roster's public id goes in; the roster comes out, with what a tap needs of its revision and game.

The SQL is written out because having the ORM write it took a fifth of every tap. Other fields load when asked for.
"""

from typing import TypeVar

from django.db import models

from armybuilder.rosters.models import Roster
from catalog.models import Game, Revision

_Model = TypeVar("_Model", bound=models.Model)
_OF_REVISION = ("id", "game_id", "number", "content_hash", "is_draft", "data_set_id")
_OF_GAME = ("id", "draft", "hold_edits", "current_id", "presentation")
_JOINED = ", ".join(
    f"{table}.{name} AS joined_{table}_{name}"
    for table, names in (("revision", _OF_REVISION), ("game", _OF_GAME))
    for name in names
)
_SQL = f"""
    SELECT roster.*, {_JOINED} FROM rosters_roster roster
    LEFT JOIN catalog_revision revision ON revision.id = roster.revision_id
    LEFT JOIN catalog_game game ON game.id = revision.game_id
    WHERE roster.public_id = %s
"""


def fetch_roster(public_id: str) -> Roster | None:
    """Whoever's it is: `access` decides who may have it."""
    roster = next(iter(Roster.objects.raw(_SQL, [public_id])), None)
    if roster and roster.revision_id:
        revision = _joined(roster, Revision, _OF_REVISION)
        revision.game = _joined(roster, Game, _OF_GAME)
        roster.revision = revision
    return roster


def _joined(roster: Roster, model: type[_Model], names: tuple[str, ...]) -> _Model:
    in_order = [field.attname for field in model._meta.concrete_fields if field.attname in names]
    values = [vars(roster).pop(f"joined_{model._meta.model_name}_{name}") for name in in_order]
    return model.from_db(roster._state.db, in_order, values)
