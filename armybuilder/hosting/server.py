"""The web server behind `serve`: waitress, kept within this process's open files and the site's size limits."""

import json
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from armybuilder.hosting.application import tuned_application
from armybuilder.hosting.bodies import largest_body, size_advice
from catalog.rules.errors import InputError

_MOST_CONNECTIONS, _FEWEST_CONNECTIONS = 500, 6
_FILES_PER_CONNECTION = 3  # its socket, and a large request and a large answer waiting on disk
_FILES_PER_THREAD = 4  # the database, its log, an upload and whatever is being read
_OTHER_FILES = 24
_DRAIN_SECONDS = 30


def make_server(listener: socket.socket) -> Any:
    threads = 4 + 6 * settings.PRINT_WORKERS
    connections = _connection_limit(threads)
    server: Any = create_server(
        tuned_application(),
        sockets=[listener],
        threads=threads,
        connection_limit=connections,
        # Where connections are scarce, idle ones must soon make way.
        channel_timeout=120 if connections == _MOST_CONNECTIONS else 10,
        cleanup_interval=5,
        max_request_body_size=largest_body() + 1,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=not settings.PROXIES,
    )
    server.channel_class = _Channel
    return server


def _connection_limit(threads: int) -> int:
    reserved = _OTHER_FILES + threads * _FILES_PER_THREAD
    allowed = _claim_open_files(reserved + _MOST_CONNECTIONS * _FILES_PER_CONNECTION)
    least = reserved + _FEWEST_CONNECTIONS * _FILES_PER_CONNECTION
    if allowed < least:
        raise InputError(f"The site needs {least} open files, and may have only {allowed}. Raise `ulimit -n`.")
    return (allowed - reserved) // _FILES_PER_CONNECTION


def _claim_open_files(wanted: int) -> int:
    """Raises this process's limit as far towards `wanted` as the system allows, and returns how far that is."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


class _Refusal(ErrorTask):
    """Says what the limit is in the site's own words."""

    def execute(self) -> None:
        request: Any = self.request
        if not isinstance(request.error, RequestEntityTooLarge):
            return super().execute()
        advice = size_advice(request.path)
        kind, text = "text/plain", f"That is too large. {advice} Go back and choose a smaller one."
        if request.path.startswith("/api/") or request.headers.get("ACCEPT") == "application/json":
            kind, text = "application/json", json.dumps({"detail": advice, "problems": [advice]})
        self.status, self.content_length = "413 Content Too Large", len(text)
        self.response_headers = [("Content-Type", kind), ("Access-Control-Allow-Origin", "*")]
        self.set_close_on_finish()
        self.channel.must_drain = True  # type: ignore[attr-defined]
        self.write(text.encode())


class _Channel(HTTPChannel):
    """Drops the rest of a refused body for a while, since closing on a sender would cut off its answer too."""

    error_task_class = _Refusal
    must_drain = False
    drains_until = 0.0

    def send_continue(self) -> None:
        # waitress would invite the body that it has just refused.
        if self.request and not self.request.error:
            super().send_continue()

    def received(self, data: bytes) -> bool:
        if not self.drains_until:
            return super().received(data)
        self.will_close = time.monotonic() > self.drains_until
        return False

    def handle_close(self) -> None:
        if not self.must_drain or self.drains_until or not self.socket:
            return super().handle_close()
        self.drains_until, self.will_close = time.monotonic() + _DRAIN_SECONDS, False
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)
