"""Writing and deleting the pages that every footer links to."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.text import slugify

from armybuilder.club.admin.base import VersionedForm, admin_page, for_superusers, posted
from armybuilder.club.admin.languages import PageTextForm, versions_of
from armybuilder.club.models import Page, the_site
from armybuilder.club.privacy_draft import GAP, privacy_draft


class PageForm(VersionedForm):
    is_privacy_notice = forms.BooleanField(label="This is the privacy notice, which sign-up links to", required=False)
    slug = forms.SlugField(
        label="Address", required=False, max_length=50, help_text="What follows /pages/. If empty, the title gives it."
    )
    position = forms.IntegerField(min_value=0, max_value=999, help_text="In the footer, the lowest comes first.")


@for_superusers
def pages(request: HttpRequest) -> HttpResponse:
    return admin_page(request, "pages", "Pages", pages=Page.objects.defer("texts"))


@for_superusers
def edit_page(request: HttpRequest, pk: int = 0) -> HttpResponse:
    """A page that was deleted while it was being edited is saved as a new one, so that nothing typed is lost."""
    page = Page.objects.filter(pk=pk).first() or _blank_page(is_privacy_notice="privacy" in request.GET)
    if pk and not page.pk and request.method != "POST":
        messages.warning(request, "That page has been deleted.")
        return redirect("club:pages")
    initial = {"slug": page.slug, "position": page.position, "is_privacy_notice": page.is_privacy_notice}
    form = PageForm(posted(request), initial={**initial, "seen": page.version})
    stored = [{"language": language, "title": title, "text": page.texts[language]} for language, title in page.titles]
    if page.is_privacy_notice and not page.pk:
        stored = [_draft_for(request)]
    versions = versions_of(PageTextForm, posted(request), stored)
    if form.is_valid() and versions.is_valid() and _save(page, form, versions.given()):
        messages.success(request, "Saved. Every footer links to the page.")
        return redirect("club:pages")
    title = f"Edit {page}" if page.pk else "Write a privacy notice" if page.is_privacy_notice else "Write a page"
    return admin_page(request, "page", title, page=page, form=form, versions=versions)


def _blank_page(*, is_privacy_notice: bool) -> Page:
    return Page(position=Page.objects.count() + 1, is_privacy_notice=is_privacy_notice)


def _draft_for(request: HttpRequest) -> dict[str, str]:
    """In the language in which the administrator reads the rest of the site."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        return {"language": language, **privacy_draft()}


def _save(page: Page, form: PageForm, versions: list[dict[str, str]]) -> bool:
    if not versions:
        form.add_error(None, "Give the page a title and a text.")
        return False
    if form.cleaned_data["is_privacy_notice"] and any(GAP in version["text"] for version in versions):
        form.add_error(None, f"The notice still has a gap. Write your own words in place of each {GAP}.")
        return False
    values: dict[str, Any] = {
        "slug": form.cleaned_data["slug"] or slugify(versions[0]["title"])[:50] or "page",
        "position": form.cleaned_data["position"],
        "is_privacy_notice": form.cleaned_data["is_privacy_notice"],
        "titles": [(version["language"], version["title"]) for version in versions],
        "texts": {version["language"]: version["text"] for version in versions},
    }
    try:
        with transaction.atomic():
            if page.pk:
                return form.save_over(Page.objects.filter(pk=page.pk), **values)
            Page.objects.create(site=the_site(), **values)
    except IntegrityError:
        form.add_error("slug", f"Another page is at /pages/{values['slug']}/. Give this one another address.")
        return False
    return True


@for_superusers
def delete_page(request: HttpRequest, pk: int) -> HttpResponse:
    page = Page.objects.filter(pk=pk).first()
    if page and request.method != "POST":
        return admin_page(request, "delete_page", f"Delete {page}?", page=page)
    if page:
        page.delete()
    messages.success(request, "The page is deleted.")
    return redirect("club:pages")
