"""The list of time zones on an event's form."""

from functools import cache
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from armybuilder.events.zones import city_zones, current_name


@cache
def zone_choices() -> list[tuple[str, Any]]:
    """By city, which is what typing into a list finds."""
    names = city_zones()
    places = [(name, f"{name.rpartition('/')[2].replace('_', ' ')} ({name.partition('/')[0]})") for name in names]
    prompt = gettext_lazy("Choose a city that keeps your time")  # lazy, since this is kept for every language
    return [("", prompt), ("UTC", "UTC"), *sorted(places, key=lambda place: place[1])]


class _LongSelect(forms.Select):
    """Django renders a template for each option, which for every time zone is most of the page's time."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        rows = ((key, " selected" if key == value else "", label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class ZoneField(forms.ChoiceField):
    widget = _LongSelect

    def to_python(self, value: Any) -> str:
        return current_name(super().to_python(value) or "")
