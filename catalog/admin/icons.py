"""The field for an icon's name, and the search behind its picker."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from catalog.artwork.icons import find_icons, icon_path

_MOST_SHOWN = 120


class IconInput(forms.TextInput):
    search_url = ""

    class Media:
        js = (forms.Script("authoring/icon-picker.js", type="module"),)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html(
            '<span class="icon-field">{}<button type="button" class="button" data-search="{}">'
            '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>Choose</button></span>',
            super().render(name, value, attrs, renderer),
            self.search_url or reverse("admin:icon-search"),
            icon_path(value or ""),
        )


def icon_search(request: HttpRequest) -> HttpResponse:
    found = find_icons(request.GET.get("q", "")[:60])
    icons = [{"name": name, "path": icon_path(name)} for name in found[:_MOST_SHOWN]]
    return JsonResponse({"icons": icons, "more": len(found) - len(icons)})
