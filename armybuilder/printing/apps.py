from importlib import import_module

from django.apps import AppConfig


class PrintingConfig(AppConfig):
    name = "armybuilder.printing"

    def ready(self) -> None:
        import_module("armybuilder.printing.preferences")  # for its receiver
