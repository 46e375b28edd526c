"""Importing, opening and evaluating a large community game. Each figure is taken in a process of its own."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from xml.etree.ElementTree import parse

import django
from django.core.management import call_command

from catalog.engines.community.books import Book, System
from catalog.engines.community.bounds import is_on_offer, offered
from catalog.engines.community.checks import faults_of, totals_of
from catalog.engines.community.documents import Document, read_document
from catalog.engines.community.editing import Editor
from catalog.engines.community.packing import packed_document
from catalog.engines.community.trees import Tree
from catalog.rules.choices import Choices
from scripts.benchmarks.measuring import check, medians, ratio
from scripts.community_sweep import data_files

GAME = Path(os.environ.get("REAL_ROSTERS", "../shared/battlescribe")) / "games" / "wh40k-10e.zip"
_USUAL_POINTS, _MOST_MEGABYTES = 2000, 350


def run() -> None:
    if not GAME.exists():
        check("community games", f"skipped, since {GAME} is absent", None)
        return
    with TemporaryDirectory() as folder, TemporaryDirectory() as home:
        system_id, files, opened = _unpack(Path(folder))
        largest = [book.id for book in opened[:3]]
        needed = [document.id for document in opened[0].documents]

        def fresh(task: str, *ids: str) -> float:
            command = [sys.executable, "-m", __name__, task, folder, *ids]
            return float(subprocess.check_output(command, env={**os.environ, "ARMYBUILDER_HOME": home}).split()[-1])

        ratio("importing, against a bare parse", fresh("import"), fresh("parse", *files), 5)
        opening = min(fresh("open", largest[0]) for _ in range(3))
        ratio("opening a faction, against a bare parse", opening, min(fresh("parse", *needed) for _ in range(3)), 1)
        megabytes = fresh("memory", *largest)
        figure = f"{megabytes:.0f} MB (under {_MOST_MEGABYTES})"
        check("three of the largest factions open", figure, megabytes < _MOST_MEGABYTES)
        _scale(_system(Path(folder), system_id), largest[0])


def largest_faction() -> tuple[str, str]:
    """The game's name and the faction's."""
    with TemporaryDirectory() as folder:
        book = _unpack(Path(folder))[2][0]
    return book.system.name, book.name


def _unpack(folder: Path) -> tuple[str, list[str], list[Book]]:
    """Files are named by their ids. Factions come largest first."""
    documents = {}
    for data in data_files(GAME).values():
        document = read_document(data)
        documents[document.id] = document
        (folder / f"{document.id}.{'gst' if document.is_system else 'cat'}").write_bytes(data)
    game = next(each for each in documents.values() if each.is_system)
    books = [Book(game, each, documents.get) for each in documents.values() if not each.is_library]
    return game.id, list(documents), sorted(books, key=lambda book: -book.size)


def _system(folder: Path, system_id: str) -> System:
    @cache
    def fetch(key: str) -> Document | None:
        return next((packed_document(path.read_bytes()) for path in folder.glob(f"{key}.*")), None)

    return System(packed_document((folder / f"{system_id}.gst").read_bytes()), fetch)


def _open(system: System, faction: str) -> tuple[Editor, list[str]]:
    """As far as its first page needs: a force with its defaults, and what is on offer."""
    editor = Editor(system, Choices(faction=faction))
    book = editor.tree.book
    force = editor.add_force(book.forces[0].key, faction)
    places = filter(None, (book.place_of(root.key) for root in book.roots if root.type in ("unit", "model")))
    return editor, [place.key for place in places if is_on_offer(offered(force, place))]


def _milliseconds(action: Callable[[], object]) -> float:
    start = process_time()
    action()
    return (process_time() - start) * 1000


def _scale(system: System, faction: str) -> None:
    editor, keys = _open(system, faction)
    for key in keys:
        if totals_of(editor.tree).get(editor.tree.book.main_currency, 0) < _USUAL_POINTS:
            editor.add(editor.tree.root.forces[0], key)
    usual = editor.choices()
    lines = tuple(replace(line, line=n) for n, line in enumerate(usual.selections * 10, 2))
    times = medians(
        7,
        {
            "usual": lambda: _milliseconds(lambda: faults_of(Tree(system, usual))),
            "large": lambda: _milliseconds(lambda: faults_of(Tree(system, replace(usual, selections=lines)))),
        },
    )
    ratio("evaluating ten times the usual roster", times["large"], times["usual"], 15)


def _stored_system() -> System:
    """As the site opens it, from the home that the import filled."""
    from catalog.datasets.open_factions import system_of
    from catalog.models import Revision

    return system_of(Revision.objects.defer("content").get(data_set__isnull=False))


def _measure(task: str, folder: Path, ids: list[str]) -> float:
    if task == "parse":
        return _milliseconds(lambda: [parse(path) for key in ids for path in folder.glob(f"{key}.*")])
    os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    if task == "import":
        call_command("migrate", verbosity=0)
        return _milliseconds(lambda: call_command("import_catalogues", str(folder), stdout=StringIO()))
    if task == "open":
        return _milliseconds(lambda: _open(_stored_system(), ids[0]))
    system = _stored_system()
    for faction in ids:
        editor, keys = _open(system, faction)
        for key in keys:
            editor.set_count(editor.add(editor.tree.root.forces[0], key), 0)
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    print(_measure(sys.argv[1], Path(sys.argv[2]), sys.argv[3:]))
