from importlib import import_module

from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "armybuilder.workshop"

    def ready(self) -> None:
        import_module("armybuilder.workshop.receivers")
