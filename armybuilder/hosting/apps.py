from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from armybuilder import environment


def check_shared_secret(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.PREPARES_ITSELF or environment.text("ARMYBUILDER_SECRET_KEY"):
        return []
    message = "ARMYBUILDER_SECRET_KEY is not set, so each host makes its own key and sign-ins hold on one host only."
    return [checks.Warning(message, id="armybuilder.W001")]


class HostingConfig(AppConfig):
    name = "armybuilder.hosting"

    def ready(self) -> None:
        checks.register(check_shared_secret, checks.Tags.security, deploy=True)
