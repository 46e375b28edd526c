"""Who may create an account, and the links that invite people to."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from armybuilder.club.admin.base import admin_page, for_superusers, posted
from armybuilder.club.models import Invitation, SignUp, change_site, the_site


class SignUpChoiceForm(forms.Form):
    sign_up = forms.ChoiceField(label="Sign-up is", choices=SignUp.choices, widget=forms.RadioSelect)


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who it is for", required=False, max_length=80, help_text="A note for yourself.")
    places = forms.IntegerField(label="How many people can use it", min_value=1, max_value=1000, initial=20)
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=365, initial=14)


@for_superusers
def sign_up(request: HttpRequest) -> HttpResponse:
    """The page sends both forms, but the invitation's counts only with its own button."""
    choice = SignUpChoiceForm(posted(request), initial={"sign_up": the_site().sign_up})
    form = InvitationForm(request.POST if "invite" in request.POST else None)
    if choice.is_valid():
        change_site(sign_up=choice.cleaned_data["sign_up"])
        if not form.is_bound:
            messages.success(request, "Saved. Accounts that exist are not affected.")
            return redirect("club:sign-up")
        if form.is_valid():
            _invite(request, **form.cleaned_data)
            return redirect("club:sign-up")
    return admin_page(
        request,
        "sign_up",
        "Sign-up and invitations",
        choice=choice,
        form=form,
        invitations=Invitation.objects.order_by("-pk"),
        now=timezone.now(),
        origin=(settings.SITE_URL or request.build_absolute_uri("/")).rstrip("/"),
    )


def _invite(request: HttpRequest, *, note: str, places: int, days: int) -> None:
    Invitation.objects.create(note=note, places=places, expires_at=timezone.now() + timedelta(days=days))
    change_site(has_invited=True)
    if the_site().sign_up == SignUp.CLOSED:
        messages.warning(request, "The link is made, but it will not work until you choose By invitation.")
    else:
        messages.success(request, "The link is made. Copy it from the top of the list below, and send it on.")


@for_superusers
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    Invitation.objects.filter(pk=pk).delete()
    messages.success(request, "The link no longer works. Accounts that were made with it stay.")
    return redirect("club:sign-up")
