"""What the site's admin pages share: who may open them, their frame, and saving over nobody else's work."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.club.reading import club_of

_View = Callable[..., HttpResponse]


def for_superusers(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **kwargs)

    return admin.site.admin_view(guarded)


def admin_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, "club": club_of(request), **context}
    return render(request, f"admin/club/{template}.html", context)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


class VersionedForm(forms.Form):
    """Knows which version of its row it was filled in over."""

    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=10**9)

    def save_over(self, row: QuerySet[Any], **values: Any) -> bool:
        """If somebody came between, the form keeps what was typed, says so, and will save when it is sent again."""
        seen = self.cleaned_data["seen"]
        if row.filter(version=seen).update(version=seen + 1, **values):
            return True
        self.data = {**dict(self.data.items()), "seen": row.values_list("version", flat=True).first() or 0}
        self.add_error(None, "Somebody saved this meanwhile, so yours is not saved yet. Save again to replace theirs.")
        return False
