from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "armybuilder.events"

    def ready(self) -> None:
        import_module("armybuilder.events.receivers")
