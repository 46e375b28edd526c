"""A profile as a web page shows it: figures in an even strip, as on a card, and text on lines of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from catalog.pages.marked_text import inline_text, joined
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat

_LONGEST_FIGURE = 18
_LONGEST_UNKNOWN_FIGURE = 10  # where a profile has no use, and its columns are told apart by their looks
_LONGEST_WORD = 8
_LONGEST_ITEM = 24  # of a list that has one to a line
_SENTENCE = 40  # which needs no label when it stands alone
_WORD = re.compile(r"[^\W\d]{6}")
_FEWEST_IN_A_STRIP = 3


def stat_grid(profile: Profile) -> SafeString:
    return _stat_grid(profile, get_language())


@lru_cache(maxsize=4096)
def _stat_grid(profile: Profile, language: str) -> SafeString:
    stats = [stat for stat in profile.stats if stat.value]
    if len(profile.stats) == len(stats) == 1 and len(stats[0].value) > _SENTENCE and not stats[0].usual:
        return format_html('<span class="text"><b>{}</b></span>', inline_text(stats[0].value, stats[0].marked))
    figures = list(filter(_suits_a_strip if profile.use else _looks_like_a_figure, stats))
    texts = joined(text_line(stat) for stat in stats if stat not in figures)
    if not figures:
        return texts
    kind = "strip" if len(figures) >= _FEWEST_IN_A_STRIP else "few"
    return format_html('<span class="{}">{}</span>{}', kind, _halves(figures), texts)


def is_figure(stat: Stat) -> bool:
    """Whether it belongs in a cell. No cell has room for a sentence, whatever its column is."""
    return stat.use not in (use.KEYWORDS, use.TEXT, use.REMARK) and _letters(stat) <= _LONGEST_FIGURE


def _letters(stat: Stat) -> int:
    return max(len(stat.value), len(stat.usual) * stat.is_changed)


def _suits_a_strip(stat: Stat) -> bool:
    """Its large type is for figures and single words."""
    return is_figure(stat) and (len(stat.value) <= _LONGEST_WORD or any(map(str.isdigit, stat.value)))


def _looks_like_a_figure(stat: Stat) -> bool:
    return _letters(stat) <= _LONGEST_UNKNOWN_FIGURE and not _WORD.search(stat.value)


def text_line(stat: Stat) -> SafeString:
    """Keywords need no label, and a dash in their place says nothing."""
    items = [line.strip(" ,") for line in stat.value.splitlines() if line.strip()]
    if len(items) > 1 and not stat.marked and all(len(item) <= _LONGEST_ITEM for item in items):
        stat = replace(stat, value=", ".join(items))
    if stat.use != use.KEYWORDS or stat.is_changed:
        return _stat(stat, "text")
    if not stat.value.strip("-–— "):
        return SafeString()
    return format_html('<span class="text traits">{}</span> ', inline_text(stat.value, stat.marked))


def _halves(stats: Sequence[Stat]) -> SafeString:
    """A strip that is too wide folds between its halves, so its rows are always of like length."""
    if len(stats) <= _FEWEST_IN_A_STRIP:
        return format_html_join("", "{}", ((_cell(stat),) for stat in stats))
    middle = (len(stats) + 1) // 2
    halves = stats[:middle], stats[middle:]
    return format_html_join("", '<span class="of-{}">{}</span>', ((len(half), _halves(half)) for half in halves))


def in_words(stat: Stat) -> str:
    """For a place that holds only text."""
    return (
        gettext("%(value)s, was %(usual)s") % {"value": stat.value, "usual": stat.usual}
        if stat.is_changed
        else stat.value
    )


def what_it_was(stat: Stat) -> str:
    # Translators: beside a changed stat or price, in a narrow cell.
    return gettext("was %(usual)s") % {"usual": stat.usual}


def _cell(stat: Stat) -> SafeString:
    return _stat(stat, "stat wordy" if len(stat.value) > _LONGEST_UNKNOWN_FIGURE else "stat")


def _stat(stat: Stat, kind: str) -> SafeString:
    if stat.usual:
        changed = '<span class="{} changed"><small>{}</small> <b>{}</b> <small>{}</small></span> '
        return format_html(changed, kind, stat.name, stat.value, what_it_was(stat))
    value = inline_text(stat.value, stat.marked) if stat.marked else stat.value
    return format_html('<span class="{}"><small>{}</small> <b>{}</b></span> ', kind, stat.name, value)
