"""An option's row. A character has hundreds, and a tap changes few of them, so their HTML is kept."""

from dataclasses import replace
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from armybuilder.rosters.option_search import search_options
from catalog.pages.gists import gists, texts
from catalog.rules.force import Profile
from catalog.rules.game_parts import Rule
from catalog.rules.shown_options import OptionGroup, OptionRow
from catalog.rules.squad_sizes import SquadSize

register = template.Library()
register.simple_tag(search_options)
register.filter("gists", gists)


@register.filter("texts")
def texts_of(row: OptionRow) -> list[Profile | Rule]:
    return texts(row.profiles, row.rules)


@register.filter
def size_tap(size: SquadSize, line: int) -> str:
    return f"amount {line} {size.path} any {size.count}" if size.path else f"figures {line} any {size.models}"


@register.simple_tag
def option_row(row: OptionRow, group: OptionGroup, number: int, currency: str) -> SafeString:
    """Less the options inside it."""
    if group.is_one_of:
        kind = "settled" if row.count and group.is_settled and not row.problems else "one-of"
    else:
        kind = "fixed" if row.is_fixed else "toggle" if row.is_toggle else "counted"
    has_no_room = row.is_full or (kind == "counted" and group.counter.is_full)
    bare = replace(row, groups=()) if row.groups else row
    return _drawn(bare, kind, has_no_room, number, currency, get_language())


@lru_cache(maxsize=2048)
def _drawn(row: OptionRow, kind: str, has_no_room: bool, number: int, currency: str, language: str) -> SafeString:
    context = {"row": row, "kind": kind, "has_no_room": has_no_room, "number": number, "currency": currency}
    lines = render_to_string("rosters/option_row.html", context).splitlines()
    return SafeString("\n".join(filter(None, map(str.strip, lines))))
