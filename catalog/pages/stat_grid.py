"""A profile as a web page shows it: figures in an even strip, as on a card, and text on lines of its own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from catalog.rules.force import Profile, Stat

_LONGEST_FIGURE = 10
_SENTENCE = 40  # which needs no label when it stands alone
_WORD = re.compile(r"[^\W\d]{6}")
_FEWEST_IN_A_STRIP = 3


@lru_cache(maxsize=4096)
def stat_grid(profile: Profile) -> SafeString:
    stats = [stat for stat in profile.stats if stat.value]
    if len(profile.stats) == len(stats) == 1 and len(stats[0].value) > _SENTENCE and not stats[0].usual:
        return format_html('<span class="text"><b>{}</b></span>', stats[0].value)
    figures = [stat for stat in stats if len(stat.value) <= _LONGEST_FIGURE and not _WORD.search(stat.value)]
    texts = format_html_join("", "{}", ((_stat(stat, "text"),) for stat in stats if stat not in figures))
    if not figures:
        return texts
    kind = "strip" if len(figures) >= _FEWEST_IN_A_STRIP else "few"
    return format_html('<span class="{}">{}</span>{}', kind, _halves(figures), texts)


def _halves(stats: Sequence[Stat]) -> SafeString:
    """A strip that is too wide folds between its halves, so its rows are always of like length."""
    if len(stats) <= _FEWEST_IN_A_STRIP:
        return format_html_join("", "{}", ((_stat(stat, "stat"),) for stat in stats))
    middle = (len(stats) + 1) // 2
    halves = stats[:middle], stats[middle:]
    return format_html_join("", '<span class="of-{}">{}</span>', ((len(half), _halves(half)) for half in halves))


def _stat(stat: Stat, kind: str) -> SafeString:
    if stat.usual:
        changed = '<span class="{} changed"><small>{}</small> <b>{}</b> <small>was {}</small></span> '
        return format_html(changed, kind, stat.name, stat.value, stat.usual)
    return format_html('<span class="{}"><small>{}</small> <b>{}</b></span> ', kind, stat.name, stat.value)
