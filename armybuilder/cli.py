"""The `armybuilder` command, which is also `manage.py`."""

import gc
import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class


def main() -> None:
    gc.set_threshold(50_000, 10, 10)  # imports and migrations make many objects, and few are garbage
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("armybuilder"))
        return
    if sys.argv[1:2] == ["hosting_files"]:
        # Our settings would make a home, and for root, who is not the site's user.
        settings.configure(USE_I18N=False)
        load_command_class("armybuilder", "hosting_files").run_from_argv(sys.argv)
        return
    try:
        django.setup()
    except ImproperlyConfigured as error:
        print(f"Cannot start: {error}", file=sys.stderr)
        sys.exit(2)
    gc.freeze()  # or the collector would look through every import again, even as the process ends
    execute_from_command_line(sys.argv)
