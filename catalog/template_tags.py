"""Filters for web pages and for paper. Print workers load this too, so it touches no database."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from itertools import groupby

from django import template
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from catalog.artwork import colours
from catalog.artwork.emblems import EMBLEMS
from catalog.artwork.icons import icon_path
from catalog.pages.datasheet import datasheet, passage_of
from catalog.pages.reference_cards import card_text
from catalog.pages.stat_grid import stat_grid
from catalog.pages.stat_table import stat_tables
from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.house_marks import marked_name
from catalog.rules.messages import english
from catalog.rules.names import lead_in
from catalog.rules.numbers import grouped, show
from catalog.rules.reference_cards import by_kind

register = template.Library()
register.filter(marked_name)


@register.filter
def number(value: Decimal | None) -> str:
    return grouped(value) if isinstance(value, Decimal | int) else ""


@register.filter
def plain_number(value: Decimal) -> str:
    """For a button's value, which must be the same in every language."""
    return show(value)


@register.filter
def in_english(text: str) -> str:
    """For an id that is made from a Message."""
    return english(text)


@register.filter(expects_localtime=True)
def day(moment: date) -> str:
    # Translators: a date, in the letters of Django's date format, as in 31 Dec 2026.
    return dateformat.format(moment, gettext("j M Y"))


@register.filter(expects_localtime=True)
def day_of_week(moment: date) -> str:
    # Translators: a date, in the letters of Django's date format, as in Thu 31 Dec 2026.
    return dateformat.format(moment, gettext("D j M Y"))


@register.filter
def prose(text: str) -> SafeString:
    """Each line is a paragraph, and lines that start with a dash make a list. Nothing else is markup."""
    parts = []
    for is_list, lines in groupby(filter(None, str(text).splitlines()), key=lambda line: line.startswith("- ")):
        if is_list:
            parts.append(format_html("<ul>{}</ul>", format_html_join("", "<li>{}</li>", ((x[2:],) for x in lines))))
        else:
            parts.append(format_html_join("", "<p>{}</p>", ((line,) for line in lines)))
    return format_html_join("", "{}", ((part,) for part in parts))


@register.filter
def pairs(mapping: Mapping[str, object]) -> list[tuple[str, object]]:
    """`mapping.items` in a template would find a row whose key is "items" first."""
    return list(mapping.items()) if mapping else []


@register.filter
def emblem(faction: Faction) -> SafeString:
    if faction.emblem_picture:
        address = reverse("catalog:emblem", args=[faction.emblem_picture])
        return format_html('<img class="emblem" src="{}" alt="">', address)
    return emblem_shape(faction)


@register.filter
def unit_icon(unit: ForceUnit) -> SafeString:
    """Nothing for a unit that has none."""
    svg = '<svg class="emblem unit-icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, path) if (path := icon_path(unit.icon)) else SafeString()


@register.filter
def emblem_shape(faction: Faction) -> SafeString:
    svg = '<svg class="emblem" viewBox="0 0 100 100" aria-hidden="true"><path fill-rule="evenodd" d="{}"/></svg>'
    return format_html(svg, EMBLEMS[faction.emblem])


@register.filter
def tint(faction: Faction) -> str:
    return f"tint-{faction.colour[1:]}"


@register.filter
def tint_rules(factions: Iterable[Faction]) -> SafeString:
    """CSS for the classes that `tint` names. A strict content policy allows no style attributes."""
    used = dict.fromkeys(faction.colour for faction in factions)
    shades = ((colour[1:], colours.deep(colour), colours.bright(colour)) for colour in used)
    return format_html_join("", ".tint-{}{{--deep:{};--bright:{}}}", shades)


register.filter("lead_in", lead_in)
register.filter("stat_grid", stat_grid)
register.filter("stat_tables", stat_tables)
register.filter("datasheet", datasheet)
register.filter("passage", passage_of)
register.filter("card_text", card_text)
register.filter("by_kind", by_kind)
register.filter("deep", colours.deep)
register.filter("pale", colours.pale)
