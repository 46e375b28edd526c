from django.apps import AppConfig
from django.utils import formats, translation

from catalog.rules.numbers import use_separators
from catalog.rules.translating import use_translator


class CatalogConfig(AppConfig):
    name = "catalog"
    verbose_name = "Game data"

    def ready(self) -> None:
        follow_djangos_language()


def follow_djangos_language() -> None:
    """For messages and numbers, which know nothing of Django."""
    use_translator(translation)
    use_separators(_separators)


def _separators() -> tuple[str, str]:
    return formats.get_format("THOUSAND_SEPARATOR"), formats.get_format("DECIMAL_SEPARATOR")
