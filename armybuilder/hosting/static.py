"""Addresses of static files that change with their content, so that browsers may cache them for long."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    if not isinstance(found, str) or not Path(found).is_file():
        return ""
    return "?v=" + hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")
