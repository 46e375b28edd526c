from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, and people forget which of name and address they signed up with."""
        by_name = self.filter(username__iexact=username).first()
        return by_name or self.exclude(email="").get(email__iexact=username)


class User(AbstractUser):
    objects = Users()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_per_name", violation_error_message="That name is taken."
            ),
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="one_account_per_email",
                violation_error_message="That e-mail address already has an account.",
            ),
        ]
