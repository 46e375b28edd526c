"""An event's page may have been opened before the last edit. Its form says what it saw, so that both edits are kept."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import QueryDict

from catalog.text import clean_text

Part = tuple[str, ...]  # the names of fields that are edited as one


def _stamp_of(values: Mapping[str, Any], part: Part) -> str:
    texts = [clean_text(values.get(name, "")) for name in part]
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


def stamps_of(values: Mapping[str, Any], parts: Sequence[Part]) -> str:
    """For a page to send back as `seen`. A new part goes last, where an older page has no stamp."""
    return " ".join(_stamp_of(values, part) for part in parts)


def keep_later_edits(sent: QueryDict, now: Mapping[str, Any], parts: Sequence[Part]) -> bool:
    """Gives what was left alone on that page today's value. Says whether the rest would undo an edit."""
    would_undo = False
    for part, seen in zip(parts, sent.get("seen", "").split(), strict=False):
        typed = _stamp_of(sent, part)
        if typed == seen:
            for name in part:
                sent[name] = now[name]
        elif _stamp_of(now, part) not in (seen, typed):
            would_undo = True
    return would_undo
