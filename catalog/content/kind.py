"""An authored game's `GameKind`: its content is the rows of our tables."""

import threading
from collections import OrderedDict

from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.ruleset import Ruleset
from catalog.models import Revision

_CACHED_RULESETS = 64
_rulesets: OrderedDict[tuple[str, int], Ruleset] = OrderedDict()
_rulesets_lock = threading.Lock()


def ruleset_of(revision: Revision) -> Ruleset:
    """Fetch revisions with `content` deferred: it is read only the first time that a process needs it."""
    key = revision.content_hash, revision.number
    with _rulesets_lock:
        if key in _rulesets:
            _rulesets.move_to_end(key)
            return _rulesets[key]
    ruleset = compile_ruleset(revision.content, revision.number)
    with _rulesets_lock:
        _rulesets[key] = ruleset
        if len(_rulesets) > _CACHED_RULESETS:
            _rulesets.popitem(last=False)
    return ruleset
