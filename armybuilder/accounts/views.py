"""Signing up, the account page, and the first administrator."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_lazy, pgettext

from armybuilder.accounts import first_admin
from armybuilder.accounts.forms import DeleteAccountForm, EmailForm, SignInForm, SignUpForm
from armybuilder.accounts.models import User
from armybuilder.accounts.reset import ResetForm
from armybuilder.club.models import Invitation
from armybuilder.club.reading import club_of
from armybuilder.hosting.errors import explain
from armybuilder.hosting.rates import spend

_log = logging.getLogger(__name__)
_BACKEND = "django.contrib.auth.backends.ModelBackend"
FORM_PAGE = "form_page.html"


def _posted(request: HttpRequest) -> Any:
    if request.method != "POST":
        return None
    spend(request, "account")
    return request.POST


def _me(request: HttpRequest) -> User:
    return User.objects.get(pk=request.user.pk or 0)


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        spend(request, "account")
        return super().post(request, *args, **kwargs)


class ResetPassword(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = FORM_PAGE
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("accounts:login")
    title = gettext_lazy("Reset your password")
    extra_context = {"button": gettext_lazy("Send me a link")}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_EMAIL:
            advice = gettext(
                "This site has not been set up to send e-mail. Ask its administrator to set a new password for you."
            )
            return explain(request, 200, str(self.title), advice)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        spend(self.request, "email")
        self.extra_email_context = {"site_name": club_of(self.request).name}
        try:
            response = super().form_valid(form)
        except (OSError, ValueError) as error:
            _log.error("A password reset e-mail could not be sent: %r", error)
            refusal = gettext(
                "No link was sent: the mail server did not take the message. "
                "Check the address and try again later, or ask the site's administrator to set a new password."
            )
            form.add_error(None, refusal)
            return self.render_to_response(self.get_context_data(form=form), status=503)
        messages.success(self.request, gettext("If that address has an account, a link is on its way."))
        return response


def sign_up(request: HttpRequest) -> HttpResponse:
    if not club_of(request).is_open:
        return _no_sign_up(request)
    return _sign_up(request, None)


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        messages.info(request, gettext("You have an account already, and are signed in."))
        return redirect("home")
    club, invitation = club_of(request), Invitation.objects.usable().filter(token=token).first()
    if club.is_closed:
        return _no_sign_up(request)
    if not invitation and not club.is_open:
        return _no_invitation(request)
    return _sign_up(request, invitation)


def _sign_up(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    form = SignUpForm(_posted(request))
    if form.is_valid():
        user = form.save(commit=False)  # hashing the password is slow, so it comes before the transaction
        with transaction.atomic():
            if invitation and not invitation.take_place() and not club_of(request).is_open:
                return _no_invitation(request)
            user.save()
        login(request, user, _BACKEND)
        messages.success(request, gettext("Welcome. Your rosters now follow you to any device."))
        wanted = request.GET.get("next", "")
        is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
        return redirect(wanted if is_ours else "home" if invitation else "rosters:mine")
    lead = gettext("The rosters that you have built here as a guest will join your account.")
    title, button = gettext("Create an account"), pgettext("for an account", "Sign up")
    if invitation:
        title = gettext("Join %(site)s") % {"site": club_of(request).name}
    return render(request, "accounts/sign_up.html", {"title": title, "lead": lead, "form": form, "button": button})


def _no_sign_up(request: HttpRequest) -> HttpResponse:
    title, status = gettext("Create an account"), 403 if request.method == "POST" else 200
    return render(request, "accounts/no_sign_up.html", {"title": title}, status=status)


def _no_invitation(request: HttpRequest) -> HttpResponse:
    title = gettext("This invitation has expired, is used up, or was withdrawn")
    return render(request, "accounts/no_sign_up.html", {"title": title}, status=404)


@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.accepts(token):
        advice = gettext(
            "It works once, for a day. If there is still no administrator, restart the site for a new link."
        )
        return explain(request, 404, gettext("This link has been used or has expired"), advice)
    form = SignUpForm(_posted(request), instance=User(is_staff=True, is_superuser=True))
    if form.is_valid():
        login(request, form.save(), _BACKEND)
        return redirect("admin:index")
    title, button = gettext("Create the first administrator"), gettext("Create")
    return render(request, FORM_PAGE, {"title": title, "form": form, "button": button})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(_posted(request), instance=_me(request))
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Your e-mail address is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(_posted(request), user=_me(request))
    if form.is_valid():
        logout(request)
        form.user.delete()
        messages.success(request, gettext("Your account and its rosters are deleted."))
        return redirect("home")
    lead = gettext(
        "This deletes your account and every roster in it, for good. Your entries in events go too, and so do the "
        "events that you organise, with their players’ entries. Download first whatever you want to keep."
    )
    lead += " " + gettext("Battles that you fought stay in other players’ records, without your name.")
    lead += " " + gettext("A campaign that you run passes to another of its players, or is deleted if it has none.")
    if form.user.own_games.filter(withdrawn_at=None).exists():
        lead += " " + gettext(
            "Each of your games and packs in the workshop passes to a co-author, or is withdrawn if it has none. "
            "Other players’ rosters still open."
        )
    title, button = gettext("Delete my account"), gettext("Delete everything")
    return render(request, FORM_PAGE, {"title": title, "lead": lead, "form": form, "button": button})
