"""What happens to the workshop's games when an account is deleted, wherever that is done."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from armybuilder.accounts.models import User
from armybuilder.workshop import operations


@receiver(pre_delete, sender=User)
def leave_the_workshop(instance: User, **kwargs: Any) -> None:
    operations.forget_author(instance)
