"""An authored game's `GameKind`: its content is the rows of our tables."""

from threading import Lock

from cachetools import LRUCache, cached

from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.ruleset import Ruleset
from catalog.models import Revision

_CACHED_RULESETS = 64


@cached(LRUCache(_CACHED_RULESETS), key=lambda revision: (revision.content_hash, revision.number), lock=Lock())
def ruleset_of(revision: Revision) -> Ruleset:
    """Fetch revisions with `content` deferred: it is read only the first time that a process needs it."""
    return compile_ruleset(revision.content, revision.number)
