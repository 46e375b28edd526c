from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "armybuilder.campaigns"

    def ready(self) -> None:
        import_module("armybuilder.campaigns.receivers")
