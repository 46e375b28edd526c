"""A revision goes in, its Rules and its Exchange come out. This is the one place that asks which kind of game it is."""

from catalog.content.kind import ruleset_of
from catalog.datasets.open_factions import manifest_of, system_of
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset as Ruleset
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.rules import CommunityRules
from catalog.lists.protocol import Exchange
from catalog.models import Revision
from catalog.rules.protocol import Rules


def rules_of(revision: Revision) -> Rules:
    if revision.is_community:
        return _community_rules(revision)
    return AuthoredRules(ruleset_of(revision))


def rules_for(game: Ruleset | Rules) -> Rules:
    """Released functions and classes take an authored game's Ruleset where they now need its Rules."""
    return AuthoredRules(game) if isinstance(game, Ruleset) else game


def exchange_of(revision: Revision) -> Exchange:
    if revision.is_community:
        return CommunityExchange(_community_rules(revision))
    return AuthoredExchange(ruleset_of(revision))


def _community_rules(revision: Revision) -> CommunityRules:
    return CommunityRules(manifest_of(revision), revision.content_hash, lambda: system_of(revision))
