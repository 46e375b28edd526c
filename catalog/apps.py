from django.apps import AppConfig
from django.utils import translation

from catalog.rules.messages import use_translator


class CatalogConfig(AppConfig):
    name = "catalog"
    verbose_name = "Game data"

    def ready(self) -> None:
        use_translator(translation)
