"""The site as a WSGI application, set up for a process that serves for days."""

import ctypes
import gc
import platform
import sys

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

_M_ARENA_MAX = -8  # from glibc's malloc.h


def tuned_application() -> WSGIHandler:
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, the room that a dropped faction leaves would be of no use to the other threads.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    application = get_wsgi_application()
    # Django imports the views on first use. Done now, the first players after a restart don't queue behind it.
    reverse("home")
    # Open factions are many objects that live on, so collecting often takes long and finds little.
    gc.freeze()
    # The middle generation is kept small, or after a restart one look at it would take as long as a full collection.
    gc.set_threshold(50_000, 2, 32)
    # A tap gives way at every query, and would each time wait the usual 5 ms behind a thread that plans a print.
    sys.setswitchinterval(0.0002)
    return application
