"""The one-time link that makes the first administrator. It is dead as soon as there is one."""

from django.core import signing
from django.urls import reverse

from armybuilder.accounts.models import User

_SIGNER_SALT = "first administrator"
_VALID_SECONDS = 24 * 3600


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def link_path() -> str:
    return reverse("accounts:setup", args=[signing.dumps("setup", salt=_SIGNER_SALT)])


def accepts(token: str) -> bool:
    try:
        signing.loads(token, salt=_SIGNER_SALT, max_age=_VALID_SECONDS)
    except signing.BadSignature:
        return False
    return is_needed()
