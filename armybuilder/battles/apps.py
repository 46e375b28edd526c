from importlib import import_module

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "armybuilder.battles"

    def ready(self) -> None:
        import_module("armybuilder.battles.receivers")
