"""A game or a revision goes in; its kind, its Rules or its Exchange comes out. The site's one way to an engine."""

from catalog.content.kind import AuthoredKind
from catalog.datasets.kind import CommunityKind
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset as Ruleset
from catalog.kinds import GameKind
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.rules.protocol import Rules


def kind_of(game: Game | Revision) -> GameKind:
    return CommunityKind() if game.is_community else AuthoredKind()


def rules_of(revision: Revision) -> Rules:
    return kind_of(revision).rules(revision)


def exchange_of(revision: Revision) -> Exchange:
    return kind_of(revision).exchange(revision)


def rules_for(game: Ruleset | Rules) -> Rules:
    """Released functions and classes take an authored game's Ruleset where they now need its Rules."""
    return AuthoredRules(game) if isinstance(game, Ruleset) else game
