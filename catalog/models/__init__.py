"""The tables that a game's author edits, and the revisions taken of them."""

from catalog.models.base import GameRow
from catalog.models.community import DataFile, DataSet, DataSetFile
from catalog.models.game import BundledGame, Column, Game, Picture, ReferenceCard, Revision, Section
from catalog.models.loads import GameLoad, LoadState
from catalog.models.rules import Condition, Effect, Limit
from catalog.models.scenarios import MapFeature, Scenario, Side, Token
from catalog.models.units import Ability, Equipment, Faction, Keyword, Option, OptionGroup, Profile, TrackMark, Unit

__all__ = [
    "Ability",
    "BundledGame",
    "Column",
    "Condition",
    "DataFile",
    "DataSet",
    "DataSetFile",
    "Effect",
    "Equipment",
    "Faction",
    "Game",
    "GameLoad",
    "GameRow",
    "Keyword",
    "Limit",
    "LoadState",
    "MapFeature",
    "Option",
    "OptionGroup",
    "Picture",
    "Profile",
    "ReferenceCard",
    "Revision",
    "Scenario",
    "Section",
    "Side",
    "Token",
    "TrackMark",
    "Unit",
]
