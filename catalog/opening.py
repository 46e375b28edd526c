"""A revision goes in, its Rules come out. This is the one place that asks which kind of game it is."""

from catalog.battlescribe.rules import CommunityRules
from catalog.community.opening import is_community, manifest_of, system_of
from catalog.models import Game, Revision
from catalog.revisions import current_revision, ruleset_of
from catalog.rules.authored import AuthoredRules
from catalog.rules.protocol import Rules


def rules_of(revision: Revision) -> Rules:
    if is_community(revision):
        return CommunityRules(manifest_of(revision), revision.content_hash, lambda: system_of(revision))
    return AuthoredRules(ruleset_of(revision))


def current_rules(game: Game) -> Rules:
    return rules_of(current_revision(game))
