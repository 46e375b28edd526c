import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from armybuilder.accounts import first_admin
from armybuilder.hosting.server import make_server
from armybuilder.management import base
from armybuilder.printing.workers import pool
from catalog.rules.errors import InputError

_EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(base.Command):
    help = "Run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        host, port = options["host"], options["port"]
        name = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        # Phones on a club's network use whatever address this machine has there.
        settings.ALLOWED_HOSTS += ["*" if host in _EVERY_ADDRESS and not settings.NAMES_ITS_HOSTS else name]
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, OverflowError) as error:
            raise InputError(
                f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port."
            ) from error
        server = make_server(listener)
        address = settings.SITE_URL or f"http://{name}:{listener.getsockname()[1]}"
        self.stdout.write(f"Army Builder is at {address}/ (Ctrl+C stops it)")
        if host in _EVERY_ADDRESS and not settings.SITE_URL:
            self.stdout.write(
                f"Other devices reach it at this machine's address, or {socket.gethostname()}, on that port."
            )
        if first_admin.is_needed():
            self.stdout.write(f"Create the first administrator at {address}{first_admin.link_path()}")
        self.stdout.flush()
        pool().warm()
        server.run()
