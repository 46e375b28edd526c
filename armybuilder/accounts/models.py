import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy

NAME_TAKEN = gettext_lazy("That name is taken.")
ONLY_ADMINISTRATOR = "That would leave the site with no administrator who can sign in. Make somebody else one first."


def fold(name: str) -> str:
    """The same for names that differ only in letter case. SQLite, and PostgreSQL in the C locale, know only A to Z."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, and people forget which of name and address they signed up with."""
        typed = username or ""
        if namesakes := self.named(typed):
            # Older namesakes differ in more than the case of A to Z, the only letters that bytes know.
            closest = [user for user in namesakes if user.username.encode().lower() == typed.encode().lower()]
            return (closest or namesakes)[0]
        return self.exclude(email="").get(email__iexact=self.normalize_email(typed))

    def named(self, name: str) -> list["User"]:
        """More than one only where accounts are older than the rule that forbids it."""
        candidates = self.filter(models.Q(folded_name=fold(name)) | models.Q(folded_name=None)).order_by("pk")
        return [user for user in candidates if fold(user.username) == fold(name)]

    def are_the_last_administrators(self, users: Iterable["User"]) -> bool:
        """Within a transaction the answer holds to its end, so that two cannot each remove the other."""
        leaving = {user.pk for user in users}
        with transaction.atomic():
            everyone = self.filter(is_active=True, is_staff=True, is_superuser=True).order_by("pk")
            passwords = dict(everyone.select_for_update().values_list("pk", "password"))
        able = {pk for pk, password in passwords.items() if not password.startswith(UNUSABLE_PASSWORD_PREFIX)}
        return bool(leaving & passwords.keys()) and able <= leaving


class User(AbstractUser):
    # Null on an older account whose namesake has the folded name.
    folded_name = models.TextField(null=True, unique=True, editable=False)  # noqa: DJ001

    objects = Users()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="one_account_per_email",
                violation_error_message=gettext_lazy("That e-mail address already has an account."),
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if (fields is None or "username" in fields) and self not in User.objects.named(self.username):
            self.folded_name = fold(self.username)
            if fields:
                kwargs["update_fields"] = [*fields, "folded_name"]
        super().save(*args, **kwargs)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if "username" not in (exclude or ()):
            namesakes = User.objects.named(self.username)
            if namesakes and self not in namesakes:
                raise ValidationError({"username": NAME_TAKEN})
        super().validate_unique(exclude)
