"""What happens to participants when something happens to an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from armybuilder.accounts.guests import guest_of
from armybuilder.accounts.models import User
from armybuilder.battles import participants


@receiver(user_logged_in)
def adopt_guest_participants(request: HttpRequest, user: User, **kwargs: Any) -> None:
    participants.adopt(guest=guest_of(request), owner_id=user.pk)


@receiver(pre_delete, sender=User)
def forget_participants(instance: User, **kwargs: Any) -> None:
    participants.forget(owner_id=instance.pk)
