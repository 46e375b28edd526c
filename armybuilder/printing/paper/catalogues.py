"""The compiled translations that a print is drawn with. A worker has no settings, so each request names them."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.translation.reloader import translation_file_changed


@dataclass(frozen=True)
class Catalogues:
    """`versions` change whenever one of the .mo files in those `folders` does."""

    folders: tuple[str, ...] = ()
    versions: tuple[tuple[str, int, int], ...] = ()

    def load(self) -> None:
        settings.LOCALE_PATHS = list(self.folders)
        translation_file_changed(None, Path("django.mo"))  # Django then forgets those that it had read


def present_catalogues() -> Catalogues:
    folders = tuple(map(str, settings.LOCALE_PATHS))
    files = [(path, path.stat()) for folder in folders for path in Path(folder).glob("*/LC_MESSAGES/django.mo")]
    return Catalogues(folders, tuple(sorted((str(path), stat.st_size, stat.st_mtime_ns) for path, stat in files)))
