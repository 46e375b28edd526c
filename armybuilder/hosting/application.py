"""The site as a WSGI application, set up for a process that serves for days."""

import gc

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application


def tuned_application() -> WSGIHandler:
    application = get_wsgi_application()
    # An open faction is a million objects that live on, so collecting often takes long and finds little.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
    return application
