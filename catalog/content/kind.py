"""An authored game's `GameKind`: its content is the rows of our tables."""

from collections.abc import Iterable
from itertools import chain
from threading import Lock

from cachetools import LRUCache, cached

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
from catalog.rules.rows import Content

_CACHED_RULESETS = 64


@cached(LRUCache(_CACHED_RULESETS), key=lambda revision: (revision.content_hash, revision.number), lock=Lock())
def ruleset_of(revision: Revision) -> Ruleset:
    """Fetch revisions with `content` deferred: it is read only the first time that a process needs it."""
    return compile_ruleset(revision.content, revision.number)


class AuthoredKind:
    has_tables = True

    def rules(self, revision: Revision) -> AuthoredRules:
        return AuthoredRules(ruleset_of(revision))

    def exchange(self, revision: Revision) -> AuthoredExchange:
        return AuthoredExchange(ruleset_of(revision))

    def content(self, game: Game) -> Content:
        return read_content(game)

    def changes(self, old: Content | None, new: Content) -> list[Change]:
        return changes(old or empty_content(), new)

    def plan_restore(self, game: Game, now: Content, old: Content) -> Restoring:
        plan = plan_import(old, before=now)
        return Restoring(plan.changes, lambda: write_content(game, plan.content, now))

    def cautions(self, content: Content) -> Iterable[str]:
        return chain(cautions(compile_ruleset(content)), unknown_conditions(content))
