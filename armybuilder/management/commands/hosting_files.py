from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from armybuilder.hosting.server_files.contents import Server, files_for, is_hidden, next_steps, server_for
from armybuilder.hosting.server_files.domains import checked_domain
from armybuilder.hosting.server_files.writing import write_unless_edited
from catalog.rules.errors import InputError


class Command(BaseCommand):
    """Not our own base, which needs a home. `cli.py` runs this before there is one."""

    help = "Write a systemd service, a Caddyfile, and timers for backups, pruning and games' updates."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--domain", required=True, metavar="NAME", help="such as lists.example.org")
        meaning = "where the files go and stay: on a server, /etc/armybuilder (default: %(default)s)"
        parser.add_argument("-o", "--output", default="armybuilder-hosting", metavar="FOLDER", help=meaning)
        parser.add_argument("--port", type=int, default=8000, help="the site's own, behind Caddy (default: 8000)")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self._write_all(checked_domain(options["domain"]), options["port"], Path(options["output"]))
        except InputError as error:
            self.stderr.write(str(error))
            raise SystemExit(2) from error
        except OSError as error:
            advice = " Run this as root, or choose another folder." if isinstance(error, PermissionError) else ""
            self.stderr.write(f"Cannot use {error.filename or 'that'}: {error.strerror}.{advice}")
            raise SystemExit(2) from error

    def _write_all(self, domain: str, port: int, folder: Path) -> None:
        if not 1024 <= port <= 65535:
            raise InputError(f"The port must be from 1024 to 65535, not {port}. Caddy takes 80 and 443 by itself.")
        if folder.exists() and not folder.is_dir():
            raise InputError(f"Cannot write into {folder}: it is a file.")
        server = server_for(domain, port, folder)
        if not folder.exists():
            folder.mkdir(parents=True)
            folder.chmod(0o755)  # Caddy reads its file as a user of its own
        written = {
            file.name: write_unless_edited(server.folder / file.name, file.text, file.mode)
            for file in files_for(server)
        }
        self._report(server, written)

    def _report(self, server: Server, written: dict[str, Path | None]) -> None:
        for name, path in written.items():
            self.stdout.write(f"Wrote {path}" if path else f"Kept your edited {server.folder / name}")
        self.stdout.write(f"\n{next_steps(server)}")
        if is_hidden(server.folder):
            self.stderr.write("Caddy may not be able to read this folder. On a server, use -o /etc/armybuilder.")
        for name, path in written.items():
            if path and path.name != name:
                self.stderr.write(f"Your {name} was kept, and is out of date. Add your edits to {path}, and rename it.")
