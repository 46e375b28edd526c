from importlib import import_module

from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "armybuilder.rosters"

    def ready(self) -> None:
        import_module("armybuilder.rosters.receivers")
