"""The e-mail that resets a password. Unlike Django's own form, this one lets a failure to send be known."""

import smtplib
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.core import mail
from django.core.mail.message import sanitize_address
from django.template.loader import render_to_string

from armybuilder.accounts.models import User


class ResetForm(PasswordResetForm):
    def clean_email(self) -> str:
        return User.objects.normalize_email(self.cleaned_data["email"])

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Raises OSError if the mail server is away or refuses, whether or not the address has an account."""
        self.postman = mail.get_connection()
        try:
            self.postman.open()
            if any(self.get_users(self.cleaned_data["email"])):
                super().save(*args, **kwargs)
            elif server := getattr(self.postman, "connection", None):
                _offer_envelope(server, self.cleaned_data["email"])
        finally:
            with suppress(OSError):
                self.postman.close()

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject = "".join(render_to_string(subject_template_name, context).splitlines())
        body = render_to_string(email_template_name, context)
        mail.send_mail(subject, body, from_email, [to_email], connection=self.postman)


def _offer_envelope(server: smtplib.SMTP, address: str) -> None:
    """Sends nothing, but meets the refusals that a real message would, so that they give no account away."""
    server.ehlo_or_helo_if_needed()
    for step, named in ((server.mail, settings.DEFAULT_FROM_EMAIL), (server.rcpt, address)):
        code, reply = step(sanitize_address(named, "utf-8"))
        if code not in (250, 251):
            raise smtplib.SMTPResponseException(code, reply)
