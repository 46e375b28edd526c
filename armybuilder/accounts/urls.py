from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy
from django.utils.translation import gettext_lazy

from armybuilder.accounts import views

app_name = "accounts"

_changed = auth.PasswordChangeView.as_view(
    template_name=views.FORM_PAGE,
    success_url=reverse_lazy("accounts:password-changed"),
    title=gettext_lazy("Change your password"),
    extra_context={"button": gettext_lazy("Change it")},
)
_reset = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/reset_confirm.html",
    success_url=reverse_lazy("accounts:password-changed"),
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    extra_context={"button": gettext_lazy("Set my password")},
)
_done = auth.PasswordChangeDoneView.as_view(template_name="notice.html", title=gettext_lazy("Your password is changed"))

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.SignIn.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("sign-up/", views.sign_up, name="signup"),
    path("invitation/<slug:token>/", views.accept_invitation, name="invitation"),
    path("password/", _changed, name="password"),
    path("password/changed/", _done, name="password-changed"),
    path("reset/", views.ResetPassword.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", _reset, name="reset-confirm"),
    path("delete/", views.delete_account, name="delete"),
    path("setup/<token>/", views.set_up, name="setup"),
]
