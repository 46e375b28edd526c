"""The words that an event forbids: reading them as typed, and finding them in a list."""

import re
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext

from armybuilder.events import sentences as say
from armybuilder.printing.plan_roster import says_nothing
from catalog.rules import sentences as shared
from catalog.rules.errors import InputError
from catalog.rules.force import Finding, Force, ForceUnit, Pick
from catalog.rules.names import fold
from catalog.text import clean_line, clean_text

MOST_BANS, LONGEST_BAN = 30, 60
_WORD = re.compile(r"[^\W_]+")


def _words_of(text: str) -> str:
    """With a space at each end of each word, so that `in` finds only whole ones."""
    return f" {' '.join(map(fold, _WORD.findall(text)))} "


def read_bans(typed: str) -> list[str]:
    """One to a line or with commas. One that is given twice counts once."""
    bans: dict[str, str] = {}
    for ban in filter(None, map(clean_line, re.split(r"[,\n]", clean_text(typed)))):
        if len(ban) > LONGEST_BAN:
            refusal = gettext("“%(start)s…” is over %(most)s characters. Give each on its own line.")
            raise InputError(refusal % {"start": ban[:20], "most": LONGEST_BAN})
        if not _WORD.search(ban):
            raise InputError(gettext("“%(ban)s” has no letter or digit, so it would match nothing.") % {"ban": ban})
        bans.setdefault(_words_of(ban), ban)
    if len(bans) > MOST_BANS:
        refusal = gettext("An event forbids at most %(most)s, and these are %(count)s.")
        raise InputError(refusal % {"most": MOST_BANS, "count": len(bans)})
    return list(bans.values())


def findings_in(force: Force, bans: Sequence[str]) -> Iterator[Finding]:
    """One for each line and ban. A switch that only shows such units in the builder is no part of the army."""
    wanted = {ban: _words_of(ban) for ban in bans}
    for unit in force.units if bans else ():
        if force.has_datasheets and says_nothing(unit):
            continue
        texts = {text: _words_of(text) for text in (unit.name, *unit.keywords, *_names_in(unit.picks))}
        for ban, words in wanted.items():
            if found := next((text for text, own in texts.items() if words in own), None):
                yield Finding("forbidden", _why(unit, found, ban), unit.key, line=unit.line)


def _names_in(picks: Iterable[Pick]) -> Iterator[str]:
    for pick in picks:
        yield pick.name
        yield from _names_in(pick.picks)


def _why(unit: ForceUnit, found: str, ban: str) -> str:
    name = shared.NICKNAMED(name=unit.name, nickname=unit.nickname) if unit.nickname else unit.name
    if found == unit.name:
        return say.NAME_FORBIDDEN(name=name, word=ban)
    if found in unit.keywords:
        return say.KEYWORD_FORBIDDEN(name=name, keyword=found, word=ban)
    return say.OPTION_FORBIDDEN(name=name, option=found, word=ban)
