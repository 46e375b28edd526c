"""What every command shares: a ready database, and exit status 2 with a plain message for input it cannot use."""

import json
import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import DatabaseError, connection
from django.utils import translation

from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.hosting.database_faults import fault_of
from armybuilder.hosting.home import ensure_ready
from armybuilder.hosting.languages import ENGLISH, language_called
from armybuilder.hosting.middleware import Unavailable
from catalog.content.diff import Change
from catalog.models import Game
from catalog.revisions import find_game
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError
from catalog.text import read_path


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    needs_ready_database = True

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        language = ENGLISH
        try:
            if self.needs_ready_database:
                ensure_ready(self.say)
            language = language_called(options.get("language") or ENGLISH)
            with translation.override(language):
                self.run(**options)
        except (InputError, Unavailable) as error:
            with translation.override(language):
                self.fail(str(error))
        except DatabaseError as error:
            name, detail = connection.settings_dict["NAME"], str(error).strip()
            if fault := fault_of(error):
                self.fail(f"The database {name} is {fault.state} ({detail}). {fault.remedy}")
            self.fail(f"The database {name} cannot be used: {detail}.")
        except OSError as error:
            self.fail(f"Cannot use {error.filename or 'that'}: {error.strerror or error}.")

    def fail(self, message: str) -> None:
        self.stderr.write(message)
        sys.exit(2)

    def say(self, message: str) -> None:
        """Remarks go to standard error, which leaves standard output to the result."""
        self.stderr.write(message, style_func=str)

    def read_list(self, data: bytes, *, rebuild: bool = False, game: str = "", lenient: bool = False) -> ArmyList:
        """Says what was passed over, assumed or repriced."""
        army = read_list(data, game, rebuild=rebuild, lenient=lenient)
        for remark in army.remarks:
            self.say(str(remark))
        return army

    def read_as_flagged(self, data: bytes, options: dict[str, Any]) -> ArmyList:
        """For a command with the flags of `add_reading_flags`."""
        return self.read_list(data, rebuild=options["rebuild"], game=options["game"] or "", lenient=options["lenient"])

    def write_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False))

    def report_changes(self, changes: list[Change], *, dry_run: bool) -> None:
        for change in changes:
            self.stdout.write(str(change))
        count = f"{len(changes)} change{'' if len(changes) == 1 else 's'}"
        self.stdout.write("No changes." if not changes else f"{count} {'found, none made' if dry_run else 'made'}.")


def add_rebuild_flag(parser: ArgumentParser) -> None:
    meaning = "take only the choices from another builder's roster, and price and check them by its loaded game"
    parser.add_argument("--rebuild", action="store_true", help=meaning)


def add_reading_flags(parser: ArgumentParser, game_help: str = "the game that the list is for, if several fit") -> None:
    add_rebuild_flag(parser)
    parser.add_argument("--lenient", action="store_true", help="pass over a line that cannot be settled, and say so")
    parser.add_argument("--game", metavar="SLUG", help=game_help)


def add_language_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--language", metavar="CODE", help="of findings and labels, such as de; English by default")


def bytes_at(path: str) -> bytes:
    return sys.stdin.buffer.read(MAX_UPLOAD_BYTES + 1) if path == "-" else read_path(path)


def list_at(path: str) -> ArmyList:
    return read_list(bytes_at(path))


def any_game(name: str) -> Game:
    """Drafts too: whoever runs a command can read the database anyway."""
    return find_game(name, Game.objects.all())


def output_path(name: str) -> Path:
    path = Path(name)
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise InputError(f"Cannot write {name}: {'it is a folder' if path.is_dir() else 'its folder does not exist'}.")
    if re.sub("-(wal|shm)$", "", str(path.resolve())) == str(connection.settings_dict["NAME"]):
        raise InputError(f"Cannot write {name}: that is the database itself.")
    return path
