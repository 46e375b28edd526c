"""The site's name and logo, and the home page's welcome and leading games."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.club.admin.base import VersionedForm, admin_page, for_superusers, posted
from armybuilder.club.admin.languages import WelcomeForm, versions_of
from armybuilder.club.models import Site, the_site
from catalog.admin.uploads import picture_upload
from catalog.artwork.pictures import make_emblem
from catalog.models import Game, Picture
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


class IdentityForm(VersionedForm):
    name = forms.CharField(
        required=False, max_length=60, help_text="In the header, in titles and e-mails, and under a phone’s icon."
    )
    logo = picture_upload(
        "Logo", f"A PNG, JPEG, WebP or GIF of up to {MAX_UPLOAD_BYTES >> 20} MB. A square or round one looks best."
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)

    def __init__(self, data: Any, files: Any, *, site: Site) -> None:
        listed = Q(pk__in=Game.objects.public())
        # A game that is hidden for a while keeps its place.
        games = Game.objects.filter(listed | Q(slug__in=site.leading_games)).order_by("title")
        titles = dict(games.values_list("slug", "title"))
        leading = dict(zip(_PLACES, (slug for slug in site.leading_games if slug in titles), strict=False))
        super().__init__(data, files, initial={"name": site.name, "seen": site.version, **leading})
        for place in _PLACES:
            self.fields[place] = forms.ChoiceField(choices=[("", "None"), *titles.items()], required=False)

    def places(self) -> list[forms.BoundField]:
        return [self[place] for place in _PLACES]

    def clean_name(self) -> str:
        """On one line, since it goes into an e-mail's subject."""
        return " ".join(self.cleaned_data["name"].split())

    def clean_logo(self) -> Picture | None:
        upload = self.cleaned_data["logo"]
        try:
            return make_emblem(upload.read(MAX_UPLOAD_BYTES + 1)) if upload else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def values(self) -> dict[str, Any]:
        given = self.cleaned_data
        leading = dict.fromkeys(given[place] for place in _PLACES if given[place])
        values = {"name": given["name"], "leading_games": list(leading)}
        if logo := given["logo"]:
            values |= {"logo": logo.data, "logo_hash": logo.hash}
        elif given["remove_logo"]:
            values |= {"logo": b"", "logo_hash": ""}
        return values


@for_superusers
def identity(request: HttpRequest) -> HttpResponse:
    site = the_site()
    form = IdentityForm(posted(request), request.FILES or None, site=site)
    stored = [{"language": language, "text": text} for language, text in site.welcome]
    versions = versions_of(WelcomeForm, posted(request), stored)
    if form.is_valid() and versions.is_valid():
        welcome = [(version["language"], version["text"]) for version in versions.given()]
        if form.save_over(Site.objects.all(), welcome=welcome, **form.values()):
            messages.success(request, "Saved. Players see it on their next page.")
            return redirect("club:identity")
    return admin_page(request, "identity", "Name and home page", form=form, versions=versions)
