"""Django's pages for accounts, less every way to leave the site without an administrator."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect

from armybuilder.accounts.models import ONLY_ADMINISTRATOR, User


class _ChangeForm(UserChangeForm[User]):
    def clean(self) -> dict[str, Any] | None:
        unticked = [name for name in ("is_active", "is_staff", "is_superuser") if not self.cleaned_data.get(name)]
        if unticked and User.objects.are_the_last_administrators([self.instance]):
            raise ValidationError(dict.fromkeys(unticked, ONLY_ADMINISTRATOR))
        return super().clean()


class _PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        is_disabling = self.cleaned_data.get("usable_password") == "false"
        if is_disabling and User.objects.are_the_last_administrators(User.objects.filter(pk=self.user.pk)):
            raise ValidationError({"usable_password": ONLY_ADMINISTRATOR})
        return super().clean()


class _LastAdministratorError(Exception):
    pass


@admin.register(User)
class _AccountAdmin(UserAdmin[User]):
    form = _ChangeForm
    change_password_form = _PasswordForm

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Every deletion, of one or of many, asks this both before its question and after the answer."""
        if User.objects.are_the_last_administrators(objs):
            raise _LastAdministratorError
        return super().get_deleted_objects(objs, request)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._guarded(super().delete_view, request, *args, **kwargs)

    def response_action(self, request: HttpRequest, queryset: Any) -> Any:
        return self._guarded(super().response_action, request, queryset)

    def _guarded(self, view: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            with transaction.atomic():
                return view(request, *args, **kwargs)
        except _LastAdministratorError:
            messages.error(request, f"Nothing was deleted. {ONLY_ADMINISTRATOR}")
            return redirect("admin:accounts_user_changelist")
