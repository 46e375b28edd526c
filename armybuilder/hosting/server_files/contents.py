"""A domain and this installation's paths go in; the text of each file for its server comes out."""

import os
import re
import shlex
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.template import Context, Engine

from armybuilder.paths import PACKAGE
from catalog.rules.errors import InputError

USER = "armybuilder"
USUAL_HOME = Path("/var/lib/armybuilder")
BACKUPS = Path("/var/backups/armybuilder")
ENVIRONMENT_FILE = "armybuilder.env"
# What ProtectHome and PrivateTmp hide from a service.
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Server:
    domain: str
    port: int
    folder: Path
    home: Path
    program: Path


@dataclass(frozen=True)
class ServerFile:
    name: str
    text: str
    mode: int = 0o644


@dataclass(frozen=True)
class _Timed:
    name: str
    description: str
    arguments: str
    when: str


def _timed_jobs() -> list[_Timed]:
    backing_up = f"backup --into {shlex.quote(str(BACKUPS))} --keep ${{BACKUPS_KEPT}}"
    return [
        _Timed("backup", "Back up Army Builder", backing_up, "*-*-* 03:00"),
        _Timed("prune", "Prune Army Builder", "prune", "*-*-* 03:30"),
        _Timed("update", "Update Army Builder's community games", "update_catalogues --cautious", "Mon *-*-* 04:00"),
    ]


def server_for(domain: str, port: int, folder: Path) -> Server:
    program = Path(sysconfig.get_path("scripts")) / "armybuilder"
    if not program.is_file():
        raise InputError(f"A service needs the command at {program}. Install Army Builder in a virtual environment.")
    server = Server(domain, port, folder.resolve(), _home(folder / ENVIRONMENT_FILE), program)
    for path in (server.folder, server.home, program, *_installed_in()):
        # systemd and the shell would each read such signs in their own way.
        if sign := re.search(r"[^\w ./@+,=~()-]", str(path)):
            raise InputError(f"A service cannot use {str(path)!r}, because of the {sign[0]!r}. Choose a plainer path.")
    return server


def _home(environment_file: Path) -> Path:
    """A site that is set up already keeps its data, whatever the shell that runs this again may say."""
    settled = environment_file.read_text(encoding="utf-8", errors="replace") if environment_file.exists() else ""
    said = re.findall(r"^ARMYBUILDER_HOME=(.*)", settled, re.MULTILINE)
    name = said[-1].strip().strip("'\"") if said else os.environ.get("ARMYBUILDER_HOME", "").strip()
    return Path(name).expanduser().resolve() if name else USUAL_HOME


def _installed_in() -> list[Path]:
    """The environment, its Python and our code, less any that lies within another."""
    named = (Path(sys.prefix), Path(sys.base_prefix), PACKAGE.parent)
    folders = {*named, *(folder.resolve() for folder in named)}
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def is_hidden(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in _HIDDEN)


def files_for(server: Server) -> list[ServerFile]:
    files = [
        ServerFile(ENVIRONMENT_FILE, _render(ENVIRONMENT_FILE, server), 0o600),
        ServerFile("armybuilder", _render("armybuilder.sh", server), 0o755),
        ServerFile("Caddyfile", _render("Caddyfile", server)),
        ServerFile("armybuilder.service", _render("armybuilder.service", server)),
    ]
    for job in _timed_jobs():
        for kind in ("service", "timer"):
            files.append(ServerFile(f"armybuilder-{job.name}.{kind}", _render(f"job.{kind}", server, job=job)))
    return files


def next_steps(server: Server) -> str:
    return _render("next-steps", server)


def _render(template: str, server: Server, **more: Any) -> str:
    paths = {
        "folder": server.folder,
        "home": server.home,
        "program": server.program,
        "backups": BACKUPS,
        "cache": server.home / "cache",
        "environment_file": server.folder / ENVIRONMENT_FILE,
    }
    values = {
        "server": server,
        "user": USER,
        "quoted": {name: shlex.quote(str(path)) for name, path in paths.items()},
        "home_is_hidden": is_hidden(server.home),
        "hidden_code": [shlex.quote(str(folder)) for folder in _installed_in() if is_hidden(folder)],
        **paths,
        **more,
    }
    context = Context(values, autoescape=False, use_l10n=False)
    text = Engine(dirs=[str(_TEMPLATES)]).get_template(template).render(context)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
