from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm, UsernameField
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from armybuilder.accounts.models import User, fold


def attempted_name(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Sign-in takes a name or an address in any letter case, and failures with any of them count together."""
    typed = (credentials or request.POST).get("username", "").strip()[:150]
    if "@" in typed and "\x00" not in typed:
        with suppress(User.DoesNotExist):
            return fold(User.objects.get_by_natural_key(typed).username)[:150]
    return fold(typed)[:150]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("That name and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = gettext("Name or e-mail address")


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        labels = {"username": gettext_lazy("Name"), "email": gettext_lazy("E-mail address")}
        help_texts = {
            "username": gettext_lazy("Letters, digits and . + - _ with no spaces."),
            "email": gettext_lazy("Optional, and used only to reset a forgotten password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = gettext("At least 8 characters, and not a common one.")

    def clean_username(self) -> str:
        if "@" in self.cleaned_data["username"]:
            raise forms.ValidationError(gettext("A name cannot hold an @. Your e-mail address goes in the next box."))
        return super().clean_username()


class EmailForm(forms.ModelForm[User]):
    password = forms.CharField(label=gettext_lazy("Your password"), strip=False, widget=forms.PasswordInput)

    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": gettext_lazy("E-mail address")}

    def clean_password(self) -> str:
        return _confirmed(self.instance, self.cleaned_data["password"])


class DeleteAccountForm(forms.Form):
    password = forms.CharField(label=gettext_lazy("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        return _confirmed(self.user, self.cleaned_data["password"])

    def clean(self) -> None:
        if User.objects.are_the_last_administrators([self.user]):
            raise forms.ValidationError(gettext("You are the only administrator. Make somebody else one first."))


def _confirmed(user: User, password: str) -> str:
    if not user.check_password(password):
        raise forms.ValidationError(gettext("That is not your password."))
    return password
