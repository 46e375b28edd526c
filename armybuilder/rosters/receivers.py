"""What happens to rosters when something happens to an account, wherever that is done."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from armybuilder.accounts.guests import guest_of
from armybuilder.accounts.models import User
from armybuilder.rosters import operations
from armybuilder.rosters.models import Roster


@receiver(user_logged_in)
def adopt_guest_rosters(request: HttpRequest, user: User, **kwargs: Any) -> None:
    operations.adopt_guest_rosters(guest=guest_of(request), owner_id=user.pk)


@receiver(post_delete, sender=Roster)
def drop_imported_file(instance: Roster, **kwargs: Any) -> None:
    if instance.file_id:
        operations.drop_unused_files([instance.file_id])
