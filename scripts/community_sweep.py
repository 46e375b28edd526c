"""Adds and evaluates every offered unit of every faction, and prints the manual's table.

python -m scripts.community_sweep GAME.zip...
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from catalog.engines.community.books import Book, System
from catalog.engines.community.bounds import is_on_offer, offered
from catalog.engines.community.checks import faults_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.look import open_forces
from catalog.engines.community.options import Option, Place, entries_in
from catalog.engines.community.packing import packed_document
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NESTING, InputError

_LEAST_SHARE = 0.99


def data_files(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith((".gst", ".cat", ".json"))}


def _units(
    system: System, book: Book, above: Choices, forces: tuple[Option, ...], tried: set[str]
) -> Iterator[tuple[str, bool]]:
    """Each unit in the first force that offers it, with whether all of its roster was checked."""
    for option in forces if len(above.forces) < MAX_NESTING else ():
        editor = Editor(system, above)
        parent = editor.tree.forces[above.forces[-1].line] if above.forces else editor.tree.root
        if option.key not in [force.key for force in open_forces(parent, editor.tree, book.id)]:
            continue
        force = editor.add_force(option.key, book.id, parent)
        started = editor.choices()
        places = entries_in(Place(root, root.key) for root in book.roots)
        untried = (place for place in places if place.key not in tried)
        for place in [place for place in untried if is_on_offer(offered(force, place))]:
            tried.add(place.key)
            unit = editor.add(force, place.key)
            yield place.key, all(fault.code != "not-checked" for fault in faults_of(editor.tree))
            editor.set_count(unit, 0)
        yield from _units(system, book, started, option.forces, tried)


def _sweep(path: Path) -> Iterator[float]:
    documents = []
    for data in data_files(path).values():
        with suppress(InputError):
            documents.append(packed_document(data))
    gc.set_threshold(50_000)
    for game in (each for each in documents if each.is_system):
        own = {each.id: each for each in documents if each.system_id == game.id}
        factions = [each for each in own.values() if not each.is_system and not each.is_library]
        checked: dict[tuple[str, str], bool] = {}
        for faction in factions:
            system = System(game, own.get)
            book = system.book(faction.id)
            assert book
            for key, is_checked in _units(system, book, Choices(faction=faction.id), book.forces, set()):
                checked[faction.id, key] = is_checked
        if checked:
            share = sum(checked.values()) / len(checked)
            print(f"| {game.name} | {len(factions)} | {len(checked):,} | {share:.1%} |", flush=True)
            yield share


if __name__ == "__main__":
    print("| Game | Factions | Units | Meet nothing `not-checked` |\n| --- | --- | --- | --- |")
    shares = [share for name in sys.argv[1:] for share in _sweep(Path(name))]
    sys.exit(min(shares, default=0) < _LEAST_SHARE)
