"""A revision goes in, its Rules and its Exchange come out. This is the one place that asks which kind of game it is."""

from catalog.datasets.open_factions import is_community, manifest_of, system_of
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset as Ruleset
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.rules import CommunityRules
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.revisions import current_revision, ruleset_of
from catalog.rules.protocol import Rules


def rules_of(revision: Revision) -> Rules:
    if is_community(revision):
        return _community_rules(revision)
    return AuthoredRules(ruleset_of(revision))


def rules_for(game: Ruleset | Rules) -> Rules:
    """Released functions and classes take an authored game's Ruleset where they now need its Rules."""
    return AuthoredRules(game) if isinstance(game, Ruleset) else game


def exchange_of(revision: Revision) -> Exchange:
    if is_community(revision):
        return CommunityExchange(_community_rules(revision))
    return AuthoredExchange(ruleset_of(revision))


def _community_rules(revision: Revision) -> CommunityRules:
    return CommunityRules(manifest_of(revision), revision.content_hash, lambda: system_of(revision))


def current_rules(game: Game) -> Rules:
    return rules_of(current_revision(game))
