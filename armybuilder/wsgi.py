"""The entry point for gunicorn and waitress."""

import os

from armybuilder.hosting.application import tuned_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
application = tuned_application()
