"""An option's profiles and rules go in; out come a line for each that can be compared, and the texts that are left."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from catalog.pages.marked_text import inline_text, joined
from catalog.pages.stat_grid import is_figure, what_it_was
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.names import fold

_TABLED = (use.WEAPON, use.STATS, use.PART, use.FIGURES, "")
_BULLET = re.compile(r"^\W+ ")  # which data puts before each of a weapon's modes
_MOST_LINES = 3
_LONGEST_KEYWORDS, _LONGEST_REMARK = 90, 32


def _said(profile: Profile) -> list[Stat]:
    return [stat for stat in profile.stats if stat.value.strip("-–— ") or stat.is_changed]


def _brief(profile: Profile) -> list[Stat]:
    """What of it fits a line. Of an ability, that is all or nothing."""
    said = _said(profile)
    brief = [s for s in said if len(s.value) <= (_LONGEST_KEYWORDS if s.use == use.KEYWORDS else _LONGEST_REMARK)]
    return brief if profile.use in _TABLED or (brief == said and profile.use != use.DETAIL) else []


def _lined(profiles: Sequence[Profile]) -> list[Profile]:
    return [profile for profile in profiles if _brief(profile)][:_MOST_LINES]


def gists(profiles: tuple[Profile, ...], name: str) -> SafeString:
    """`name` is the option's, which a profile need not say again."""
    return _gists(profiles, name, get_language())


@lru_cache(maxsize=4096)
def _gists(profiles: tuple[Profile, ...], name: str, language: str) -> SafeString:
    return joined(_gist(profile, name) for profile in _lined(profiles))


def _gist(profile: Profile, name: str) -> SafeString:
    own_name = _BULLET.sub("", profile.name).removeprefix(f"{name} - ")
    label = "" if fold(own_name) == fold(name) else format_html("<i>{}</i> ", own_name)
    stats = sorted(_brief(profile), key=lambda stat: stat.use == use.KEYWORDS)
    is_remark = len(profile.stats) == 1 and profile.use not in _TABLED and not stats[0].value[0].isdigit()
    cells = inline_text(stats[0].value, stats[0].marked) if is_remark else joined(map(_cell, stats), " ")
    return format_html('<span class="gist">{}<span>{}</span></span>', label, cells)


def _cell(stat: Stat) -> SafeString:
    value = inline_text(stat.value, stat.marked)
    if stat.is_changed:
        was = what_it_was(stat)
        return format_html('<span class="changed"><small>{}</small> {} <small>{}</small></span>', stat.name, value, was)
    if stat.use == use.KEYWORDS:
        return format_html("<em>{}</em>", value)
    kind = "figure" if is_figure(stat) else "words"
    return format_html('<span class="{}"><small>{}</small> {}</span>', kind, stat.name, value)


def texts(profiles: Sequence[Profile], rules: Sequence[Rule]) -> list[Profile | Rule]:
    lined = _lined(profiles)
    untold = (each for each in profiles if _said(each) and (each not in lined or _brief(each) != _said(each)))
    return [*untold, *(rule for rule in rules if rule.text)]
