"""What lists of games show of each: its name, and its factions sorted into families. No data file is opened."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache
from django.utils.translation import get_language, ngettext

from catalog.models import Game, Revision
from catalog.registry import rules_of
from catalog.revisions import current_revision
from catalog.rules.names import fold
from catalog.rules.starts import Start

_MOST_IN_VIEW = 8
_JOINT = " - "
_BRACKETED = re.compile(r"[(\[{]([^)\]}]+)[)\]}] +(\S.*)")


@dataclass(frozen=True)
class IndexedGame:
    slug: str
    title: str
    summary: str
    revision: int
    starts: tuple[Start, ...]
    can_show_cards: bool

    @property
    def is_small(self) -> bool:
        """Whether all its ways to start fit on the home page."""
        return len(self.starts) <= _MOST_IN_VIEW

    @property
    def _starts_are_factions(self) -> bool:
        return len({start.faction.key for start in self.starts}) == len(self.starts)

    @property
    def choice(self) -> str:
        count = len(self.starts)
        if self._starts_are_factions:
            return ngettext("%(count)d faction", "%(count)d factions", count) % {"count": count}
        return ngettext("%(count)d way to start", "%(count)d ways to start", count) % {"count": count}

    @property
    def whole_choice(self) -> str:
        """For a link beside a few of them."""
        count = len(self.starts)
        if self._starts_are_factions:
            return ngettext("All %(count)d faction", "All %(count)d factions", count) % {"count": count}
        return ngettext("All %(count)d way to start", "All %(count)d ways to start", count) % {"count": count}

    @property
    def sample(self) -> tuple[Start, ...]:
        return self.starts[:: max(1, len(self.starts) // 3)][:3]


_fronts: LRUCache[tuple[str, int, str], IndexedGame] = LRUCache(1024)
_fronts_lock = threading.Lock()


def index_of(games: Sequence[Game]) -> list[IndexedGame]:
    """One query reads every revision that this process has yet to see in the reader's language."""
    language = get_language()
    keys = {each.pk: (each.content_hash, each.number, language) for each in map(current_revision, games)}
    with _fronts_lock:
        known = {pk: _fronts[key] for pk, key in keys.items() if key in _fronts}
    for revision in Revision.objects.filter(pk__in=keys.keys() - known.keys()).select_related("game"):
        rules = rules_of(revision)
        has_units = bool(rules.unit_list and rules.unit_list.keys_of(""))
        front = IndexedGame(rules.slug, rules.title, rules.summary, rules.revision, tuple(rules.starts()), has_units)
        with _fronts_lock:
            known[revision.pk] = _fronts[keys[revision.pk]] = front
    return [known[pk] for pk in keys]


def _parted(name: str) -> tuple[str, str]:
    """Data files write a family as "North - Herons" or as "(North) Herons"."""
    if bracketed := _BRACKETED.fullmatch(name):
        return bracketed[1], bracketed[2]
    family, _, own = name.rpartition(_JOINT)
    return family, own


def shortened(start: Start) -> Start:
    family, own = _parted(start.label)
    return replace(start, label=own, detail=start.detail or family.replace(_JOINT, " · "))


def families(starts: Sequence[Start], query: str = "") -> list[tuple[str, list[Start]]]:
    """Each family's name and members, after those that are in none. A faction leads the family named after it."""
    heads = {_parted(start.label)[0] for start in starts}
    named = [(start.label, start.label) if start.label in heads else _parted(start.label) for start in starts]
    sizes, wanted = Counter(family for family, _ in named), matching(starts, query)
    found: dict[str, list[Start]] = {"": []}
    for start, (family, own) in zip(starts, named, strict=True):
        if start not in wanted:
            continue
        if sizes[family] > 1:
            found.setdefault(family.replace(_JOINT, " · "), []).append(replace(start, label=own))
        else:
            found[""].append(shortened(start))
    return [(family, members) for family, members in found.items() if members]


def matching(starts: Iterable[Start], query: str, title: str = "") -> list[Start]:
    """Those that have every word in their own name or in the game's `title`."""
    words = [fold(word) for word in query.split()]
    return [start for start in starts if all(word in fold(start.label) or word in fold(title) for word in words)]
