"""An authored game's `GameKind`: its content is the rows of our tables."""

from collections.abc import Iterable
from itertools import chain
from threading import Lock

from cachetools import LRUCache

from catalog.content.allowance import MOST_ROWS
from catalog.content.campaign_names import unknown_campaign_names
from catalog.content.card_conditions import unknown_conditions
from catalog.content.diff import Change, changes, empty_content
from catalog.content.planning import plan_import
from catalog.content.tables import read_content, write_content
from catalog.engines.authored.cautions import cautions
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset
from catalog.kinds import Restoring
from catalog.models import Game, Revision
from catalog.rules import effort
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.rows import Content

_CACHED_RULESETS = 64
_CACHED_ROWS_OF_PLAYERS, _LEAST_ROWS = 40_000, 200
# Each with its number of rows. Players' games are kept apart, so that they never push out the site's own.
_Cache = LRUCache[tuple[str, int], tuple[Ruleset, int]]
_of_the_site: _Cache = LRUCache(_CACHED_RULESETS)
_of_players: _Cache = LRUCache(_CACHED_ROWS_OF_PLAYERS, lambda kept: max(_LEAST_ROWS, min(kept[1], MOST_ROWS)))
_lock = Lock()


def ruleset_of(revision: Revision) -> Ruleset:
    """Fetch revisions with `content` deferred: it is read only the first time that a process needs it."""
    key = revision.content_hash, revision.number
    with _lock:
        if kept := _of_the_site.get(key):
            return kept[0]
        kept = _of_players.get(key)
    in_workshop = bool(kept) or revision.game.in_workshop
    if in_workshop:
        effort.begin()
    if kept:
        return kept[0]
    ruleset = compile_ruleset(revision.content, revision.number)
    rows = sum(map(len, revision.content.values()))
    cache = _of_players if in_workshop else _of_the_site
    with _lock:
        cache[key] = ruleset, rows
    return ruleset


class AuthoredKind:
    has_tables = True

    def rules(self, revision: Revision) -> AuthoredRules:
        return AuthoredRules(ruleset_of(revision))

    def exchange(self, revision: Revision) -> AuthoredExchange:
        return AuthoredExchange(ruleset_of(revision))

    def campaign_terms(self, game: Game) -> CampaignTerms:
        return ruleset_of(game.current).campaign if game.current else CampaignTerms()

    def content(self, game: Game) -> Content:
        return read_content(game)

    def changes(self, old: Content | None, new: Content) -> list[Change]:
        return changes(old or empty_content(), new)

    def plan_restore(self, game: Game, now: Content, old: Content) -> Restoring:
        plan = plan_import(old, before=now)
        return Restoring(plan.changes, lambda: write_content(game, plan.content, now))

    def cautions(self, content: Content) -> Iterable[str]:
        return chain(cautions(compile_ruleset(content)), unknown_conditions(content), unknown_campaign_names(content))
